"""solve and verify."""

from argparse import ArgumentParser, Namespace

from ..errors import InputError
from ..files import naming
from ..formats.answers import read_entries, write_solution
from ..job import Job
from ..pipeline import dimacs_lines, smt2_lines, solve_puzzle
from ..puzzle.model import KenKen, Puzzle
from ..puzzle.verifier import Verification, violations
from ..rendering.figure import figure_of
from ..rendering.text import to_text
from .console import name_of, read_input
from .frame import Answer, on_one_puzzle
from .options import Command, add_method, add_puzzle, method_of

TRY_EXPLAIN = "'kakuro-smt explain' finds the clue at fault"


def _solve_options(parser: ArgumentParser) -> None:
    add_puzzle(parser, json=False, pictures=True)
    what = parser.add_mutually_exclusive_group()
    for flag, text in (
        ("--json", "print one JSON record"),
        ("--show", "draw the grid"),
        ("--emit-smt2", "print the formula (default encoding: table) and do not solve"),
        ("--emit-dimacs", "print the encoding bool as DIMACS CNF and do not solve"),
    ):
        what.add_argument(flag, action="store_true", help=text)
    add_method(parser)


@on_one_puzzle
def _solve(args: Namespace, puzzle: Puzzle, job: Job) -> Answer:
    if args.emit_smt2:
        return Answer(smt2_lines(puzzle, args.encoding or "table"))
    if args.emit_dimacs:
        if args.encoding not in (None, "bool"):
            raise InputError("--emit-dimacs writes only the encoding bool")
        return Answer(dimacs_lines(puzzle))
    result = solve_puzzle(puzzle, method_of(args), job)
    if result.solution:
        figure = figure_of(puzzle, result.cells)
        lines = to_text(figure) if args.show else write_solution(result.solution)
        return Answer(lines, result, figure=figure)
    lines = ["No solution"] if result.status == "none" and isinstance(puzzle, KenKen) else []
    reason = f": {result.message}" if result.message else ""
    return Answer(lines, result, f"no solution{reason}; {TRY_EXPLAIN}", failed=True)


def _verify_options(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    parser.add_argument("solution", metavar="SOLUTION", help="digits as 'solve' prints them, or -")


@on_one_puzzle
def _verify(args: Namespace, puzzle: Puzzle, job: Job) -> Answer:
    with naming(name_of(args.solution)):
        entries = read_entries(read_input(args.solution), puzzle)
    verdict = Verification(tuple(violations(puzzle, entries)))
    return Answer([violation.text for violation in verdict.violations] or ["valid"], verdict)


COMMANDS = (
    Command("solve", "print a solution", "puzzle.txt --show", _solve_options, _solve),
    Command(
        "verify",
        "check an answer and name every broken rule",
        "puzzle.txt answer.txt",
        _verify_options,
        _verify,
    ),
)
