"""The external solvers that are known by name."""

from collections.abc import Sequence
from typing import NamedTuple


class Program(NamedTuple):
    command: Sequence[str]
    install: str = "check the command and your PATH"
    reads_dimacs: bool = False


PROGRAMS = {
    "cvc5": Program(("cvc5", "--lang=smt2"), "install it with: apt install cvc5"),
    "yices": Program(("yices-smt2",), "install it from https://yices.csl.sri.com"),
    "cadical": Program(("cadical", "-q"), "install it with: apt install cadical", True),
}
