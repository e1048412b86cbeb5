"""How a draft stands with the rules and with uniqueness. Z3's choices never steer a generator."""

from functools import lru_cache, partial
from itertools import islice

from ..core.job import Job
from ..core.presolve.components import open_part
from ..core.presolve.narrowing import Narrower, narrowed
from ..core.puzzle.problem import Domains, Group, Problem, is_open
from ..core.solvers.baselines.dfs import NodeLimitError, search_all
from ..play.deduction.agenda import Agenda
from ..play.deduction.pencil_marks import PencilMarks
from ..play.deduction.rules import rules_up_to

_NODES = 400


@lru_cache(maxsize=1 << 15)
def _singles(domains: Domains) -> Domains:
    """A KenKen's line, once no placed digit is in another cell and no digit has just one home."""
    placed = once = twice = 0
    for domain in domains:
        placed |= 0 if is_open(domain) else domain
        twice |= once & domain
        once |= domain
    fewer = tuple([(d & ~twice or d & ~placed) if is_open(d) else d for d in domains])
    return domains if fewer == domains else _singles(fewer)


def _head_start(kenken: Problem, level: str, job: Job) -> Problem:
    """Most of what the rules of `level` find, by narrowing, which is far quicker.

    The rules end at the same candidates in whatever order they are applied.
    """
    narrower, domains = Narrower(kenken, job.check), list(kenken.domains)
    for index, group in enumerate(kenken.groups):
        if group.distinct and level != "hard":
            narrower.revisers[index] = _singles
        elif level == "easy":
            narrower.revisers[index] = partial(_easy_cage, kenken.size, group)
    narrower.narrow(domains)
    return kenken.with_domains(domains)


@lru_cache(maxsize=1 << 15)
def _easy_cage(size: int, cage: Group, domains: Domains) -> Domains:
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
    try:
        found = list(islice(search_all(part, job, node_limit=_NODES), 2))
    except NodeLimitError:
        return cells
    return [cell for cell, a, b in zip(cells, found[0], found[-1]) if a != b]
