"""This view lists the clues that no digits can meet, such as 18 in a run of two cells."""

from ...commands.command import Answer, Command
from ...common.coordinates import COORDINATES_OPTION, PRINTED_SIGNS, Coordinates, rule_name
from ...core.job import Job
from ...core.puzzle.reduction import to_problem
from ...fast.presolve.reach import why_impossible
from ...formats.reading import Reading
from ...typos.clues import clues_of


def _impossible(reading: Reading, job: Job, coordinates: Coordinates) -> Answer:
    problem = to_problem(reading.puzzle)
    clues = []
    for index, clue in clues_of(reading.puzzle).items():
        job.check()
        rule = problem.rules[index]
        named = rule._replace(origin=rule_name(rule.origin, coordinates, PRINTED_SIGNS))
        if cause := why_impossible(named, problem.size):
            clues.append(vars(clue) | {"cause": cause})
    return Answer([], {"clues": clues})


IMPOSSIBLE = Command(_impossible, "", (COORDINATES_OPTION,))
