"""Numbered sample pictures, each with the puzzle that it shows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import kakuro_smt as ks

from . import camera, kakuro, kenken
from .canvas import Canvas


class Sample(NamedTuple):
    name: str
    is_photo: bool
    puzzle: ks.Kakuro | ks.KenKen
    data: bytes


def samples(held_out: bool, seeds: range) -> Iterator[Sample]:
    """For each seed, a screenshot and a photo in each look. A third have been played on."""
    looks = [("kakuro", look) for look in (kakuro.HELD_OUT if held_out else kakuro.LOOKS)]
    looks += [("kenken", look) for look in (kenken.HELD_OUT if held_out else kenken.LOOKS)]
    for seed, (kind, look), is_photo in product(seeds, looks, (False, True)):
        name = f"{kind} {look} {'photo' if is_photo else 'screen'} {seed}"
        dice = Random(name)
        size = dice.choice([6, 7, 8, 10] if kind == "kakuro" else [4, 5, 6, 7])
        puzzle = _generated(kind, size, dice.randrange(4))
        if isinstance(puzzle, ks.KenKen) and look == "no signs":
            puzzle = replace(puzzle, cages=tuple(c._replace(op="?") for c in puzzle.cages))
        canvas = drawn(puzzle, look, dice)
        if dice.random() < 1 / 3:
            digits = {(x, y): digit for x, y, digit in ks.solve(puzzle).cells}
            canvas.play(digits, (120, 180, 255) if look == "night" else (30, 50, 130), dice)
        take = camera.photo if is_photo else camera.screenshot
        yield Sample(name, is_photo, puzzle, take(canvas.image, dice))


def drawn(puzzle: ks.Kakuro | ks.KenKen, look: str, dice: Random, plain: bool = False) -> Canvas:
    if isinstance(puzzle, ks.Kakuro):
        return kakuro.draw_kakuro(puzzle, look, dice, plain)
    return kenken.draw_kenken(puzzle, look, dice, plain)


@cache
def _generated(kind: str, size: int, seed: int) -> ks.Kakuro | ks.KenKen:
    return ks.generate(size, "easy", seed, kind=kind)
