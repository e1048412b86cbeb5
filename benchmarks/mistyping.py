"""This module simulates the slips of someone who types in a puzzle, and the search for them.

The slips are written without regard to `kakuro_smt/typos/slips.py`, so that they are a fair test of
the probabilities that it assumes.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import kakuro_smt as ks
from kakuro_smt.core.puzzle.combinations import combinations
from kakuro_smt.core.puzzle.model import Operator
from kakuro_smt.making.stable_random import StableRandom
from kakuro_smt.typos.clues import ClueKey, Suspect

Sheet = dict[ClueKey, tuple[int, Operator]]
"""A sheet maps each clue's place to its value and its operator."""
Slip = Callable[[ks.Puzzle, StableRandom], ks.Puzzle]


def sheet_of(puzzle: ks.Puzzle) -> Sheet:
    if isinstance(puzzle, ks.KenKen):
        return {(*cage.cells[0], "cage"): (cage.target, cage.op) for cage in puzzle.cages}
    return {clue[:3]: (clue.value, "+") for clue in puzzle.clues}


def _rewritten(puzzle: ks.Puzzle, changes: Sheet) -> ks.Puzzle:
    sheet = sheet_of(puzzle) | changes
    if isinstance(puzzle, ks.KenKen):
        cages = (ks.Cage(*sheet[(*cage.cells[0], "cage")], cage.cells) for cage in puzzle.cages)
        return replace(puzzle, cages=tuple(cages))
    return replace(puzzle, clues=tuple(ks.Clue(*place, sheet[place][0]) for place in sheet))


def _misread(value: int, rng: StableRandom) -> int:
    """Returns a wrong value: off by one or two, with one wrong digit, or with reversed digits."""
    text = str(value)
    position = rng.below(len(text))
    wrong_digit = int(f"{text[:position]}{rng.below(10)}{text[position + 1 :]}")
    wrong = rng.pick([value + rng.pick([-2, -1, 1, 2]), wrong_digit, int(text[::-1])])
    return wrong if 0 < wrong != value else _misread(value, rng)


def typos(count: int) -> Slip:
    """Returns a slip that misreads `count` clues.

    In a Kakuro each wrong sum is still possible for its run, since any other is found at a glance.
    """

    def slip(puzzle: ks.Puzzle, rng: StableRandom) -> ks.Puzzle:
        runs = puzzle.runs if isinstance(puzzle, ks.Kakuro) else ()
        lengths = {run.clue[:3]: len(run.cells) for run in runs if run.clue}
        sheet = sheet_of(puzzle)
        changes: Sheet = {}
        while len(changes) < count:
            place = rng.pick(list(sheet))
            value = _misread(sheet[place][0], rng)
            if place not in lengths or combinations(value, lengths[place]):
                changes[place] = value, sheet[place][1]
        return _rewritten(puzzle, changes)

    return slip


def _swap(are_neighbours: Callable[[ClueKey, ClueKey], bool]) -> Slip:
    def slip(puzzle: ks.Puzzle, rng: StableRandom) -> ks.Puzzle:
        sheet = sheet_of(puzzle)
        pairs = [(a, b) for a in sheet for b in sheet if are_neighbours(a, b)]
        if not (pairs := [(a, b) for a, b in pairs if sheet[a][0] != sheet[b][0]]):
            return puzzle
        a, b = rng.pick(pairs)
        return _rewritten(puzzle, {a: (sheet[b][0], sheet[a][1]), b: (sheet[a][0], sheet[b][1])})

    return slip


across_and_down_swapped = _swap(lambda a, b: a[:2] == b[:2])
neighbours_swapped = _swap(lambda a, b: a[2] == b[2] and abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1)


def line_lost(puzzle: ks.Puzzle, rng: StableRandom) -> ks.Puzzle:
    """Drops one line from a list of clues. Its cell becomes open, unless it has a second clue."""
    assert isinstance(puzzle, ks.Kakuro)
    lost = rng.pick(puzzle.clues)
    kept = tuple(clue for clue in puzzle.clues if clue != lost)
    return replace(puzzle, filled=puzzle.filled - {lost[:2]}, clues=kept)


class Hunt(NamedTuple):
    looks: int
    """This many clues were compared with the paper, including the wrong ones."""
    restored: bool
    """This is false if the search ran out of suspects while a slip was still in the puzzle."""


def hunt(
    typed: ks.Puzzle,
    paper: ks.Puzzle,
    suspects: Callable[[ks.Puzzle, list[ClueKey]], tuple[Suspect, ...]],
) -> Hunt:
    """Compares the first suspect with the paper, mends it if need be, trusts it, and asks again."""
    right = sheet_of(paper)
    checked: list[ClueKey] = []
    while typed != paper and (found := suspects(typed, checked)):
        checked.append(place := found[0].place)
        if place in right:
            typed = _rewritten(typed, {place: right[place]})
    return Hunt(len(checked), typed == paper)
