"""A solution in human steps, and the next step from a player's digits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from ..deduction.agenda import Agenda
from ..deduction.pencil_marks import Deduction, PencilMarks, either, listed
from ..deduction.rules import RULES, WHAT_IF
from ..deduction.what_if import shortest_what_if
from ..errors import InputError, SolverError, UndecidedError
from ..job import Job
from ..puzzle.model import Cell, Entry, Kakuro, Puzzle, at
from ..puzzle.problem import Problem, digits_of, is_open
from ..puzzle.reduction import to_problem
from ..puzzle.verifier import certified, violations
from .oracle import probe
from .uniqueness import Uniqueness, check_puzzle


@dataclass(frozen=True)
class Step:
    """`removed` are the candidates that go; a cell that is left with one is in `placed`."""

    rule: str
    text: str
    cells: tuple[Cell, ...]
    placed: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Walkthrough(Sequence[Step]):
    """A sequence of steps. `status` is as for `check`, or wrong for a hint at a wrong digit."""

    status: str
    steps: tuple[Step, ...] = ()
    message: str = ""

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: Any) -> Any:
        return self.steps[index]


def _conclusion(marks: PencilMarks, keep: dict[int, int]) -> str:
    parts = []
    alike: dict[str, list[str]] = {}
    for cell, after in keep.items():
        gone = marks.domains[cell] & ~after
        if not is_open(after):
            parts.append(f"{marks.name(cell)} is {either(after)}")
        elif gone.bit_count() < after.bit_count():
            alike.setdefault(f"cannot be {either(gone)}", []).append(marks.name(cell))
        else:
            alike.setdefault(f"must be {either(after)}", []).append(marks.name(cell))
    return listed(parts + [f"{listed(names)} {claim}" for claim, names in alike.items()])


def _step(marks: PencilMarks, rule: str, deduction: Deduction) -> Step:
    places, keep = marks.problem.places, deduction.keep
    reason, cells = deduction.reason()
    return Step(
        rule,
        f"{reason[0].upper()}{reason[1:]}, so {_conclusion(marks, keep)}.",
        tuple(places[cell] for cell in sorted({*cells, *keep})),
        tuple(
            (*places[cell], kept.bit_length()) for cell, kept in keep.items() if not is_open(kept)
        ),
        tuple((*places[c], d) for c in keep for d in digits_of(marks.domains[c] & ~keep[c])),
    )


def _by_search(marks: PencilMarks, checked: Uniqueness) -> Deduction | None:
    """The last resort where no chain is left: the uniqueness proof has tried every case."""
    if checked.status != "unique" or not (cells := marks.open_cells()):
        return None
    cell = min(cells, key=lambda cell: marks.domains[cell].bit_count())
    right = 1 << checked.cells[cell][2] - 1
    wrong = either(marks.domains[cell] & ~right)
    text = f"what if {marks.name(cell)} were {wrong}: no short chain shows it, but every case fails"
    return Deduction({cell: right}, lambda: (text, [cell]))


def _steps(problem: Problem, checked: Uniqueness, job: Job) -> Iterator[Step]:
    marks = PencilMarks(problem, job.check)
    agenda = Agenda(marks, [rule for rule in RULES if rule is not WHAT_IF])
    near: list[int] = []
    while True:
        if simplest := agenda.simplest():
            rule, deduction = simplest[0], next(simplest[1])
        elif found := shortest_what_if(marks, near) or _by_search(marks, checked):
            rule, deduction, near = WHAT_IF, found, list(found.keep)
        else:
            return
        if any(not kept >> checked.cells[cell][2] - 1 & 1 for cell, kept in deduction.keep.items()):
            raise SolverError(f"the rule '{rule.name}' removed a digit of the verified solution")
        yield _step(marks, rule.name, deduction)
        agenda.apply(deduction.keep)


def _holding(problem: Problem, entries: Iterable[Entry]) -> Problem:
    digits = {(x, y): 1 << digit - 1 for x, y, digit in entries}
    return problem._replace(domains=tuple(map(digits.get, problem.places, problem.domains)))


def _givens(puzzle: Puzzle) -> tuple[Entry, ...]:
    return puzzle.givens if isinstance(puzzle, Kakuro) else ()


def _opening(problem: Problem, entries: tuple[Entry, ...]) -> list[Step]:
    """Digits that need no reasoning: the givens, and the only cell of a 1 x 1 KenKen."""
    if problem.size == 1:
        entries = ((0, 0, 1),)
    return [
        Step("given", f"{at((x, y))} is given as {d}.", ((x, y),), ((x, y, d),))
        for x, y, d in entries
    ]


def walk_through(puzzle: Puzzle, job: Job) -> Walkthrough:
    """For a puzzle with several solutions, the steps go as far as they all agree."""
    checked = check_puzzle(puzzle, job)
    if checked.status not in ("unique", "multiple"):
        return Walkthrough(checked.status, (), checked.message)
    problem = _holding(to_problem(puzzle), _givens(puzzle))
    steps = _opening(problem, _givens(puzzle))
    try:
        for step in _steps(problem, checked, job):
            steps.append(step)
    except UndecidedError as error:
        return Walkthrough("unknown", tuple(steps), str(error))
    return Walkthrough(checked.status, tuple(steps))


def _wrong_digit(
    problem: Problem, state: list[Entry], checked: Uniqueness, job: Job
) -> Step | None:
    solution = set(checked.cells)
    doubtful = [entry for entry in state if entry not in solution]
    held = [entry for entry in state if entry in solution]
    text = "is wrong"
    if checked.status == "multiple":  # a digit is wrong only if no solution has it with the others
        text = "fits no solution together with your other digits"
        if probe(_holding(problem, state), job):
            return None
        alone = [entry for entry in doubtful if not probe(_holding(problem, [entry]), job)]
        while not alone and probe(_holding(problem, [*held, doubtful[0]]), job):
            held.append(doubtful.pop(0))
        doubtful = alone or doubtful
    for x, y, digit in doubtful:
        return Step(
            "wrong digit", f"The {digit} at {at((x, y))} {text}.", ((x, y),), (), ((x, y, digit),)
        )
    return None


def _basis(steps: list[Step]) -> list[Step]:
    """The last step, after those of the earlier ones that it builds on."""
    chosen, relevant = [steps[-1]], set(steps[-1].cells)
    for step in reversed(steps[:-1]):
        if any(entry[:2] in relevant for entry in step.removed):
            chosen.append(step)
            relevant.update(step.cells)
    return chosen[::-1]


def next_step(puzzle: Puzzle, state: Iterable[Entry], why: bool, job: Job) -> Walkthrough:
    """A wrong digit, or else the first step that places one. `why` adds the steps it builds on.

    A state holds no pencil marks, so a step that only removes candidates would be offered for ever.
    """
    entries = sorted({(x, y, digit) for x, y, digit in state if digit}, key=lambda e: (e[1], e[0]))
    for violation in violations(puzzle, entries):
        if violation.rule in ("extra", "range"):
            raise InputError(f"in the state: {violation.text}")
    checked = check_puzzle(puzzle, job)
    if checked.status not in ("unique", "multiple"):
        return Walkthrough(checked.status, (), checked.message)
    problem = to_problem(puzzle)
    try:
        if wrong := _wrong_digit(problem, entries, checked, job):
            return Walkthrough("wrong", (wrong,))
        problem = _holding(problem, [*_givens(puzzle), *entries])
        if checked.status == "multiple" and (found := probe(problem, job)):
            checked = Uniqueness("multiple", certified(puzzle, found[0]))
        steps = []
        for step in chain([] if entries else _opening(problem, ()), _steps(problem, checked, job)):
            steps.append(step)
            if step.placed:
                return Walkthrough(checked.status, tuple(_basis(steps)) if why else (step,))
    except UndecidedError as error:
        return Walkthrough("unknown", (), str(error))
    if any(map(is_open, problem.domains)):
        return Walkthrough(
            checked.status, (), "no rule places a digit: there are several solutions"
        )
    return Walkthrough(checked.status, (), "the puzzle is solved")
