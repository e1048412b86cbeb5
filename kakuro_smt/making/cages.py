"""This module divides a Latin square into random cages, with the operators that a setter allows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.puzzle.arithmetic import result_of
from ..core.puzzle.model import Cage, Cell, KenKen
from ..core.puzzle.rules import Operation, operations
from .stable_random import StableRandom

ALL_OPERATORS = "+-*/"
_CAGE_SIZES = (2, 2, 2, 2, 3, 3, 3, 4)
SIZES_WITH_GIVENS = (1, 2, 2, 2, 2, 2)

CageCells = tuple[Cell, ...]
Square = dict[Cell, int]
"""A Latin square maps each cell to its digit. It is the solution of the KenKen to be made."""


class CageRules(NamedTuple):
    """These are a setter's demands on the cages.

    If `shapes` is not empty, it holds the cages of a layout, and only their clues may be chosen.
    """

    operators: str = ALL_OPERATORS
    max_givens: int | None = None
    shapes: tuple[CageCells, ...] = ()
    sizes: tuple[int, ...] = _CAGE_SIZES
    """A new cage aims at one of these sizes. A size that is listed more often is likelier."""

    @property
    def limited(self) -> bool:
        """Returns whether the setter has restricted the operators or the number of givens."""
        return self.operators != ALL_OPERATORS or self.max_givens is not None

    @property
    def only_pairs(self) -> bool:
        """Returns whether only - and / are allowed, so that no cage has more than two cells."""
        return "+" not in self.operators and "*" not in self.operators

    def surplus_givens(self, puzzle: KenKen) -> int:
        """Returns how many more one-cell cages the puzzle has than the setter allows."""
        return 0 if self.max_givens is None else max(0, len(givens(puzzle)) - self.max_givens)


def givens(puzzle: KenKen) -> list[Cell]:
    return [cage.cells[0] for cage in puzzle.cages if len(cage.cells) == 1]


def _beside(cells: Iterable[Cell]) -> list[Cell]:
    return [near for x, y in cells for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))]


class CageCutter:
    """A cutter divides one Latin square into cages, and can redraw a part of the division."""

    def __init__(self, square: Square, rules: CageRules, rng: StableRandom) -> None:
        self._square, self._rules, self._rng = square, rules, rng

    def _clues(self, cells: Sequence[Cell]) -> list[tuple[int, Operation]]:
        """Returns each target and allowed operator that the digits in `cells` make."""
        digits = [self._square[cell] for cell in cells]
        ops = operations("?", len(cells))
        allowed = [op for op in ops if op in self._rules.operators or len(cells) == 1]
        return [(target, op) for op in allowed if (target := result_of(op, digits))]

    def _cage(self, cells: CageCells) -> Cage:
        """Gives the cells a random clue.

        Few cages can take - or /, so these are twice as likely.
        """
        clues = self._clues(cells)
        return Cage(*self._rng.pick(clues + [clue for clue in clues if clue[1] in "-/"]), cells)

    def _shapes(self, cells: Iterable[Cell]) -> list[CageCells]:
        """Divides `cells` into connected groups, each of which can have a clue.

        Each group starts from the cell with the fewest free neighbours, so that few cells end up
        alone.
        """
        rng = self._rng
        free, shapes = rng.shuffled(cells), []
        while free:
            shape = [min(free, key=lambda cell: sum(near in free for near in _beside([cell])))]
            free.remove(shape[0])
            for _ in range(rng.pick(self._rules.sizes) - 1):
                nearby = [near for near in _beside(shape) if near in free]
                if options := [near for near in nearby if self._clues([*shape, near])]:
                    shape.append(rng.pick(options))
                    free.remove(shape[-1])
            shapes.append(tuple(shape))
        return shapes

    def drawn(self, size: int) -> KenKen | None:
        """Returns a KenKen with random cages, or None if no allowed clue fits a layout's cage."""
        shapes = self._rules.shapes or self._shapes(self._square)
        if not all(map(self._clues, shapes)):
            return None
        return KenKen(size, tuple(map(self._cage, shapes)))

    def redrawn(self, puzzle: KenKen, cell: Cell) -> KenKen:
        """Returns the puzzle with the cages of `cell` and of a random neighbour drawn anew.

        The cages of a layout keep their shapes, and only get new clues.
        """
        around = {cell, self._rng.pick(_beside([cell]))}
        old = [cage.cells for cage in puzzle.cages if around.intersection(cage.cells)]
        kept = [cage for cage in puzzle.cages if cage.cells not in old]
        shapes = old if self._rules.shapes else self._shapes(c for cells in old for c in cells)
        return KenKen(puzzle.size, (*kept, *map(self._cage, shapes)))
