"""These views serve the Formula mode: what presolve leaves, and one run's or cage's SMT-LIB."""

from ...commands.command import Answer, Command
from ...common.options import Option, flag, whole
from ...core.errors import InputError
from ...core.job import Job
from ...core.puzzle.domains import digits_of
from ...core.puzzle.reduction import to_problem
from ...encoders import ENCODINGS
from ...fast.parts import part_of
from ...fast.presolve import presolved
from ...formats.reading import Reading


def _candidates(reading: Reading, job: Job) -> Answer:
    """Lists each cell's candidates, or gives None if presolve shows that there is no solution."""
    job.report("presolve")
    tight = presolved(to_problem(reading.puzzle), job.check)
    cells = tight and [(*at, digits_of(d)) for at, d in zip(tight.places, tight.domains)]
    return Answer([], {"candidates": cells})


def _formula(reading: Reading, job: Job, group: int, encoding: str, presolve: bool) -> Answer:
    """Encodes one group as a problem of its own, so that the text declares all that it uses."""
    problem = to_problem(reading.puzzle)
    if not 0 <= group < len(problem.rules):
        raise InputError(f"there is no group {group}")
    if presolve:
        problem = presolved(problem, job.check) or problem
    alone = part_of(problem, [problem.rules[group]], problem.domains).problem
    return Answer(ENCODINGS[encoding](alone).commands())


_OPTIONS = (
    Option("group", "its place among the board's groups", convert=whole, required=True),
    Option("encoding", "any of them", choices=ENCODINGS, required=True),
    flag("presolve", "state only the candidates that presolve leaves"),
)
CANDIDATES = Command(_candidates, "")
FORMULA = Command(_formula, "", _OPTIONS)
