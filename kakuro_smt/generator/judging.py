"""How a draft stands with the rules and with uniqueness. Z3's choices never steer a generator."""

from itertools import islice

from ..deduction.agenda import Agenda
from ..deduction.pencil_marks import PencilMarks
from ..deduction.rules import rules_up_to
from ..job import Job
from ..presolve.components import open_part
from ..presolve.narrowing import narrowed
from ..puzzle.problem import Problem
from ..solvers.dfs import NodeLimitError, search_all

_NODES = 400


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
