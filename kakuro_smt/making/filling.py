"""This module fills a Kakuro's layout with random digits, and derives the clues from them."""

from collections.abc import Iterator, Sequence

from ..core.job import Job
from ..core.puzzle.domains import decided_digit, digits_of, is_undecided, singleton
from ..core.puzzle.model import STEPS, Clue, Kakuro
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from ..fast.presolve.narrowing import Narrower
from .stable_random import StableRandom


class RandomFilling:
    """This fills a layout with random digits that differ within each run of at most nine cells.

    Think of the runs as the nodes of a graph, and of each cell as an edge between its across run
    and its down run. The digits are then an edge colouring of a bipartite graph, which never needs
    backtracking. If no digit is free in both runs of a cell, swapping two digits along a path frees
    one.
    """

    def __init__(self, layout: Kakuro, rng: StableRandom) -> None:
        self._runs_by_cell = to_problem(layout).rules_by_cell()
        self.holders: list[dict[int, int]] = [{} for _ in layout.runs]
        """`holders[run][digit]` is the cell of that run which holds the digit."""
        self.digits = [0] * len(self._runs_by_cell)
        for cell in rng.shuffled(range(len(self.digits))):
            self._fill(cell, rng)

    def _fill(self, cell: int, rng: StableRandom) -> None:
        across, down = self._runs_by_cell[cell]
        free_across = [digit for digit in range(1, 10) if digit not in self.holders[across]]
        free_down = [digit for digit in range(1, 10) if digit not in self.holders[down]]
        digit = rng.pick([d for d in free_across if d in free_down] or free_across)
        if digit in self.holders[down]:
            self.swap(down, digit, rng.pick(free_down))
        self._place(cell, digit)

    def _place(self, cell: int, digit: int) -> None:
        self.digits[cell] = digit
        for run in self._runs_by_cell[cell]:
            self.holders[run][digit] = cell

    def swap(self, run: int, held: int, free: int) -> None:
        """Gives `run` the digit `free` in place of `held`.

        The crossing run may then have `free` twice, so its other one becomes `held`, and so on.
        Such a path is called a Kempe chain. Of the other runs, only the last gets a different set
        of digits.
        """
        swapped = {held: free, free: held}
        wanted, chain = held, []
        while wanted in self.holders[run]:
            link = self.holders[run][wanted]
            chain.append(link)
            (run,) = set(self._runs_by_cell[link]) - {run}
            wanted = swapped[wanted]
        for link in chain:
            for crossing in self._runs_by_cell[link]:
                del self.holders[crossing][self.digits[link]]
        for link in chain:
            self._place(link, swapped[self.digits[link]])


def random_digits(layout: Kakuro, rng: StableRandom) -> list[int]:
    return RandomFilling(layout, rng).digits


def random_solutions(problem: Problem, rng: StableRandom, job: Job) -> Iterator[list[int]]:
    """Yields every solution, by a depth-first search that tries the digits in random order."""
    narrower, start = Narrower(problem, job.check), list(problem.domains)
    if narrower.narrow(start) is not None:
        return
    # An entry holds the domains so far, a cell, and the candidates to restrict that cell to.
    stack = [(start, 0, start[0])]
    while stack:
        job.check()
        if (domains := narrower.suppose(*stack.pop())) is None:
            continue
        if choices := [(d.bit_count(), cell) for cell, d in enumerate(domains) if is_undecided(d)]:
            _, cell = min(choices)
            digits = rng.shuffled(digits_of(domains[cell]))
            stack += [(domains, cell, singleton(digit)) for digit in digits]
        else:
            yield list(map(decided_digit, domains))


def with_clues(layout: Kakuro, digits: Sequence[int]) -> Kakuro:
    """Returns the puzzle whose clues are the sums of `digits` in the layout.

    Each run must follow a filled cell, which takes its clue.
    """
    digit_at = dict(zip(layout.cells, digits))
    clues = []
    for direction, cells, _ in layout.runs:
        (x, y), (dx, dy) = cells[0], STEPS[direction]
        clues.append(Clue(x - dx, y - dy, direction, sum(digit_at[cell] for cell in cells)))
    return Kakuro(layout.width, layout.height, layout.filled, tuple(clues))


def dense_kakuro(width: int, height: int, percent: int, seed: int) -> Kakuro:
    """Returns a Kakuro with random digits, in which `percent` % of the cells start as blocks.

    More blocks are added until every run has 2 to 9 cells. With few blocks the puzzle has many
    solutions, so it is a test for solvers and not a puzzle for people.
    """
    rng = StableRandom(f"dense {width} {height} {percent} {seed}")
    board = ((x, y) for y in range(height) for x in range(width))
    filled = {(x, y) for x, y in board if not x or not y or rng.below(100) < percent}
    while True:
        layout = Kakuro(width, height, frozenset(filled), ())
        bad = [run.cells for run in layout.runs if not 2 <= len(run.cells) <= 9]
        if not bad:
            break
        filled.update(rng.pick(cells) for cells in bad)
    return with_clues(layout, random_digits(layout, rng))
