"""`families` writes seeded formulas for testing solvers into a folder."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..commands.records import YES
from ..common.options import Option, positive, whole
from ..common.output_folder import OutputFolder
from ..core.errors import InputError
from ..core.job import Progress
from ..lab.families import DEFAULT_BLOCKS, FAMILIES, Instance, files_of
from .arguments import add_options
from .console import tell
from .progress import ProgressBar

EXAMPLE = "--family counting --sizes 10,20 --count 5 -o formulas"

_FEWEST_BLOCKS, _MOST_BLOCKS = 5, 40
"""These are percentages. With fewer blocks, propagation refutes no changed clue. With more,
hardly an open cell is left."""


def _sides(text: str) -> list[int]:
    return list(dict.fromkeys(positive(side.strip()) for side in text.split(",")))


def _percentage(text: str) -> int:
    if not _FEWEST_BLOCKS <= (percent := whole(text)) <= _MOST_BLOCKS:
        raise InputError(f"expected a percentage from {_FEWEST_BLOCKS} to {_MOST_BLOCKS}")
    return percent


_COUNT = "grids of each size, with seeds from --seed up (default: 1)"
_DENSITY = f"for dense: the cells that start as blocks (default: {DEFAULT_BLOCKS})"
_OPTIONS = (
    Option("family", "may be repeated (default: all)", choices=FAMILIES, repeated=True),
    Option("sizes", "the grids' sides (default: a few up to 30)", metavar="A,B", convert=_sides),
    Option("count", _COUNT, metavar="N", convert=positive, default=1),
    Option("seed", "default: 1", metavar="N", convert=whole, default=1),
    Option("density", _DENSITY, metavar="PERCENT", convert=_percentage),
)


def add_arguments(parser: ArgumentParser) -> None:
    add_options(parser, _OPTIONS)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")


def run(args: Namespace) -> int:
    families = list(dict.fromkeys(args.family or FAMILIES))
    if args.density is not None and "dense" not in families:
        raise InputError("--density is for the family dense")
    classes = list(_classes(families, args.sizes, are_named=bool(args.family)))
    folder = OutputFolder(args.output)
    written = 0
    with ProgressBar() as progress:
        for done, instance in enumerate(_instances(classes, args), 1):
            for name, lines in files_of(instance):
                folder.write(name, "".join(f"{line}\n" for line in lines).encode())
                written += 1
            progress(Progress("write", done, len(classes) * args.count))
    tell(f"wrote {written} files to {args.output}")
    return YES


def _classes(
    families: list[str], sides: list[int] | None, are_named: bool
) -> Iterator[tuple[str, int]]:
    """Yields each pair of a family and a size.

    No size suits every family. So a family that lacks a size is left out, unless the user named it.
    """
    for side in sides or ():
        if not any(side in family.possible_sides for family in FAMILIES.values()):
            raise InputError(f"no family has the size {side}")
    for family in families:
        usual, possible = FAMILIES[family].usual_sides, FAMILIES[family].possible_sides
        limits = f"the family {family} has sizes from {possible[0]} to {possible[-1]}"
        for side in sides or usual:
            if side in possible:
                yield family, side
            elif are_named:
                raise InputError(f"{limits}, not {side}")
            else:
                tell(f"{limits}, not {side}, so that is left out")


def _instances(classes: list[tuple[str, int]], args: Namespace) -> Iterator[Instance]:
    blocks = DEFAULT_BLOCKS if args.density is None else args.density
    for family, side in classes:
        for seed in range(args.seed, args.seed + args.count):
            yield Instance(family, side, seed, blocks)
