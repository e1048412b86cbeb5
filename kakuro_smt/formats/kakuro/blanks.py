"""This module makes a Kakuro of rows of cells, and decides which of the blank cells are open.

`.`, `-`, `0` or an empty field is an open cell in one file and a filled cell in the next. The
puzzle decides: a clue stands before an open cell, and a run has a clue.
"""

from collections.abc import Collection
from itertools import combinations

from ...core.errors import InputError, PuzzleError, quoted
from ...core.puzzle.model import STEPS, Cell, Clue, Entry, Kakuro
from .spellings import check_after_clue, checked_spellings
from .table import GridRow
from .tokens import spelling_of, token_of

_ONLY_OPEN = {"_", "\\_", "?"}
_MAX_UNDECIDED = 3


class _GridCells:
    """Sorts a grid's cells into filled cells, clues, givens and `blanks`.

    A blank may be open or filled. All blanks with the same spelling are the same kind of cell.
    """

    def __init__(self, rows: list[GridRow]) -> None:
        self.rows = rows
        self.filled: set[Cell] = set()
        self.clues: list[Clue] = []
        self.givens: list[Entry] = []
        self.blanks: dict[str, set[Cell]] = {}
        self.plain_filled: dict[str, set[Cell]] = {}
        """These are the filled cells with no clue, by their spelling."""
        dashes = any(token_of(f).down and "-" in f[1:] and "\\" not in f for f in rows[0].fields)
        for y, row in enumerate(rows):
            for x, field in enumerate(row.fields):
                if field == "-1" and dashes and _is_open_like(row.fields[x + 1 : x + 2]):
                    if rows[0].fields[0] == "-1":
                        raise InputError("-1 may be a filled cell or a clue here", row.number)
                    field = "\\1"  # among clues like 17-4, this is one
                self._add(x, y, field)

    def _add(self, x: int, y: int, field: str) -> None:
        kind, down, across = token_of(field)
        if kind == "blank":
            self.blanks.setdefault(spelling_of(field), set()).add((x, y))
        elif kind == "given":
            self.givens.append((x, y, int(field)))
        elif kind == "unknown":
            cause = (
                f"{quoted(field)} in column {x} is not a clue like 17\\4, a filled or an open cell"
            )
            raise InputError(cause, self.rows[y].number)
        else:
            self.filled.add((x, y))
            if kind == "filled":
                self.plain_filled.setdefault(spelling_of(field), set()).add((x, y))
            if across:
                self.clues.append(Clue(x, y, "h", across))
            if down:
                self.clues.append(Clue(x, y, "v", down))

    def kakuro(self, filled_blanks: Collection[str], title: str = "") -> Kakuro:
        filled = frozenset(self.filled.union(*(self.blanks[blank] for blank in filled_blanks)))
        width, height = len(self.rows[0].fields), len(self.rows)
        return Kakuro(width, height, filled, tuple(self.clues), tuple(self.givens), title)

    def fault(self, blank: str, cause: str) -> InputError:
        name = quoted(blank) if blank else "an empty field"
        first_row = min(y for _, y in self.blanks[blank])
        advice = "write \\ for a filled cell and _ for an open one"
        return InputError(f"{name} {cause}; {advice}", self.rows[first_row].number)


def _is_open_like(fields: tuple[str, ...]) -> bool:
    return any(token_of(field).kind in ("blank", "given") for field in fields)


def kakuro_of(rows: list[GridRow], title: str) -> tuple[Kakuro, tuple[str, ...]]:
    """Returns the puzzle of these rows, and any warnings about how its cells are spelled."""
    grid = _GridCells(rows)
    try:
        filled_blanks = _filled_blanks(grid)
        puzzle = grid.kakuro(filled_blanks, title)
    except PuzzleError as error:
        if isinstance(error.culprit, Clue):
            check_after_clue(error.culprit, rows, grid.plain_filled)
        raise _explained(error, grid) from None
    for blank in grid.blanks.keys() - filled_blanks - _ONLY_OPEN:
        if puzzle.clues and any(_is_stranded(cell, puzzle) for cell in grid.blanks[blank]):
            raise grid.fault(blank, "stands for open cells, and at the edge for filled ones")
    return puzzle, checked_spellings(puzzle, rows, grid.plain_filled | grid.blanks)


def _filled_blanks(grid: _GridCells) -> set[str]:
    """Returns the spellings of blanks that stand for filled cells.

    A spelling that follows a clue must be open. The others are tried both ways, and the choice that
    leaves the fewest runs without a clue wins. A tie is refused, never guessed.
    """
    firsts = {(x + STEPS[d][0], y + STEPS[d][1]) for x, y, d, _ in grid.clues}
    undecided = [blank for blank, cells in grid.blanks.items() if firsts.isdisjoint(cells)]
    if not undecided or not grid.clues or (len(grid.blanks) == 1 and undecided[0] in _ONLY_OPEN):
        return set()
    if len(undecided) > _MAX_UNDECIDED:
        raise grid.fault(undecided[0], "is one of too many ways to write a cell")
    choices = [set(c) for n in range(len(undecided) + 1) for c in combinations(undecided, n)]
    unclued = [sum(run.clue is None for run in grid.kakuro(c).runs) for c in choices]
    best = [choice for choice, count in zip(choices, unclued) if count == min(unclued)]
    if len(best) > 1 and len(grid.blanks) > 1:
        raise grid.fault(min(best[0] ^ best[1]), "may be a filled cell or an open one here")
    return best[0]


def _is_stranded(cell: Cell, puzzle: Kakuro) -> bool:
    """Returns whether an open cell lies in the top row or the left column, and has no clue.

    Such a cell was almost certainly meant to be filled.
    """
    x, y = cell
    if x and y:
        return False
    while puzzle.is_open((x, cell[1])):
        x -= 1
    while puzzle.is_open((cell[0], y)):
        y -= 1
    return (x, cell[1], "h") not in puzzle.clue_at and (cell[0], y, "v") not in puzzle.clue_at


def _explained(error: PuzzleError, grid: _GridCells) -> InputError:
    """Returns the error with its line, and with its likely cause if a clue has no run."""
    if not isinstance(clue := error.culprit, Clue):
        return InputError(error.cause, grid.rows[0].number)
    cause, is_last = error.cause, clue.y == len(grid.rows) - 1
    grid.clues = [c._replace(direction="h" if c.direction == "v" else "v") for c in grid.clues]
    try:
        if len(grid.kakuro(()).clues) > 1:
            cause += "; it looks as if across and down are swapped: the down clue comes first"
    except PuzzleError:
        if clue.direction == "v" and is_last:
            cause += "; if more rows should follow, the file is cut off"
    return InputError(cause, grid.rows[clue.y].number)
