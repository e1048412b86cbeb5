"""A view is a command that only the page needs. Each has a route under /page."""

from ...commands.command import Command
from . import clues, formula, groups, opening, playing

VIEWS: dict[str, Command] = {
    "read": opening.READ,
    "groups": groups.GROUPS,
    "standing": groups.STANDING,
    "board-hint": playing.HINT,
    "board-steps": playing.STEPS,
    "impossible": clues.IMPOSSIBLE,
    "candidates": formula.CANDIDATES,
    "formula": formula.FORMULA,
}
