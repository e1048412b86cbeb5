"""This module runs a subject on the traps, each within the limits, and counts the outcomes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from threading import Event

from ...common.memory import JobAboveBaseline, resident_mb
from ...common.words import counted
from ...core.errors import SolverError, UndecidedError, one_of
from ...core.job import Job, Listener
from ...core.puzzle.model import Puzzle
from ...making.stable_random import StableRandom
from ..plugins.diagnosis import Finding
from ..plugins.running import PluginError
from . import kakuro, kenken
from .causes import Attempt, Bounds
from .coverage import advice_on_sizes, clues_proved, solutions_covered
from .faults import FaultFinder
from .fillings import FillingSearch
from .results import Audit, Form, Topic
from .sizes import AnySizes, Sizes, sizes_for
from .subjects import EncodingSubject, Subject, TooHardError, with_lines
from .traps import ORDINARY, Trap, smallest_first, trap_of

KINDS = ("kakuro", "kenken")
_OPTIONAL_RULES = {
    "kakuro": "runs without a clue, givens and impossible clues",
    "kenken": "cages with a hidden operator and impossible targets",
}
_FIRST_TRAPS = 5
"""After this many traps with no formula and no grid, we ask whether the subject ever gives one."""


@lru_cache(maxsize=8)
def traps_for(
    kind: str, all_rules: bool, seed: int, sizes: Sizes | None = None, for_formula: bool = False
) -> tuple[Trap, ...]:
    """Returns the traps of an audit, smallest first. The same arguments give the same traps.

    Z3 can ask a formula about all its models, but a solver shows only one answer. So the two get
    partly different traps.
    """
    rng, sizes = StableRandom(f"audit {seed}"), sizes_for(kind, sizes)
    if kind == "kakuro":
        return smallest_first(kakuro.kakuro_traps(rng, sizes[0], all_rules, for_formula))
    return smallest_first(kenken.kenken_traps(rng, sizes, all_rules, for_formula))


def sample_for(kind: str, sizes: AnySizes = None) -> Puzzle:
    """Returns a small puzzle with one solution, on which we learn a subject's names and bounds."""
    return (
        kakuro.sample_puzzle() if kind == "kakuro" else kenken.sample_puzzle(sizes_for(kind, sizes))
    )


def samples_for(kind: str, sizes: AnySizes = None) -> list[Puzzle]:
    """Returns the sample puzzle, and then one of each other size, for code that takes few sizes."""
    samples = [sample_for(kind, each) for each in (sizes, *sizes_for(kind, sizes))]
    return list(dict.fromkeys(samples))


class Auditor:
    """An auditor tests one subject. The time and memory limits hold for each trap anew."""

    def __init__(
        self,
        subject: Subject,
        kind: str,
        timeout: float | None = None,
        memory: float | None = None,
        cancel: Event | None = None,
        progress: Listener | None = None,
        sizes: AnySizes = None,
    ) -> None:
        self._subject = with_lines(subject, shuffled=True)
        self._kind = one_of("kind", kind, KINDS)
        self._sizes = sizes_for(kind, sizes)
        self._sample = sample_for(kind, sizes)
        self._limits = timeout, memory, cancel
        self._held_mb = 0.0 if memory is None else resident_mb()
        """The memory that the caller holds already does not count against the subject."""
        self._whole = Job(cancel=cancel, progress=progress)
        """This job is the whole audit. It has no limits, but it can be cancelled."""
        self._searches: list[tuple[Trap, FillingSearch]] = []

    def traps(self, all_rules: bool = False, seed: int = 0) -> list[Trap]:
        """Returns the traps that this subject can be given, smallest first."""
        is_formula = isinstance(self._subject, EncodingSubject)
        traps = traps_for(self._kind, all_rules, seed, self._sizes, is_formula)
        return list(filter(self._subject.takes, traps))

    def audit(self, all_rules: bool = False, seed: int = 0) -> Audit:
        """Tries the traps, and then looks for the causes of those that failed."""
        self._whole.report("prepare")
        traps = self.traps(all_rules, seed)
        attempts = list(self.attempts(traps))
        decided = [attempt for attempt in attempts if attempt.is_decided]
        passed = [attempt.trap for attempt in attempts if attempt.has_passed]
        passes = _by_topic(passed)
        form = self._form()  # This comes first, since the search for causes adds more answers.
        faults = FaultFinder(self._subject, decided, self._again, self._bounds).faults()
        sentences = (
            _tried(attempts, len(traps), self._kind, all_rules),
            solutions_covered(self._kind, self._sizes, passed),
            clues_proved(traps, self._searches) if self._searches else "",
            advice_on_sizes(passed, faults),
        )
        return Audit(
            faults=faults,
            topics=tuple(Topic(name, n, passes[name]) for name, n in _by_topic(traps).items()),
            message="\n".join(filter(None, sentences)),
            is_of_an_encoding=isinstance(self._subject, EncodingSubject),
            failed=_by_topic(attempt.trap for attempt in attempts if attempt.finding),
            undecided=_by_topic(attempt.trap for attempt in attempts if not attempt.is_decided),
            form=form,
        )

    def attempts(self, traps: Sequence[Trap]) -> Iterator[Attempt]:
        """Tries one trap after another.

        It stops after a limit, since the rest would take long. It also stops if the subject never
        gives a formula or a grid, since the rest would only say that again.
        """
        subject = self._subject
        if isinstance(subject, EncodingSubject) and subject.program:
            self._learn_names()
        self._searches.clear()
        subject.format_faults.clear()
        first_findings: list[Finding | None] = []
        for done, trap in enumerate(traps):
            self._whole.report("audit", done, len(traps))
            try:
                attempt = self._attempt(trap)
            except TooHardError:
                self._whole.check()
                attempt = Attempt(trap, None, is_decided=False)
            yield attempt
            if attempt.finding and attempt.finding.fault == "limit":
                return
            # To give no grid is right where there is no solution, so such a trap tells nothing.
            if len(first_findings) < _FIRST_TRAPS and (trap.solutions or attempt.finding):
                first_findings.append(attempt.finding)
                if len(first_findings) == _FIRST_TRAPS and self._never_works(first_findings, traps):
                    return

    def _learn_names(self) -> None:
        """Has a program print its first formula for a sample, which tells rows from columns."""
        for sample in samples_for(self._kind, self._sizes):
            if not _gave_nothing(self._again(trap_of("", sample), self._subject).finding):
                return

    def _never_works(self, first_findings: Sequence[Finding | None], traps: Sequence[Trap]) -> bool:
        """Says whether the subject gives no formula and no grid, whatever the puzzle.

        The first traps are tiny, and the subject may fail only on those. So it must also give
        nothing for an ordinary puzzle of each size.
        """
        if not all(map(_gave_nothing, first_findings)):
            return False
        ordinary = [trap for trap in traps if trap.topic == ORDINARY]
        by_size = {(trap.puzzle.width, trap.puzzle.height): trap for trap in ordinary}
        subject = copy(self._subject)
        subject.format_faults = []  # These answers do not count, since each trap comes again.
        return all(_gave_nothing(self._again(trap, subject).finding) for trap in by_size.values())

    def judged(self, work: Callable[[Job], Finding | None]) -> Finding | None:
        """Returns what `work` finds within the limits. Whatever stops it is a finding too."""
        try:
            return work(self._job())
        except UndecidedError as error:
            self._whole.check()
            return Finding("limit", f"{self._subject.name} gave no answer: {error}")
        except MemoryError:
            return Finding("limit", f"{self._subject.name} ran out of memory")
        except PluginError as error:
            return Finding("crash", str(error), line=error.line)
        except SolverError as error:
            return Finding("crash", str(error))

    def _job(self) -> Job:
        job = JobAboveBaseline(*self._limits)
        job.baseline_mb = self._held_mb
        return job

    def _attempt(self, trap: Trap) -> Attempt:
        """Tries one trap, and then searches its runs or cages for wrong fillings.

        If one is found, the trap of the attempt is the puzzle that shows that filling.
        """
        subject = self._subject
        finding = self.judged(lambda job: subject.attempt(trap, job))
        if finding or not (trap.groups and isinstance(subject, EncodingSubject)):
            return Attempt(trap, finding)
        try:
            searches = subject.wrong_fillings(trap, self._job())
        except UndecidedError:
            raise TooHardError from None
        for search in searches:
            for puzzle in search.suspects:
                self._whole.report("trying a wrong filling")
                if (attempt := self._attempt(trap_of(trap.topic, puzzle))).finding:
                    return attempt
        self._searches += [(trap, search) for search in searches]
        return Attempt(trap, None)

    def _again(self, trap: Trap, subject: Subject, explain: bool = False) -> Attempt:
        """Tries a trap outside the count, to learn more of the subject."""
        self._whole.report("looking for the cause")
        try:
            return Attempt(trap, self.judged(lambda job: subject.attempt(trap, job, explain)))
        except TooHardError:
            return Attempt(trap, None, is_decided=False)

    def _bounds(self) -> Bounds | None:
        if isinstance(self._subject, EncodingSubject):
            with suppress(SolverError, UndecidedError):
                allowed = self._subject.digits_allowed(self._sample, self._job())
                return Bounds(allowed, self._sample.largest_digit)
        return None

    def _form(self) -> Form | None:
        """Counts a program's right answers, and those of them that had the assignment's form."""
        faults = self._subject.format_faults
        if isinstance(self._subject, EncodingSubject) or not (self._subject.program and faults):
            return None
        return Form(len(faults), faults.count(""), next(filter(None, faults), ""))


def _gave_nothing(finding: Finding | None) -> bool:
    return finding is not None and finding.fault in ("crash", "no answer")


def _by_topic(traps: Iterable[Trap]) -> Counter[str]:
    return Counter(trap.topic for trap in traps)


def _tried(attempts: Sequence[Attempt], total: int, kind: str, all_rules: bool) -> str:
    puzzles = [attempt.trap.puzzle for attempt in attempts]
    unsolvable = sum(not attempt.trap.solutions for attempt in attempts)
    width, height = max(each.width for each in puzzles), max(each.height for each in puzzles)
    left = f" {total - len(attempts)} more were not tried." if len(attempts) < total else ""
    rules = "" if all_rules else f" Add --all-rules to try {_OPTIONAL_RULES[kind]} too."
    return (
        f"Tried {counted(len(puzzles), 'trap')} of up to {width} x {height} cells, "
        f"{unsolvable} of them with no solution.{left}{rules}"
    )
