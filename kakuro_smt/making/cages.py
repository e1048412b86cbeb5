"""Random cages over a Latin square, with the operators that a setter allows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.puzzle.arithmetic import result_of
from ..core.puzzle.model import Cage, Cell, KenKen
from ..core.puzzle.rules import Operation, operations
from .dice import Dice

ALL_OPERATORS = "+-*/"
_CAGE_SIZES = (2, 2, 2, 2, 3, 3, 3, 4)
SIZES_WITH_GIVENS = (1, 2, 2, 2, 2, 2)

Shape = tuple[Cell, ...]
Square = dict[Cell, int]


class CageRules(NamedTuple):
    """What a setter asks of the cages. `shapes` are those of a layout, which stay as they are."""

    operators: str = ALL_OPERATORS
    max_givens: int | None = None
    shapes: tuple[Shape, ...] = ()
    sizes: tuple[int, ...] = _CAGE_SIZES
    """How many cells a new cage aims at; a size that is listed more often is likelier."""

    @property
    def limited(self) -> bool:
        return self.operators != ALL_OPERATORS or self.max_givens is not None

    @property
    def only_pairs(self) -> bool:
        return "+" not in self.operators and "*" not in self.operators

    def surplus_givens(self, puzzle: KenKen) -> int:
        return 0 if self.max_givens is None else max(0, len(givens(puzzle)) - self.max_givens)


def givens(puzzle: KenKen) -> list[Cell]:
    return [cage.cells[0] for cage in puzzle.cages if len(cage.cells) == 1]


def _beside(cells: Iterable[Cell]) -> list[Cell]:
    return [near for x, y in cells for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))]


class CageCutter:
    """Cuts one Latin square into cages, again and again."""

    def __init__(self, square: Square, rules: CageRules, dice: Dice) -> None:
        self._square, self._rules, self._dice = square, rules, dice

    def _clues(self, cells: Sequence[Cell]) -> list[tuple[int, Operation]]:
        digits = [self._square[cell] for cell in cells]
        ops = operations("?", len(cells))
        allowed = [op for op in ops if op in self._rules.operators or len(cells) == 1]
        return [(target, op) for op in allowed if (target := result_of(op, digits))]

    def _cage(self, cells: Shape) -> Cage:
        """Few cages can take - or /, so these count double where they can."""
        clues = self._clues(cells)
        return Cage(*self._dice.pick(clues + [clue for clue in clues if clue[1] in "-/"]), cells)

    def _shapes(self, cells: Iterable[Cell]) -> list[Shape]:
        """The most hemmed-in cell starts each shape, so few are left alone."""
        dice = self._dice
        free, shapes = dice.shuffled(cells), []
        while free:
            shape = [min(free, key=lambda cell: sum(near in free for near in _beside([cell])))]
            free.remove(shape[0])
            for _ in range(dice.pick(self._rules.sizes) - 1):
                nearby = [near for near in _beside(shape) if near in free]
                if options := [near for near in nearby if self._clues([*shape, near])]:
                    shape.append(dice.pick(options))
                    free.remove(shape[-1])
            shapes.append(tuple(shape))
        return shapes

    def drawn(self, size: int) -> KenKen | None:
        """None if the square leaves a shape of the layout without a clue."""
        shapes = self._rules.shapes or self._shapes(self._square)
        if not all(map(self._clues, shapes)):
            return None
        return KenKen(size, tuple(map(self._cage, shapes)))

    def redrawn(self, puzzle: KenKen, cell: Cell) -> KenKen:
        """New cages for the one at `cell` and a neighbour; in a layout, just new operators."""
        around = {cell, self._dice.pick(_beside([cell]))}
        old = [cage.cells for cage in puzzle.cages if around.intersection(cage.cells)]
        kept = [cage for cage in puzzle.cages if cage.cells not in old]
        shapes = old if self._rules.shapes else self._shapes(c for cells in old for c in cells)
        return KenKen(puzzle.size, (*kept, *map(self._cage, shapes)))
