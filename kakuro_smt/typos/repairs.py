"""The changes of one clue that give a puzzle a solution, most likely first."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..core.job import Job
from ..core.puzzle.combinations import combinations
from ..core.puzzle.model import Cage, Clue, KenKen, Puzzle
from ..core.puzzle.problem import Digits, Problem
from ..core.puzzle.reduction import to_problem
from ..core.puzzle.verifier import certified
from ..questions.sampling import decide
from .clues import ClueOp, Suspect, Target, target_of
from .slips import chance
from .targets import balancing_values, other_targets


@dataclass(frozen=True)
class Repair(Suspect):
    """With `new_value` and `new_op` there is a solution; `unique` says if it is the only one."""

    value: int
    new_value: int = 0
    new_op: ClueOp = ""
    unique: bool = False

    def applied_to(self, puzzle: Puzzle) -> Puzzle:
        cell = (self.x, self.y)
        if isinstance(puzzle, KenKen):
            new = Cage(self.new_value, self.new_op or "g", self.cells)
            cages = (new if cage.cells[0] == cell else cage for cage in puzzle.cages)
            return replace(puzzle, cages=tuple(cages))
        if self.direction == "given":
            others = (given for given in puzzle.givens if given[:2] != cell)
            return replace(puzzle, givens=(*others, (*cell, self.new_value)))
        clue = Clue(*self.place, self.new_value)
        return replace(puzzle, clues=(clue, *(c for c in puzzle.clues if c[:3] != self.place)))


def _likeliest_first(repair: Repair) -> tuple[float, int]:
    meant = Target(repair.new_value, repair.new_op)
    return -chance(repair, meant), abs(repair.new_value - repair.value)


def candidates(
    problem: Problem, clues: Mapping[int, Suspect], job: Job
) -> list[tuple[int, Repair]]:
    """The changes of `clues` that may give a solution, each with its rule; likeliest first."""
    balancing = balancing_values(problem)
    found = []
    for index, clue in clues.items():
        if index in balancing:
            targets = {Target(balancing[index])} - {target_of(clue)}
        else:
            targets = other_targets(problem, index, clue, job)
        for value, op in sorted(targets):
            if clue.direction == "cage" or combinations(value, len(clue.cells)):
                found.append((index, Repair(**vars(clue), new_value=value, new_op=op)))
    return sorted(found, key=lambda pair: _likeliest_first(pair[1]))


def confirmed(puzzle: Puzzle, repair: Repair, job: Job) -> tuple[Repair, Digits] | None:
    """The repair and the digits of a solution, if it does give one."""
    repaired = repair.applied_to(puzzle)
    if (found := decide(to_problem(repaired), job, wanted=2)) is None:
        return None
    digits, unique = found
    certified(repaired, digits)
    return replace(repair, unique=unique), digits
