"""This module asks an encoding whether it allows any wrong filling of one run or cage.

A clue has too many wrong fillings to make a puzzle for each. So we take just those of the
encoding's constraints that speak of the cells of one run or cage, and ask Z3 for a model of them
that breaks its rule. If there is none, the whole formula has none either. If there is one, it is
only a suspect, since other constraints may rule it out. It becomes a puzzle of its own, whose other
clues force that filling, and only a model of that whole puzzle counts as a fault.

A run's cells are also under the clues that cross it, and those would leave them no choice. So the
encoding is run a second time, on a twin board with other crossing clues, and only the constraints
that it states both times are kept.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from ...core.errors import SolverError, UndecidedError
from ...core.job import Job
from ...core.puzzle.domains import all_digits, singleton
from ...core.puzzle.model import Cage, KenKen, Puzzle, Run
from ...core.puzzle.problem import variable_name
from ...core.puzzle.reduction import to_problem
from ...core.puzzle.rules import Arithmetic
from ...core.z3_solver import Session
from ...encoders import all_of, apply, equals_any
from ...making.filling import random_solutions
from ...making.stable_random import StableRandom
from ..plugins.encoding import Encoder, Stated, is_model, session_on
from ..plugins.scopes import Scopes
from .boards import one_row, transposed, with_givens
from .traps import Group, Trap

_SEARCH_EFFORT, _SECOND_SEARCH_EFFORT = 100_000, 10_000_000
"""This many of Z3's own steps are allowed for one run or cage."""


class FillingSearch(NamedTuple):
    """This is what came of the search for the wrong fillings of one run or cage."""

    group: Group
    is_proved: bool
    """This says whether Z3 showed that the encoding allows none."""
    suspects: list[Puzzle]
    """These puzzles have no solution, and each of them forces one wrong filling."""


def searches(encoder: Encoder, stated: Stated, trap: Trap, job: Job) -> Iterator[FillingSearch]:
    """Searches each of the trap's groups. `stated` is what the encoder made of its puzzle."""
    scopes = Scopes(stated, trap.puzzle)
    if trap.twin:
        try:
            scopes.keep_those_of(encoder.state(trap.twin, job))
        except SolverError:  # A twin may have no solution. Other traps judge that case.
            scopes.keep_those_of(Stated([], []))
    is_hard = False  # Once Z3 has given up on one group, it would on the longer ones too.
    for group in sorted(trap.groups, key=lambda group: len(group.cells)):
        commands = [*scopes.commands_within(group.cells), *_within_bounds(group, trap.puzzle)]
        if not is_hard:
            try:
                search = _search(commands, group, trap, job, in_one_order=False)
            except UndecidedError:
                is_hard = True
        if is_hard:
            search = _search(commands, group, trap, job, in_one_order=True)
        yield search


def _search(
    commands: list[str], group: Group, trap: Trap, job: Job, in_one_order: bool
) -> FillingSearch:
    """Asks Z3 for a wrong filling that `commands` allow. It raises UndecidedError if Z3 gives up.

    Most of Z3's work goes on the orders of the digits, so a second try asks for rising ones only.
    That can find a wrong filling, but it proves nothing.
    """
    pairs = pairwise(map(variable_name, group.cells)) if in_one_order else ()
    rising = [f"(assert (<= {a} {b}))" for a, b in pairs]
    effort = _SECOND_SEARCH_EFFORT if in_one_order else _SEARCH_EFFORT
    try:
        session = session_on(trap.puzzle, commands, job, {"rlimit": effort})
    except SolverError:  # These constraints cannot be read without the others.
        declared = [f"(declare-const {variable_name(cell)} Int)" for cell in group.cells]
        session = session_on(trap.puzzle, [*declared, *_within_bounds(group, trap.puzzle)], job, {})
    is_free = isinstance(group, Cage) or _allows_another_order(session, group, trap)
    session.add([*rising, f"(assert (not {_rule(group)}))"])
    model = session.check()
    grid = dict(zip(trap.puzzle.cells, model or ()))
    fillings = [[grid[cell] for cell in group.cells]] if model else []
    has_none = is_free and not model
    suspects: list[Puzzle]
    if isinstance(group, Cage):
        suspects = [_cage_forced(group, digits, trap, job) for digits in fillings]
    else:
        if not has_none:  # Z3's one filling may say little, so a near miss is tried too.
            fillings += _near_misses(group, trap)[:1]
        suspects = [_run_forced(group, digits) for digits in fillings]
    return FillingSearch(group, has_none and not in_one_order, suspects)


def _within_bounds(group: Group, puzzle: Puzzle) -> Iterator[str]:
    """Asserts what other traps test: the range of the digits, and a KenKen's rows and columns."""
    for cell in group.cells:
        yield f"(assert {equals_any(variable_name(cell), range(1, puzzle.largest_digit + 1))})"
    for a, b in combinations(group.cells, 2) if isinstance(group, Cage) else ():
        if a[0] == b[0] or a[1] == b[1]:
            yield f"(assert (distinct {variable_name(a)} {variable_name(b)}))"


def _rule(group: Group) -> str:
    """Returns the term that is true of the right fillings."""
    names = list(map(variable_name, group.cells))
    if isinstance(group, Run):
        assert group.clue
        different = [f"(distinct {' '.join(names)})"] if len(names) > 1 else []
        return all_of([*different, f"(= {apply('+', names)} {group.clue.value})"])
    a, b, target = names[0], names[-1], group.target
    if group.op == "-":
        return f"(or (= {a} (+ {b} {target})) (= {b} (+ {a} {target})))"
    if group.op == "/":
        return f"(or (= {a} (* {target} {b})) (= {b} (* {target} {a})))"
    return f"(= {apply('*' if group.op == '*' else '+', names)} {group.target})"


def _allows_another_order(session: Session, run: Run, trap: Trap) -> bool:
    """Says whether the constraints allow the run's right digits in another order.

    If they do not, they still hold some of the crossing clues, and `unsat` proves nothing.
    """
    digits = [trap.grid[cell] for cell in run.cells]
    held = zip(map(variable_name, run.cells), digits[-1:] + digits[:-1])
    return is_model(session, all_of([f"(= {name} {digit})" for name, digit in held]))


def _near_misses(run: Run, trap: Trap) -> list[list[int]]:
    """Changes a run's right filling into those that repeat a digit, or whose sum is one off.

    Each clue comes across and down. An across run gets the repeats first, and a down run the wrong
    sums, so that a clue meets both kinds. For example, 2 6 becomes 4 4 across, and 6 1 down.
    """
    digits = [trap.grid[cell] for cell in run.cells]
    off_by_one, repeating = [], []
    for index, digit in enumerate(digits):
        rest = digits[:index] + digits[index + 1 :]
        others = [other for other in (digit - 1, digit + 1) if 1 <= other <= 9]
        off_by_one += [[*rest, other] for other in others if other not in rest]
    for a, b in combinations(digits, 2):
        if (a + b) % 2 == 0:
            middle = (a + b) // 2
            repeating.append([middle if digit in (a, b) else digit for digit in digits])
    return repeating + off_by_one if run.direction == "h" else off_by_one + repeating


def _run_forced(run: Run, digits: Sequence[int]) -> Puzzle:
    assert run.clue
    puzzle = one_row(digits, run.clue.value)
    return puzzle if run.direction == "h" else transposed(puzzle)


def _cage_forced(cage: Cage, digits: Sequence[int], trap: Trap, job: Job) -> KenKen:
    """Returns the cage amid the givens of a Latin square that has these digits in it."""
    puzzle, held = trap.puzzle, dict(zip(cage.cells, digits))
    problem = to_problem(puzzle)
    lines = problem.with_rules(rule for rule in problem.rules if not isinstance(rule, Arithmetic))
    free = all_digits(puzzle.largest_digit)
    lines = lines.with_domains(singleton(held[c]) if c in held else free for c in puzzle.cells)
    # Three digits that repeat in no row or column can always be completed to a Latin square.
    square = next(random_solutions(lines, StableRandom(0), job))
    return with_givens(dict(zip(puzzle.cells, square)), [cage])
