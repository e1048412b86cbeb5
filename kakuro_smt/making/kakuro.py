"""This module drafts a Kakuro of one level, by annealing random digits in a layout."""

from collections.abc import Callable

from ..core.job import Job
from ..core.puzzle.model import Cell, Kakuro
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from .annealing import Annealer
from .filling import random_digits, random_solutions, with_clues
from .judging import ambiguous_cells, left_by_rules
from .stable_random import StableRandom

Tightener = Callable[[Kakuro, list[Cell], StableRandom], Kakuro | None]
"""A tightener returns the layout with a block on one of the given cells, or None if none fits."""

_PATIENCE, _PATIENCE_WITH_THEME, _PATIENCE_IF_FIXED = 4000, 10_000, 40_000
"""Annealing gives up after this many moves without a new best.

A setter's own layout gets more moves, since no block may be added to help it.
"""
_HARDENING_MOVES = 1500
"""At most this many moves are tried to make a draft harder."""
_EASIER_ODDS = 4
"""`_hardened` considers one in this many of the moves that make the puzzle easier."""


def _hardened(annealer: Annealer, layout: Kakuro, rng: StableRandom, job: Job) -> bool:
    """Changes the digits until the hard rules cannot solve the puzzle. Returns whether that worked.

    This is a random walk among unique puzzles, which prefers those that narrowing leaves more open.
    """

    def unique_and_no_easier(harder_by: int) -> bool:
        if harder_by < 0 and rng.below(_EASIER_ODDS):
            return False
        decided = annealer.cost + harder_by == 0
        return decided or not ambiguous_cells(to_problem(with_clues(layout, annealer.digits)), job)

    for _ in range(_HARDENING_MOVES):
        move = annealer.random_move(rng.below(len(layout.cells)))
        if move and annealer.attempt(move, unique_and_no_easier) and annealer.cost:
            problem = to_problem(with_clues(layout, annealer.digits))
            if left_by_rules(problem.with_domains(annealer.domains), "hard", job):
                return True
    return False


def draft_kakuro(
    layout: Kakuro, tightened: Tightener | None, level: str, rng: StableRandom, job: Job
) -> Kakuro | None:
    """Returns a unique puzzle that is no harder than `level` and probably no easier, or None.

    When annealing leaves some cells undecided, `tightened` turns one of them into a block and
    annealing goes on. If `tightened` is None, the layout must stay as it is.
    """
    annealer = Annealer(to_problem(layout), random_digits(layout, rng), level, rng, job.check)
    while stuck := annealer.anneal(_PATIENCE if tightened else _PATIENCE_IF_FIXED):
        tighter = tightened(layout, [layout.cells[c] for c in stuck], rng) if tightened else None
        if tighter is None:
            return None
        digit_at, layout = dict(zip(layout.cells, annealer.digits)), tighter
        digits = [digit_at[cell] for cell in layout.cells]
        annealer = Annealer(to_problem(layout), digits, level, rng, job.check)
    if level == "expert" and not _hardened(annealer, layout, rng, job):
        return None
    return with_clues(layout, annealer.digits)


def draft_with_theme(
    layout: Kakuro, theme: Problem, level: str, rng: StableRandom, job: Job
) -> Kakuro:
    """Returns a puzzle that keeps `theme`, as close to a unique one of `level` as annealing gets.

    The theme may rule that out, so the caller must check both uniqueness and level.
    """
    digits = next(random_solutions(theme, rng, job))
    annealer = Annealer(theme, digits, level, rng, job.check)
    if not annealer.anneal(_PATIENCE_WITH_THEME) and level == "expert":
        _hardened(annealer, layout, rng, job)
    return with_clues(layout, annealer.digits)
