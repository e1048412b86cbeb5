"""The changes of one clue that give a puzzle a solution, most likely first."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from math import log
from typing import Literal

from ..job import Job
from ..presolve.components import components
from ..presolve.narrowing import narrowed
from ..puzzle.model import DIRECTIONS, Cage, Cell, Clue, Kakuro, KenKen, Operator, Puzzle, Run
from ..puzzle.problem import Origin, Problem, lowest
from ..puzzle.reduction import to_problem
from ..puzzle.tables import combinations, fillings, operations, result_of
from ..puzzle.verifier import certified
from .oracle import probe, with_only

_MOST_FILLINGS = 5000
"""Of a very large cage, only this many fillings suggest new targets."""


@dataclass(frozen=True)
class Suspect:
    """A clue. `direction` is h or v, or else cage (with its `op`) or given."""

    x: int
    y: int
    direction: str
    value: int
    op: Operator | Literal[""] = ""
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        name = (
            f"{DIRECTIONS[self.direction]} clue" if self.direction in DIRECTIONS else self.direction
        )
        return f"{name} {self.value}{self.op} at ({self.x},{self.y})"


@dataclass(frozen=True)
class Repair(Suspect):
    """With `new_value` and `new_op` there is a solution; `unique` says if it is the only one."""

    new_value: int = 0
    new_op: Operator | Literal[""] = ""
    unique: bool = False

    def applied_to(self, puzzle: Puzzle) -> Puzzle:
        place = (self.x, self.y)
        if isinstance(puzzle, KenKen):
            new = Cage(self.new_value, self.new_op or "g", self.cells)
            cages = (new if cage.cells[0] == place else cage for cage in puzzle.cages)
            return replace(puzzle, cages=tuple(cages))
        if self.direction == "given":
            others = (given for given in puzzle.givens if given[:2] != place)
            return replace(puzzle, givens=(*others, (*place, self.new_value)))
        clue = Clue(*place, self.direction, self.new_value)
        return replace(puzzle, clues=(clue, *(c for c in puzzle.clues if c[:3] != clue[:3])))


def suspects(puzzle: Puzzle) -> dict[int, Suspect]:
    """Every clue, by the index of its group."""
    if isinstance(puzzle, KenKen):
        return {
            index: Suspect(*cells[0], "cage", target, "" if op == "g" else op, cells)
            for index, (target, op, cells) in enumerate(puzzle.cages)
        }
    runs = enumerate(puzzle.runs)
    found = {index: Suspect(*run.clue, "", run.cells) for index, run in runs if run.clue}
    for index, (x, y, digit) in enumerate(puzzle.givens, len(puzzle.runs)):
        found[index] = Suspect(x, y, "given", digit, "", ((x, y),))
    return found


def _balancing_values(puzzle: Kakuro, problem: Problem) -> dict[Origin, int]:
    """In a fully clued region across and down have one total, which fixes each clue's repair."""
    values: dict[Origin, int] = {}
    for region, _ in components(problem):
        runs = [group.origin for group in region.groups if isinstance(group.origin, Run)]
        if all(run.clue for run in runs):
            signed = [(r, r.clue.value, 1 if r.direction == "h" else -1) for r in runs if r.clue]
            surplus = sum(sign * value for _, value, sign in signed)
            values.update({run: value - sign * surplus for run, value, sign in signed})
    return values


def _other_targets(
    problem: Problem, index: int, clue: Suspect, job: Job
) -> set[tuple[int, Operator | Literal[""]]]:
    """What the clue's cells can make once it is gone, with its own operator or its own value."""
    others = set(range(len(problem.groups))) - {index}
    if (free := narrowed(with_only(problem, others), job.check)) is None:
        return set()
    group = problem.groups[index]
    domains = [free.domains[cell] for cell in group.cells]
    if group.distinct or len(domains) == 1:
        least = sum(map(lowest, domains))
        return {(total, "") for total in range(least, sum(d.bit_length() for d in domains) + 1)}
    found: set[tuple[int, Operator | Literal[""]]] = set()
    for digits in islice(fillings(group._replace(op=""), domains, problem.size), _MOST_FILLINGS):
        for op in operations("?", len(digits)):
            if (result := result_of(op, digits)) is not None:
                if clue.op in (op, "?"):
                    found.add((result, clue.op))
                elif result == clue.value:
                    found.add((result, op))
    return found


def unlikeliness(repair: Repair) -> float:
    """About minus the logarithm of the chance that this is the slip that was made."""
    typed, meant = str(repair.value), str(repair.new_value)
    distance = abs(repair.value - repair.new_value)
    if distance <= 1:
        cost = 0.0
    elif sorted(typed) == sorted(meant):
        cost = 0.25
    elif len(typed) == len(meant) and sum(a != b for a, b in zip(typed, meant)) == 1:
        cost = 0.5
    elif typed in meant or meant in typed:
        cost = 0.75
    else:
        cost = 1.0
    cost += log(1 + distance) / 100
    if repair.direction in DIRECTIONS:  # setters favour sums that have few combinations
        old, new = (
            len(combinations(v, len(repair.cells))) for v in (repair.value, repair.new_value)
        )
        cost += log(new / old) if old else 0
    return cost


def candidates(puzzle: Puzzle, conflict: Iterable[int], job: Job) -> list[tuple[int, Repair]]:
    """Groups and their repairs, likeliest first. A clue that can be repaired is in any conflict."""
    problem, clues = to_problem(puzzle), suspects(puzzle)
    balancing = _balancing_values(puzzle, problem) if isinstance(puzzle, Kakuro) else {}
    found = []
    for index in sorted(conflict):
        clue = clues[index]
        if (value := balancing.get(problem.groups[index].origin)) is not None:
            targets: set[tuple[int, Operator | Literal[""]]] = {(value, "")}
        else:
            targets = _other_targets(problem, index, clue, job)
        for value, op in sorted(targets - {(clue.value, clue.op)}):
            if clue.direction == "cage" or combinations(value, len(clue.cells)):
                found.append((index, Repair(**vars(clue), new_value=value, new_op=op)))
    return sorted(found, key=lambda pair: unlikeliness(pair[1]))


def confirmed(puzzle: Puzzle, repair: Repair, job: Job) -> tuple[Repair, list[int]] | None:
    """The repair and the digits of a solution, if it does give one."""
    repaired = repair.applied_to(puzzle)
    if (found := probe(to_problem(repaired), job, wanted=2)) is None:
        return None
    certified(repaired, found[0])
    return replace(repair, unique=found[1]), found[0]
