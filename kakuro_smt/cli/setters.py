"""check, count, explain and grade."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from ..analysis.enumeration import Count, check_puzzle, count_solutions
from ..analysis.explanation import Explanation, explain_puzzle
from ..analysis.grading import grade_puzzle
from ..analysis.repairs import Repair
from ..formats.answers import write_solution
from ..job import Job
from ..puzzle.model import Puzzle
from ..rendering.figure import Figure, figure_of
from ..rendering.marks import marked
from ..rendering.text import to_text
from .console import counted
from .frame import Answer, on_one_puzzle
from .options import Command, add_puzzle, positive
from .solving import TRY_EXPLAIN

_LISTED_REPAIRS = 10


@on_one_puzzle
def _check(args: Namespace, puzzle: Puzzle, job: Job) -> Answer:
    result = check_puzzle(puzzle, job)
    figure = marked(figure_of(puzzle), result)
    lines, note = [result.status], ""
    if result.status == "multiple":
        cells = counted(len(result.differing), "cell")
        lines += [f"Two solutions differ in {cells}, shown as [one/other]:", *to_text(figure)]
    elif result.status == "none":
        note = f"{result.message or 'no solution'}; {TRY_EXPLAIN}"
    return Answer(lines, result, note, figure)


def _count_options(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    parser.add_argument("--limit", type=positive, metavar="N", help="stop at N solutions")
    parser.add_argument("--all", action="store_true", help="list the solutions too")


def _counted_lines(result: Count) -> Iterator[str]:
    for solution in result.solutions:
        yield from write_solution(solution)
        yield ""
    yield ("" if result.complete else "at least ") + counted(result.count, "solution")


@on_one_puzzle
def _count(args: Namespace, puzzle: Puzzle, job: Job) -> Answer:
    result = count_solutions(puzzle, args.limit, args.all, job)
    return Answer(_counted_lines(result), result)


def _repair_line(repair: Repair, rank: int) -> str:
    verb = "is probably" if rank == 1 else "could be"
    gives = "one solution" if repair.unique else "several solutions"
    return f"{rank:3}. the {repair} {verb} {repair.new_value}{repair.new_op} ({gives})"


def _explained_lines(result: Explanation, figure: Figure) -> Iterator[str]:
    if result.status == "solvable":
        yield "The puzzle has a solution, so there is nothing to explain."
        return
    if result.status == "none":
        yield f"No solution{': ' + result.message if result.message else ''}."
    if len(result.conflict) == 1:
        yield f"The {result.conflict[0]} cannot hold:"
    elif result.conflict:
        minimal = ", but they can without any one of them" * result.complete
        yield f"These {len(result.conflict)} marked clues cannot all hold{minimal}:"
    if result.conflict:
        yield from to_text(figure)
    if len(result.conflict) > 1:
        yield from (f"  {clue}" for clue in result.conflict)
    if result.repairs:
        yield "Repairs, best first:"
        yield from map(_repair_line, result.repairs, range(1, _LISTED_REPAIRS + 1))
        if len(result.repairs) > _LISTED_REPAIRS:
            yield f"     and {len(result.repairs) - _LISTED_REPAIRS} more, which --json lists"
    elif result.complete:
        yield "No change of one clue gives a solution, so more than that is wrong."


@on_one_puzzle
def _explain(args: Namespace, puzzle: Puzzle, job: Job) -> Answer:
    result = explain_puzzle(puzzle, job)
    figure = marked(figure_of(puzzle), result)
    return Answer(_explained_lines(result, figure), result, figure=figure)


@on_one_puzzle
def _grade(args: Namespace, puzzle: Puzzle, job: Job) -> Answer:
    result = grade_puzzle(puzzle, job)
    if result.level:
        return Answer([f"{result.level} (score {result.score:.2f})"], result)
    solutions = "several solutions" if result.status == "multiple" else "no solution"
    return Answer([], result, f"no grade: the puzzle has {solutions}", failed=True)


_pictured = partial(add_puzzle, pictures=True)
COMMANDS = (
    Command(
        "check",
        "say whether there is one solution, several or none",
        "puzzle.txt -o differences.svg",
        _pictured,
        _check,
    ),
    Command(
        "count", "count or list the solutions", "puzzle.txt --limit 100", _count_options, _count
    ),
    Command(
        "explain",
        "say why there is no solution, and which clue is probably mistyped",
        "puzzle.txt",
        _pictured,
        _explain,
    ),
    Command(
        "grade", "give the level: easy, medium, hard or expert", "puzzle.txt", add_puzzle, _grade
    ),
)
