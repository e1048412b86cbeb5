"""A subject is the code that an audit tests: an encoding, or a solver that gives an answer.

Both kinds have the method `attempt`, which returns what is wrong on one trap, or None.
"""

from copy import copy
from dataclasses import replace

from ...core.errors import UndecidedError
from ...core.job import Job
from ...core.puzzle.model import Puzzle
from ...core.puzzle.problem import Digits, variable_name
from ...core.puzzle.reduction import to_problem
from ...core.z3_solver import Session
from ...encoders import all_of, any_of, number
from ..plugins.diagnosis import Finding, too_strong, too_weak, with_cells
from ..plugins.encoding import Encoder, OwnEncoding, is_model, session_on
from ..plugins.program import AnsweringProgram, Program
from ..plugins.scopes import Scopes
from ..plugins.scripts import ProgramEncoder
from ..plugins.solver import Answerer, no_answer, wrong_answer
from .fillings import FillingSearch, searches
from .traps import Trap

_EFFORT, _SECOND_EFFORT = 500_000, 10_000_000
"""These bound one check, in Z3's own steps, so that a verdict does not depend on the machine."""


class TooHardError(Exception):
    """Z3 has given up on a trap. That says nothing of the encoding."""


class EncodingSubject:
    """Z3 compares all the encoding's models with the trap's solutions, so it cannot be lucky."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder, self.name = encoder, encoder.name
        self.program = encoder.program if isinstance(encoder, ProgramEncoder) else None
        self.format_faults: list[str] = []
        """This has an empty entry for each solvable trap that passed. A formula has no form."""
        self._latest: OwnEncoding | None = None

    def takes(self, trap: Trap) -> bool:
        return self.program is None or self.program.writer.holds(trap.puzzle)

    def swapped(self) -> "EncodingSubject":
        return EncodingSubject(self.encoder.swapped())

    def with_program(self, program: Program) -> "EncodingSubject":
        encoder = copy(self.encoder)
        assert isinstance(encoder, ProgramEncoder)
        encoder.program = program
        return EncodingSubject(encoder)

    def attempt(self, trap: Trap, job: Job, explain: bool = False) -> Finding | None:
        """Returns a model that is no solution, or a solution that is no model, as a finding.

        The constraints that rule a solution out take long to find, so only `explain` adds them.
        """
        own = self._latest = OwnEncoding(self.encoder, trap.puzzle, job)
        own(to_problem(trap.puzzle))  # A limit that is reached here is the encoding's own fault.
        try:
            missed, model = _compared(own, trap, job, is_second_try=False)
        except UndecidedError:
            job.check()
            try:
                missed, model = _compared(own, trap, job, is_second_try=True)
            except UndecidedError:
                raise TooHardError from None
        if model:  # Where there are both faults, `check` shows this one.
            return too_weak(own, model)
        if missed:
            return too_strong(own, missed, job) if explain else _missed(trap, missed)
        if trap.solutions:
            self.format_faults.append("")
        return None

    def wrong_fillings(self, trap: Trap, job: Job) -> list[FillingSearch]:
        """Searches the trap's groups, with the constraints that `attempt` has just got for it."""
        assert self._latest and self._latest.puzzle == trap.puzzle
        return list(searches(self.encoder, self._latest.stated, trap, job))

    def solve(self, trap: Trap, job: Job) -> Finding | None:
        """Looks at one model, for a puzzle that is too large to compare all of them."""
        own = OwnEncoding(self.encoder, trap.puzzle, job)
        if (model := Session(own(to_problem(trap.puzzle)), job).check()) is not None:
            return too_weak(own, model)
        return too_strong(own, trap.solutions[0], job) if trap.solutions else None

    def digits_allowed(self, puzzle: Puzzle, job: Job) -> set[int]:
        """Returns what the first cell may hold, by the constraints that speak of no other cell."""
        stated, first = self.encoder.state(puzzle, job), puzzle.cells[0]
        session = session_on(puzzle, Scopes(stated, puzzle).commands_within([first]), job, {})
        return {
            digit
            for digit in range(-1, puzzle.largest_digit + 3)
            if is_model(session, f"(= {variable_name(first)} {number(digit)})")
        }


def _compared(
    own: OwnEncoding, trap: Trap, job: Job, is_second_try: bool
) -> tuple[Digits | None, Digits | None]:
    """Returns a solution that is no model, and a model that is no solution. Either may be None."""
    puzzle = trap.puzzle
    formula = own(to_problem(puzzle))
    session = Session(formula, job, {"rlimit": _SECOND_EFFORT if is_second_try else _EFFORT})
    if is_second_try:
        session.add(_cases(puzzle))
    lost = (each for each in trap.solutions if not is_model(session, formula.holds_all(each)))
    missed, model = next(lost, None), None
    if trap.may_have_more:
        return missed, None
    session.add(map(formula.other_than, trap.solutions))
    try:
        model = session.check()
        if model and not 1 <= min(model) <= max(model) <= puzzle.largest_digit:
            session.add([_far_out_of_range(puzzle)])
            model = session.check() or model
    except UndecidedError:
        job.check()
        if not (missed or model):
            raise
    return missed, model


def _cases(puzzle: Puzzle) -> list[str]:
    """Returns a case split for each cell: it is too low, or 1, or 2 and so on, or too high.

    That is true of any number. But it lets Z3 try each digit in turn, which helps with products.
    """
    digits = range(1, puzzle.largest_digit + 1)
    commands = []
    for name in map(variable_name, puzzle.cells):
        cases = [f"(< {name} 1)", *(f"(= {name} {d})" for d in digits), f"(> {name} {digits[-1]})"]
        commands.append(f"(assert {any_of(cases)})")
    return commands


def _far_out_of_range(puzzle: Puzzle) -> str:
    """Asserts that some cell is more than 1 out of range.

    Z3 prefers small numbers, so without this a missing bound would look as if it were off by one.
    """
    near = [f"(<= 0 {variable_name(cell)} {puzzle.largest_digit + 1})" for cell in puzzle.cells]
    return f"(assert (not {all_of(near)}))"


def _missed(trap: Trap, solution: Digits) -> Finding:
    return Finding("too strong", "it rules out a solution", with_cells(trap.puzzle, solution))


class AnswerSubject:
    """A solver or a program gives one answer to each trap, and the verifier judges that answer."""

    def __init__(self, answerer: Answerer, is_swapped: bool = False) -> None:
        self.answerer, self.name, self._is_swapped = answerer, answerer.name, is_swapped
        self.program = answerer.program if isinstance(answerer, AnsweringProgram) else None
        self.format_faults: list[str] = []
        """Each right answer adds how it differs from the assignment's form, or an empty text."""

    def takes(self, trap: Trap) -> bool:
        """A program gets only what its assignment promises, which is never several solutions."""
        if self.program is None:
            return True
        if not trap.solutions and self.answerer.needs_a_solution(trap.puzzle):
            return False
        return len(trap.solutions) <= 1 and self.program.writer.holds(trap.puzzle)

    def swapped(self) -> "AnswerSubject":
        return AnswerSubject(self.answerer, is_swapped=True)

    def with_program(self, program: Program) -> "AnswerSubject":
        answerer = copy(self.answerer)
        assert isinstance(answerer, AnsweringProgram)
        answerer.program = program
        return AnswerSubject(answerer)

    def attempt(self, trap: Trap, job: Job, explain: bool = False) -> Finding | None:
        reply = self.answerer.answer(trap.puzzle, job)
        if reply.entries is None:
            finding = no_answer(self.answerer, reply) if trap.solutions else None
            return finding and replace(finding, output=reply.output)
        entries = [(y, x, d) for x, y, d in reply.entries] if self._is_swapped else reply.entries
        if finding := wrong_answer(self.answerer, trap.puzzle, entries):
            return replace(finding, output=reply.output)
        self.format_faults.append(reply.format_fault)
        return None

    solve = attempt


Subject = EncodingSubject | AnswerSubject


def with_lines(subject: Subject, shuffled: bool) -> Subject:
    """Returns the same subject, whose program gets the lines of a list shuffled, or in order."""
    if subject.program is None:
        return subject
    program = copy(subject.program)
    program.writer = program.writer.shuffled(shuffled)
    other = subject.with_program(program)
    other.format_faults = subject.format_faults
    return other
