"""explain: why a puzzle has no solution, and which clue is probably mistyped."""

from collections.abc import Iterator

from ..analysis.explanation import Explanation, explain_puzzle
from ..analysis.repairs import Repair
from ..formats.reading import Reading
from ..job import Job
from ..records import Record, record_of
from ..rendering.figure import Figure, figure_of
from ..rendering.marks import marked
from ..rendering.text import to_text
from .command import Answer, Command

_BLANK: Record = {"conflict": [], "repairs": [], "complete": False}
_LISTED_REPAIRS = 10


def _explain(reading: Reading, job: Job) -> Answer:
    result = explain_puzzle(reading.puzzle, job)
    figure = marked(figure_of(reading.puzzle), result)
    return Answer(_explained_lines(result, figure), record_of(result, _BLANK), figure=figure)


def _repair_line(repair: Repair, rank: int) -> str:
    verb = "is probably" if rank == 1 else "could be"
    gives = "one solution" if repair.unique else "several solutions"
    return f"{rank:3}. the {repair} {verb} {repair.new_value}{repair.new_op} ({gives})"


def _explained_lines(result: Explanation, figure: Figure) -> Iterator[str]:
    if result.status == "solvable":
        yield "The puzzle has a solution, so there is nothing to explain."
        return
    if result.status == "none":
        yield f"No solution{': ' + result.message if result.message else ''}."
    if len(result.conflict) == 1:
        yield f"The {result.conflict[0]} cannot hold:"
    elif result.conflict:
        minimal = ", but they can without any one of them" * result.complete
        yield f"These {len(result.conflict)} marked clues cannot all hold{minimal}:"
    if result.conflict:
        yield from to_text(figure)
    if len(result.conflict) > 1:
        yield from (f"  {clue}" for clue in result.conflict)
    if result.repairs:
        yield "Repairs, best first:"
        yield from map(_repair_line, result.repairs, range(1, _LISTED_REPAIRS + 1))
        if len(result.repairs) > _LISTED_REPAIRS:
            yield f"     and {len(result.repairs) - _LISTED_REPAIRS} more, which --json lists"
    elif result.complete:
        yield "No change of one clue gives a solution, so more than that is wrong."


COMMAND = Command(_explain, "puzzle.txt", (), _BLANK, draws=True)
