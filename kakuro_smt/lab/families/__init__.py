"""This package makes seeded formulas for testing solvers.

Whether a formula is satisfiable follows from how its puzzle was made, so a wrong answer shows.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from ...core.job import Job
from ...core.puzzle.model import Puzzle
from ...core.puzzle.problem import Digits
from ...encoders import ENCODINGS
from ...formats.writing import write_puzzle
from ...making.recipe import recipe_for
from ...making.setting import generate_puzzle
from ...solvers.export import dimacs_lines, smt2_lines
from ...solvers.solving import solutions
from ...version import VERSION
from .counting import SMALLEST_SIDE, counting_kakuro
from .slips import dense_and_slipped

DEFAULT_BLOCKS = 15
_LICENSE = "https://creativecommons.org/licenses/by/4.0/"
"""This is the licence that SMT-LIB recommends for a benchmark."""


class Instance(NamedTuple):
    """An instance of a family is one grid, about which one or two questions are asked."""

    family: str
    side: int
    seed: int
    blocks: int = DEFAULT_BLOCKS
    """This percentage of a dense grid's cells start as blocks."""


class Question(NamedTuple):
    suffix: str
    """The names of its files end in this."""
    status: str
    puzzle: Puzzle
    excluded: Digits | None = None


def _dense(instance: Instance) -> Iterator[Question]:
    puzzle, slipped = dense_and_slipped(instance.side, instance.blocks, instance.seed)
    yield Question(f"blocks{instance.blocks}-sat", "sat", puzzle)
    yield Question(f"blocks{instance.blocks}-slip-unsat", "unsat", slipped)


def _unique(kind: str, instance: Instance) -> Iterator[Question]:
    puzzle = generate_puzzle(
        recipe_for(instance.side, "hard", instance.seed, {"kind": kind}), Job()
    )
    only_solution = [digit for _, _, digit in next(solutions(puzzle, Job())).cells]
    yield Question("sat", "sat", puzzle)
    yield Question("second-unsat", "unsat", puzzle, only_solution)


def _counting(instance: Instance) -> Iterator[Question]:
    yield Question("unsat", "unsat", counting_kakuro(instance.side, instance.seed))


class Family(NamedTuple):
    questions: Callable[[Instance], Iterator[Question]]
    usual_sides: tuple[int, ...]
    possible_sides: range
    category: str
    """SMT-LIB calls a benchmark "crafted" if it is built to be hard, and else "random"."""
    description: str


_DENSE = "A randomly filled Kakuro. Where it is unsat, both clues of one cell were raised."
_UNIQUE = "A {} with one solution. Where it is unsat, that solution is ruled out."
_COUNTING = "A Kakuro whose across and down clues need some digit a different number of times."
FAMILIES = {
    "dense": Family(_dense, (6, 10, 14, 20, 30), range(5, 201), "random", _DENSE),
    "unique": Family(
        partial(_unique, "kakuro"),
        (6, 10, 14, 20, 30),
        range(5, 51),
        "random",
        _UNIQUE.format("Kakuro"),
    ),
    "kenken": Family(
        partial(_unique, "kenken"), (5, 7, 9), range(4, 10), "random", _UNIQUE.format("KenKen")
    ),
    "counting": Family(
        _counting, (10, 16, 22, 28), range(SMALLEST_SIDE, 201), "crafted", _COUNTING
    ),
}


def _info(instance: Instance) -> list[str]:
    """Returns the attributes that SMT-LIB asks of a benchmark, except for its status.

    They hold no date, so that the same command always writes the same files.
    """
    family = FAMILIES[instance.family]
    density = f" --density {instance.blocks}" if instance.family == "dense" else ""
    flags = f"--family {instance.family} --sizes {instance.side} --seed {instance.seed}{density}"
    source = [
        f"Generator: kakuro-smt {VERSION}",
        "Application: Solving number puzzles",
        family.description,
        f"To make it again: kakuro-smt families {flags} -o DIR",
    ]
    lines = "".join(f"{line}\n" for line in source)
    return [f":source |\n{lines}|", f':license "{_LICENSE}"', f':category "{family.category}"']


def files_of(instance: Instance) -> Iterator[tuple[str, Iterable[str]]]:
    """Yields the name and the lines of each of an instance's files."""
    info = _info(instance)
    for suffix, status, puzzle, excluded in FAMILIES[instance.family].questions(instance):
        stem = f"{instance.family}-{instance.side:02}-seed{instance.seed}-{suffix}"
        if excluded is None:  # A puzzle's file has no way to rule out a solution.
            yield f"{stem}.txt", write_puzzle(puzzle, None).splitlines()
        yield f"{stem}.cnf", dimacs_lines(puzzle, Job(), False, status, excluded)
        smt2 = partial(smt2_lines, puzzle, Job(), status=status, excluded=excluded, info=info)
        for encoding in ENCODINGS:
            yield f"{stem}-{encoding}.smt2", smt2(encoding, presolve=False)
        if status == "sat":  # Presolve would refute most of the unsat ones by itself.
            yield f"{stem}-tuned-presolved.smt2", smt2("tuned", presolve=True)
