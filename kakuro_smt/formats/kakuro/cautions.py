"""This module warns of what is allowed but is usually a mistake, such as a run with no clue."""

from ...common.coordinates import Coordinates, rule_name
from ...core.puzzle.model import Kakuro, Line, Puzzle

_NAMED = 3


def cautions(puzzle: Puzzle, coordinates: Coordinates = "xy") -> list[str]:
    if not isinstance(puzzle, Kakuro):
        return []
    bare = [run for run in puzzle.runs if run.clue is None]
    if not bare:
        return []
    # A lone cell needs no second clue: many publishers leave it out.
    clued = {cell for run in puzzle.runs if run.clue for cell in run.cells}
    bare = [run for run in bare if len(run.cells) > 1 or run.cells[0] not in clued]
    names = [rule_name(run, coordinates) for run in bare[:_NAMED]]
    found = [f"the {name} has no clue; its digits only have to differ" for name in names]
    if len(bare) > _NAMED:
        others = len(bare) - _NAMED
        found.append(f"{others} more {'run has' if others == 1 else 'runs have'} no clue")
    last = max((y for _, y in puzzle.filled), default=puzzle.height)
    if last < puzzle.height - 1 and all((0, y) in puzzle.filled for y in range(last + 1)):
        row = rule_name(Line("row", last), coordinates)
        found.append(f"nothing is listed below {row}; the file may be cut off")
    return found
