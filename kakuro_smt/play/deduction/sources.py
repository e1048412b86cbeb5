"""The sources of a hint's steps: ways to narrow the pencil marks, which can be tried again.

While the chain is sought, a source stands for all that one run, line or cage shows. Only the
sources that stay are given a rule: the simplest that removes what the chain needs of them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from .crossing import pointers
from .findings import in_cells, short_step, simplest_step
from .pencil_marks import Deduction, Keep, PencilMarks, Removal
from .refutations import Refutation, refutation_of, shortest_refutations, widest_marks
from .regions import equations
from .rules import POINTING, REGION_TOTALS, HumanRule
from .steps import ExplainedStep


class Source(NamedTuple):
    reads: frozenset[int]
    """The cells whose candidates it depends on."""
    keep: Callable[[], Keep]
    """What it leaves of the marks as they are at the time."""
    step: Callable[[Removal], ExplainedStep]
    """A step that makes at least this removal, or the first part of it."""


def group_source(marks: PencilMarks, index: int) -> Source:
    return Source(
        frozenset(marks.groups[index].cells),
        lambda: marks.revised(index, marks.domains) or {},
        partial(simplest_step, marks, index),
    )


def _rule_source(
    marks: PencilMarks,
    rule: HumanRule,
    reads: Sequence[int],
    deduce: Callable[[], Deduction | None],
) -> Source:
    def keep() -> Keep:
        return deduction.keep if (deduction := deduce()) else {}

    def step(wanted: Removal) -> ExplainedStep:
        deduction = deduce()
        assert deduction is not None
        return short_step(marks, rule, in_cells(deduction, wanted))

    return Source(frozenset(reads), keep, step)


def _pointer(marks: PencilMarks, cage: int, line_and_digit: tuple[int, int]) -> Deduction | None:
    return dict(pointers(marks, cage)).get(line_and_digit)


def crossing_sources(marks: PencilMarks) -> Iterator[Source]:
    """Those of the rules that look at more than one group, but suppose nothing."""
    for index, group in enumerate(marks.groups):
        for key, _ in pointers(marks, index):
            yield _rule_source(marks, POINTING, group.cells, partial(_pointer, marks, index, key))
    for equation in equations(marks):
        yield _rule_source(marks, REGION_TOTALS, equation.cells, partial(equation.deduce, marks))


def _what_if_source(marks: PencilMarks, refutation: Refutation) -> Source:
    """It waits for the marks that keep its links as simple as they were found."""
    trial, widest = refutation.trial, widest_marks(marks, refutation)

    def keep() -> Keep:
        if any(marks.domains[cell] & ~digits for cell, digits in widest.items()):
            return {}
        left = trial.deduction(marks).keep
        return left if left[trial.cell] != marks.domains[trial.cell] else {}

    def step(wanted: Removal) -> ExplainedStep:
        told = refutation_of(marks, trial)
        if len(told.links) == 1:  # another what-if has done the rest of its work
            return simplest_step(marks, told.trial.groups[0], wanted)
        return told.explained(marks)

    return Source(frozenset(widest), keep, step)


def what_if_sources(marks: PencilMarks) -> list[Source]:
    return [_what_if_source(marks, refutation) for refutation in shortest_refutations(marks)]
