"""Drafts of a Kakuro at one level."""

from ..job import Job
from ..puzzle.model import Kakuro
from ..puzzle.reduction import to_problem
from .annealing import Annealer
from .dice import Dice
from .filling import random_digits, with_clues
from .judging import ambiguous_cells, left_by_rules
from .layout import tightened

_PATIENCE, _PATIENCE_IF_FIXED = 4000, 40_000
_HARDENING_MOVES = 1500


def _hardened(annealer: Annealer, layout: Kakuro, dice: Dice, job: Job) -> bool:
    """Walks among unique puzzles, away from those that narrowing solves, until all rules fail."""

    def unique_and_no_easier(harder_by: int) -> bool:
        if harder_by < 0 and dice.below(4):
            return False
        decided = annealer.score + harder_by == 0
        return decided or not ambiguous_cells(to_problem(with_clues(layout, annealer.digits)), job)

    for _ in range(_HARDENING_MOVES):
        move = annealer.random_move(dice.below(len(layout.cells)))
        if move and annealer.attempt(move, unique_and_no_easier) and annealer.score:
            problem = to_problem(with_clues(layout, annealer.digits))
            if left_by_rules(problem._replace(domains=tuple(annealer.domains)), "hard", job):
                return True
    return False


def draft_kakuro(layout: Kakuro, fixed: bool, level: str, dice: Dice, job: Job) -> Kakuro | None:
    """A unique puzzle that is no harder than `level` and probably no easier, or None.

    Unless the layout is `fixed`, an area whose digits will not settle gets another block.
    """
    annealer = Annealer(layout, random_digits(layout, dice), level, dice, job.check)
    while stuck := annealer.anneal(_PATIENCE_IF_FIXED if fixed else _PATIENCE):
        tighter = None if fixed else tightened(layout, [layout.cells[c] for c in stuck], dice)
        if tighter is None:
            return None
        digit_at, layout = dict(zip(layout.cells, annealer.digits)), tighter
        annealer = Annealer(layout, [digit_at[c] for c in layout.cells], level, dice, job.check)
    if level == "expert" and not _hardened(annealer, layout, dice, job):
        return None
    return with_clues(layout, annealer.digits)
