"""This module tests how far the rules of a level solve a draft, and whether the draft is unique.

It uses our own narrowing and search and never Z3. Another version of Z3 might find other solutions
first, and a seed would then give another puzzle.
"""

from functools import lru_cache, partial

from ..core.job import Job
from ..core.puzzle.domains import Domains
from ..core.puzzle.problem import Problem
from ..core.puzzle.rules import AllDifferent, Rule
from ..fast.presolve.components import undecided_part
from ..fast.presolve.narrowing import Narrower, narrowed
from ..fast.presolve.revision import revise_by_singles
from ..play.deduction.agenda import Agenda
from ..play.deduction.pencil_marks import PencilMarks
from ..play.deduction.rules import rules_up_to
from ..questions.sampling import differences, sample

_NODES = 400
"""The short search for two solutions stops after this many nodes."""

_singles = lru_cache(maxsize=1 << 15)(revise_by_singles)


def _narrowed_at_level(kenken: Problem, level: str, job: Job) -> Problem:
    """Removes most of the candidates that the rules of `level` would, but by narrowing.

    Narrowing is far quicker than the deduction rules. Doing it first does not change where they
    end, because they reach the same candidates in whatever order they are applied.
    """
    narrower, domains = Narrower(kenken, job.check), list(kenken.domains)
    for index, rule in enumerate(kenken.rules):
        if isinstance(rule, AllDifferent) and level != "hard":
            narrower.revisers[index] = _singles
        elif level == "easy":
            narrower.revisers[index] = partial(_easy_cage, kenken.size, rule)
    narrower.narrow(domains)
    return kenken.with_domains(domains)


@lru_cache(maxsize=1 << 15)
def _easy_cage(size: int, cage: Rule, domains: Domains) -> Domains:
    """Applies the easy rules to one cage until they remove no more candidates."""
    for rule in rules_up_to("easy"):
        if found := rule.within(cage, domains, size):
            return _easy_cage(size, cage, found[0])
    return domains


def kenken_left_by_rules(kenken: Problem, level: str, job: Job) -> list[int]:
    """Returns the cells of a KenKen that the rules up to `level` leave undecided.

    Below the level hard, each rule looks at a single line or cage, so narrowing finds all that they
    do.
    """
    tight = _narrowed_at_level(kenken, level, job)
    cells = tight.undecided_cells()
    return left_by_rules(tight, level, job) if cells and level == "hard" else cells


def left_by_rules(problem: Problem, level: str, job: Job) -> list[int]:
    """Returns the cells that the rules up to `level` leave undecided."""
    agenda = Agenda(PencilMarks(problem, job.check), rules_up_to(level))
    while simplest := agenda.simplest():
        for deduction in list(simplest[1]):
            agenda.apply(deduction.keep)
    return agenda.marks.undecided_cells()


def ambiguous_cells(problem: Problem, job: Job) -> list[int]:
    """Returns the cells in which two solutions differ, which are none if the solution is unique.

    If a short search cannot tell, it returns every cell that narrowing leaves undecided.
    """
    part, cells = undecided_part(narrowed(problem, job.check) or problem)
    found, gave_up = sample(part, job, 2, _NODES)
    return cells if gave_up else [cells[cell] for cell in differences(found)]
