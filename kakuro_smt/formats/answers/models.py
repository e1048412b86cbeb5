"""This module reads an answer from the model that an SMT solver, a SAT solver or z3py printed."""

import re

from ...core.errors import InputError, SolverError, UndecidedError
from ...core.puzzle.model import Entry, Puzzle
from ...core.puzzle.reduction import to_problem
from ...core.puzzle.verifier import first_violation, violations
from ...encoders import ENCODINGS, Values
from ...solvers.external.replies import read_dimacs, read_smtlib
from .bindings import PRINTED_MODEL, is_cut_short, printed_values, smtlib_values
from .names import checked_template, templates_for, unclear, variables

_VARIABLE = re.compile(r"c_([0-9]{1,9})_([0-9]{1,9})(?:_([0-9]{1,9}))?")
_SMT_VERDICT = re.compile(r"^[ \t]*(sat|unsat|unknown|timeout)\s*?$", re.MULTILINE)
_SAT_VERDICT = re.compile(r"^s [A-Z]+\s*?$", re.MULTILINE)
_BARE_MODEL = re.compile(r"^\(+(c_|error )|^[ (]*\(define-fun |^\(\(\(?[a-zA-Z|]", re.MULTILINE)
_MINISAT = re.compile(
    r"^(SAT|UNSAT|INDET)(?:ISFIABLE|ERMINATE)?(?=(?:[-0-9\s]*\s0)?\s*\Z)", re.MULTILINE
)
_MINISAT_VERDICTS = {"SAT": "SATISFIABLE", "UNSAT": "UNSATISFIABLE", "INDET": "UNKNOWN"}
_CUT_SHORT = (
    "z3py has cut the model short with '...'; print model.sexpr(), or first call "
    "set_option(max_args=10**6, max_lines=10**6, max_visited=10**6)"
)


def is_reply(text: str) -> bool:
    """Returns whether the text is what a solver prints, and not what a person types."""
    forms = _SMT_VERDICT, _SAT_VERDICT, _BARE_MODEL, _MINISAT, PRINTED_MODEL
    return any(form.search(text) for form in forms)


def read_model(reply: str, puzzle: Puzzle, names: str | None = None) -> list[Entry]:
    """Reads the digits of a model in any encoding. It leaves their checking to the verifier."""
    try:
        values = _values(reply, puzzle)
    except (SolverError, UndecidedError) as error:
        raise InputError(f"there are no digits to verify: {error}") from None
    if values is None:
        raise InputError(
            "the solver answered 'unsat': it says that the formula has no solution, "
            "so there are no digits to verify"
        )
    if not any(values.values()):
        raise InputError("the solver answered 'sat', but printed no model to verify")
    if is_cut_short(reply) and not templates_for(values, puzzle):
        raise InputError(_CUT_SHORT)
    if names is None:
        return _by_likeliest_names(values, puzzle)
    if entries := _by_template(values, checked_template(names), puzzle):
        return entries
    raise InputError("no variable of the model has such a name as --names gives")


def _values(reply: str, puzzle: Puzzle) -> Values | None:
    if PRINTED_MODEL.search(reply):
        return printed_values(reply)
    if minisat := _MINISAT.search(reply):  # its file has a verdict, and the literals below it
        literals = " ".join(reply[minisat.end() :].split())
        reply = f"s {_MINISAT_VERDICTS[minisat[1]]}\nv {literals}"
    if _SAT_VERDICT.search(reply):
        return read_dimacs(reply, ENCODINGS["bool"](to_problem(puzzle)).outputs())
    if not _SMT_VERDICT.search(reply):
        reply = f"sat\n{reply}"  # a model that was copied without its verdict
    if read_smtlib(reply) is None:
        return None
    return smtlib_values(reply, max(puzzle.width, puzzle.height))


def _by_our_names(values: Values) -> list[Entry]:
    entries = []
    for name, value in values.items():
        if match := _VARIABLE.fullmatch(name):
            x, y, digit = match.groups()
            if digit is None:
                entries.append((int(x), int(y), value))
            elif value:  # c_X_Y_D is true
                entries.append((int(x), int(y), int(digit)))
    return entries


def _by_template(values: Values, template: str, puzzle: Puzzle) -> list[Entry]:
    entries = []
    for name, (x, y), digit in variables(template, puzzle):
        if name in values and (digit is None or values[name]):
            entries.append((x, y, digit or values[name]))
    return entries


def _by_likeliest_names(values: Values, puzzle: Puzzle) -> list[Entry]:
    """Takes the template that breaks the fewest rules, since x_1_2 may be in row 1 or column 1.

    Names like our c_X_Y are read as ours, unless another reading makes them a solution.
    """
    ours = _by_our_names(values)
    if ours and not first_violation(puzzle, ours):
        return ours
    booleans = values if set(values.values()) == {0, 1} else ()
    templates = templates_for(values, puzzle, booleans)
    readings = {t: _by_template(values, t, puzzle) for t in templates}
    broken = {t: len(list(violations(puzzle, entries))) for t, entries in readings.items()}
    best = [template for template in readings if broken[template] == min(broken.values())]
    if best and not broken[best[0]]:
        return readings[best[0]]
    if ours or len({tuple(readings[t]) for t in best}) == 1:
        return ours or readings[best[0]]
    raise InputError(f"the model has names of its own; {unclear(best)}")
