"""This module solves a whole puzzle in human steps, always by the simplest rule that applies."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal

from ..common.coordinates import PLAIN_SIGNS, Coordinates, Signs, cell_name
from ..core.errors import SolverError, UndecidedError
from ..core.job import Job
from ..core.puzzle.model import Entry, Puzzle
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from ..questions.uniqueness import Uniqueness, Verdict, check_puzzle
from ..typos.mistakes import blame_typed_digits, claims_of, holding
from ..typos.reasons import why_a_rule_fails
from .deduction.agenda import Agenda
from .deduction.findings import short_step
from .deduction.pencil_marks import PencilMarks
from .deduction.refutations import shortest_refutations
from .deduction.rules import RULES, WHAT_IF
from .deduction.steps import Step as Step
from .deduction.steps import step_from_solution
from .deduction.what_if import Trials
from .showing import Board


@dataclass(frozen=True)
class Walkthrough(Sequence[Step]):
    """A walkthrough is a sequence of steps.

    `status` is as for `check`. Only a hint that points at a mistake has the status "wrong".
    """

    status: Verdict | Literal["wrong"]
    steps: tuple[Step, ...] = ()
    message: str = ""

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: Any) -> Any:
        return self.steps[index]


def given(entry: Entry, coordinates: Coordinates) -> Step:
    """Returns the step for a given digit, which needs no reasoning."""
    x, y, digit = entry
    text = f"{cell_name((x, y), coordinates)} is given as {digit}."
    return Step("given", text, ((x, y),), (entry,))


def check_against(step: Step, solution: Sequence[Entry]) -> None:
    """Raises SolverError if the step removes a digit of the solution, which would be a bug."""
    if not set(step.removed).isdisjoint(solution):
        raise SolverError(f"the rule '{step.rule}' removed a digit of the verified solution")


def steps_from(
    problem: Problem, checked: Uniqueness, job: Job, coordinates: Coordinates, signs: Signs
) -> Iterator[Step]:
    """Yields steps until the puzzle is solved or, with several solutions, no rule applies."""
    marks = PencilMarks(problem, job.check, coordinates, signs)
    agenda = Agenda(marks, [rule for rule in RULES if rule is not WHAT_IF])
    trials = Trials(marks)
    board = Board(PencilMarks(problem, job.check))
    while True:
        if simplest := agenda.simplest():
            rule, deductions = simplest
            step, _, keep = short_step(marks, rule, next(deductions))
        elif refutations := shortest_refutations(trials):
            step, _, keep = refutations[0].explained(marks)
        elif checked.status == "unique" and marks.undecided_cells():
            step, _, keep = step_from_solution(marks, checked.cells)
        else:
            return
        check_against(step, [checked.cells[cell] for cell in keep])
        yield board.take(step)
        agenda.apply(keep)


def walk_through(
    puzzle: Puzzle,
    job: Job,
    coordinates: Coordinates = "xy",
    on_step: Callable[[Step], object] = lambda step: None,
    signs: Signs = PLAIN_SIGNS,
) -> Walkthrough:
    """Returns the steps of a puzzle, and gives each one to `on_step` as soon as it is found.

    If a limit is reached, the steps so far are kept.
    """
    checked = check_puzzle(puzzle, job)
    steps: list[Step] = []
    try:
        if checked.status == "none":
            reason = blame_typed_digits(puzzle, job, coordinates)
            reason = reason or why_a_rule_fails(to_problem(puzzle), coordinates)
            return Walkthrough("none", (), reason)
        if checked.status == "unknown":
            return Walkthrough("unknown", (), checked.message)
        problem = holding(to_problem(puzzle), claims_of(puzzle.givens))
        givens = checked.cells if problem.size == 1 else puzzle.givens
        first = [given(entry, coordinates) for entry in givens]
        for step in chain(first, steps_from(problem, checked, job, coordinates, signs)):
            steps.append(step)
            on_step(step)
    except UndecidedError as error:
        return Walkthrough("unknown", tuple(steps), str(error))
    return Walkthrough(checked.status, tuple(steps))
