"""These views list a board's groups, and the combinations that each still allows.

A group is a run, a cage, or a KenKen's row or column: the cells that one rule is about.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ...commands.command import Answer, Command
from ...commands.records import Record
from ...common.coordinates import COORDINATES_OPTION, PRINTED_SIGNS, Coordinates, rule_name
from ...common.options import Input, Option
from ...core.job import Job
from ...core.puzzle.cage_tables import table_of
from ...core.puzzle.combinations import combinations
from ...core.puzzle.domains import Domains, digits_of, domain_of, singleton
from ...core.puzzle.matching import digit_sets, match
from ...core.puzzle.model import DIRECTIONS, Cage, Cell, Given, Run
from ...core.puzzle.problem import Problem
from ...core.puzzle.reduction import to_problem
from ...core.puzzle.rules import AllDifferent, Distinct, DistinctSum, Rule
from ...core.puzzle.verifier import violations
from ...formats.answers.written import read_entries
from ...formats.reading import Reading
from .broken import broken_rules


def _groups(reading: Reading, job: Job) -> Answer:
    problem = to_problem(reading.puzzle)
    groups = [
        {
            "label": rule_name(group.origin, "xy", PRINTED_SIGNS),
            "kind": _kind(group),
            "cells": [problem.places[cell] for cell in group.cells],
        }
        for group in problem.rules
    ]
    return Answer([], {"groups": groups})


def _kind(group: Rule) -> str:
    if isinstance(group.origin, Run):
        return DIRECTIONS[group.origin.direction]
    return "cage" if isinstance(group.origin, Cage) else "other"


def _standing(reading: Reading, job: Job, state: Input, coordinates: Coordinates) -> Answer:
    """Compares a player's digits with the rules. `groups` is in the order of `_groups`."""
    puzzle, problem = reading.puzzle, to_problem(reading.puzzle)
    entries = [*read_entries(state.content, puzzle), *puzzle.givens]
    faults = list(violations(puzzle, entries))
    placed = {(x, y): digit for x, y, digit in entries if 1 <= digit <= problem.size}
    domains = _candidates(problem, placed)
    groups = []
    for group in problem.rules:
        job.check()
        groups.append(_group_standing(group, problem, placed, domains))
    broken = broken_rules(faults, problem, entries, coordinates)
    return Answer([], {"groups": groups, "broken": broken, "solved": not faults})


def _candidates(problem: Problem, placed: dict[Cell, int]) -> list[int]:
    """Returns each cell's digit or, if it is empty, the digits that its runs or lines lack."""
    digits = [placed.get(place) for place in problem.places]
    domains = list(problem.domains)
    for group in problem.rules:
        if isinstance(group, Distinct):
            seen = domain_of(digit for cell in group.cells if (digit := digits[cell]))
            for cell in group.cells:
                domains[cell] &= ~seen
    return [singleton(digit) if digit else free for digit, free in zip(digits, domains)]


def _group_standing(
    group: Rule, problem: Problem, placed: dict[Cell, int], domains: Sequence[int]
) -> Record | None:
    """Returns a group's clue, how much its sum still lacks, and its combinations.

    A group without a clue gives None. A cage that is too large for a table gets no combinations.
    """
    if isinstance(group, AllDifferent) or isinstance(group.origin, Given):
        return None
    sign = PRINTED_SIGNS[group.origin.op] if isinstance(group.origin, Cage) else ""
    total = sum(placed.get(problem.places[cell], 0) for cell in group.cells)
    adds_up = isinstance(group, DistinctSum) or group.op == "+"
    record: Record = {
        "clue": f"{group.target}{sign}",
        "left": group.target - total if adds_up else None,
    }
    own = tuple(domains[cell] for cell in group.cells)
    if isinstance(group, DistinctSum):
        return record | _of_run(group.target, own)
    if table := table_of(group, problem.size):
        return record | _open_and_closed(table.tuples, table.tuples_in(own))
    return record


@lru_cache(maxsize=4096)  # one digit changes only a few runs
def _of_run(total: int, domains: Domains) -> Record:
    """Returns the open and the closed combinations of a run whose cells have these candidates."""
    every, live = combinations(total, len(domains)), live_combinations(total, domains)
    return _open_and_closed(map(digits_of, every), map(digits_of, live))


def _open_and_closed(every: Iterable[Sequence[int]], live: Iterable[Sequence[int]]) -> Record:
    """Sorts `every` combination into those that are still `live` and those that are not."""
    still_open = {tuple(sorted(digits)) for digits in live}
    closed = {tuple(sorted(digits)) for digits in every} - still_open
    return {"open": sorted(still_open), "closed": sorted(closed)}


def live_combinations(total: int, domains: Domains) -> list[int]:
    """Returns the combinations of a run that still fit its cells' candidates."""
    _, live = match(digit_sets(total, len(domains)), domains)
    return [digits for digits in combinations(total, len(domains)) if live & (1 << digits)]


_STATE = Option("state", "a player's digits", "file", required=True)
GROUPS = Command(_groups, "")
STANDING = Command(_standing, "", (_STATE, COORDINATES_OPTION))
