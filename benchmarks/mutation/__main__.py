"""Measures the audit by mutation: python -m benchmarks.mutation [--each N] [NAME...]

Each right submission in `submissions` is mutated. Independent puzzles say which mutants are really
wrong, and the audit must agree. To keep this cheap, both stop at their first fault, and a program's
code runs in this process. Each disagreement is printed.
"""

import io
import signal
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from kakuro_smt.core.errors import InputError, SolverError, UndecidedError
from kakuro_smt.core.job import Job
from kakuro_smt.core.puzzle.model import Puzzle
from kakuro_smt.core.puzzle.reduction import to_problem
from kakuro_smt.core.puzzle.verifier import first_violation
from kakuro_smt.core.z3_solver import Session
from kakuro_smt.lab.audit import plugin_subject
from kakuro_smt.lab.audit.auditor import Auditor, sample_for
from kakuro_smt.lab.audit.subjects import AnswerSubject, EncodingSubject, Subject
from kakuro_smt.lab.plugins.diagnosis import with_cells
from kakuro_smt.lab.plugins.encoding import OwnEncoding
from kakuro_smt.lab.plugins.inputs import SHUFFLED, writer_for
from kakuro_smt.lab.plugins.program import AnsweringProgram, Execution, Program
from kakuro_smt.lab.plugins.running import Plugin, Text
from kakuro_smt.lab.plugins.scripts import ProgramEncoder
from kakuro_smt.making.stable_random import StableRandom
from kakuro_smt.solvers.external.process import Ending

from ..tables import markdown
from .mutants import Mutant, mutants
from .reference import ReferenceCase, for_encodings, for_solvers

_SUBMISSIONS = Path(__file__).with_name("submissions")
_MUTANTS = {
    "kakuro_backtracking": 70,
    "kakuro_tables": 70,
    "kenken_backtracking": 45,
    "kenken_fillings": 45,
}
_ENCODING_MUTANTS = 15
"""An encoding's mutants take far longer to judge than a solver's, so there are fewer."""
_CPU_SECONDS = 2
"""A program that takes longer on one puzzle is left out: we cannot tell slow from wrong."""
_FOUND, _MISSED, _RIGHT = "Wrong, and failed", "Wrong, and passed", "Right, and passed"
_AUDIT_ONLY, _LEFT_OUT = "Failed by the audit alone", "Too slow, or undecided"


class _TooSlowError(BaseException):
    """This is not an Exception, so that the audit does not catch it and report it as a fault."""


class _InProcess(Program):
    """This Python program runs in our own process, which saves starting an interpreter."""

    def __init__(self, source: str) -> None:
        super().__init__([sys.executable], writer_for(SHUFFLED), name="mutant")
        self._code = compile(source, "mutant", "exec")

    def run(self, puzzle: Puzzle, job: Job, with_files: bool = False) -> Execution:
        given, printed = io.StringIO(self.writer.text(puzzle, job)), io.StringIO()
        try:
            with patch("sys.stdin", given), redirect_stdout(printed), _cpu_limit():
                exec(self._code, {})
        except Exception as error:
            return Execution(Ending(1, printed.getvalue(), repr(error)), [])
        return Execution(Ending(0, printed.getvalue(), ""), [])


@contextmanager
def _cpu_limit() -> Iterator[None]:
    def stop(*_: object) -> None:
        raise _TooSlowError

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _subject(name: str, source: str) -> Subject:
    if name.endswith("z3py"):
        return plugin_subject(Plugin(Text(source), ""), Job())
    if name.endswith("formula"):
        names = "v_{x}_{y}" if name.startswith("kakuro") else "V{index}"
        return EncodingSubject(ProgramEncoder(_InProcess(source), names))
    return AnswerSubject(AnsweringProgram(_InProcess(source)))


def _is_right_on(case: ReferenceCase, subject: Subject) -> bool:
    """Tells whether the subject is right on a case, by the verifier and not by the audit."""
    puzzle, job = case.puzzle, Job()
    if isinstance(subject, AnswerSubject):
        entries = subject.answerer.answer(puzzle, job).entries
        return not case.grid if entries is None else not first_violation(puzzle, entries)
    formula = OwnEncoding(subject.encoder, puzzle, job)(to_problem(puzzle))
    session = Session(formula, job, {})
    session.add([f"(assert {formula.holds_all(case.grid)})"])
    is_solution = not first_violation(puzzle, with_cells(puzzle, case.grid))
    return is_solution == (session.check() is not None)


def _is_wrong(kind: str, subject: Subject) -> bool:
    cases = for_solvers(kind) if isinstance(subject, AnswerSubject) else for_encodings(kind)
    try:
        return not all(_is_right_on(case, subject) for case in cases)
    except SolverError:
        return True


def _outcome(name: str, source: str) -> tuple[str, str]:
    """Returns this code's column in the table, and the audit's finding if only it found a fault."""
    kind, subject = name.partition("_")[0], _subject(name, source)
    auditor, finding = Auditor(subject, kind), None
    try:
        is_decided = True
        for attempt in auditor.attempts(auditor.traps()):
            is_decided = is_decided and attempt.is_decided
            if finding := attempt.finding:
                break
        if not (finding or is_decided):
            return _LEFT_OUT, ""
        if _is_wrong(kind, subject):
            return _FOUND if finding else _MISSED, ""
    except (_TooSlowError, UndecidedError):
        return _LEFT_OUT, ""
    return (_AUDIT_ONLY, finding.message) if finding else (_RIGHT, "")


def _runs_at_all(name: str, mutant: Mutant) -> bool:
    """Tells whether a mutant runs on a small puzzle. One that crashes there would prove nothing."""
    subject, puzzle = _subject(name, mutant.source), sample_for(name.partition("_")[0])
    try:
        if isinstance(subject, EncodingSubject):
            return bool(subject.encoder.state(puzzle, Job()))
        return subject.program is not None and not subject.program.run(puzzle, Job()).ending.code
    except (SolverError, InputError, _TooSlowError):
        return False


def _measured(name: str, each: int, seed: int) -> Counter[str]:
    source = (_SUBMISSIONS / f"{name}.py").read_text()
    if (outcome := _outcome(name, source))[0] != _RIGHT:
        raise SystemExit(f"{name} itself: {outcome}")
    counts = Counter[str]()
    for mutant in StableRandom(f"{name} {seed}").shuffled(mutants(source)):
        if counts.total() < each and _runs_at_all(name, mutant):
            column, message = _outcome(name, mutant.source)
            counts[column] += 1
            if column != _FOUND:
                print(f"{name}, line {mutant.line}: {mutant.change}: {column}", message, flush=True)
    print(name, dict(counts), flush=True)
    return counts


def main() -> int:
    parser = ArgumentParser("python -m benchmarks.mutation", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: every submission")
    parser.add_argument("--each", type=int, help="mutants of each (default: 15 to 70)")
    parser.add_argument("--seed", type=int, default=0, help="chooses the mutants")
    args = parser.parse_args()
    names = args.names or sorted(path.stem for path in _SUBMISSIONS.glob("*.py"))
    wanted = {name: args.each or _MUTANTS.get(name, _ENCODING_MUTANTS) for name in names}
    rows = {name: _measured(name, each, args.seed) for name, each in wanted.items()}
    rows["All"] = sum(rows.values(), Counter[str]())
    columns = _FOUND, _MISSED, _RIGHT, _AUDIT_ONLY, _LEFT_OUT
    body = [[name, *(str(counts[column]) for column in columns)] for name, counts in rows.items()]
    print(markdown(["Submission", *columns], body))
    return int(rows["All"][_MISSED] > 0)


if __name__ == "__main__":
    sys.exit(main())
