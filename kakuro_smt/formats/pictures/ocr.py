"""Short numbers from small crops, each with its other possible readings.

The network is the recogniser that the RapidOCR package carries (PaddleOCR's). It is run directly,
since RapidOCR's own interface gives only the best text, and the solver needs the runners-up.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from typing import Any

import cv2
import numpy as np
import onnxruntime

from ...job import Job
from .pages import Array

MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
HEIGHT = 48
"""Of the network's input,"""
TEXT_HEIGHT = 36
"""and of a crop within it."""
BATCH = 16
BEAM = 12
LOOK_ALIKES = {
    "0": "0OoD\N{DEGREE SIGN}",
    "1": "1lI|i",
    "2": "2Zz",
    "3": "3",
    "4": "4",
    "5": "5Ss",
    "6": "6b",
    "7": "7",
    "8": "8B",
    "9": "9gq",
    "+": "+t\N{FULLWIDTH PLUS SIGN}\u5341",
    "-": "-_\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{FULLWIDTH HYPHEN-MINUS}\u4e00",
    "*": "*xX\N{MULTIPLICATION SIGN}\N{MIDDLE DOT}\N{BULLET}",
    "/": "/:%\N{DIVISION SIGN}",
}
IGNORED = " .,'\\\N{RIGHTWARDS ARROW}\N{DOWNWARDS ARROW}"
STRAY = 0.05
"""The chance that any other character is just a smudge beside the number."""

Texts = dict[str, float]
"""What a crop may say, with the probability of each."""


@cache
def _network() -> tuple[Any, list[list[int]]]:
    """The network, and its outputs for no character and then for each of LOOK_ALIKES."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3  # errors only
    options.intra_op_num_threads = min(4, cv2.getNumThreads())
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    path = str(distribution("rapidocr").locate_file(MODEL))
    network = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    listed = network.get_modelmeta().custom_metadata_map["character"].splitlines()
    index = {character: number for number, character in enumerate(["", *listed, " "])}
    groups = [["", *IGNORED], *LOOK_ALIKES.values()]
    return network, [[index[c] for c in group if c in index] for group in groups]


def recognise(crops: Sequence[Array], job: Job) -> list[Texts]:
    """Reads crops of dark writing on a light ground."""
    inputs = [_prepared(crop) for crop in crops]
    by_width = defaultdict(list)
    for number, prepared in enumerate(inputs):
        by_width[prepared.shape[-1]].append(number)
    texts: list[Texts] = [{} for _ in crops]
    for numbers in by_width.values():
        for start in range(0, len(numbers), BATCH):
            job.check()
            batch = numbers[start : start + BATCH]
            for number, steps in zip(batch, _chances(np.stack([inputs[n] for n in batch]))):
                texts[number] = _decoded(steps)
    return texts


def _prepared(crop: Array) -> Array:
    """At the network's size, in three channels from -1 to 1, with a margin."""
    width = min(8 * HEIGHT, max(4, round(crop.shape[1] * TEXT_HEIGHT / crop.shape[0])))
    text = cv2.resize(crop.astype(np.float32), (width, TEXT_HEIGHT), interpolation=cv2.INTER_CUBIC)
    paper = np.quantile(text, 0.8)
    text = np.minimum(1, 2 * (text - text.min()) / max(paper - text.min(), 1) - 1)
    canvas = np.ones((3, HEIGHT, 8 * math.ceil(width / 8) + 16), np.float32)
    top, left = (HEIGHT - TEXT_HEIGHT) // 2, (canvas.shape[2] - width) // 2
    canvas[:, top : top + TEXT_HEIGHT, left : left + width] = text
    return canvas


def _chances(batch: Array) -> Array:
    """For each crop and each step along it: the chance of no character, and of each of ours."""
    network, groups = _network()
    output = network.run(None, {"x": batch})[0]
    chances = np.stack([output[..., group].sum(-1) for group in groups], -1)
    chances[..., 0] += STRAY * np.maximum(0, 1 - chances.sum(-1))
    return chances


def _decoded(steps: Array) -> Texts:
    """Beam search. A character that lasts for several steps with no gap is written once."""
    beam = {("", ""): 1.0}  # by the text so far, and the character of the last step
    for step in steps.tolist():
        following: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beam.items():
            for character, chance in zip(["", *LOOK_ALIKES], step):
                longer = text if character == last else text + character
                following[longer, character] += so_far * chance
        beam = dict(sorted(following.items(), key=lambda item: -item[1])[: 2 * BEAM])
    texts: Texts = defaultdict(float)
    for (text, _), chance in beam.items():
        texts[text] += chance
    return dict(texts)
