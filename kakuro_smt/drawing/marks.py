"""The marks that `check`, `explain` and `hint` put on a figure."""

from collections.abc import Iterable

from ..core.puzzle.model import Cell
from ..play.hints import Hint
from ..questions.uniqueness import Uniqueness
from ..typos.explanation import Explanation
from .figure import Figure
from .hinting import illustrated

Marks = Uniqueness | Explanation | Hint | Iterable[Cell]


def marked(figure: Figure, marks: Marks) -> Figure:
    if isinstance(marks, Hint):
        return illustrated(figure, marks)
    if isinstance(marks, Uniqueness):
        digits = {**figure.digits, **{(x, y): digit for x, y, digit in marks.cells}}
        rivals = {(x, y): digit for x, y, digit in marks.other or () if digit != digits[x, y]}
        return figure._replace(digits=digits, rivals=rivals, cells=frozenset(rivals))
    if isinstance(marks, Explanation):
        return figure._replace(
            clues=frozenset(clue.place for clue in marks.conflict),
            cells=frozenset(cell for clue in marks.conflict for cell in clue.cells),
            culprit=marks.suspects[0].place if marks.suspects else None,
            coordinates=marks.coordinates,
        )
    return figure._replace(cells=frozenset((x, y) for x, y in marks))
