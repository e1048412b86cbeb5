"""The heuristics of the depth-first search. Each class adds one to the class above it."""

from collections.abc import Callable

from ..presolve.narrowing import Change, Narrower
from ..puzzle.problem import Problem, digits_of
from ..puzzle.tables import within_reach


class Plain:
    """Cells in reading order. A digit is tested against those already placed."""

    def __init__(self, problem: Problem, tick: Callable[[], None]) -> None:
        self.problem = problem
        self.domains = list(problem.domains)
        self.trail: list[Change] = []
        self.placed = [0] * len(self.domains)
        self._groups_by_cell = problem.groups_by_cell()

    def choose(self, depth: int) -> int | None:
        """The next cell to branch on, or None when every cell has its digit."""
        return depth if depth < len(self.placed) else None

    def place(self, cell: int, digit: int) -> bool:
        """False if that shows a contradiction. `undo` takes it back either way."""
        self.placed[cell] = digit
        self._restrict(cell, 1 << digit - 1, -1)
        return self._propagate(cell)

    def undo(self, cell: int, mark: int) -> None:
        self.placed[cell] = 0
        while len(self.trail) > mark:
            change = self.trail.pop()
            self.domains[change.cell] = change.before

    def _restrict(self, cell: int, domain: int, group: int) -> None:
        self.trail.append(Change(cell, self.domains[cell], domain, group))
        self.domains[cell] = domain

    def _placed_in(self, group: int) -> list[int]:
        return [self.placed[c] for c in self.problem.groups[group].cells if self.placed[c]]

    def _fits(self, index: int, digits: list[int]) -> bool:
        group = self.problem.groups[index]
        if group.distinct and len(set(digits)) < len(digits):
            return False
        return within_reach(group, digits, self.problem.size)

    def _propagate(self, cell: int) -> bool:
        return all(self._fits(g, self._placed_in(g)) for g in self._groups_by_cell[cell])


class ForwardChecking(Plain):
    """A placed digit removes the candidates that it rules out in its own groups."""

    def _propagate(self, cell: int) -> bool:
        for group in self._groups_by_cell[cell]:
            digits = self._placed_in(group)
            if not self._fits(group, digits):
                return False
            for other in self.problem.groups[group].cells:
                if not self.placed[other]:
                    candidates = digits_of(self.domains[other])
                    kept = sum(1 << d - 1 for d in candidates if self._fits(group, [*digits, d]))
                    if not kept:
                        return False
                    self._restrict(other, kept, group)
        return True


class FewestCandidates(ForwardChecking):
    """MRV: the cell with the fewest candidates comes next."""

    def choose(self, depth: int) -> int | None:
        free = (cell for cell, digit in enumerate(self.placed) if not digit)
        return min(free, key=lambda cell: self.domains[cell].bit_count(), default=None)


class ArcConsistency(FewestCandidates):
    """Narrowing over the tables after every choice. MRV prefers cells whose groups have failed."""

    def __init__(self, problem: Problem, tick: Callable[[], None]) -> None:
        super().__init__(problem, tick)
        self._narrower = Narrower(problem, tick)
        self._weights = [1] * len(self.domains)

    def choose(self, depth: int) -> int | None:
        best, least = None, float("inf")
        for cell, (domain, weight) in enumerate(zip(self.domains, self._weights)):
            if domain & (domain - 1) and (rank := domain.bit_count() / weight) < least:
                best, least = cell, rank
        return best

    def _propagate(self, cell: int) -> bool:
        failed = self._narrower.narrow(self.domains, self._groups_by_cell[cell], self.trail)
        if failed is not None:
            for member in self.problem.groups[failed].cells:
                self._weights[member] += 1
        return failed is None


HEURISTICS: dict[str, type[Plain]] = {
    "plain": Plain,
    "fc": ForwardChecking,
    "mrv": FewestCandidates,
    "ac": ArcConsistency,
}
