"""This module turns the findings about a submission into points, and shows the calculation.

Each part of the mark has some points, of which the submission earns this share:

    traps    the mean share of the traps passed in each topic; after any fault, two thirds of that
    format   the share of the right answers that had the assignment's form
    a tier   the share of its puzzles that were solved

Points are rounded down, so that even one failure among hundreds costs something.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import NamedTuple

from ...common.words import counted
from ..audit.results import Audit, puzzle_text
from .findings import Findings, Outcome
from .weights import DECIMALS, Weights, points_for

_AFTER_A_FAULT = Fraction(2, 3)
"""Any fault multiplies the points for the traps by this.

With the default weights, a wrong program then gets less than 40 + 40 = 80. A right program that
solves only the easy tier gets 80, so correctness counts for more than speed.
"""
_STATUS_OF_FAULT = {"limit": "it reached a limit", "crash": "it failed with an error"}


class PartScore(NamedTuple):
    """This is the score for one part of the mark: the traps, the format or a tier."""

    name: str
    share: Fraction
    working: str
    """This shows how the share was worked out, as in "2/3" or "0 (not run)"."""
    details: str = ""
    max_points: float = 0

    @property
    def points(self) -> float:
        steps = 10**DECIMALS
        return float(floor(self.share * round(self.max_points * steps)) / steps)

    @property
    def calculation(self) -> str:
        return f"{self.name}: {self.max_points:g} x {self.working} = {self.points:g}"


class Score(NamedTuple):
    parts: list[PartScore]
    """The list is empty if we could not mark the submission."""
    remark: str = ""
    """This text concerns the whole submission and no one part. A compiler's error is an example."""

    @property
    def total(self) -> float | None:
        return round(sum(part.points for part in self.parts), DECIMALS) if self.parts else None

    @property
    def summary(self) -> str:
        """This is the remark, and the sum that gives the mark."""
        sums = [part.calculation for part in self.parts]
        if self.parts:
            points = " + ".join(f"{part.points:g}" for part in self.parts)
            sums.append(f"mark: {points} = {self.total:g}")
        return "\n\n".join(filter(None, [self.remark, "\n".join(sums)]))


def no_score(reason: str) -> Score:
    return Score([], f"This could not be marked, which costs no points: {reason}")


def score_of(findings: Findings, weights: Weights) -> Score:
    parts = [_traps(findings)]
    if findings.prints_answers:
        parts.append(_format(findings))
    parts += _tiers(findings)
    max_points = points_for([part.name for part in parts], weights)
    parts = [part._replace(max_points=max_points[part.name]) for part in parts]
    remarks = [findings.refusal]
    if weights["format"] and not findings.prints_answers:
        remarks.append("It prints no answer whose format counts, so the rest share those points.")
    return Score(parts, "\n\n".join(filter(None, remarks)))


def _traps(findings: Findings) -> PartScore:
    """Each topic has the same weight, so that one with many traps does not outweigh the rest."""
    audit = findings.audit
    if audit is None:
        if findings.stopped:
            return PartScore("traps", Fraction(0), "0 (not finished)", findings.stopped.message)
        return PartScore("traps", Fraction(0), "0 (not run)")
    details = "\n".join(_described(audit))
    if not findings.has_a_right_answer:
        return PartScore("traps", Fraction(0), "0 (no right answer)", details)
    counts = [(each.passed, each.traps - audit.undecided[each.name]) for each in audit.topics]
    counts = [(passed, decided) for passed, decided in counts if decided]
    share = sum((Fraction(*count) for count in counts), Fraction(0)) / len(counts)
    working = f"({' + '.join(f'{passed}/{decided}' for passed, decided in counts)}) / {len(counts)}"
    if audit.faults:
        share, working = share * _AFTER_A_FAULT, f"{working} x {_AFTER_A_FAULT} for a fault"
    return PartScore("traps", share, working, details)


def _described(audit: Audit) -> Iterator[str]:
    yield from replace(audit, form=None).lines()  # the part "format" tells of the form
    for number, fault in enumerate(audit.faults, 1):
        yield from ("", f"The puzzle of fault {number}:", (fault.input or fault.text).rstrip())


def _format(findings: Findings) -> PartScore:
    format_faults = findings.format_faults
    if not format_faults:
        return PartScore("format", Fraction(0), "0 (no right answer)")
    in_form = format_faults.count("")
    details = f"{in_form} of {counted(len(format_faults), 'right answer')} had the right format."
    if first := next(filter(None, format_faults), None):
        details += f"\nIn the first that had not, {first}"
    return PartScore(
        "format", Fraction(in_form, len(format_faults)), f"{in_form}/{len(format_faults)}", details
    )


def _tiers(findings: Findings) -> Iterator[PartScore]:
    """Scores each tier. A failure is shown in full only if it is the report's first of its kind."""
    tiers: dict[str, list[Outcome]] = {}
    for outcome in findings.outcomes:
        tiers.setdefault(outcome.task.topic, []).append(outcome)
    reported = {fault.fault for fault in findings.audit.faults} if findings.audit else set()
    reported |= {findings.stopped.fault} if findings.stopped else set()
    for name, tier in tiers.items():
        lines: list[str] = []
        more: list[str] = []
        for number, outcome in enumerate(tier, 1):
            puzzle, finding = outcome.task.puzzle, outcome.finding
            size = f"{puzzle.width} x {puzzle.height}"
            lines.append(f"Puzzle {number}, {size}: {_status_of(outcome)}")
            if finding and finding.fault not in reported:
                reported.add(finding.fault)
                more += "", finding.message
                more += f"That was puzzle {number}:", puzzle_text(puzzle).rstrip()
        right = sum(outcome.is_right for outcome in tier) if findings.has_a_right_answer else 0
        details = "" if findings.refusal else "\n".join(lines + more)
        yield PartScore(name, Fraction(right, len(tier)), f"{right}/{len(tier)}", details)


def _status_of(outcome: Outcome) -> str:
    if outcome.is_right:
        return f"right, in {outcome.seconds:.2f} s"
    if outcome.finding is None:
        return "not run"
    return _STATUS_OF_FAULT.get(outcome.finding.fault, outcome.finding.fault)
