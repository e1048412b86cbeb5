"""A doubt tells the user which part of a picture was unclear, and what it was taken for."""

from dataclasses import dataclass
from typing import Literal

DoubtSubject = Literal["h", "v", "cell", "cage", "right", "below", "digit"]
"""A doubt is about a cell's across or down clue, whether it is open, its cage's label, its right or
lower side, or the digit in it.
"""
Value = int | str | None
"""A value is a sum, a digit, "open" or "filled", a label such as 12+, or "wall" or "no wall". It is
None where the picture is illegible.
"""

_SUBJECTS = {
    "h": "across clue at",
    "v": "down clue at",
    "cell": "cell at",
    "cage": "label at",
    "right": "side to the right of",
    "below": "side below",
    "digit": "digit in the cell at",
}


@dataclass(frozen=True)
class Doubt:
    """Records a part of a picture that was unclear or corrected. The puzzle has `value` there."""

    x: int
    y: int
    direction: DoubtSubject
    value: Value
    read_as: Value

    def __str__(self) -> str:
        subject = f"the {_SUBJECTS[self.direction]} ({self.x},{self.y})"
        if self.value != self.read_as:
            first, taken = self.read_as or "blank", self.value or "blank"
            return f"{subject} was read as {first}, and the solver corrected it to {taken}"
        if self.value is None and self.direction == "digit":
            return f"the writing in the cell at ({self.x},{self.y}) cannot be read, and is left out"
        if self.value is None:
            return f"{subject} is missing, or cannot be read"
        return f"{subject} is taken as {self.value}; compare it with the picture"
