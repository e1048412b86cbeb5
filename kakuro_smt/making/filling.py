"""Random digits for a Kakuro layout, and the clues that they make."""

from collections.abc import Iterator, Sequence

from ..core.job import Job
from ..core.presolve.narrowing import Narrower
from ..core.puzzle.domains import decided_digit, digits_of, is_open, singleton
from ..core.puzzle.model import STEPS, Clue, Kakuro
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from .dice import Dice


def random_digits(layout: Kakuro, dice: Dice) -> list[int]:
    """Digits that differ within each run. No run may be longer than nine cells.

    Cells are the edges of a bipartite graph on the runs, so this is edge colouring: where no digit
    is free in both runs of a cell, swapping two digits along a chain frees one.
    """
    runs_by_cell = to_problem(layout).rules_by_cell()
    holder: list[dict[int, int]] = [{} for _ in layout.runs]  # digit -> cell
    digits = [0] * len(runs_by_cell)
    for cell in dice.shuffled(range(len(digits))):
        across, down = runs_by_cell[cell]
        free_across = [digit for digit in range(1, 10) if digit not in holder[across]]
        free_down = [digit for digit in range(1, 10) if digit not in holder[down]]
        digit = dice.pick([d for d in free_across if d in free_down] or free_across)
        if digit in holder[down]:
            other = dice.pick(free_down)
            swapped = {digit: other, other: digit}
            run, wanted, chain = down, digit, []
            while wanted in holder[run]:
                link = holder[run][wanted]
                chain.append(link)
                (run,) = set(runs_by_cell[link]) - {run}
                wanted = swapped[wanted]
            for link in chain:
                for run in runs_by_cell[link]:
                    del holder[run][digits[link]]
            for link in chain:
                digits[link] = swapped[digits[link]]
                for run in runs_by_cell[link]:
                    holder[run][digits[link]] = link
        digits[cell] = digit
        holder[across][digit] = holder[down][digit] = cell
    return digits


def random_solutions(problem: Problem, dice: Dice, job: Job) -> Iterator[list[int]]:
    """Every solution, by a depth-first search that tries the digits in random order."""
    narrower, start = Narrower(problem, job.check), list(problem.domains)
    if narrower.narrow(start) is not None:
        return
    stack = [(start, 0, start[0])]  # domains, and a cell with the candidates that it is to keep
    while stack:
        job.check()
        if (domains := narrower.suppose(*stack.pop())) is None:
            continue
        if choices := [(d.bit_count(), cell) for cell, d in enumerate(domains) if is_open(d)]:
            _, cell = min(choices)
            digits = dice.shuffled(digits_of(domains[cell]))
            stack += [(domains, cell, singleton(digit)) for digit in digits]
        else:
            yield list(map(decided_digit, domains))


def with_clues(layout: Kakuro, digits: Sequence[int]) -> Kakuro:
    """The puzzle whose clues `digits` fit. Each run of the layout must follow a filled cell."""
    digit_at = dict(zip(layout.cells, digits))
    clues = []
    for direction, cells, _ in layout.runs:
        (x, y), (dx, dy) = cells[0], STEPS[direction]
        clues.append(Clue(x - dx, y - dy, direction, sum(digit_at[cell] for cell in cells)))
    return Kakuro(layout.width, layout.height, layout.filled, tuple(clues))


def dense_kakuro(width: int, height: int, percent: int, seed: int) -> Kakuro:
    """A random fill with few blocks and many solutions: work for a search, not for a person."""
    dice = Dice(f"dense {width} {height} {percent} {seed}")
    board = ((x, y) for y in range(height) for x in range(width))
    filled = {(x, y) for x, y in board if not x or not y or dice.below(100) < percent}
    while True:
        layout = Kakuro(width, height, frozenset(filled), ())
        bad = [run.cells for run in layout.runs if not 2 <= len(run.cells) <= 9]
        if not bad:
            break
        filled.update(dice.pick(cells) for cells in bad)
    return with_clues(layout, random_digits(layout, dice))
