"""This module reads short numbers from small crops, and gives several readings of each.

The network is the recogniser that the RapidOCR package carries (PaddleOCR's). It is run directly,
since RapidOCR's own interface gives only the best text, and the solver needs the runners-up.
"""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from itertools import groupby
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..core.job import Job
from .pages import Array

MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
HEIGHT = 48
"""The network's input is this many pixels high."""
TEXT_HEIGHT = 32
"""The text in it is scaled to this height."""
NARROWEST = 4
"""The text is made at least this many pixels wide."""
WIDEST = 8 * HEIGHT
"""It is made at most this wide."""
MARGIN = 6
"""It gets a margin of this many pixels on the left and the right."""
STEP = 8
"""The network gives one output, called a step, for this many pixels of width."""
TRAILER_WIDTH = 24
"""The trailer, which is explained below, takes this many pixels of width."""
TRAILER_SIZE = 1.15 * TEXT_HEIGHT
"""The trailer is printed in this font size."""
TRAILER = "2"
"""This digit is printed after a crop. The network drops a sign that ends a text, but it reads a
sign well between two numbers.
"""
STRETCH = 1.3
"""A crop is widened by this factor, which gives the network more steps for each digit."""
PAPER = 0.8
"""This quantile of a crop's brightness becomes white."""
MOST_THREADS = 4
BATCH_SIZE = 16
"""The network reads this many crops at once."""
BEAM_WIDTH = 24
"""The beam search keeps this many texts after each step."""
NEGLIGIBLE = 1e-5
"""It passes over any character whose probability is no higher than this."""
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
"""This is the chance that any other character is just a smudge beside the number."""

Texts = dict[str, float]
"""This maps each text that a crop may show to its probability."""


@cache
def _network() -> tuple[Any, list[str]]:
    """Returns the network, and the character of each of its outputs."""
    # Without this, importing onnxruntime writes a device id and starts reporting to its maker.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # on Windows, the variable is not read
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3  # errors only
    options.intra_op_num_threads = min(MOST_THREADS, cv2.getNumThreads())
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    path = str(distribution("rapidocr").locate_file(MODEL))
    network = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    listed = network.get_modelmeta().custom_metadata_map["character"].splitlines()
    return network, ["", *listed, " "]


@cache
def _groups() -> list[list[int]]:
    """Returns the network's outputs for no character, and then for each of LOOK_ALIKES."""
    index = {character: number for number, character in enumerate(_network()[1])}
    groups = [["", *IGNORED], *LOOK_ALIKES.values()]
    return [[index[c] for c in group if c in index] for group in groups]


def line_of_text(crop: Array) -> str:
    """Returns the likeliest words in a crop."""
    network, characters = _network()
    steps = network.run(None, {"x": _prepared(crop, "")[None]})[0][0].argmax(1)
    return "".join(characters[number] for number, _ in groupby(steps))


def recognise(crops: Sequence[Array], job: Job, signs: bool = False) -> list[Texts]:
    """Reads crops of dark writing on a light ground, which may end in `signs`."""
    trailer = TRAILER if signs else ""
    inputs = [_prepared(crop, trailer) for crop in crops]
    by_width = defaultdict(list)
    for number, prepared in enumerate(inputs):
        by_width[prepared.shape[-1]].append(number)
    texts: list[Texts] = [{} for _ in crops]
    for numbers in by_width.values():
        for start in range(0, len(numbers), BATCH_SIZE):
            job.check()
            batch = numbers[start : start + BATCH_SIZE]
            for number, steps in zip(batch, _chances(np.stack([inputs[n] for n in batch]))):
                texts[number] = _decoded(steps, trailer)
    return texts


def _prepared(crop: Array, trailer: str) -> Array:
    """Returns a crop at the network's size, with a margin, in three channels from -1 to 1."""
    width = round(STRETCH * crop.shape[1] * TEXT_HEIGHT / crop.shape[0])
    size = (min(max(width, NARROWEST), WIDEST), TEXT_HEIGHT)
    text = cv2.resize(crop.astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
    paper = np.quantile(text, PAPER)
    text = np.minimum(1, (text - text.min() + 1) / (paper - text.min() + 1))
    if trailer:
        text = np.hstack([text, _printed(trailer)])
    above = (HEIGHT - TEXT_HEIGHT) // 2
    to_whole_steps = -(text.shape[1] + 2 * MARGIN) % STEP
    margins = ((above, above), (MARGIN, MARGIN + to_whole_steps))
    return np.stack([2 * np.pad(text, margins, constant_values=1) - 1] * 3).astype(np.float32)


@cache
def _printed(digit: str) -> Array:
    image = Image.new("L", (TRAILER_WIDTH, TEXT_HEIGHT), 255)
    font = ImageFont.load_default(TRAILER_SIZE)
    ImageDraw.Draw(image).text((image.width / 2, image.height / 2), digit, 0, font, "mm")
    return np.asarray(image) / 255


def _chances(batch: Array) -> Array:
    """Returns the chance of no character and of each of ours, for each step along each crop."""
    output = _network()[0].run(None, {"x": batch})[0]
    chances = np.stack([output[..., group].sum(-1) for group in _groups()], -1)
    chances[..., 0] += STRAY * np.maximum(0, 1 - chances.sum(-1))
    return chances


def _decoded(steps: Array, trailer: str) -> Texts:
    """Decodes the steps by beam search. A character that lasts for several steps counts once."""
    beam = {("", ""): 1.0}  # by the text so far, and the character of the last step
    for step in steps.tolist():
        following: dict[tuple[str, str], float] = defaultdict(float)
        possible = [pair for pair in zip(["", *LOOK_ALIKES], step) if pair[1] > NEGLIGIBLE]
        for (text, last), so_far in beam.items():
            for character, chance in possible:
                longer = text if character == last else text + character
                following[longer, character] += so_far * chance
        beam = dict(sorted(following.items(), key=lambda item: -item[1])[:BEAM_WIDTH])
    texts: Texts = defaultdict(float)
    for (text, _), chance in beam.items():
        if text.endswith(trailer):
            texts[text.removesuffix(trailer)] += chance
    return dict(texts)
