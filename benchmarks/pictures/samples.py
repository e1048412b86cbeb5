"""This module makes seeded sample pictures, each with the puzzle that it shows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import kakuro_smt as ks

from . import camera, kakuro, kenken
from .canvas import Canvas


class LabelledPicture(NamedTuple):
    name: str
    is_photo: bool
    puzzle: ks.Kakuro | ks.KenKen
    data: bytes


def samples(held_out: bool, seeds: range) -> Iterator[LabelledPicture]:
    """Yields a screenshot and a photo for each seed and style. A third have a player's digits."""
    styles = [("kakuro", style) for style in (kakuro.HELD_OUT if held_out else kakuro.STYLES)]
    styles += [("kenken", style) for style in (kenken.HELD_OUT if held_out else kenken.STYLES)]
    for seed, (kind, style), is_photo in product(seeds, styles, (False, True)):
        name = f"{kind} {style} {'photo' if is_photo else 'screen'} {seed}"
        rng = Random(name)
        size = rng.choice([6, 7, 8, 10] if kind == "kakuro" else [4, 5, 6, 7])
        puzzle = _generated(kind, size, rng.randrange(4))
        if isinstance(puzzle, ks.KenKen) and style == "no signs":
            puzzle = replace(puzzle, cages=tuple(c._replace(op="?") for c in puzzle.cages))
        canvas = drawn(puzzle, style, rng)
        if rng.random() < 1 / 3:
            digits = {(x, y): digit for x, y, digit in ks.solve(puzzle).cells}
            canvas.play(digits, (120, 180, 255) if style == "night" else (30, 50, 130), rng)
        take = camera.photo if is_photo else camera.screenshot
        yield LabelledPicture(name, is_photo, puzzle, take(canvas.image, rng))


def drawn(puzzle: ks.Kakuro | ks.KenKen, style: str, rng: Random, plain: bool = False) -> Canvas:
    if isinstance(puzzle, ks.Kakuro):
        return kakuro.draw_kakuro(puzzle, style, rng, plain)
    return kenken.draw_kenken(puzzle, style, rng, plain)


@cache
def _generated(kind: str, size: int, seed: int) -> ks.Kakuro | ks.KenKen:
    return ks.generate(size, "easy", seed, kind=kind)
