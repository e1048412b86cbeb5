"""The options that several commands share."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import NamedTuple

from ..encoders import ENCODINGS
from ..errors import quoted
from ..formats import FORMATS
from ..pipeline import SOLVERS, Method
from ..solvers.heuristics import HEURISTICS


class Command(NamedTuple):
    name: str
    summary: str
    example: str
    options: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], int]


def amount(text: str) -> float:
    try:
        if 0 <= (number := float(text)) < math.inf:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number from 0 up, not {quoted(text)}")


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text)):
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {quoted(text)}")
    return int(text)


def add_limits(parser: ArgumentParser, scope: str = "") -> None:
    for flag, unit in (("--timeout", "SECONDS"), ("--memory", "MB")):
        parser.add_argument(
            flag, type=amount, metavar=unit, help=f"give up{scope} past this (exit 3)"
        )


def add_format(parser: ArgumentParser) -> None:
    text = f"read as {', '.join(FORMATS)} (default: detect)"
    parser.add_argument("--format", choices=list(FORMATS), metavar="NAME", help=text)


def add_puzzle(parser: ArgumentParser, json: bool = True, pictures: bool = False) -> None:
    parser.add_argument("file", metavar="FILE", help="a file, a puzz.link URL, or - for stdin")
    add_format(parser)
    text = "write to this file" + "; a name ending in .svg or .pdf gets a picture" * pictures
    parser.add_argument("-o", "--output", metavar="FILE", help=text)
    parser.set_defaults(pictures=pictures)
    if json:
        parser.add_argument("--json", action="store_true", help="print one JSON record")
    parser.add_argument("--stats", action="store_true", help="print times and counts on stderr")
    add_limits(parser)


def add_method(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("how to solve")
    group.add_argument("--encoding", choices=list(ENCODINGS), help="default: tuned")
    group.add_argument("--solver", choices=SOLVERS, default="z3", help="default: z3")
    group.add_argument("--solver-cmd", metavar="CMD", help="any solver that reads SMT-LIB on stdin")
    group.add_argument(
        "--heuristics",
        choices=list(HEURISTICS),
        default="ac",
        help="for dfs, each adding to the one before: none, forward checking, fewest candidates "
        "first, arc consistency (default)",
    )
    group.add_argument("--seed", type=int, default=0, metavar="N", help="for local")
    group.add_argument(
        "--limit", type=positive, metavar="N", help="boards in bfs's frontier, or steps of local"
    )


def method_of(args: Namespace) -> Method:
    method = Method(*(getattr(args, field) for field in Method._fields))
    method.check()
    return method


def add_workers(parser: ArgumentParser) -> None:
    parser.add_argument("-j", "--jobs", type=positive, metavar="N", help="default: one a core")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
