"""From the words of a command line to a command and its options."""

import os
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..errors import printable, quoted
from ..records import BAD_INPUT
from ..version import VERSION
from .options import Command

_FAMILIES = {
    "solving": ("solve", "verify"),
    "setters": ("check", "count", "explain", "grade"),
    "players": ("hint", "steps", "combos"),
    "publishing": ("convert", "render"),
    "bulk": ("generate", "batch"),
}
"""Each is a module here, imported only when one of its commands runs."""
COMMANDS = {name: family for family, names in _FAMILIES.items() for name in names}

_ABOUT = """\
Solve, check, explain and make Kakuro and KenKen puzzles with an SMT solver.

commands:
{}

Without a command, FILE is solved. 'kakuro-smt COMMAND --help' lists a command's options."""
_EXAMPLES = """\
examples:
  kakuro-smt puzzle.txt                  print one 'x y digit' line per open cell
  kakuro-smt puzzle.txt --show           draw the solved grid
  kakuro-smt puzzle.txt --emit-smt2      print the formula, for any SMT solver
  kakuro-smt explain puzzle.txt          find the mistyped clue
  kakuro-smt generate --size 10x10 --count 12 -o book
  kakuro-smt render book -o book.pdf --solutions

exit codes:
  0 yes   1 no   2 bad input   3 undecided   4 solver failed   130 interrupted"""


class _Parser(ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str, usage: str | None = None) -> None:
        formatter = RawDescriptionHelpFormatter
        # An abbreviation that works today would break when an option is added.
        super().__init__(prog, usage, description, epilog, [], formatter, allow_abbrev=False)
        self.add_argument("--version", action="version", version=f"kakuro-smt {VERSION}")

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"kakuro-smt: {printable(message)}; see '{self.prog} --help'\n")


def _command(name: str) -> Command:
    commands: Sequence[Command] = import_module(f".{COMMANDS[name]}", __package__).COMMANDS
    return next(command for command in commands if command.name == name)


class _Overview(_Parser):
    """The help of the program, with the options of `solve`, which is what it does by default."""

    def __init__(self) -> None:
        super().__init__("kakuro-smt", "", _EXAMPLES, "%(prog)s [COMMAND] FILE ...")
        _with_options(self, _command("solve"))

    def format_help(self) -> str:
        table = (f"  {name:<9} {_command(name).summary}" for name in COMMANDS)
        self.description = _ABOUT.format("\n".join(table))
        return super().format_help()


def _with_options(parser: ArgumentParser, command: Command) -> ArgumentParser:
    parser.set_defaults(command=command.name, run=command.run, json=False, stats=False)
    command.options(parser)
    return parser


def parse(argv: Sequence[str]) -> Namespace:
    if argv and argv[0] in COMMANDS:
        command = _command(argv[0])
        about = f"{command.summary[0].upper()}{command.summary[1:]}."
        example = f"example:\n  kakuro-smt {command.name} {command.example}"
        parser = _Parser(f"kakuro-smt {command.name}", about, example)
        return _with_options(parser, command).parse_intermixed_args(argv[1:])
    overview = _Overview()
    if not argv:
        overview.print_help(sys.stderr)
        overview.exit(BAD_INPUT)
    args, rest = overview.parse_known_args(argv)
    if rest and args.file in COMMANDS:
        overview.error(f"the command {quoted(args.file)} must come before its options")
    if rest and args.file.isalpha() and not os.path.exists(args.file):
        overview.error(f"unknown command {quoted(args.file)}; use one of {', '.join(COMMANDS)}")
    if rest:
        several = "; 'batch' takes several files" * (not rest[0].startswith("-"))
        overview.error(f"unexpected argument {quoted(rest[0])}{several}")
    return args
