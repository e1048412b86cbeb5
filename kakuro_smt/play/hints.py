"""This module gives a stuck player a hint: it points at a mistake, or explains one more digit.

A hint rests only on what the player has written. Often no rule places a digit at once, and some
candidates must be removed first. Those earlier steps are the hint's premises. For example, "the
cage 2* can only be 1x2" may be the premise of "row 0 needs 4, which only (3,0) can take".

`hint_for` is the entry point. `deduction/chains.py` finds the steps.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from ..common.coordinates import PLAIN_SIGNS, Coordinates, Signs, cell_name, rule_name
from ..common.words import counted, listed
from ..core.errors import InputError, UndecidedError
from ..core.job import Job
from ..core.puzzle.domains import domain_of
from ..core.puzzle.model import Cage, Cell, Entry, KenKen, Puzzle, Run, at, row_by_row
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from ..core.puzzle.rules import Rule
from ..core.puzzle.verifier import certified, violations
from ..questions.sampling import decide
from ..questions.uniqueness import Uniqueness, check_puzzle
from ..typos.clues import ClueKey
from ..typos.mistakes import claims_of, clues_alone, holding
from ..typos.reasons import why_a_rule_fails
from .deduction.chains import Chain, Way, shortest_chain, way_to
from .deduction.pencil_marks import PencilMarks
from .deduction.steps import ExplainedStep, Marked, Step, step_from_solution
from .mistakes import first_mistake
from .showing import Board
from .walkthrough import Walkthrough, check_against, given

Reveal = Literal["check", "where", "step"]
REVEALS: tuple[Reveal, ...] = get_args(Reveal)

_MOST_PREMISES = 5
"""A hint with more premises than this is too long to show at once."""
_FIRST_FEW = 4
"""Such a hint shows this many premises, and leaves the rest for the next hint."""
_TYPED = "The clues have a solution, but not with the digits that are typed into the grid."


class Position(NamedTuple):
    """A position is a player's digits and pencil marks. A cell with neither may hold any digit."""

    digits: Sequence[Entry] = ()
    marks: Mapping[Cell, Collection[int]] = {}


class HintRequest(NamedTuple):
    """This holds the options of `kakuro_smt.hint`, which describes them."""

    reveal: Reveal = "step"
    why: bool = False
    at: Cell | None = None
    coordinates: Coordinates = "xy"
    signs: Signs = PLAIN_SIGNS
    """Only the web page chooses other signs."""


@dataclass(frozen=True)
class Place:
    """A place is a run, a row, a column or a cage that a player should look at.

    `clue` is (x, y, direction), with the direction "h", "v" or "cage", or None if there is no clue.
    """

    name: str
    clue: ClueKey | None
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Hint(Walkthrough):
    """A hint is a step that follows from the player's position and from the `premises`.

    The premises only remove candidates, unless they are the whole way to a cell that was asked
    about.
    """

    premises: tuple[Step, ...] = ()
    shown: int = 0
    """This many premises are shown. If there are more, the step is left for a later hint."""
    marks: tuple[Marked, ...] = ()
    """This has (x, y, candidates) for each cell whose candidates the shown premises reduce."""
    where: tuple[Place, ...] = ()
    """These are the runs, lines and cages that the shown steps look at."""
    position: Position = field(default=Position(), compare=False, repr=False)
    distance: int | None = None
    """It takes this many steps to fill the cell that was asked about."""
    coordinates: Coordinates = field(default="xy", compare=False, repr=False)
    whole: "Hint | None" = field(default=None, compare=False, repr=False)
    """If only some premises are shown, this is the same hint with all of them shown."""


def position_of(
    puzzle: Puzzle, digits: Iterable[Entry], marks: Mapping[Cell, Collection[int]]
) -> Position:
    """Checks a player's digits and marks against the grid, and returns them as a position.

    The digit 0 stands for an empty cell. If a cell has both a digit and marks, the marks are
    dropped.
    """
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


def _place(problem: Problem, group: Rule, request: HintRequest) -> Place:
    cells, origin = tuple(problem.places[cell] for cell in group.cells), group.origin
    name = rule_name(origin, request.coordinates, request.signs)
    if isinstance(origin, Cage):
        return Place(name, (*cells[0], "cage"), cells)
    clue = origin.clue[:3] if isinstance(origin, Run) and origin.clue else None
    return Place(name, clue, cells)


def _look_at(places: Iterable[Place], puzzle: Puzzle) -> str:
    """Lists places for a sentence. A KenKen's rows and columns, with no clue, take no article."""
    has_lines = isinstance(puzzle, KenKen)
    return listed(
        each.name if has_lines and not each.clue else f"the {each.name}" for each in places
    )


def _place_to_look(problem: Problem, cell: Cell, request: HintRequest) -> tuple[Place]:
    """Returns a run, line or cage of the cell, preferring one that has other cells too."""
    index = problem.places.index(cell)
    groups = [group for group in problem.rules if index in group.cells]
    group = min(groups, key=lambda group: len(group.cells) == 1)
    return (_place(problem, group, request),)


def _single_mark_steps(position: Position, coordinates: Coordinates) -> dict[Cell, ExplainedStep]:
    """Returns, for each cell with a single pencil mark, the step that writes it in as a digit."""
    steps = {}
    for cell, (digit, *others) in position.marks.items():
        if not others:
            text = f"{cell_name(cell, coordinates)} has one pencil mark left, so it is {digit}."
            steps[cell] = ExplainedStep(Step("last mark", text, (cell,), ((*cell, digit),)), (), {})
    return steps


def _pencil_marks(problem: Problem, request: HintRequest, job: Job) -> PencilMarks:
    return PencilMarks(problem, job.check, request.coordinates, request.signs)


def _next_digit(
    problem: Problem, position: Position, checked: Uniqueness, request: HintRequest, job: Job
) -> Chain:
    """Returns the shortest chain to any new digit.

    `problem` holds the player's digits and marks.
    """
    if single_marks := _single_mark_steps(position, request.coordinates):
        return list(single_marks.values())[:1]
    if problem.size == 1 and not position.digits:
        return [ExplainedStep(given(checked.cells[0], request.coordinates), (), {})]
    chain = shortest_chain(_pencil_marks(problem, request, job))
    if not chain and checked.status == "unique" and problem.undecided_cells():
        return [step_from_solution(_pencil_marks(problem, request, job), checked.cells)]
    return chain


def _way(
    problem: Problem, position: Position, cell: Cell, request: HintRequest, job: Job
) -> Way | None:
    """Returns the steps to the digit of one empty cell, or None if the rules do not reach it.

    The rules take a single pencil mark for a digit. So the way starts by writing in those that it
    uses.
    """
    single_marks = _single_mark_steps(position, request.coordinates)
    if cell in single_marks:
        return Way([single_marks[cell]], [single_marks[cell]])
    marks = _pencil_marks(problem, request, job)
    if not (way := way_to(marks, problem.places.index(cell))):
        return None
    used = {place for each in way.whole for place in each.step.cells}
    start = [step for place, step in single_marks.items() if place in used]
    return Way(start + way.whole, start[:1] or way.first)


def _how_far(name: str, way: Way, why: bool) -> str:
    """Returns the sentence that tells how far away the cell is, or "" if one step fills it."""
    if len(way.whole) == 1:
        return ""
    far = f"{name} is {len(way.whole)} steps away"
    if not (others := sum(len(each.step.placed) for each in way.whole[:-1])):
        return f"{far}."
    far += f", by way of {counted(others, 'other digit')}."
    return far if why else f"{far} Begin here."


def _with_chain(chain: Chain, marks: PencilMarks, start: Hint, request: HintRequest) -> Hint:
    """Adds the steps of `chain` to the hint `start`. Of a long chain, only the first are shown."""
    problem, board, why = marks.problem, Board(marks), request.why
    count = len(chain) - 1 if why or len(chain) - 1 <= _MOST_PREMISES else _FIRST_FEW
    is_whole = count == len(chain) - 1
    with marks.replaced(problem.domains):
        steps = [board.take(each.step) for each in chain[:count]]
        narrowed = board.pencil(entry[:2] for step in steps for entry in step.removed)
        own = {(x, y): digits for x, y, digits in board.pencil(start.position.marks)}
        steps += [board.take(each.step) for each in chain[count:]]
    shown = chain if is_whole else chain[:count]
    groups = dict.fromkeys(index for each in shown for index in each.groups)
    where = tuple(_place(problem, problem.rules[index], request) for index in groups)
    return replace(
        start,
        steps=tuple(steps if why else steps[-1:]),
        premises=tuple(steps[:-1]),
        shown=count,
        marks=narrowed,
        where=where or _place_to_look(problem, steps[-1].placed[0][:2], request),
        position=start.position._replace(marks={**start.position.marks, **own}),
        whole=None if is_whole else _with_chain(chain, marks, start, request._replace(why=True)),
    )


def _next_step_hint(
    problem: Problem, position: Position, checked: Uniqueness, request: HintRequest, job: Job
) -> Hint:
    """Returns the hint for a position that has no mistake."""
    cell, coordinates = request.at, request.coordinates
    hint = Hint(checked.status, position=position, coordinates=coordinates)
    name = cell_name(cell, coordinates) if cell else ""
    if cell and (way := _way(problem, position, cell, request, job)):
        why = request.why and request.reveal == "step"
        chain = way.whole if why else way.first
        hint = replace(hint, message=_how_far(name, way, why), distance=len(way.whole))
    elif not (chain := _next_digit(problem, position, checked, request, job)):
        stuck = "no rule places a digit: there are several solutions"
        return replace(hint, message=stuck if problem.undecided_cells() else "the puzzle is solved")
    elif cell and problem.size > 1:
        hint = replace(hint, message=f"No rule gets to {name} from here. This is the next digit.")
    for each in chain:
        check_against(each.step, checked.cells)
    return _with_chain(chain, _pencil_marks(problem, request, job), hint, request)


def _mistake_hint(step: Step, puzzle: Puzzle, request: HintRequest) -> Hint:
    """Returns the hint for a mistake, telling only as much of `step` as the request allows."""
    where = _place_to_look(to_problem(puzzle), step.cells[0], request)
    if step.removed:
        verdict, fault = "Your digits so far cannot be completed.", "A digit is wrong"
    else:
        verdict = "Your digits so far can be completed, but not with your pencil marks."
        fault = "A cell's pencil marks lack its digit"
    if request.reveal == "check":
        return Hint("wrong", message=verdict)
    if request.reveal == "where":
        return Hint("wrong", message=f"{fault}: look at {_look_at(where, puzzle)}.", where=where)
    return Hint("wrong", (step,), where=where)


def _hint(
    puzzle: Puzzle, position: Position, checked: Uniqueness, request: HintRequest, job: Job
) -> Hint:
    """Returns the hint for a puzzle that has a solution."""
    problem = to_problem(puzzle)
    digits, typed = claims_of(position.digits), claims_of(puzzle.givens)
    marks = {cell: domain_of(candidates) for cell, candidates in position.marks.items()}
    if mistake := first_mistake(problem, digits, marks, checked, job, request.coordinates):
        return _mistake_hint(mistake, puzzle, request)
    if request.reveal == "check":
        return Hint(checked.status, message="Your digits so far can be completed.")
    if request.at and request.at in typed | digits:
        name = cell_name(request.at, request.coordinates)
        return Hint(checked.status, message=f"{name} already has its digit", distance=0)
    position = position._replace(marks={c: m for c, m in position.marks.items() if c not in typed})
    problem = holding(problem, marks | typed | digits)
    # Steps are checked against a solution, so it must be one that has the player's digits.
    if checked.status == "multiple" and (found := decide(problem, job)):
        checked = Uniqueness("multiple", certified(puzzle, found.digits))
    hint = _next_step_hint(problem, position, checked, request, job)
    if request.reveal == "where" and hint.steps:
        message = f"{hint.message} Look at {_look_at(hint.where, puzzle)}.".strip()
        return Hint(checked.status, message=message, where=hint.where, distance=hint.distance)
    return hint


def hint_for(puzzle: Puzzle, position: Position, request: HintRequest, job: Job) -> Hint:
    """Returns the hint for a player's position.

    If the digits in a Kakuro's grid leave it without a solution, they are treated as the player's
    own.
    """
    if request.at and request.at not in puzzle.cells:
        raise InputError(f"{cell_name(request.at, request.coordinates)} is not an open cell")
    checked, remark = check_puzzle(puzzle, job), ""
    if checked.status == "none" and (typed := puzzle.givens):
        alone = check_puzzle(clues_alone(puzzle), job)
        if alone.status != "none":
            puzzle, checked, remark = clues_alone(puzzle), alone, _TYPED
            digits = {(x, y): (x, y, digit) for x, y, digit in (*typed, *position.digits)}
            position = position_of(puzzle, digits.values(), position.marks)
    if checked.status == "none":
        hint = Hint("none", (), why_a_rule_fails(to_problem(puzzle), request.coordinates))
    elif checked.status == "unknown":
        hint = Hint("unknown", (), checked.message)
    else:
        try:
            hint = _hint(puzzle, position, checked, request, job)
        except UndecidedError as error:
            hint = Hint("unknown", (), str(error))
    if hint.status == "wrong":
        hint = replace(hint, message=f"{remark} {hint.message}".strip())
    if hint.status == "wrong" or not hint.steps:  # a hint with steps has set its position already
        hint = replace(hint, position=position)
    return replace(hint, coordinates=request.coordinates)
