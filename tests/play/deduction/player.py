"""A player who checks each step against the puzzle's rules, with no code of the package's."""

import re
from functools import cache
from itertools import product
from math import prod

import kakuro_smt as ks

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


def _groups(puzzle):
    """Each by the name that a sentence gives it: its cells, and whether candidates can fill it."""

    def line(cells, total=None):
        return cells, lambda sets: _different(tuple(sorted(sets, key=len)), total)

    if isinstance(puzzle, ks.Kakuro):
        return {str(r): line(r.cells, r.clue.value if r.clue else None) for r in puzzle.runs}
    groups = {str(c): (c.cells, lambda sets, c=c: _cage_fits(c, sets)) for c in puzzle.cages}
    for n in range(puzzle.size):
        groups[f"row {n}"] = line([(x, n) for x in range(puzzle.size)])
        groups[f"column {n}"] = line([(n, y) for y in range(puzzle.size)])
    return groups


class Player:
    def __init__(self, puzzle, digits=(), marks=None):
        self.puzzle, self.groups = puzzle, _groups(puzzle)
        every = frozenset(range(1, getattr(puzzle, "size", 9) + 1))
        self.marks = {cell: frozenset((marks or {}).get(cell, every)) for cell in puzzle.cells}
        for x, y, digit in (*getattr(puzzle, "givens", ()), *digits):
            self.marks[x, y] = frozenset([digit])

    def named(self, text):
        return [
            g for name, g in self.groups.items() if re.search(rf"{re.escape(name)}(?!\d)", text)
        ]

    def fits(self, group, marks):
        cells, can_fill = group
        return can_fill(tuple(marks[cell] for cell in cells))

    def _breaks(self, groups, marks):
        """Each group has one turn, in this order."""
        for group in groups:
            if not self.fits(group, marks):
                return True
            for cell in group[0]:
                marks[cell] = frozenset(
                    d for d in marks[cell] if self.fits(group, marks | {cell: frozenset([d])})
                )
        return False

    def _unbalanced(self, text, marks):
        """The across clues that the text names, less its down clues, cannot be made."""
        weights, total = dict.fromkeys(marks, 0), 0
        for word, places in re.findall(r"(across|down) clues? at (.*?) still need", text):
            sign = 1 if word == "across" else -1
            for run in self.puzzle.runs:
                if run.clue and run.clue[:2] in cells_in(places) and str(run).startswith(word):
                    total += sign * run.clue.value
                    for cell in run.cells:
                        weights[cell] += sign
        terms = [[weight * d for d in marks[cell]] for cell, weight in weights.items() if weight]
        return total not in map(sum, product(*terms))

    def refutes(self, step, x, y, digit):
        marks, text = self.marks | {(x, y): frozenset([digit])}, step.text.lower()
        if step.rule == "region totals":
            return self._unbalanced(text, marks)
        if step.rule == "what-if":
            return self._breaks([g for part in text.split(";") for g in self.named(part)], marks)
        if step.rule == "pointing cage":
            cage, line = self.named(text)
            return self._breaks([line, cage], marks)
        return any(not self.fits(group, marks) for group in self.named(text))

    def follow(self, step):
        """Checks the step against the marks, then makes it."""
        if "no short chain" not in step.text:
            assert all(self.refutes(step, *entry) for entry in step.removed), step.text
        for x, y, digit in step.removed:
            assert digit in self.marks[x, y], step.text
            self.marks[x, y] -= {digit}
        assert all(self.marks[x, y] == {digit} for x, y, digit in step.placed), step.text
