"""This module changes a Kakuro's digits until the rules of a level can solve the puzzle.

Any digits in a layout make a puzzle, whose clues are their sums. Random digits nearly always make
one with many solutions. The annealer applies the level's rules to those clues, and computes a cost
from the candidates that remain. At a cost of 0 the rules have found every digit, so the puzzle is
unique and no harder than the level.

The search is simulated annealing at a fixed temperature. It changes a digit or two, keeps the
change if the cost does not rise, and sometimes keeps it even if it does. After a change, only the
deductions that depended on the changed sums are made again.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from ..core.puzzle.domains import Domains, all_digits, is_undecided, singleton, undecided_cells
from ..core.puzzle.matching import revise_run
from ..core.puzzle.problem import Problem
from ..core.puzzle.rules import DistinctSum
from ..fast.presolve.narrowing import Change, Narrower
from ..play.deduction.rules import rules_up_to
from ..play.deduction.runs import RunDeduction, possible_digits
from ..play.deduction.views import RunView, run_view
from .second_solution import surely_unique
from .stable_random import StableRandom

Move = dict[int, int]
"""A move maps a few cells to their new digits."""

_RUN_RULES: dict[str, list[Callable[[RunView], RunDeduction]]] = {
    "easy": [possible_digits],
    "medium": [
        possible_digits,
        *(r.run for r in rules_up_to("medium") if r.run and r.level != "easy"),
    ],
}
"""These rules are applied to a run at each level. Higher levels use full arc consistency.

In a Kakuro, `possible_digits` alone finds everything that the easy rules find.
"""
_COSTS = [0, 0, 4, 6, 7, 8, 9, 10, 11, 12]
"""A cell with n candidates adds `_COSTS[n]` to the cost."""
_ACCEPTANCE = 0.75
"""A move that raises the cost by n is kept with this probability to the power of n."""
_SWAP_ODDS = 4
"""One move in this many swaps the cell's digit with another of the same run."""
_WEIGHTED_DIGITS = (1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9, 9)
"""Small and large digits make sums with few combinations, so they are drawn more often."""


@lru_cache(maxsize=1 << 17)
def _revise(level: str, total: int, domains: Domains) -> Domains:
    """Applies the level's rules to one run until they remove no more candidates."""
    view = run_view(9, total, domains)
    for rule in _RUN_RULES[level]:
        if found := rule(view):
            return _revise(level, total, found[0])
    return domains


class Annealer:
    """An annealer holds a grid's digits, and the candidates that the rules leave from their sums.

    `cost` is 0 when each cell has one candidate left. The digits stay within the domains of
    `theme`, and keep each sum that it states. With no theme to keep, `theme` is the bare layout's
    problem.
    """

    def __init__(
        self,
        theme: Problem,
        digits: list[int],
        level: str,
        rng: StableRandom,
        tick: Callable[[], None],
    ) -> None:
        self.digits = digits
        self.domains = [all_digits(9)] * len(digits)
        self._theme = theme
        self._rng, self._tick = rng, tick
        self._revise = partial(_revise, level) if level in _RUN_RULES else revise_run
        self._narrower = Narrower(theme)
        self._trail: list[Change] = []
        self._update_clues(range(len(theme.rules)))
        self._narrower.narrow(self.domains, None, self._trail)
        self.cost = self._current_cost()

    def _current_cost(self) -> int:
        return sum([_COSTS[domain.bit_count()] for domain in self.domains])

    def _update_clues(self, runs: Iterable[int]) -> None:
        """Gives each of `runs` the sum of its present digits as its clue."""
        for run in runs:
            total = sum([self.digits[cell] for cell in self._narrower.cells[run]])
            self._narrower.revisers[run] = partial(self._revise, total)

    def _fits(self, move: Move) -> bool:
        """Returns whether the move keeps the theme's digits and repeats no digit in a run."""
        if not all(self._theme.domains[cell] & singleton(digit) for cell, digit in move.items()):
            return False
        runs = (run for cell in move for run in self._narrower.rules_by_cell[cell])
        lines = ([move.get(c) or self.digits[c] for c in self._narrower.cells[run]] for run in runs)
        return all(len(set(line)) == len(line) for line in lines)

    def _excess(self, run: int, move: Move) -> int:
        """Returns by how much the move takes the run past the theme's clue, or 0 if it has none."""
        rule = self._theme.rules[run]
        if not isinstance(rule, DistinctSum):
            return 0
        return sum([move.get(cell) or self.digits[cell] for cell in rule.cells]) - rule.target

    def _balanced(self, move: Move) -> Move | None:
        """Extends the move so that the theme's clues still hold, or returns None if that fails.

        If the move adds 2 to a run with a kept clue, a random other cell of that run loses 2. That
        change may in turn need balancing in the crossing run.
        """
        waiting = list(move)
        for cell in waiting:
            for run in self._narrower.rules_by_cell[cell]:
                if excess := self._excess(run, move):
                    other = self._rng.pick(self._narrower.cells[run])
                    if other in move or not 1 <= self.digits[other] - excess <= 9:
                        return None
                    move[other] = self.digits[other] - excess
                    waiting.append(other)
        return move

    def random_move(self, cell: int) -> Move | None:
        """Returns a move that gives the cell a random digit, or None if the draw is not allowed.

        One of the cell's two runs is picked. If another cell of it has that digit, the two cells
        swap.
        """
        rng, digits = self._rng, self.digits
        run = self._narrower.cells[rng.pick(self._narrower.rules_by_cell[cell])]
        if not is_undecided(
            self._theme.domains[cell]
        ):  # the theme fixes this digit, so move a neighbour
            cell = rng.pick(run)
        digit = digits[rng.pick(run)] if rng.below(_SWAP_ODDS) == 0 else rng.pick(_WEIGHTED_DIGITS)
        if digit == digits[cell]:
            return None
        swap = {other: digits[cell] for other in run if digits[other] == digit}
        move = self._balanced(swap | {cell: digit})
        return move if move and self._fits(move) else None

    def cell_near_undecided(self) -> int:
        """Returns a random cell in a run of an undecided cell. Some cell must be undecided."""
        run = self._rng.pick(
            self._narrower.rules_by_cell[self._rng.pick(undecided_cells(self.domains))]
        )
        return self._rng.pick(self._narrower.cells[run])

    def _undo_deductions(self, affected: set[int]) -> None:
        """Undoes the deductions that depend on the runs in `affected`.

        Each run through a cell that gets candidates back is added to `affected`, because its later
        deductions may have relied on their absence.
        """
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
        """Makes the move, and returns whether it was kept.

        `accept` is called with the rise in cost while the new digits are in place. If it returns
        False, the move is undone.
        """
        self._tick()
        before = self.digits, self.domains, self._trail
        self.digits, self.domains = self.digits[:], self.domains[:]
        for cell, digit in move.items():
            self.digits[cell] = digit
        runs = {run for cell in move for run in self._narrower.rules_by_cell[cell]}
        self._update_clues(runs)
        affected = set(runs)
        self._undo_deductions(affected)
        self._narrower.narrow(self.domains, sorted(affected), self._trail)
        cost = self._current_cost()
        if accept(cost - self.cost):
            self.cost = cost
            return True
        self.digits, self.domains, self._trail = before
        self._update_clues(runs)
        return False

    def is_unique_after(self, move: Move) -> bool:
        """Returns whether a short search proves the puzzle unique, once `move` is made."""
        return surely_unique(self._narrower, self.domains, self.digits, move)

    def _metropolis(self, worse_by: int) -> bool:
        """Decides by the Metropolis criterion whether to keep a move that raises the cost."""
        # One draw for each unit of cost avoids exp(), which may round differently elsewhere.
        return all(self._rng.random() < _ACCEPTANCE for _ in range(worse_by))

    def anneal(self, patience: int) -> list[int]:
        """Lowers the cost, and returns the cells that are still undecided at the end.

        It ends when no cell is undecided, or when `patience` moves in a row have brought no new
        best.
        """
        undecided = undecided_cells(self.domains)
        best, without_gain = self.cost, 0
        while undecided and without_gain < patience:
            without_gain += 1
            move = self.random_move(self._rng.pick(undecided))
            if move and self.attempt(move, self._metropolis):
                undecided = undecided_cells(self.domains)
                if self.cost < best:
                    best, without_gain = self.cost, 0
        return undecided
