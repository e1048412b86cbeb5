"""This module drafts a KenKen of one level, by redrawing cages over a random Latin square."""

from ..core.job import Job
from ..core.puzzle.model import KenKen
from ..core.puzzle.reduction import to_problem
from ..play.deduction.rules import LEVELS
from .cages import CageCutter, CageRules, Square, givens
from .judging import ambiguous_cells, kenken_left_by_rules
from .stable_random import StableRandom

_MOVES = 120
"""A draft is given up after its cages have been redrawn this many times."""
_MOVES_PER_CELL_IF_LIMITED = 20
"""With fewer operators or givens, it takes more moves to find cages that decide every cell."""


def latin_square(size: int, rng: StableRandom) -> Square:
    """Returns a random Latin square, built row by row.

    Each row is a matching of the columns to digits that they do not have yet, found by augmenting
    paths. By Hall's theorem such a matching always exists, so no row is ever taken back.
    """
    square: Square = {}

    def match(x: int, column_of: dict[int, int], tried: set[int]) -> bool:
        used = {digit for (column, _), digit in square.items() if column == x}
        for digit in rng.shuffled(range(1, size + 1)):
            if digit not in used and digit not in tried:
                tried.add(digit)
                if digit not in column_of or match(column_of[digit], column_of, tried):
                    column_of[digit] = x
                    return True
        return False

    for y in range(size):
        column_of: dict[int, int] = {}
        for x in rng.shuffled(range(size)):
            match(x, column_of, set())
        square.update({(x, y): digit for digit, x in column_of.items()})
    return square


def _unsolved_cells(draft: KenKen, level: str, job: Job) -> list[int]:
    """Returns the cells that keep the draft from being unique and no harder than `level`."""
    problem = to_problem(draft)
    if level == "expert":
        return ambiguous_cells(problem, job)
    return kenken_left_by_rules(problem, level, job)


def _too_easy(draft: KenKen, level: str, job: Job) -> bool:
    """Returns whether the rules of the level below `level` already solve the draft."""
    easier = LEVELS[: LEVELS.index(level)]
    return bool(easier) and not kenken_left_by_rules(to_problem(draft), easier[-1], job)


def _with_few_givens(
    cutter: CageCutter, size: int, rules: CageRules, rng: StableRandom, job: Job
) -> KenKen | None:
    """Draws the first cages, with no more givens than the setter allows. Returns None on failure.

    The cages around a random given are redrawn until enough givens have joined larger cages.
    """
    if (puzzle := cutter.drawn(size)) is None:
        return None
    for _ in range(_MOVES_PER_CELL_IF_LIMITED * size * size):
        job.check()
        if not (surplus := rules.surplus_givens(puzzle)):
            return puzzle
        draft = cutter.redrawn(puzzle, rng.pick(givens(puzzle)))
        if rules.surplus_givens(draft) <= surplus:
            puzzle = draft
    return None


def draft_kenken(
    size: int, square: Square, rules: CageRules, level: str, rng: StableRandom, job: Job
) -> KenKen | None:
    """Returns a unique KenKen of `level` whose solution is `square`, or None if the moves run out.

    A move redraws the cages at an unsolved cell, or anywhere if the puzzle is too easy. It is kept
    unless it leaves more cells unsolved.
    """
    cutter = CageCutter(square, rules, rng)
    if (puzzle := _with_few_givens(cutter, size, rules, rng, job)) is None:
        return None
    stuck, judged = _unsolved_cells(puzzle, level, job), None
    for _ in range(_MOVES_PER_CELL_IF_LIMITED * size * size if rules.limited else _MOVES):
        job.check()
        if not stuck and puzzle != judged:
            if not _too_easy(puzzle, level, job):
                return puzzle
            judged = puzzle
        draft = cutter.redrawn(puzzle, puzzle.cells[rng.pick(stuck or range(size * size))])
        if draft == puzzle or rules.surplus_givens(draft):
            continue
        still_stuck = _unsolved_cells(draft, level, job)
        if len(still_stuck) <= len(stuck):
            puzzle, stuck = draft, still_stuck
    return None
