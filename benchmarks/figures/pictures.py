"""This module measures how many pictures are read exactly, and how many need a correction."""

import csv
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import NamedTuple

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.lab.bench.tables import markdown
from kakuro_smt.pictures import read_pictures

from ..tools import _command

KNOWN_SEEDS, HELD_OUT_SEEDS = range(200, 201), range(200, 203)
"""No picture with one of these seeds was looked at while the reader was made."""


class ReadingScore(NamedTuple):
    exact: bool
    saved: bool
    """This is true if the reading is exact, but only because the solver corrected it."""
    silent: bool
    """This is true if the reading is wrong, yet has one solution and reports no doubt."""


def score(data: bytes, truth: ks.Kakuro | ks.KenKen) -> ReadingScore:
    try:
        readings = read_pictures(data, Job())
    except ks.InputError:
        return ReadingScore(False, False, False)
    # On a page with several puzzles, we know the right reading of only one.
    reading = next((r for r in readings if r.puzzle == truth), readings[0])
    doubts = reading.doubts or ()
    if reading.puzzle == truth:
        return ReadingScore(True, any(doubt.value != doubt.read_as for doubt in doubts), False)
    return ReadingScore(False, False, not doubts and ks.check(reading.puzzle).status == "unique")


def _rows(name: str, scores: Iterable[tuple[bool, ReadingScore]]) -> list[list[str]]:
    kinds: dict[bool, list[ReadingScore]] = {False: [], True: []}
    for is_photo, one in scores:
        kinds[is_photo].append(one)
    rows = []
    for is_photo, group in kinds.items():
        exact, saved, silent = map(sum, zip(*group))
        share = f"{exact} of {len(group)} ({100 * exact / len(group):.0f} %)"
        kind = "scans and photos" if is_photo else "screenshots and renders"
        rows.append([name, kind, share, str(saved), str(silent)])
    return rows


def _real(folder: Path) -> Iterable[tuple[bool, ReadingScore]]:
    with (folder / "expected.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            path = folder / row["file"]
            yield (
                row["class"] != "clean",
                score(path.read_bytes(), ks.load(path.with_suffix(".txt"))),
            )


def pictures(corpus: Path) -> str:
    from ..pictures.samples import samples

    rows = _rows("Real, used in development", _real(corpus / "pictures"))
    for name, held_out in (("Drawn, known looks", False), ("Drawn, held-out looks", True)):
        drawn = samples(held_out, HELD_OUT_SEEDS if held_out else KNOWN_SEEDS)
        rows += _rows(name, ((one.is_photo, score(one.data, one.puzzle)) for one in drawn))
    head = ["Pictures", "Kind", "Read exactly", "Saved by the solver", "Wrong, unique, no doubt"]
    return markdown(head, rows)


def picture_cost(corpus: Path) -> str:
    from ..pictures import camera, samples

    rows = []
    for kind, size, style in (
        ("kakuro", 10, "grey"),
        ("kakuro", 16, "black"),
        ("kenken", 7, "bold"),
    ):
        puzzle, rng = ks.generate(size, "easy", 1, kind=kind), Random(1)
        photo = camera.photo(samples.drawn(puzzle, style, rng).image, rng, (4000, 3000))
        if not score(photo, puzzle).exact:
            raise RuntimeError("the photo is misread, so its time would mean nothing")
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "photo.jpg")).write_bytes(photo)
            seconds, cpu_seconds, megabytes = min(_cost(path) for _ in range(3))
        name = f"{type(puzzle).__name__}, {size} x {size}"
        rows.append([name, f"{seconds:.1f} s", f"{cpu_seconds:.1f} s", f"{megabytes:.0f} MB"])
    return markdown(["A photo of 12 megapixels", "Whole process", "CPU time", "Peak memory"], rows)


def _cost(path: Path) -> tuple[float, float, float]:
    before = os.times()
    seconds, megabytes = _command(path)
    after = os.times()
    user = after.children_user - before.children_user
    return seconds, user + after.children_system - before.children_system, megabytes


FIGURES = {"pictures": pictures, "picture-cost": picture_cost}
