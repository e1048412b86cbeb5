"""Finding the simplest rule that applies, without looking again where nothing has changed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from ..encoders import is_open
from .board import Board, Deduction
from .rules import Rule


class Agenda:
    def __init__(self, board: Board, rules: Sequence[Rule]) -> None:
        self.board, self._rules = board, rules
        groups = range(len(board.problem.groups))
        self._unseen = [dict.fromkeys(() if rule.whole else groups[::-1]) for rule in rules]
        """For each rule, the groups where it may find something; the last is looked at first."""

    def _found(self, rule: Rule, unseen: dict[int, None]) -> Iterator[Deduction]:
        board = self.board
        if rule.whole:
            yield from rule.whole(board)
        while unseen:
            board.tick()
            index, _ = unseen.popitem()
            if any(is_open(board.domains[cell]) for cell in board.narrower.cells[index]):
                for deduction in rule.at(board, index):
                    unseen[index] = None  # the caller may stop here, with more left to find
                    yield deduction
                unseen.pop(index, None)

    def simplest(self) -> tuple[Rule, Iterator[Deduction]] | None:
        """The simplest rule that applies, and all it finds. Apply none while reading them."""
        for rule, unseen in zip(self._rules, self._unseen):
            found = self._found(rule, unseen)
            if first := next(found, None):
                return rule, chain([first], found)
        return None

    def apply(self, keep: Mapping[int, int]) -> None:
        board = self.board
        touched: dict[int, None] = {}
        for cell, domain in keep.items():
            board.domains[cell] &= domain
            touched.update(dict.fromkeys(board.groups_by_cell[cell]))
        cells = (cell for group in touched for cell in board.narrower.cells[group])
        crossing = dict.fromkeys([g for cell in cells for g in board.groups_by_cell[cell]])
        for rule, unseen in zip(self._rules, self._unseen):
            if not rule.whole:
                unseen.update(crossing if rule.around else touched)
