"""Writes seeded families of formulas for testing solvers: python -m benchmarks.families DIR"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import kakuro_smt
from kakuro_smt.cli.console import tell
from kakuro_smt.cli.progress import ProgressBar
from kakuro_smt.core.errors import InputError
from kakuro_smt.core.export import dimacs_lines, smt2_lines
from kakuro_smt.core.job import Job, Progress
from kakuro_smt.core.presolve.narrowing import narrowed
from kakuro_smt.core.presolve.reach import impossible_rule
from kakuro_smt.core.puzzle.model import Kakuro, Puzzle
from kakuro_smt.core.puzzle.problem import Digits
from kakuro_smt.core.puzzle.reduction import to_problem
from kakuro_smt.encoders import ENCODINGS
from kakuro_smt.making.dice import Dice
from kakuro_smt.making.filling import dense_kakuro
from kakuro_smt.saving import write_atomically

FAMILIES: dict[str, tuple[Callable[[int, int], Puzzle], tuple[int, ...]]] = {
    "dense": (lambda side, seed: dense_kakuro(side, side, 15, seed), (6, 10, 14, 20, 30)),
    "unique": (lambda side, seed: kakuro_smt.generate(side, "hard", seed), (6, 10, 14, 20, 30)),
    "kenken": (
        lambda side, seed: kakuro_smt.generate(side, "hard", seed, kind="kenken"),
        (5, 7, 9),
    ),
}
"""Each family's maker, and its sides."""


class _Question(NamedTuple):
    kind: str
    status: str
    puzzle: Puzzle
    excluded: Digits | None = None


def unsolvable(puzzle: Kakuro, seed: int) -> Kakuro:
    """Both clues of one cell are too large by the same amount.

    So the across and down totals still agree, and each run alone can still be filled.
    """
    dice = Dice(seed)
    for excess, cell in product(range(1, 9), dice.shuffled(puzzle.cells)):
        crossing = [run.clue for run in puzzle.runs if cell in run.cells]
        clues = (c._replace(value=c.value + excess) if c in crossing else c for c in puzzle.clues)
        slipped = replace(puzzle, clues=tuple(clues))
        problem = to_problem(slipped)
        if not impossible_rule(problem) and narrowed(problem) is None:
            return slipped
    raise InputError(f"with the seed {seed}, no such slip leaves a grid without a solution")


def _questions(family: str, puzzle: Puzzle, seed: int) -> Iterator[_Question]:
    yield _Question("", "sat", puzzle)
    if family == "dense":
        assert isinstance(puzzle, Kakuro)
        yield _Question("-slip", "unsat", unsolvable(puzzle, seed))
    else:
        only_solution = [digit for _, _, digit in kakuro_smt.solve(puzzle).cells]
        yield _Question("-second", "unsat", puzzle, only_solution)


def files(family: str, side: int, seed: int) -> Iterator[tuple[str, Iterable[str]]]:
    """Each file's name and lines."""
    make, _ = FAMILIES[family]
    for kind, status, puzzle, excluded in _questions(family, make(side, seed), seed):
        stem = f"{family}-{side:02}-seed{seed}{kind}-{status}"
        smt2 = partial(smt2_lines, puzzle, Job(), status=status, excluded=excluded)
        yield f"{stem}.txt", kakuro_smt.dumps(puzzle).splitlines()
        yield f"{stem}.cnf", dimacs_lines(puzzle, Job(), False, status, excluded)
        for encoding in ENCODINGS:
            yield f"{stem}-{encoding}.smt2", smt2(encoding, presolve=False)
        if status == "sat":  # presolve would refute most of the others by itself
            yield f"{stem}-tuned-presolved.smt2", smt2("tuned", presolve=True)


def main(argv: list[str] | None = None) -> None:
    parser = ArgumentParser("python -m benchmarks.families")
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--largest", type=int, default=30, metavar="SIDE", help="default: 30")
    args = parser.parse_args(argv)
    args.folder.mkdir(parents=True, exist_ok=True)
    wanted = [
        (f, side) for f, (_, sides) in FAMILIES.items() for side in sides if side <= args.largest
    ]
    written = 0
    with ProgressBar() as progress:
        for number, (family, side) in enumerate(wanted, 1):
            for name, lines in files(family, side, args.seed):
                write_atomically(args.folder / name, (f"{line}\n".encode() for line in lines))
                written += 1
            progress(Progress("write", number, len(wanted)))
    tell(f"wrote {written} files to {args.folder}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, kakuro_smt.KakuroError) as error:
        sys.exit(str(error))
