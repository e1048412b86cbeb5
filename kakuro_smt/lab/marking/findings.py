"""These types hold what every submission is asked, and what we have found out about one of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..audit.results import Audit
from ..audit.traps import Trap
from ..plugins.diagnosis import Finding
from .options import MarkOptions


class Exam(NamedTuple):
    """An exam is the puzzles and the options, which are the same for the whole class."""

    kind: str
    options: MarkOptions
    """These have their defaults and the seed filled in."""
    tasks: Sequence[Trap]
    """A task is a puzzle that counts for a tier, which its `topic` names. Easy ones are first."""
    stops_at_a_limit: bool
    """If this is true, the tasks after one that reaches a limit are not run, as they are harder."""


class Outcome(NamedTuple):
    """This says how a submission did on one task."""

    task: Trap
    finding: Finding | None = None
    seconds: float | None = None
    """It is None if the task was not run."""

    @property
    def is_right(self) -> bool:
        return self.seconds is not None and self.finding is None

    @property
    def is_at_a_limit(self) -> bool:
        return self.finding is not None and self.finding.fault == "limit"


@dataclass
class Findings:
    """This is all that is known about one submission. Its score follows from this alone."""

    outcomes: list[Outcome]
    sort: str = ""
    """It is answer or formula, once that is known."""
    prints_answers: bool = True
    """This is false for a plug-in or a formula, which has no output format to judge."""
    refusal: str = ""
    """This says why nothing was run, where that is the student's fault."""
    audit: Audit | None = None
    stopped: Finding | None = None
    """This says what ended the audit, if that did not finish."""
    trap_format_faults: list[str] = field(default_factory=list)
    task_format_faults: list[str] = field(default_factory=list)

    @property
    def format_faults(self) -> list[str]:
        """Each right answer has a text here, which is empty if its format was right too."""
        return self.trap_format_faults + self.task_format_faults

    @property
    def has_a_right_answer(self) -> bool:
        """To print nothing is right where there is no solution, but that does not count here."""
        solved = (each for each in self.outcomes if each.is_right and each.task.solutions)
        return bool(self.format_faults) or any(solved)
