"""These rules compare a group with the groups that cross it."""

from collections.abc import Iterator
from functools import partial

from ...common.words import listed
from ...core.puzzle.cage_tables import CageTable, table_of
from ...core.puzzle.domains import all_digits, is_undecided, singleton
from ...core.puzzle.rules import AllDifferent, Arithmetic, DistinctSum
from .cage_reasons import written
from .pencil_marks import Deduction, Keep, PencilMarks, Reason
from .run_reasons import ruled_out, tersely_ruled_out
from .views import RunView, run_view, total_of


def _view(marks: PencilMarks, index: int) -> RunView:
    run = marks.groups[index]
    return run_view(marks.problem.size, total_of(run), marks.domains_of(run))


def crossing_runs(marks: PencilMarks, index: int) -> Iterator[Deduction]:
    """Yields each cell of run `index` whose across and down runs allow only one digit in common.

    For example, 3 in two cells is 1+2, and 4 in two cells is 1+3. Where they cross, the digit is 1.
    """
    groups = marks.groups
    if not isinstance(groups[index], DistinctSum):
        return
    here = _view(marks, index).usable
    for cell in groups[index].cells:
        pair = marks.groups_by_cell[cell]
        if is_undecided(marks.domains[cell]) and len(pair) == 2:
            other = pair[1] if pair[0] == index else pair[0]
            # If both runs have a clue, only the first of them reports the cell.
            if other > index or isinstance(groups[other], AllDifferent):
                shared = here & _view(marks, other).usable
                if not is_undecided(shared):
                    yield Deduction({cell: shared}, partial(_crossing_reason, marks))


def _crossing_reason(marks: PencilMarks, keep: Keep) -> Reason:
    """Words the reason: one run allows a few digits, and the other rules out all but one."""
    (cell,) = keep
    left, parts, terse, groups = all_digits(marks.problem.size), [], [], []
    views = {index: _view(marks, index) for index in marks.groups_by_cell[cell]}
    for index in sorted(views, key=lambda index: (views[index].usable & left).bit_count()):
        if gone := left & ~views[index].usable:
            name = marks.group_name(index)
            parts.append(ruled_out(views[index], gone).format(group=name))
            terse.append(tersely_ruled_out(views[index], gone).format(group=name))
            groups.append(index)
            left &= ~gone
    lead = f"two runs cross at {marks.name(cell)}: "
    return Reason(lead + "; ".join(parts), groups, lead + "; ".join(terse))


def pointing(marks: PencilMarks, index: int) -> Iterator[Deduction]:
    """Yields the removals that follow if every filling of a cage puts a digit into the same line.

    For example, a cage 3+ that lies in one row holds 1 and 2, so no other cell of that row can.
    """
    return (deduction for _, deduction in pointers(marks, index))


def pointers(marks: PencilMarks, index: int) -> Iterator[tuple[tuple[int, int], Deduction]]:
    """Yields what `pointing` finds, as pairs of (line, digit) and the deduction."""
    groups, size = marks.groups, marks.problem.size
    cage = groups[index]
    if not isinstance(cage, Arithmetic) or (table := table_of(cage, size)) is None:
        return
    live = table.fitting(marks.domains_of(cage))
    for line in sorted({g for cell in cage.cells for g in marks.groups_by_cell[cell]} - {index}):
        inside = [i for i, cell in enumerate(cage.cells) if cell in groups[line].cells]
        if len(inside) == 1:
            continue
        outside = [cell for cell in groups[line].cells if cell not in cage.cells]
        for digit in range(1, size + 1):
            without = live
            for position in inside:
                without &= ~table.supports[position][digit]
            bit = singleton(digit)
            others = [cell for cell in outside if marks.domains[cell] & bit]
            if others and not without:
                keep = {cell: marks.domains[cell] & ~bit for cell in others}
                reason = partial(_pointing_reason, marks, table, index, line, digit)
                yield (line, digit), Deduction(keep, reason)


def _pointing_reason(
    marks: PencilMarks, table: CageTable, index: int, line: int, digit: int, keep: Keep
) -> Reason:
    cage = marks.groups[index]
    assert isinstance(cage, Arithmetic)
    templates = {written(cage, row) for row in table.tuples_in(marks.domains_of(cage))}
    names = sorted(marks.filled_in(template, index) for template in templates)
    candidates = f"the candidates of {marks.group_name(index)}"
    puts = f"puts {digit} into {marks.group_name(line)}"
    text = f"{candidates} fit only {listed(names, 'or')}, and every order that fits {puts}"
    return Reason(text, [index, line], f"every filling from {candidates} {puts}")
