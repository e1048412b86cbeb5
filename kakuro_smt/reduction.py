"""From a puzzle to the groups that every solver works on."""

from functools import cache
from itertools import combinations

from .encoders import Group, Problem, all_digits, reviser_for, sum_range, table_of
from .model import Kakuro, KenKen, Puzzle, at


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
            groups.append(Group(str(run.clue), cells, True, "+", run.clue.value))
        else:
            groups.append(Group(str(run), cells, True))
    for x, y, digit in puzzle.givens:
        groups.append(Group(f"given {digit} at {at((x, y))}", (index[x, y],), True, "+", digit))
    return groups


def _kenken_groups(puzzle: KenKen) -> list[Group]:
    n = puzzle.size
    groups = []
    for cage in puzzle.cages:
        pairs = combinations(enumerate(cage.cells), 2)
        apart = tuple((i, j) for (i, a), (j, b) in pairs if a[0] == b[0] or a[1] == b[1])
        cells = tuple(y * n + x for x, y in cage.cells)
        op = "+" if cage.op == "g" else cage.op
        groups.append(Group(str(cage), cells, False, op, cage.target, apart))
    return groups + _lines(n)


@cache
def _lines(n: int) -> list[Group]:
    rows = [Group(f"row {y}", tuple(range(y * n, y * n + n)), True) for y in range(n)]
    return rows + [Group(f"column {x}", tuple(range(x, n * n, n)), True) for x in range(n)]


def impossible_group(problem: Problem) -> str | None:
    """Names a group that cannot be filled whatever the rest of the puzzle says."""
    size = problem.size
    for group in problem.groups:
        count = len(group.cells)
        if not group.distinct:
            table = table_of(group, size)
            if not (
                table.tuples if table else reviser_for(group, size)((all_digits(size),) * count)
            ):
                return f"no digits from 1 to {size} make the {group.label}"
        elif count > size:
            return f"the {group.label} has {count} cells, but only {size} digits can differ"
        elif group.op:
            least, most = sum_range(count, size)
            if not least <= group.target <= most:
                cells = "1 cell makes" if count == 1 else f"{count} cells make"
                reach = f"{least} to {most}" if least < most else str(least)
                return f"the {group.label} is out of reach: {cells} {reach}"
    return None
