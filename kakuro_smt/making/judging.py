"""How a draft stands with the rules and with uniqueness. Z3's choices never steer a generator."""

from functools import lru_cache, partial

from ..core.job import Job
from ..core.presolve.components import open_part
from ..core.presolve.narrowing import Narrower, narrowed
from ..core.presolve.revision import revise_by_singles
from ..core.puzzle.domains import Domains
from ..core.puzzle.problem import Problem
from ..core.puzzle.rules import AllDifferent, Rule
from ..play.deduction.agenda import Agenda
from ..play.deduction.pencil_marks import PencilMarks
from ..play.deduction.rules import rules_up_to
from ..questions.sampling import differences, sample

_NODES = 400

_singles = lru_cache(maxsize=1 << 15)(revise_by_singles)


def _head_start(kenken: Problem, level: str, job: Job) -> Problem:
    """Most of what the rules of `level` find, by narrowing, which is far quicker.

    The rules end at the same candidates in whatever order they are applied.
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
    for rule in rules_up_to("easy"):
        if found := rule.within(cage, domains, size):
            return _easy_cage(size, cage, found[0])
    return domains


def kenken_left_by_rules(kenken: Problem, level: str, job: Job) -> list[int]:
    """Below hard, each rule looks at one line or cage, so the head start finds all."""
    ahead = _head_start(kenken, level, job)
    cells = ahead.open_cells()
    return left_by_rules(ahead, level, job) if cells and level == "hard" else cells


def left_by_rules(problem: Problem, level: str, job: Job) -> list[int]:
    """The cells that the rules up to `level` leave open."""
    agenda = Agenda(PencilMarks(problem, job.check), rules_up_to(level))
    while simplest := agenda.simplest():
        for deduction in list(simplest[1]):
            agenda.apply(deduction.keep)
    return agenda.marks.open_cells()


def ambiguous_cells(problem: Problem, job: Job) -> list[int]:
    """Where two solutions differ. If a short search cannot tell, every undecided cell."""
    part, cells = open_part(narrowed(problem, job.check) or problem)
    found, gave_up = sample(part, job, 2, _NODES)
    return cells if gave_up else [cells[cell] for cell in differences(found)]
