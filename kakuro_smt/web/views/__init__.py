"""What only the page needs, as rows like those of the command table."""

from ...commands.command import Command
from . import clues, formula, groups, opening

VIEWS: dict[str, Command] = {
    "read": opening.READ,
    "groups": groups.GROUPS,
    "standing": groups.STANDING,
    "impossible": clues.IMPOSSIBLE,
    "candidates": formula.CANDIDATES,
    "formula": formula.FORMULA,
}
