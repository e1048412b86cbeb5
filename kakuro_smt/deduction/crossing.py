"""Rules that set a group against those that cross it."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..puzzle.problem import all_digits, digits_of, is_open
from ..puzzle.tables import table_of
from .pencil_marks import Deduction, PencilMarks, either
from .runs import run_view


def crossing_runs(marks: PencilMarks, index: int) -> Iterator[Deduction]:
    """A cell of this run where the combinations of its two runs share one digit."""
    groups, size = marks.problem.groups, marks.problem.size

    def usable(other: int) -> int:
        run = groups[other]
        view = run_view(size, run.target if run.op else None, marks.domains_of(run))
        return view.usable & all_digits(size)

    def reason(cell: int, pair: list[int], digits: list[int]) -> tuple[str, Sequence[int]]:
        a, b = (f"the {groups[g].label} allows {either(d)}" for g, d in zip(pair, digits))
        return f"where they cross, {a} and {b}", [c for g in pair for c in groups[g].cells]

    if groups[index].distinct and groups[index].op:
        here = usable(index)
        for cell in groups[index].cells:
            pair = marks.groups_by_cell[cell]
            if is_open(marks.domains[cell]) and len(pair) == 2:
                other = sum(pair) - index
                # With two clues, each cell is looked at from its first run alone.
                if other > index or not groups[other].op:
                    there = usable(other)
                    if not is_open(here & there):
                        why = partial(reason, cell, [index, other], [here, there])
                        yield Deduction({cell: here & there}, why)


def pointing(marks: PencilMarks, index: int) -> Iterator[Deduction]:
    """A digit that every filling of a cage puts into one row or column."""
    groups, size = marks.problem.groups, marks.problem.size
    cage = groups[index]
    if cage.distinct or (table := table_of(cage, size)) is None:
        return
    live = table.fitting(marks.domains_of(cage))

    def reason(line: int, digit: int) -> tuple[str, Sequence[int]]:
        text = f"every filling of the {cage.label} puts a {digit} into {groups[line].label}"
        return text, cage.cells

    for line in sorted({g for cell in cage.cells for g in marks.groups_by_cell[cell]} - {index}):
        inside = [i for i, cell in enumerate(cage.cells) if cell in groups[line].cells]
        for digit in digits_of(all_digits(size)) if len(inside) > 1 else ():
            without = live
            for position in inside:
                without &= ~table.supports[position][digit]
            bit = 1 << digit - 1
            others = [
                c for c in groups[line].cells if c not in cage.cells and marks.domains[c] & bit
            ]
            if others and not without:
                keep = {cell: marks.domains[cell] & ~bit for cell in others}
                yield Deduction(keep, partial(reason, line, digit))
