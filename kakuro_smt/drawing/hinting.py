"""The marks that a hint puts on a figure. They give away no more than its words do."""

from ..play.hints import Hint
from .figure import Figure


def hinted(figure: Figure, hint: Hint) -> Figure:
    """The player's position with the hint's clues. The cell that it is about stays empty."""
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
