"""Clues that may have been left out.

In a grid that leaves a run without a clue. In a list of clues it can do more: a cell that no line
names is open, so the cell of a lost clue joins the runs on both sides of it.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from ..core.puzzle.model import STEPS, Kakuro, Puzzle, Run
from .clues import ClueKey, Suspect

_MOST_FORGOTTEN = 4


def _missing(run: Run, position: int) -> Suspect:
    """The clue that the cells of `run` from `position` on would have."""
    (x, y), (dx, dy) = run.cells[position], STEPS[run.direction]
    across = run.direction == "h"
    return Suspect(x - dx, y - dy, "h" if across else "v", None, "", run.cells[position:])


def bare_runs(puzzle: Puzzle) -> list[Suspect]:
    """Runs with room for a clue, and none. A lone cell needs none: many publishers omit it."""
    if not isinstance(puzzle, Kakuro):
        return []
    bare = [_missing(run, 0) for run in puzzle.runs if not run.clue and len(run.cells) > 1]
    return [clue for clue in bare if (clue.x, clue.y) in puzzle.filled]


def forgotten_clues(puzzle: Puzzle, trust: Collection[ClueKey]) -> list[Suspect]:
    """The bare runs, unless they are so many that they are the setter's design."""
    bare = bare_runs(puzzle)
    if len(bare) > _MOST_FORGOTTEN:
        return []
    return [clue for clue in bare if clue.place not in trust]


def lost_cells(puzzle: Puzzle) -> Iterator[tuple[Suspect, tuple[int, int]]]:
    """Open cells that could hold just one clue, for two cells or more; each with its two runs."""
    if not isinstance(puzzle, Kakuro):
        return
    ending_in = {(run.cells[-1], run.direction): index for index, run in enumerate(puzzle.runs)}
    after_a_clue = {run.cells[0] for run in puzzle.runs if run.clue}
    taken = after_a_clue.union((x, y) for x, y, _ in puzzle.givens)
    for index, run in enumerate(puzzle.runs):
        other_way = "v" if run.direction == "h" else "h"
        for position, cell in enumerate(run.cells[:-2]):
            if cell not in taken and (cell, other_way) in ending_in:
                yield _missing(run, position + 1), (index, ending_in[cell, other_way])


def every_omission(puzzle: Puzzle) -> list[Suspect]:
    return bare_runs(puzzle) + [clue for clue, _ in lost_cells(puzzle)]


def with_cell_filled(puzzle: Kakuro, clue: Suspect) -> Kakuro:
    return replace(puzzle, filled=puzzle.filled | {(clue.x, clue.y)})
