"""What z3, cvc5 or a SAT solver prints for one of our formulas, read as an answer."""

import re

from ...core.errors import InputError, SolverError, UndecidedError
from ...core.puzzle.model import Entry, Puzzle
from ...core.puzzle.reduction import to_problem
from ...core.solvers.external.replies import read_dimacs, read_smtlib
from ...encoders import ENCODINGS, Values

_VARIABLE = re.compile(r"c_([0-9]{1,9})_([0-9]{1,9})(?:_([0-9]{1,9}))?")


def read_model(reply: str, puzzle: Puzzle) -> list[Entry]:
    """The digits of a model, in whichever encoding. The verifier says what is wrong with them."""
    try:
        values = _values(reply, puzzle)
    except (SolverError, UndecidedError) as error:
        raise InputError(f"there are no digits to verify: {error}") from None
    if values is None:
        raise InputError(
            "the solver answered 'unsat': it says that the formula has no solution, "
            "so there are no digits to verify"
        )
    entries = []
    for name, value in values.items():
        if match := _VARIABLE.fullmatch(name):
            x, y, digit = match.groups()
            if digit is None:
                entries.append((int(x), int(y), value))
            elif value:  # c_X_Y_D is true
                entries.append((int(x), int(y), int(digit)))
    if not entries:
        raise InputError("the solver answered 'sat', but printed no model to verify")
    return entries


def _values(reply: str, puzzle: Puzzle) -> Values | None:
    if re.search(r"^s [A-Z]+\s*$", reply, re.MULTILINE):
        return read_dimacs(reply, ENCODINGS["bool"](to_problem(puzzle)).outputs())
    if not re.search(r"^\s*(sat|unsat|unknown|timeout)\s*$", reply, re.MULTILINE):
        reply = f"sat\n{reply}"  # a model that was copied without its verdict
    return read_smtlib(reply)
