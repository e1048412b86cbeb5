"""Help for a player who is stuck: a mistake, or else the shortest way to one more digit."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from ..core.errors import InputError, UndecidedError
from ..core.job import Job
from ..core.puzzle.domains import digits_of, domain_of, singleton
from ..core.puzzle.model import Cage, Cell, Entry, Puzzle, Run, at, row_by_row
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from ..core.puzzle.rules import Rule
from ..core.puzzle.verifier import certified, violations
from ..questions.sampling import decide
from ..questions.uniqueness import Uniqueness, check_puzzle
from ..typos.clues import ClueKey
from ..typos.mistakes import claims_of, clues_alone, holding
from ..words import listed
from .deduction.chains import shortest_chain
from .deduction.pencil_marks import PencilMarks
from .deduction.steps import ExplainedStep, Step, by_search, explain_step
from .deduction.words import the
from .mistakes import first_mistake
from .walkthrough import Walkthrough, check_against, given

Reveal = Literal["check", "where", "step"]
REVEALS: tuple[Reveal, ...] = get_args(Reveal)
Marked = tuple[int, int, tuple[int, ...]]
"""(x, y, candidates)"""

_MOST_PREMISES = 5
"""A chain with more is shown in parts."""
_FIRST_FEW = 4
"""The premises of one such part."""
_TYPED = "The clues have a solution, but not with the digits that are typed into the grid."


class Position(NamedTuple):
    """How far a player has got. A cell with no digit and no marks may hold any digit."""

    digits: Sequence[Entry] = ()
    marks: Mapping[Cell, Collection[int]] = {}


@dataclass(frozen=True)
class Place:
    """A run, a line or a cage. `clue` is (x, y, direction), and the direction h, v or cage."""

    name: str
    clue: ClueKey | None
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Hint(Walkthrough):
    """Its step follows from the player's position and the `premises`, which place no digit."""

    premises: tuple[Step, ...] = ()
    shown: int = 0
    """How many premises to show. If that is not all of them, the step is for a later hint."""
    marks: tuple[Marked, ...] = ()
    """(x, y, candidates) for each cell that the shown premises narrow."""
    where: tuple[Place, ...] = ()
    """The runs, lines and cages of what is shown."""
    position: Position = field(default=Position(), compare=False, repr=False)


def position_of(
    puzzle: Puzzle, digits: Iterable[Entry], marks: Mapping[Cell, Collection[int]]
) -> Position:
    """Refuses what is not in the puzzle. A 0 is a blank, and a digit replaces its cell's marks."""
    entries = sorted({(x, y, digit) for x, y, digit in digits if digit}, key=row_by_row)
    for violation in violations(puzzle, entries):
        if violation.rule in ("extra", "range"):
            raise InputError(f"in the state: {violation.text}")
    cells, size = set(puzzle.cells), puzzle.largest_digit
    for cell, candidates in marks.items():
        if cell not in cells:
            raise InputError(f"in the state: {at(cell)} has pencil marks, but is not an open cell")
        if not set(candidates) <= set(range(1, size + 1)):
            cause = f"the pencil marks at {at(cell)} must be 1 to {size}, not {candidates!r}"
            raise InputError(f"in the state: {cause}")
    filled = {(x, y) for x, y, _ in entries}
    return Position(entries, {c: sorted(set(m)) for c, m in marks.items() if m and c not in filled})


def _place(problem: Problem, group: Rule) -> Place:
    cells, origin = tuple(problem.places[cell] for cell in group.cells), group.origin
    if isinstance(origin, Cage):
        return Place(str(origin), (*cells[0], "cage"), cells)
    clue = origin.clue[:3] if isinstance(origin, Run) and origin.clue else None
    return Place(str(origin), clue, cells)


def _around(problem: Problem, cell: Cell) -> tuple[Place]:
    """A run or a cage of the cell; if there is a choice, one that holds other cells too."""
    index = problem.places.index(cell)
    groups = [group for group in problem.rules if index in group.cells]
    return (_place(problem, min(groups, key=lambda group: len(group.cells) == 1)),)


def _chain(
    problem: Problem, position: Position, checked: Uniqueness, job: Job
) -> list[ExplainedStep]:
    """`problem` holds the player's digits and marks."""
    for cell, (digit, *others) in position.marks.items():
        if not others:
            text = f"{at(cell)} has one pencil mark left, so it is {digit}."
            return [ExplainedStep(Step("last mark", text, (cell,), ((*cell, digit),)), ())]
    if problem.size == 1 and not position.digits:
        return [ExplainedStep(given(checked.cells[0]), ())]
    chain = shortest_chain(PencilMarks(problem, job.check))
    if not chain and checked.status == "unique" and problem.open_cells():
        marks = PencilMarks(problem, job.check)
        chain = [explain_step(marks, *by_search(marks, checked.cells))]
    for step, _ in chain:
        check_against(step, checked.cells)
    return chain


def _marks_after(steps: Iterable[Step], problem: Problem) -> tuple[Marked, ...]:
    """The candidates of each cell that `steps` narrow."""
    before = dict(zip(problem.places, problem.domains))
    after: dict[Cell, int] = {}
    for step in steps:
        for x, y, digit in step.removed:
            after[x, y] = after.get((x, y), before[x, y]) & ~singleton(digit)
    return tuple((x, y, digits_of(domain)) for (x, y), domain in after.items())


def _along(chain: list[ExplainedStep], problem: Problem, checked: Uniqueness, why: bool) -> Hint:
    """The hint that shows `chain`, or the first part of a long one."""
    *premises, last = (step for step, _ in chain)
    whole = why or len(premises) <= _MOST_PREMISES
    shown = chain if whole else chain[:_FIRST_FEW]
    count = len(premises) if whole else _FIRST_FEW
    groups = dict.fromkeys(index for _, groups in shown for index in groups)
    where = tuple(_place(problem, problem.rules[index]) for index in groups)
    return Hint(
        checked.status,
        (*premises, last) if why else (last,),
        premises=tuple(premises),
        shown=count,
        marks=_marks_after(premises[:count], problem),
        where=where or _around(problem, last.placed[0][:2]),
    )


def _mistaken(step: Step, problem: Problem, reveal: Reveal) -> Hint:
    where = _around(problem, step.cells[0])
    if step.removed:
        verdict, fault = "Your digits so far cannot be completed.", "A digit is wrong"
    else:
        verdict = "Your digits so far can be completed, but not with your pencil marks."
        fault = "A cell's pencil marks lack its digit"
    if reveal == "check":
        return Hint("wrong", message=verdict)
    if reveal == "where":
        return Hint("wrong", message=f"{fault}: look at {the(where[0].name)}.", where=where)
    return Hint("wrong", (step,), where=where)


def _hint(
    puzzle: Puzzle, position: Position, checked: Uniqueness, reveal: Reveal, why: bool, job: Job
) -> Hint:
    """For a puzzle that has a solution."""
    problem = to_problem(puzzle)
    digits = claims_of(position.digits)
    marks = {cell: domain_of(candidates) for cell, candidates in position.marks.items()}
    if mistake := first_mistake(problem, digits, marks, checked, job):
        return _mistaken(mistake, problem, reveal)
    if reveal == "check":
        return Hint(checked.status, message="Your digits so far can be completed.")
    typed = claims_of(puzzle.givens)
    position = position._replace(marks={c: m for c, m in position.marks.items() if c not in typed})
    problem = holding(problem, marks | typed | digits)
    # Steps are checked against a solution, so it must be one that has the player's digits.
    if checked.status == "multiple" and (found := decide(problem, job)):
        checked = Uniqueness("multiple", certified(puzzle, found[0]))
    if not (chain := _chain(problem, position, checked, job)):
        stuck = "no rule places a digit: there are several solutions"
        return Hint(checked.status, (), stuck if problem.open_cells() else "the puzzle is solved")
    hint = _along(chain, problem, checked, why)
    if reveal == "where":
        names = listed(the(place.name) for place in hint.where)
        return Hint(checked.status, message=f"Look at {names}.", where=hint.where)
    return hint


def hint_for(puzzle: Puzzle, position: Position, reveal: Reveal, why: bool, job: Job) -> Hint:
    """Digits in the grid that leave it with no solution count as the player's own."""
    checked, remark = check_puzzle(puzzle, job), ""
    if checked.status == "none" and (typed := puzzle.givens):
        puzzle = clues_alone(puzzle)
        if (alone := check_puzzle(puzzle, job)).status != "none":
            checked, remark = alone, _TYPED
            digits = {(x, y): (x, y, digit) for x, y, digit in (*typed, *position.digits)}
            position = position_of(puzzle, digits.values(), position.marks)
    if checked.status not in ("unique", "multiple"):
        return Hint(checked.status, (), checked.message, position=position)
    try:
        hint = _hint(puzzle, position, checked, reveal, why, job)
    except UndecidedError as error:
        return Hint("unknown", (), str(error), position=position)
    if hint.status == "wrong":
        hint = replace(hint, message=f"{remark} {hint.message}".strip())
    return replace(hint, position=position)
