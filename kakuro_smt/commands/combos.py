"""combos: the digits that make a sum."""

from itertools import permutations as orders_of

from ..errors import InputError, quoted
from ..job import Job
from ..puzzle.problem import digits_of
from ..puzzle.tables import combinations
from ..records import NO, SCHEMA, YES
from .command import Answer, Command, counted
from .options import Option, flag, positive


def _combos(job: Job, sum: int, length: int, permutations: bool, pattern: str | None) -> Answer:
    if length > 9:
        raise InputError("a run has at most 9 cells")
    if pattern is not None and (len(pattern) != length or pattern.strip("0123456789")):
        expected = counted(length, "digit")
        raise InputError(
            f"the pattern must be {expected}, with 0 for a blank, not {quoted(pattern)}"
        )
    placed = [int(digit) for digit in pattern or "0" * length]
    sets = [set(digits_of(digits)) for digits in combinations(sum, length)]
    if permutations or pattern is not None:
        fitting = [s for s in sets if len(s.difference(placed)) == placed.count(0)]
        orders = (iter(order) for s in fitting for order in orders_of(s.difference(placed)))
        rows = sorted([digit or next(order) for digit in placed] for order in orders)
    else:
        rows = sorted(map(sorted, sets))
    record = {"schema": SCHEMA, "combinations": rows}
    if rows:
        return Answer(["".join(map(str, row)) for row in rows], record, code=YES)
    like = f" and fit {pattern}" if any(placed) else ""
    return Answer([], record, f"no {length} different digits make {sum}{like}", code=NO)


_OPTIONS = (
    Option("sum", "the clue", metavar="SUM", convert=positive, positional=True, required=True),
    Option("length", "its cells", metavar="LEN", convert=positive, positional=True, required=True),
    flag("permutations", "list every order"),
    Option("pattern", "list the orders that match; 0 is a blank", metavar="0030"),
)
COMMAND = Command(_combos, "20 4 --pattern 0030", _OPTIONS, {"combinations": []}, on_puzzle=False)
