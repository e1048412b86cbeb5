"""This module picks the simplest rule that justifies a removal, and keeps its sentence short.

The search for a hint first learns which candidates a group can remove, and only then asks for the
rule. If the rule's sentence would be too long, the step makes only a part of the removal, and
leaves the rest to a further step.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from ...core.puzzle.domains import digits_of, domain_of, is_undecided, lowest, singleton
from ...core.puzzle.rules import Distinct
from .contradictions import contradiction
from .pencil_marks import Deduction, Keep, PencilMarks, Reason, Removal
from .rules import NO_REPEATS, RULES, HumanRule
from .steps import ExplainedStep, explain_step
from .what_if import Trial
from .words import each_of, is_short


def removes(keep: Keep, wanted: Removal) -> bool:
    """Returns whether `keep` removes every candidate in `wanted`."""
    return all(cell in keep and not keep[cell] & digits for cell, digits in wanted.items())


def in_cells(deduction: Deduction, cells: Removal) -> Deduction:
    """Returns the part of a deduction that concerns `cells`."""
    keep = {cell: deduction.keep[cell] for cell in sorted(cells) if cell in deduction.keep}
    return deduction._replace(keep=keep)


def exactly(marks: PencilMarks, deduction: Deduction, wanted: Removal) -> Deduction:
    """Returns the deduction cut down to remove the candidates `wanted` and no others."""
    keep = {cell: marks.domains[cell] & ~wanted[cell] for cell in sorted(wanted)}
    is_partial = deduction.is_partial or keep != in_cells(deduction, wanted).keep
    return deduction._replace(keep=keep, is_partial=is_partial)


def findings(
    marks: PencilMarks, index: int, wanted: Removal
) -> Iterator[tuple[HumanRule, Deduction]]:
    """Yields each one-group rule with what it finds in the cells of `wanted`, simplest first.

    The last rule removes every candidate that no filling of the group uses, so it misses nothing.
    """
    group = marks.groups[index]
    placed = sum(domain for domain in marks.domains_of(group) if not is_undecided(domain))
    gone = reduce(or_, wanted.values())
    if isinstance(group, Distinct) and not gone & ~placed:
        reason = Reason(f"{marks.group_name(index)} already holds {each_of(gone)}", [index])
        keep = {cell: marks.domains[cell] & ~wanted[cell] for cell in sorted(wanted)}
        yield NO_REPEATS, Deduction(keep, lambda keep: reason)
    for rule in RULES:
        for deduction in () if rule.around else rule.at(marks, index, asked=wanted):
            yield rule, in_cells(deduction, wanted)


def simplest_step(marks: PencilMarks, index: int, wanted: Removal) -> ExplainedStep:
    """Returns the step of the simplest rule that removes all of `wanted`.

    If that takes too many words, the step removes only a part of it.
    """
    for rule, deduction in findings(marks, index, wanted):
        if removes(deduction.keep, wanted):
            part = exactly(marks, deduction, wanted) if rule.by_cases else deduction
            return short_step(marks, rule, part)
    raise AssertionError("the last rule for a group finds all that its fillings show")


def _first_half(gone: Removal) -> Removal:
    """Returns half of the cells of a removal or, if it has one cell, half of its candidates."""
    if len(gone) > 1:
        return dict(list(gone.items())[: len(gone) // 2])
    ((cell, lost),) = gone.items()
    digits = digits_of(lost)
    return {cell: domain_of(digits[: len(digits) // 2])}


def _one_candidate(marks: PencilMarks, deduction: Deduction) -> Deduction:
    """Reduces a deduction in one cell to its lowest candidate, and says how it breaks the group."""
    ((cell, left),) = deduction.keep.items()
    (index,) = deduction.reason(deduction.keep).groups
    digit = lowest(marks.domains[cell] & ~left)
    domains = Trial(cell, digit, ()).supposed(marks.domains)
    lead = f"with {digit} at {marks.name(cell)}, "
    frame = f"{lead}{{}}, so {marks.name(cell)} cannot be {digit}"
    reason = Reason(lead + contradiction(marks, index, domains, frame), [index])
    return Deduction({cell: marks.domains[cell] & ~singleton(digit)}, lambda keep: reason, True)


def short_step(marks: PencilMarks, rule: HumanRule, deduction: Deduction) -> ExplainedStep:
    """Returns the deduction as a step, or only a part of it if the whole takes too many words."""
    explained = explain_step(marks, rule.name, deduction)
    if is_short(explained.step.text):
        return explained
    gone = {cell: marks.domains[cell] & ~left for cell, left in deduction.keep.items()}
    if rule.by_cases and sum(digits.bit_count() for digits in gone.values()) > 1:
        return simplest_step(marks, explained.groups[0], _first_half(gone))
    if len(gone) > 1:
        return short_step(marks, rule, in_cells(deduction, _first_half(gone)))
    if len(explained.groups) > 1:  # `explain_step` has used this rule's terse sentence already
        return explained
    return explain_step(marks, rule.name, _one_candidate(marks, deduction))
