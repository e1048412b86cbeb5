"""This module words the rules that a player's digits break, in the player's own coordinates.

The verifier decides what is broken. Its own sentences always name cells by x and y, so the page's
are made here, from each violation's kind and cells.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...common.coordinates import PRINTED_SIGNS, Coordinates, cell_name, rule_name
from ...common.words import listed
from ...core.puzzle.model import DIRECTIONS, Cage, Cell, Clue, Entry, Line, Run
from ...core.puzzle.problem import Problem
from ...core.puzzle.rules import Rule
from ...core.puzzle.verifier import Violation


def broken_rules(
    violations: Iterable[Violation],
    problem: Problem,
    entries: Iterable[Entry],
    coordinates: Coordinates,
) -> list[Violation]:
    """Returns the violations with the page's sentences. An empty cell is no fault in a game."""
    digit_at = {(x, y): digit for x, y, digit in entries}
    rules_of: dict[Cell, list[Rule]] = defaultdict(list)
    for rule in problem.rules:
        for index in rule.cells:
            rules_of[problem.places[index]].append(rule)
    broken = []
    for violation in violations:
        if violation.rule != "missing":
            digits = [digit_at[cell] for cell in violation.cells]
            first, last = violation.cells[0], violation.cells[-1]
            rules = [rule for rule in rules_of[first] if rule in rules_of[last]]
            text = _sentence(violation, digits, rules, coordinates)
            broken.append(replace(violation, text=text))
    return broken


def _sentence(
    violation: Violation, digits: Sequence[int], rules: Iterable[Rule], coordinates: Coordinates
) -> str:
    """Words one violation. `rules` are those that have all of its cells."""
    cells = listed(cell_name(cell, coordinates) for cell in violation.cells)
    for origin in (rule.origin for rule in rules):
        name = rule_name(origin, coordinates, PRINTED_SIGNS)
        match violation.rule, origin:
            case "repeat", Line():
                return f"repeated digit: {digits[0]} is at {cells} in {name}"
            case "repeat", Run(direction):
                run = f"one {DIRECTIONS[direction]} run"
                return f"repeated digit: {digits[0]} is at {cells} in {run}"
            case "sum", Run(clue=Clue(value=value)) if value != sum(digits):
                return f"wrong sum: the {name} has {' + '.join(map(str, digits))} = {sum(digits)}"
            case "cage", Cage():
                return f"wrong cage: the {name} holds {listed(digits)}"
    return f"bad digit: {cells} cannot hold {digits[0]}"
