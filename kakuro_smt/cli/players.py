"""hint, steps and combos."""

from argparse import ArgumentParser, Namespace
from itertools import permutations

from ..analysis.walkthrough import Walkthrough, next_step, walk_through
from ..errors import InputError, quoted
from ..files import naming
from ..formats.answers import read_entries
from ..job import Job
from ..puzzle.model import Puzzle
from ..puzzle.problem import digits_of
from ..puzzle.tables import combinations
from ..records import NO, SCHEMA, YES, to_line
from .console import counted, name_of, read_input, tell
from .frame import Answer, deliver, on_one_puzzle
from .options import Command, add_puzzle, positive
from .solving import TRY_EXPLAIN


def _answer(result: Walkthrough, numbered: bool) -> Answer:
    if result.status == "none":
        return Answer([], result, f"no solution; {TRY_EXPLAIN}", failed=True)
    lines = [
        f"{f'{number}. ' * numbered}[{step.rule}] {step.text}"
        for number, step in enumerate(result, 1)
    ]
    several = "the puzzle has several solutions" * (result.status == "multiple")
    return Answer(lines, result, result.message or several)


@on_one_puzzle
def _steps(args: Namespace, puzzle: Puzzle, job: Job) -> Answer:
    return _answer(walk_through(puzzle, job), numbered=True)


def _hint_options(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    parser.add_argument("--state", metavar="FILE", help="your digits so far, as 'x y digit' lines")
    parser.add_argument("--why", action="store_true", help="add the steps that the hint builds on")


@on_one_puzzle
def _hint(args: Namespace, puzzle: Puzzle, job: Job) -> Answer:
    with naming(name_of(args.state or args.file)):
        state = read_entries(read_input(args.state), puzzle) if args.state else []
        result = next_step(puzzle, state, args.why, job)
    answer = _answer(result, numbered=len(result) > 1)
    return answer._replace(code=YES) if result.status == "multiple" and result.steps else answer


def _combos_options(parser: ArgumentParser) -> None:
    parser.add_argument("sum", metavar="SUM", type=positive)
    parser.add_argument("length", metavar="LEN", type=positive, help="the cells of the run")
    parser.add_argument("--permutations", action="store_true", help="list every order")
    parser.add_argument(
        "--pattern", metavar="0030", help="list the orders that match; 0 is a blank"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON record")


def _combos(args: Namespace) -> int:
    if args.length > 9:
        raise InputError("a run has at most 9 cells")
    pattern = "0" * args.length if args.pattern is None else args.pattern
    if len(pattern) != args.length or pattern.strip("0123456789"):
        expected = counted(args.length, "digit")
        raise InputError(
            f"the pattern must be {expected}, with 0 for a blank, not {quoted(pattern)}"
        )
    placed = [int(digit) for digit in pattern]
    sets = [set(digits_of(digits)) for digits in combinations(args.sum, args.length)]
    if args.permutations or args.pattern is not None:
        fitting = [s for s in sets if len(s.difference(placed)) == placed.count(0)]
        orders = (iter(order) for s in fitting for order in permutations(s.difference(placed)))
        rows = sorted([digit or next(order) for digit in placed] for order in orders)
    else:
        rows = sorted(map(sorted, sets))
    lines = ["".join(map(str, row)) for row in rows]
    if args.json:
        lines = [to_line({"schema": SCHEMA, "combinations": rows})]
    deliver(["".join(f"{line}\n" for line in lines).encode()], None)
    if not rows:
        like = f" and fit {pattern}" * any(placed)
        tell(f"no {args.length} different digits make {args.sum}{like}")
    return YES if rows else NO


COMMANDS = (
    Command(
        "hint",
        "point at a wrong digit, or give the easiest next step",
        "puzzle.txt --state mine.txt",
        _hint_options,
        _hint,
    ),
    Command("steps", "solve the whole puzzle in human steps", "puzzle.txt", add_puzzle, _steps),
    Command(
        "combos",
        "list the digits that make a sum",
        "20 4 --pattern 0030",
        _combos_options,
        _combos,
    ),
)
