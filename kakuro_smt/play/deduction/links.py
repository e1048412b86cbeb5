"""The links of a hint's chain: ways to narrow the pencil marks, which can be tried again and again.

While the chain is sought, a link stands for all that one run, line or cage shows. Only the links
that stay are given a rule: the simplest that removes what the chain needs of them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from ...core.puzzle.domains import is_open
from ...core.puzzle.rules import Distinct
from .crossing import pointers
from .pencil_marks import Deduction, Keep, PencilMarks, Reason
from .regions import equations
from .rules import POINTING, REGION_TOTALS, RULES, WHAT_IF
from .what_if import short_trials
from .words import all_of

Removal = dict[int, int]
"""The candidates that each of some cells loses."""
Finding = tuple[str, Deduction]
"""A rule's name, and what it finds."""

_CASE_BY_CASE = ("cage combinations", "combination elimination")
"""The sentences of these rules grow with each candidate that they remove."""


class Link(NamedTuple):
    reads: frozenset[int]
    """The cells whose candidates it depends on."""
    keep: Callable[[], Keep]
    """What it leaves of the marks as they are at the time."""
    finding: Callable[[Removal], Finding]
    """The same as a step that makes at least this removal."""


def removes(keep: Keep, wanted: Removal) -> bool:
    return all(cell in keep and not keep[cell] & digits for cell, digits in wanted.items())


def _only(deduction: Deduction, wanted: Removal) -> Deduction:
    return deduction._replace(keep={cell: deduction.keep[cell] for cell in sorted(wanted)})


def _simplest_finding(marks: PencilMarks, index: int, wanted: Removal) -> Finding:
    group = marks.groups[index]
    exactly = {cell: marks.domains[cell] & ~wanted[cell] for cell in sorted(wanted)}
    placed = sum(domain for domain in marks.domains_of(group) if not is_open(domain))
    gone = reduce(or_, wanted.values())
    if isinstance(group, Distinct) and not gone & ~placed:
        reason = Reason(f"{marks.group_name(index)} already holds {all_of(gone)}", [index])
        return "no repeats", Deduction(exactly, lambda keep: reason)
    for rule in RULES:
        for deduction in () if rule.around else rule.at(marks, index, asked=wanted):
            if removes(deduction.keep, wanted):
                if rule.name in _CASE_BY_CASE:
                    trimmed = exactly != _only(deduction, wanted).keep
                    return rule.name, deduction._replace(keep=exactly, trimmed=trimmed)
                return rule.name, _only(deduction, wanted)
    raise AssertionError("the last rule for a group finds all that its fillings show")


def group_link(marks: PencilMarks, index: int) -> Link:
    return Link(
        frozenset(marks.groups[index].cells),
        lambda: marks.revised(index, marks.domains) or {},
        partial(_simplest_finding, marks, index),
    )


def _link(rule: str, reads: Sequence[int], deduce: Callable[[], Deduction | None]) -> Link:
    def keep() -> Keep:
        return deduction.keep if (deduction := deduce()) else {}

    def finding(wanted: Removal) -> Finding:
        deduction = deduce()
        assert deduction is not None
        return rule, _only(deduction, wanted)

    return Link(frozenset(reads), keep, finding)


def _pointer(marks: PencilMarks, cage: int, line_and_digit: tuple[int, int]) -> Deduction | None:
    return dict(pointers(marks, cage)).get(line_and_digit)


def crossing_links(marks: PencilMarks) -> Iterator[Link]:
    """Those of the rules that look at more than one group, but suppose nothing."""
    for index, group in enumerate(marks.groups):
        for key, _ in pointers(marks, index):
            yield _link(POINTING.name, group.cells, partial(_pointer, marks, index, key))
    for equation in equations(marks):
        yield _link(REGION_TOTALS.name, equation.cells, partial(equation.deduce, marks))


def what_if_links(marks: PencilMarks) -> Iterator[Link]:
    for found in short_trials(marks, ()):
        trial = found.shortened(marks)
        reads = [cell for group in trial.groups for cell in marks.narrower.cells[group]]
        yield _link(WHAT_IF.name, reads, partial(trial.deduce, marks))
