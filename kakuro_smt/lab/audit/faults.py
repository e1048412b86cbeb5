"""This module makes a few faults of the many traps that fail.

One bug fails many traps. So the failures are grouped by what they have in common. The first of each
group is made as small as it can be and given its cause, and each bug is reported once.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from ...core.job import Job
from ...core.puzzle.model import Kakuro
from ..plugins.diagnosis import Finding, with_cells
from ..plugins.mistakes import Cause
from .boards import regions, with_givens
from .causes import LINE_ORDER, SWAPPED, Attempt, Bounds, broken_rule, cause_of
from .results import Fault
from .subjects import Subject, with_lines
from .traps import MANY_SOLUTIONS, Trap, trap_of

_MOST_FAULTS = 5
_CONFIRMING_TRAPS = 40
"""A cause that would explain every failure is confirmed on this many traps."""
_MOST_OUTPUT = 4000


class Rerun(Protocol):
    """This tries a trap once more. With `explain`, it also finds the constraints at fault."""

    def __call__(self, trap: Trap, subject: Subject, explain: bool = False) -> Attempt: ...


class FaultFinder:
    """This finds the faults behind the attempts. `bounds` asks an encoding for its bounds."""

    def __init__(
        self,
        subject: Subject,
        attempts: Sequence[Attempt],
        rerun: Rerun,
        bounds: Callable[[], Bounds | None],
    ) -> None:
        self._subject, self._attempts = subject, attempts
        self._rerun, self._bounds = rerun, bounds
        self._failures = [(trap, finding) for trap, finding, _ in attempts if finding]

    def faults(self) -> tuple[Fault, ...]:
        """Returns one fault for each bug, in the order of the traps that first showed them."""
        if not self._failures:
            return ()
        if cause := self._cause_of_all():
            return (self._fault(*self._explained(*self._failures[0]), cause),)
        firsts: dict[Hashable, tuple[Trap, Finding]] = {}
        for trap, finding in self._failures:
            # Which constraint is too strong is not known yet, so one trap of each topic is asked.
            topic = trap.topic if finding.fault == "too strong" else ""
            firsts.setdefault((_bug_of(trap, finding, finding.cause), topic), (trap, finding))
        bounds = self._bounds()
        faults: dict[Hashable, Fault] = {}
        for first in firsts.values():
            trap, finding = self._explained(*first)
            cause = finding.cause or cause_of(trap, finding, self._attempts, bounds)
            faults.setdefault(_bug_of(trap, finding, cause), self._fault(trap, finding, cause))
            if len(faults) == _MOST_FAULTS:
                break
        return tuple(faults.values())

    def _cause_of_all(self) -> Cause | None:
        """Tries whether all is right once the lines are in order, or x and y are swapped."""
        if any(finding.fault == "limit" for _, finding in self._failures):
            return None
        subject = self._subject
        failed = [trap for trap, _ in self._failures[:_CONFIRMING_TRAPS]]
        is_shuffled = subject.program and subject.program.writer.is_shuffled
        if is_shuffled and self._passes(failed, with_lines(subject, shuffled=False)):
            return LINE_ORDER
        small = [attempt.trap for attempt in self._attempts[:_CONFIRMING_TRAPS]]
        return SWAPPED if self._passes([failed[0], *small], subject.swapped()) else None

    def _passes(self, traps: Sequence[Trap], subject: Subject) -> bool:
        return all(self._rerun(trap, subject).has_passed for trap in traps)

    def _explained(self, trap: Trap, finding: Finding) -> tuple[Trap, Finding]:
        """Cuts the trap down to one region or cage, if one shows the same fault alone.

        If a solution is missed, the finding also gets that solution, and the constraints at fault.
        """
        if finding.fault == "limit":
            return trap, finding
        for part in _parts(trap):
            found = self._rerun(part, self._subject).finding
            if found and found.fault == finding.fault:
                trap, finding = part, found
                break
        if finding.fault == "too strong":
            found = self._rerun(trap, self._subject, explain=True).finding
            return trap, found if found and found.fault == finding.fault else finding
        if finding.fault == "no answer":
            return trap, replace(finding, digits=with_cells(trap.puzzle, trap.solutions[0]))
        return trap, finding

    def _fault(self, trap: Trap, finding: Finding, cause: Cause | None) -> Fault:
        """Without a confirmed cause, the broken rule, constraint or error takes its place."""
        seen = finding.evidence or finding.message.splitlines()[0]
        program = self._subject.program
        return Fault(
            fault=finding.fault,
            cause=cause.text if cause else seen,
            puzzle=trap.puzzle,
            line=finding.line,
            message=finding.message,
            digits=finding.digits,
            violations=finding.violations,
            constraints=finding.constraints,
            topic=trap.topic,
            input=program.writer.text(trap.puzzle, Job()) if program else "",
            output=finding.output[:_MOST_OUTPUT],
            is_cause_confirmed=cause is not None,
        )


def _bug_of(trap: Trap, finding: Finding, cause: Cause | None) -> Hashable:
    """Two failures are taken for one bug if this is the same for both."""
    if cause and cause.line:
        return cause.kind, cause.line
    if cause:
        return finding.fault, cause.kind
    return finding.fault, broken_rule(trap, finding) or finding.line


def _parts(trap: Trap) -> Iterator[Trap]:
    """Yields each region of a Kakuro, or each cage of a KenKen amid givens, if it has several."""
    puzzle = trap.puzzle
    if not trap.solutions or trap.topic == MANY_SOLUTIONS:
        return
    if isinstance(puzzle, Kakuro):
        is_plain = not puzzle.givens and all(run.clue for run in puzzle.runs)
        parts = [*regions(puzzle, trap.grid)] if is_plain else []
        yield from (trap_of(trap.topic, part) for part in parts if len(parts) > 1)
    elif len(cages := [cage for cage in puzzle.cages if cage.op != "g"]) > 1:
        yield from (trap_of(trap.topic, with_givens(trap.grid, [cage])) for cage in cages)
