"""Annealing a Kakuro's digits until the rules of a level find them all from the clues."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from ..core.presolve.narrowing import Change, Narrower
from ..core.puzzle.domains import Domains, all_digits, is_open, singleton
from ..core.puzzle.matching import revise_run
from ..core.puzzle.problem import Problem
from ..core.puzzle.rules import DistinctSum
from ..play.deduction.rules import rules_up_to
from ..play.deduction.runs import Found, possible_digits
from ..play.deduction.views import RunView, run_view
from .dice import Dice
from .second_solution import surely_unique

Move = dict[int, int]
"""New digits for a few cells."""

_RUN_RULES: dict[str, list[Callable[[RunView], Found]]] = {
    "easy": [possible_digits],
    "medium": [
        possible_digits,
        *(r.run for r in rules_up_to("medium") if r.run and r.level != "easy"),
    ],
}
"""`possible_digits` finds all that the easy rules find in a Kakuro."""
_COSTS = [0, 0, 4, 6, 7, 8, 9, 10, 11, 12]
"""What a cell with so many candidates adds to the score."""
_ACCEPTANCE = 0.75
"""The chance of taking a move that adds one to the score."""
_SWAP_ODDS = 4
"""One move in so many takes a digit of the cell's own run."""
_LEANING = (1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9, 9)
"""Small and large digits make the sums with few combinations, so they are tried more often."""


@lru_cache(maxsize=1 << 17)
def _revise(level: str, total: int, domains: Domains) -> Domains:
    view = run_view(9, total, domains)
    for rule in _RUN_RULES[level]:
        if found := rule(view):
            return _revise(level, total, found[0])
    return domains


class Annealer:
    """Holds digits, and the candidates that the level's rules leave from their sums.

    The digits stay within the domains of `theme`, and keep each sum that it states.
    """

    def __init__(
        self,
        theme: Problem,
        digits: list[int],
        level: str,
        dice: Dice,
        tick: Callable[[], None],
    ) -> None:
        self.digits = digits
        self.domains = [all_digits(9)] * len(digits)
        self._theme = theme
        self._dice, self._tick = dice, tick
        self._revise = partial(_revise, level) if level in _RUN_RULES else revise_run
        self._narrower = Narrower(theme)
        self._trail: list[Change] = []
        self._restate(range(len(theme.rules)))
        self._narrower.narrow(self.domains, None, self._trail)
        self.score = self._cost()

    def _cost(self) -> int:
        return sum([_COSTS[domain.bit_count()] for domain in self.domains])

    def _undecided(self) -> list[int]:
        return [cell for cell, domain in enumerate(self.domains) if is_open(domain)]

    def _restate(self, runs: Iterable[int]) -> None:
        for run in runs:
            total = sum([self.digits[cell] for cell in self._narrower.cells[run]])
            self._narrower.revisers[run] = partial(self._revise, total)

    def _fits(self, move: Move) -> bool:
        if not all(self._theme.domains[cell] & singleton(digit) for cell, digit in move.items()):
            return False
        runs = (run for cell in move for run in self._narrower.rules_by_cell[cell])
        lines = ([move.get(c) or self.digits[c] for c in self._narrower.cells[run]] for run in runs)
        return all(len(set(line)) == len(line) for line in lines)

    def _excess(self, run: int, move: Move) -> int:
        """By how much the move would raise a sum that the theme states."""
        rule = self._theme.rules[run]
        if not isinstance(rule, DistinctSum):
            return 0
        return sum([move.get(cell) or self.digits[cell] for cell in rule.cells]) - rule.target

    def _balanced(self, move: Move) -> Move | None:
        """The move, with one more change in each run whose stated sum it would alter."""
        waiting = list(move)
        for cell in waiting:
            for run in self._narrower.rules_by_cell[cell]:
                if excess := self._excess(run, move):
                    other = self._dice.pick(self._narrower.cells[run])
                    if other in move or not 1 <= self.digits[other] - excess <= 9:
                        return None
                    move[other] = self.digits[other] - excess
                    waiting.append(other)
        return move

    def random_move(self, cell: int) -> Move | None:
        """Another digit for the cell. If its run has that digit, the two cells swap."""
        dice, digits = self._dice, self.digits
        run = self._narrower.cells[dice.pick(self._narrower.rules_by_cell[cell])]
        if not is_open(self._theme.domains[cell]):  # a kept digit: a neighbour changes instead
            cell = dice.pick(run)
        digit = digits[dice.pick(run)] if dice.below(_SWAP_ODDS) == 0 else dice.pick(_LEANING)
        if digit == digits[cell]:
            return None
        swap = {other: digits[cell] for other in run if digits[other] == digit}
        move = self._balanced(swap | {cell: digit})
        return move if move and self._fits(move) else None

    def cell_near_undecided(self) -> int:
        """A random cell that shares a run with an undecided one. There must be such a one."""
        run = self._dice.pick(self._narrower.rules_by_cell[self._dice.pick(self._undecided())])
        return self._dice.pick(self._narrower.cells[run])

    def _take_back(self, affected: set[int]) -> None:
        """Undoes what was deduced from the runs `affected`, and adds the runs that built on it."""
        rules_by_cell, undone, kept = self._narrower.rules_by_cell, set(), []
        for change in self._trail:
            if change.rule not in affected:
                kept.append(change)
            elif change.cell not in undone:
                undone.add(change.cell)
                self.domains[change.cell] = change.before
                affected.update(rules_by_cell[change.cell])
        self._trail = kept

    def attempt(self, move: Move, accept: Callable[[int], bool]) -> bool:
        """Makes the move, and keeps it if `accept` likes the change of the score."""
        self._tick()
        before = self.digits, self.domains, self._trail
        self.digits, self.domains = self.digits[:], self.domains[:]
        for cell, digit in move.items():
            self.digits[cell] = digit
        runs = {run for cell in move for run in self._narrower.rules_by_cell[cell]}
        self._restate(runs)
        affected = set(runs)
        self._take_back(affected)
        self._narrower.narrow(self.domains, sorted(affected), self._trail)
        score = self._cost()
        if accept(score - self.score):
            self.score = score
            return True
        self.digits, self.domains, self._trail = before
        self._restate(runs)
        return False

    def is_unique_after(self, move: Move) -> bool:
        """False also where a short search cannot tell."""
        return surely_unique(self._narrower, self.domains, self.digits, move)

    def _metropolis(self, worse_by: int) -> bool:
        # Whole-number trials, since exp() may round differently on another machine.
        return all(self._dice.random() < _ACCEPTANCE for _ in range(worse_by))

    def anneal(self, patience: int) -> list[int]:
        """The cells that the rules still miss when `patience` moves have brought no new best."""
        undecided = self._undecided()
        best, in_vain = self.score, 0
        while undecided and in_vain < patience:
            in_vain += 1
            move = self.random_move(self._dice.pick(undecided))
            if move and self.attempt(move, self._metropolis):
                undecided = self._undecided()
                if self.score < best:
                    best, in_vain = self.score, 0
        return undecided
