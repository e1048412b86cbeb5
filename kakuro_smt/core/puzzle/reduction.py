"""From a puzzle to the groups that every solver works on."""

from functools import cache
from itertools import combinations

from .model import Given, Kakuro, KenKen, Line, Puzzle
from .problem import Group, GroupOp, Problem, all_digits


def to_problem(puzzle: Puzzle) -> Problem:
    """Kakuro: `puzzle.runs`, then the givens. KenKen: `puzzle.cages`, then rows and columns."""
    if isinstance(puzzle, Kakuro):
        size, groups = 9, _kakuro_groups(puzzle)
    else:
        size, groups = puzzle.size, _kenken_groups(puzzle)
    return Problem(size, puzzle.cells, (all_digits(size),) * len(puzzle.cells), tuple(groups))


def _kakuro_groups(puzzle: Kakuro) -> list[Group]:
    index = dict(zip(puzzle.cells, range(len(puzzle.cells))))
    groups = []
    for run in puzzle.runs:
        cells = tuple(map(index.__getitem__, run.cells))
        if run.clue:
            groups.append(Group(run, cells, True, "+", run.clue.value))
        else:
            groups.append(Group(run, cells, True))
    for x, y, digit in puzzle.givens:
        groups.append(Group(Given(x, y, digit), (index[x, y],), True, "+", digit))
    return groups


def _kenken_groups(puzzle: KenKen) -> list[Group]:
    n = puzzle.size
    groups = []
    for cage in puzzle.cages:
        pairs = combinations(enumerate(cage.cells), 2)
        apart = tuple((i, j) for (i, a), (j, b) in pairs if a[0] == b[0] or a[1] == b[1])
        cells = tuple(y * n + x for x, y in cage.cells)
        op: GroupOp = "+" if cage.op == "g" else cage.op
        groups.append(Group(cage, cells, False, op, cage.target, apart))
    return groups + _lines(n)


@cache
def _lines(n: int) -> list[Group]:
    rows = [Group(Line("row", y), tuple(range(y * n, y * n + n)), True) for y in range(n)]
    return rows + [Group(Line("column", x), tuple(range(x, n * n, n)), True) for x in range(n)]
