"""A window: a tile and the unsolved groups around it, as one formula.

Near the tile all rules hold, and further out only the sums, which costs little. The rest of the
grid comes in as flows. The flow out of some runs is the total of the cells by which they lead
out: those of across runs count plus, and those of down runs minus.
"""

from collections.abc import Iterator
from math import fsum

from .....encoders import apply
from ....job import Job
from ....presolve.balance import sign, surplus_range
from ....presolve.components import open_part
from ....presolve.narrowing import narrowed
from .frontier import Frontier
from .soft_constraints import Wish, search_with_wishes

_SLACKS = (0, 1, 2, 4, 8)
"""How far from the estimate a flow may be: the first of these that is possible."""

Exits = list[tuple[int, int]]
"""Cells, each with the sign of the run that it leads out of."""


class Window:
    """All rules hold in the groups `exact`, and the sums in the rest of `groups`."""

    def __init__(self, frontier: Frontier, tile: set[int], margin: int, horizon: int) -> None:
        self._frontier, self._tile = frontier, tile
        self.exact = frontier.graph.around(tile, margin, frontier.unsolved)
        self.groups = frontier.graph.around(self.exact, horizon, frontier.unsolved)
        self._digits = dict(frontier.digits)
        self._variables: dict[int, str] = {}

    def solve(self, job: Job, balanced: bool) -> dict[int, int] | None:
        """Digits for the window's cells, or None if the kept digits allow none.

        `balanced` adds what the totals beyond the window demand. Those long sums slow Z3 down.
        """
        groups = self._frontier.problem.groups
        part, cells = self._frontier.part(self.groups)
        if (tight := narrowed(part, job.check)) is None:
            return None
        rest, undecided = open_part(tight)
        self._digits.update(zip(cells, map(int.bit_length, tight.domains)))
        self._variables = {cells[index]: name for index, name in zip(undecided, rest.names())}
        sums_only = {groups[group].origin for group in self.groups - self.exact}
        has_flows = all(map(sign, part.groups))  # a KenKen has none
        facts = list(self._balances()) if has_flows and balanced else []
        wishes = list(self._near_estimate()) if has_flows else []
        found = search_with_wishes(rest, sums_only, facts, wishes, job)
        return None if found is None else self._digits | dict(zip(self._variables, found))

    def _balances(self) -> Iterator[str]:
        """Each unsolved piece beyond the window hands on just what its clues leave over."""
        problem, graph = self._frontier.problem, self._frontier.graph
        for piece in graph.pieces(self._frontier.unsolved - self.groups):
            least, most = surplus_range([problem.groups[run] for run in piece], problem.size)
            yield self._flow_between(least, most, self._exits(piece))

    def _near_estimate(self) -> Iterator[Wish]:
        """Each arm of the tile's margin hands on to the grid about what the estimate says."""
        graph, estimate = self._frontier.graph, self._frontier.estimate
        for arm in graph.pieces(self.exact - self._tile):
            exits = self._exits(arm, self.exact)
            flow = round(fsum(side * estimate[cell] for cell, side in exits))
            yield [self._flow_between(flow - slack, flow + slack, exits) for slack in _SLACKS]

    def _exits(self, runs: set[int], inside: set[int] | None = None) -> Exits:
        """The cells of `runs` that lead out of them or, if it is given, out of `inside`."""
        groups, by_cell = self._frontier.problem.groups, self._frontier.graph.groups_by_cell
        stays = (inside or runs).issuperset
        return [
            (cell, sign(groups[run]))
            for run in sorted(runs)
            for cell in groups[run].cells
            if not stays(by_cell[cell])
        ]

    def _flow_between(self, least: int, most: int, exits: Exits) -> str:
        terms = [
            f"(* {_number(side)} {self._variables.get(cell) or self._digits[cell]})"
            for cell, side in exits
        ]
        return f"(<= {_number(least)} {apply('+', terms, '0')} {_number(most)})"


def _number(value: int) -> str:
    return f"(- {-value})" if value < 0 else str(value)
