"""Groups that cannot be filled whatever the rest of the puzzle says."""

from ..puzzle.problem import Problem, all_digits
from ..puzzle.tables import sum_range, table_of
from .revision import reviser_for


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
