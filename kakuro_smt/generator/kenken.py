"""Drafts of a KenKen at one level: a Latin square, and cages that are redrawn until they suit."""

from collections.abc import Iterable

from ..deduction.rules import LEVELS
from ..job import Job
from ..puzzle.model import Cage, Cell, KenKen
from ..puzzle.reduction import to_problem
from ..puzzle.tables import operations, result_of
from .dice import Dice
from .judging import ambiguous_cells, left_by_rules

_CAGE_SIZES = (2, 2, 2, 2, 3, 3, 3, 4)
_MOVES = 120
Square = dict[Cell, int]


def _latin_square(size: int, dice: Dice) -> Square:
    """Row by row, each as a random matching of columns to digits, which always exists."""
    square: Square = {}

    def match(x: int, column_of: dict[int, int], tried: set[int]) -> bool:
        used = {digit for (column, _), digit in square.items() if column == x}
        for digit in dice.shuffled(range(1, size + 1)):
            if digit not in used and digit not in tried:
                tried.add(digit)
                if digit not in column_of or match(column_of[digit], column_of, tried):
                    column_of[digit] = x
                    return True
        return False

    for y in range(size):
        column_of: dict[int, int] = {}
        for x in dice.shuffled(range(size)):
            match(x, column_of, set())
        square.update({(x, y): digit for digit, x in column_of.items()})
    return square


def _beside(cells: Iterable[Cell]) -> list[Cell]:
    return [near for x, y in cells for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))]


def _shapes(cells: Iterable[Cell], dice: Dice) -> list[tuple[Cell, ...]]:
    """Cuts `cells` into cages. The most hemmed-in cell starts each, so few are left alone."""
    free, shapes = dice.shuffled(cells), []
    while free:
        shape = [min(free, key=lambda cell: sum(near in free for near in _beside([cell])))]
        free.remove(shape[0])
        for _ in range(dice.pick(_CAGE_SIZES) - 1):
            if options := [near for near in _beside(shape) if near in free]:
                shape.append(dice.pick(options))
                free.remove(shape[-1])
        shapes.append(tuple(shape))
    return shapes


def _cage(cells: tuple[Cell, ...], square: Square, dice: Dice) -> Cage:
    digits = [square[cell] for cell in cells]
    results = [(result_of(op, digits), op) for op in operations("?", len(cells))]
    clues = [(target, op) for target, op in results if target]
    return Cage(*dice.pick(clues + [clue for clue in clues if clue[1] in "-/"]), cells)


def _redrawn(puzzle: KenKen, cell: Cell, square: Square, reshape: bool, dice: Dice) -> KenKen:
    """New cages for the one at `cell` and a neighbour; without `reshape`, new operators."""
    around = {cell, dice.pick(_beside([cell]))}
    old = [cage for cage in puzzle.cages if around.intersection(cage.cells)]
    shapes = [cage.cells for cage in old]
    if reshape:
        shapes = _shapes([cell for shape in shapes for cell in shape], dice)
    kept = [cage for cage in puzzle.cages if cage not in old]
    return KenKen(puzzle.size, (*kept, *(_cage(shape, square, dice) for shape in shapes)))


def draft_kenken(
    size: int, layout: KenKen | None, level: str, dice: Dice, job: Job
) -> KenKen | None:
    square = _latin_square(size, dice)
    shapes = [cage.cells for cage in layout.cages] if layout else _shapes(square, dice)
    puzzle = KenKen(size, tuple(_cage(shape, square, dice) for shape in shapes))

    def trouble(draft: KenKen) -> list[int]:
        problem = to_problem(draft)
        return (
            ambiguous_cells(problem, job)
            if level == "expert"
            else left_by_rules(problem, level, job)
        )

    easier = LEVELS[: LEVELS.index(level)]
    stuck = trouble(puzzle)
    for _ in range(_MOVES):
        if not stuck and (not easier or left_by_rules(to_problem(puzzle), easier[-1], job)):
            return puzzle
        cell = puzzle.cells[dice.pick(stuck or range(size * size))]
        draft = _redrawn(puzzle, cell, square, layout is None, dice)
        if len(now := trouble(draft)) <= len(stuck):
            puzzle, stuck = draft, now
    return None
