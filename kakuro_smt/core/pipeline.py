"""The one flow: puzzle -> problem -> presolve -> encoder and solver -> digits -> verifier."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from .errors import UndecidedError, WrongModelError
from .job import Job
from .presolve import presolved
from .presolve.components import Split, bundles
from .presolve.reach import impossible_rule
from .puzzle.model import Entry, Puzzle, Solution
from .puzzle.problem import Digits, Problem
from .puzzle.reduction import to_problem
from .puzzle.verifier import certified
from .solvers import DEFAULT
from .solvers.method import Method
from .solvers.parts import by_parts
from .solvers.z3.solver import ONE_FORMULA


@dataclass(frozen=True)
class Result:
    """`message` says why there is no solution here."""

    status: Literal["solved", "none", "unknown"]
    solution: Solution | None = None
    seconds: float = field(default=0.0, compare=False)
    message: str = ""
    stats: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)

    @property
    def cells(self) -> tuple[Entry, ...]:
        return self.solution.cells if self.solution else ()


def solve_puzzle(
    puzzle: Puzzle,
    job: Job,
    method: Method = DEFAULT,
    on_prepared: Callable[[Problem], object] = lambda problem: None,
) -> Result:
    """`on_prepared` is shown the problem that the solver gets."""
    digits = None
    try:
        if problem := prepared(to_problem(puzzle), job, method):
            on_prepared(problem)
            digits = next(models(problem, job, method), None)
    except UndecidedError as error:
        return Result("unknown", None, job.seconds, str(error), job.stats)
    if digits is None:
        return Result("none", None, job.seconds, why_none(puzzle), job.stats)
    return Result("solved", certified(puzzle, digits), job.seconds, "", job.stats)


def solutions(puzzle: Puzzle, job: Job, method: Method = DEFAULT) -> Iterator[Solution]:
    """Every solution, verified, as far as they are asked for."""
    for digits in solve_problem(to_problem(puzzle), job, method):
        yield certified(puzzle, digits)


def solve_problem(problem: Problem, job: Job, method: Method = DEFAULT) -> Iterator[Digits]:
    """The digits of every solution. Only whoever made the problem can verify them."""
    if ready := prepared(problem, job, method):
        yield from models(ready, job, method)


def prepared(problem: Problem, job: Job, method: Method) -> Problem | None:
    """The problem that the solver gets. None if it is plain already that there is no solution."""
    job.check()
    if method.constraints:
        problem = problem.with_extra(method.constraints)
    cells = len(problem.places)
    job.stats.update(cells=cells, rules=len(problem.rules))
    if method.screened and impossible_rule(problem):
        return None
    if method.presolve:
        job.report("presolve", 0, cells)
        with job.timing("presolve_seconds"):
            tight = presolved(problem, job.check)
        if tight is None and not method.whole_only:  # a user's code must find that out itself
            return None
        problem = tight or problem
    chosen = len(problem.open_cells()) if method.presolve else cells
    job.stats.update(cells_fixed_by_presolve=cells - chosen, cells_chosen_by_solver=chosen)
    return problem


def models(problem: Problem, job: Job, method: Method) -> Iterator[Digits]:
    """The solver's digits for a prepared problem."""
    cells = len(problem.places)
    job.report("solve", 0, cells)
    if method.splits and cells > ONE_FORMULA and problem.open_cells():
        found = _in_parts(problem, job, method)
    else:
        found = method.solve(problem, job)
    for digits in found:
        job.report("solve", cells, cells)
        yield digits


def _in_parts(problem: Problem, job: Job, method: Method) -> Iterator[Digits]:
    """Solves the components alone. The solver then checks their digits against the whole."""
    pieces = Split(problem, list(bundles(problem, ONE_FORMULA)))
    for digits in by_parts(pieces, lambda part: method.solve(part, job)):
        in_range = all(1 <= digit <= problem.size for digit in digits)
        checked = next(method.solve(problem.holding(digits), job), None) if in_range else None
        if checked is None:
            raise WrongModelError("the digits of the parts do not solve the whole")
        yield checked


def why_none(puzzle: Puzzle) -> str:
    """The reason, where one rule alone shows that a puzzle has no solution."""
    return impossible_rule(to_problem(puzzle)) or ""
