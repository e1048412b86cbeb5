"""What only the page needs, as rows like those of the command table."""

from ...commands.command import Command
from . import formula, groups, opening

VIEWS: dict[str, Command] = {
    "read": opening.READ,
    "groups": groups.GROUPS,
    "standing": groups.STANDING,
    "candidates": formula.CANDIDATES,
    "formula": formula.FORMULA,
}
