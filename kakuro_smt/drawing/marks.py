"""The marks that `check`, `explain` and `hint` put on a figure."""

from collections.abc import Iterable

from ..core.puzzle.model import Cell
from ..play.hints import Hint
from ..questions.uniqueness import Uniqueness
from ..typos.explanation import Explanation
from .figure import Figure

Marks = Uniqueness | Explanation | Hint | Iterable[Cell]


def marked(figure: Figure, marks: Marks) -> Figure:
    if isinstance(marks, Hint):
        return hinted(figure, marks)
    if isinstance(marks, Uniqueness):
        digits = {**figure.digits, **{(x, y): digit for x, y, digit in marks.cells}}
        rivals = {(x, y): digit for x, y, digit in marks.other or () if digit != digits[x, y]}
        return figure._replace(digits=digits, rivals=rivals, cells=frozenset(rivals))
    if isinstance(marks, Explanation):
        return figure._replace(
            clues=frozenset(clue.place for clue in marks.conflict),
            cells=frozenset(cell for clue in marks.conflict for cell in clue.cells),
            culprit=marks.suspects[0].place if marks.suspects else None,
        )
    return figure._replace(cells=frozenset((x, y) for x, y in marks))


def hinted(figure: Figure, hint: Hint) -> Figure:
    """The player's position with the hint's clues. It gives away no more than the hint's words."""
    digits = {**figure.digits, **{(x, y): digit for x, y, digit in hint.position.digits}}
    narrowed = {(x, y): candidates for x, y, candidates in hint.marks}
    pencil = {**hint.position.marks, **narrowed}
    if hint.shown < len(hint.premises):
        focus = frozenset(narrowed)
    elif hint.status == "wrong":
        focus = frozenset(cell for step in hint for cell in step.cells)
    else:
        focus = frozenset((x, y) for step in hint for x, y, _ in step.placed)
    where = () if hint.status == "wrong" and focus else hint.where
    return figure._replace(
        digits=digits,
        pencil={cell: sorted(marks) for cell, marks in pencil.items() if cell not in digits},
        cells=frozenset(cell for place in where for cell in place.cells),
        clues=frozenset(place.clue for place in where if place.clue),
        focus=focus,
    )
