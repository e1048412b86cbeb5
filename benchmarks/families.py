"""Writes seeded families of formulas for testing solvers: python -m benchmarks.families DIR"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import kakuro_smt
from kakuro_smt.cli.console import tell
from kakuro_smt.cli.progress import ProgressBar
from kakuro_smt.encoders import ENCODINGS
from kakuro_smt.export import dimacs_lines, smt2_lines
from kakuro_smt.files import write_atomically
from kakuro_smt.generator.dice import Dice
from kakuro_smt.generator.filling import dense_kakuro
from kakuro_smt.job import Job, Progress
from kakuro_smt.presolve.reach import impossible_group
from kakuro_smt.puzzle.model import Kakuro, Puzzle
from kakuro_smt.puzzle.reduction import to_problem

FAMILIES: dict[str, tuple[Callable[[int, int], Puzzle], tuple[int, ...]]] = {
    "dense": (lambda side, seed: dense_kakuro(side, side, 15, seed), (6, 10, 14, 20, 30)),
    "unique": (lambda side, seed: kakuro_smt.generate(side, "hard", seed), (6, 10, 14, 20, 30)),
    "kenken": (
        lambda side, seed: kakuro_smt.generate(side, "hard", seed, kind="kenken"),
        (5, 7, 9),
    ),
}
"""Each family's maker, and its sides."""


def _slips(puzzle: Puzzle, dice: Dice) -> Iterator[Puzzle]:
    if isinstance(puzzle, Kakuro):
        for clue in dice.shuffled(puzzle.clues):
            wrong = clue._replace(value=clue.value + 1)
            yield replace(puzzle, clues=(wrong, *(c for c in puzzle.clues if c != clue)))
    else:
        for cage in dice.shuffled(puzzle.cages):
            raised = cage._replace(target=cage.target + 1)
            yield replace(puzzle, cages=(raised, *(c for c in puzzle.cages if c != cage)))


def unsolvable(puzzle: Puzzle, seed: int) -> Puzzle:
    """One clue is one too large, in a way that its own cells do not show."""
    plausible = (p for p in _slips(puzzle, Dice(seed)) if not impossible_group(to_problem(p)))
    return next(p for p in plausible if kakuro_smt.solve(p).status == "none")


def files(family: str, side: int, seed: int) -> Iterator[tuple[str, Iterator[str]]]:
    solvable = FAMILIES[family][0](side, seed)
    for status, puzzle in (("sat", solvable), ("unsat", unsolvable(solvable, seed))):
        stem = f"{family}-{side:02}-seed{seed}-{status}"
        yield f"{stem}.cnf", dimacs_lines(puzzle, Job(), None, status)
        yield from (
            (f"{stem}-{e}.smt2", smt2_lines(puzzle, Job(), e, None, status)) for e in ENCODINGS
        )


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
