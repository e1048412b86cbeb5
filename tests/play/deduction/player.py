"""A player who checks each step against the puzzle's rules, with no code of the package's."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from math import prod
from typing import NamedTuple

import kakuro_smt as ks

from .checkers import CHECKERS

CELL = r"\((\d+),(\d+)\)"


def cells_in(text):
    return [(int(x), int(y)) for x, y in re.findall(CELL, text)]


@cache
def _different(candidates, total, used=frozenset()):
    """Whether the cells can take different digits, with this total if there is one."""
    if not candidates:
        return total is None or sum(used) == total
    return any(_different(candidates[1:], total, used | {d}) for d in candidates[0] - used)


def _makes(cage, digits):
    results = {"+": sum(digits), "*": prod(digits), "g": digits[0]}
    if len(digits) == 2:
        results |= {"-": max(digits) - min(digits), "/": max(digits) / min(digits)}
    if cage.op == "?":
        return any(results.get(op) == cage.target for op in "+-*/")
    return results[cage.op] == cage.target


@cache
def _cage_fits(cage, candidates):
    for digits in product(*candidates):
        columns = {(x, digit) for (x, _), digit in zip(cage.cells, digits)}
        rows = {(y, digit) for (_, y), digit in zip(cage.cells, digits)}
        if len(columns) == len(rows) == len(digits) and _makes(cage, digits):
            return True
    return False


class Group(NamedTuple):
    cells: tuple
    can_fill: Callable
    """Takes the candidates of each cell."""
    total: int | None = None
    is_cage: bool = False


def _groups(puzzle):
    """Each by the name that a sentence gives it."""

    def line(cells, total=None):
        return Group(cells, lambda sets: _different(tuple(sorted(sets, key=len)), total), total)

    if isinstance(puzzle, ks.Kakuro):
        return {str(r): line(r.cells, r.clue.value if r.clue else None) for r in puzzle.runs}
    groups = {str(c): Group(c.cells, partial(_cage_fits, c), is_cage=True) for c in puzzle.cages}
    for n in range(puzzle.size):
        groups[f"row {n}"] = line([(x, n) for x in range(puzzle.size)])
        groups[f"column {n}"] = line([(n, y) for y in range(puzzle.size)])
    return groups


class Player:
    def __init__(self, puzzle, digits=(), marks=None):
        self.puzzle, self.groups = puzzle, _groups(puzzle)
        self.every = every = frozenset(range(1, getattr(puzzle, "size", 9) + 1))
        self.marks = {cell: frozenset((marks or {}).get(cell, every)) for cell in puzzle.cells}
        for x, y, digit in (*getattr(puzzle, "givens", ()), *digits):
            self.marks[x, y] = frozenset([digit])

    def named(self, text):
        return [
            g for name, g in self.groups.items() if re.search(rf"{re.escape(name)}(?!\d)", text)
        ]

    def fits(self, group, marks):
        return group.can_fill(tuple(marks[cell] for cell in group.cells))

    def breaks(self, groups, marks):
        """Each group has one turn, in this order."""
        for group in groups:
            if not self.fits(group, marks):
                return True
            for cell in group.cells:
                marks[cell] = frozenset(
                    d for d in marks[cell] if self.fits(group, marks | {cell: frozenset([d])})
                )
        return False

    def _area(self, text):
        """The runs that a region's sentence names, or that it leaves to be traced from a cell."""
        if not (match := re.match(r"the area of empty cells around (.*?);", text)):
            halves = re.findall(r"(across|down) clues? at (.*?) still need", text)
            places = {(word, place) for word, places in halves for place in cells_in(places)}
            runs = [run for run in self.puzzle.runs if run.clue]
            return [run for run in runs if (str(run).split()[0], run.clue[:2]) in places]
        (start, *ends), area = cells_in(match[1]), []
        reached = [start]
        for cell in reached:
            for run in self.puzzle.runs:
                if cell in run.cells and run not in area:
                    area.append(run)
                    reached += [c for c in run.cells if len(self.marks[c]) > 1 and c not in ends]
        return area

    def _unbalanced(self, text, marks):
        """The across clues of the area, less its down clues, cannot be made."""
        weights, total = dict.fromkeys(marks, 0), 0
        for run in self._area(text):
            sign = 1 if run.direction == "h" else -1
            total += sign * run.clue.value
            for cell in run.cells:
                weights[cell] += sign
        terms = [[weight * d for d in marks[cell]] for cell, weight in weights.items() if weight]
        return total not in map(sum, product(*terms))

    def _replay(self, links, marks):
        """Each link must follow by the rule that it names, and the last group must be stuck."""
        *links, last = links
        for link in links:
            (group,) = self.named(link.text.lower())
            own = {cell: marks[cell] for cell in group.cells}
            for x, y, digit in link.removed:
                assert digit in own[x, y], link.text
                assert CHECKERS[link.rule](group, own, (x, y), digit), link.text
                marks[x, y] -= {digit}
            assert all(marks[x, y] == {digit} for x, y, digit in link.placed), link.text
        (group,) = self.named(last.text.lower())
        return last.rule == "contradiction" and not self.fits(group, marks)

    def allowed(self, cell):
        """What a cell's own groups allow beside the digits that they hold."""
        bare = {c: digits if len(digits) == 1 else self.every for c, digits in self.marks.items()}
        own = [group for group in self.groups.values() if cell in group.cells]
        trials = {digit: bare | {cell: frozenset([digit])} for digit in self.every}
        return {digit for digit in self.every if all(self.fits(g, trials[digit]) for g in own)}

    def refutes(self, step, x, y, digit):
        marks, text = self.marks | {(x, y): frozenset([digit])}, step.text.lower()
        if step.rule == "region totals":
            return self._unbalanced(text, marks)
        if step.rule == "what-if":
            return self._replay(step.links, marks)
        if step.rule == "pointing cage":
            cage, line = self.named(text)
            return self.breaks([line, cage], marks)
        return any(not self.fits(group, marks) for group in self.named(text))

    def follow(self, step):
        """Checks the step against the marks, then makes it."""
        assert all(len(f"1. [{s.rule}] {s.text}".split()) <= 60 for s in (step, *step.links))
        for x, y, digits in step.marks:
            assert set(digits) == self.marks[x, y] & self.allowed((x, y)), step.text
        if "no short chain" not in step.text:
            assert all(self.refutes(step, *entry) for entry in step.removed), step.text
        for x, y, digit in step.removed:
            assert digit in self.marks[x, y], step.text
            self.marks[x, y] -= {digit}
        assert all(self.marks[x, y] == {digit} for x, y, digit in step.placed), step.text
