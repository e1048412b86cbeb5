"""Drafts of a Kakuro at one level."""

from ..job import Job
from ..model import Kakuro
from ..reduction import to_problem
from .annealing import Annealer
from .chance import Chance
from .filling import with_clues
from .judging import ambiguous_cells, left_by_rules

_MOVES_PER_CELL = 400
_HARDENING_MOVES = 1500


def _hardened(annealer: Annealer, layout: Kakuro, chance: Chance, job: Job) -> bool:
    """Walks among unique puzzles, away from those that narrowing solves, until all rules fail."""

    def unique_and_no_easier(harder_by: int) -> bool:
        if harder_by < 0 and chance.below(4):
            return False
        decided = annealer.score + harder_by == 0
        return decided or not ambiguous_cells(to_problem(with_clues(layout, annealer.digits)), job)

    for _ in range(_HARDENING_MOVES):
        move = annealer.random_move(chance.below(len(layout.cells)))
        if move and annealer.attempt(move, unique_and_no_easier) and annealer.score:
            problem = to_problem(with_clues(layout, annealer.digits))
            if left_by_rules(problem._replace(domains=tuple(annealer.domains)), "hard", job):
                return True
    return False


def draft_kakuro(layout: Kakuro, level: str, chance: Chance, job: Job) -> Kakuro | None:
    """A unique puzzle that is no harder than `level` and probably no easier, or None."""
    annealer = Annealer(layout, level, chance, job.check)
    if not annealer.anneal(_MOVES_PER_CELL * len(layout.cells)):
        return None
    if level == "expert" and not _hardened(annealer, layout, chance, job):
        return None
    return with_clues(layout, annealer.digits)
