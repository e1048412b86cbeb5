"""This module takes SMT-LIB as an encoding, from a file or from a program."""

import os
import re
from collections.abc import Sequence
from copy import copy
from itertools import islice

from ...common.files import Path, naming, short_name
from ...core.errors import InputError, SolverError, printable
from ...core.job import Job
from ...core.puzzle.model import Puzzle
from ...core.puzzle.problem import Digits
from ...core.puzzle.reduction import to_problem
from ...core.puzzle.verifier import violations
from ...core.z3_solver import Session
from ...formats.answers.names import checked_template, templates_for, unclear
from ...solvers.external.process import MOST_BYTES
from .diagnosis import TRIED_SOLUTIONS, true_solutions, with_cells
from .encoding import OwnFormula, Stated, is_model, session_on
from .program import Program, UnclearNamesError, how_it_ended
from .running import PluginError
from .smtlib import Script

_Z3_ERROR = re.compile(r'line ([0-9]+) column [0-9]+: (.*?)(?:"\))?$')


class ScriptEncoder:
    """This encoder gets its constraints from an SMT-LIB script.

    `template` names the cells' variables, as in x_{row}_{col}. If it is None, it is worked out on
    the first puzzle, and then holds for all.
    """

    def __init__(self, name: str, template: str | None) -> None:
        self.name = name
        self._template = None if template is None else checked_template(template)
        self._is_swapped = False

    def swapped(self) -> "ScriptEncoder":
        other = copy(self)
        other._is_swapped = True
        return other

    def state(self, puzzle: Puzzle, job: Job) -> Stated:
        raise NotImplementedError

    def _stated(self, script: Script, puzzle: Puzzle, job: Job) -> Stated:
        self._template = self._template or _template_of(script, puzzle, job)
        return script.stated(self._template, puzzle, self._is_swapped)


class FileEncoder(ScriptEncoder):
    def __init__(self, path: Path, template: str | None) -> None:
        super().__init__(short_name(path), template)
        self._path = os.fspath(path)

    def state(self, puzzle: Puzzle, job: Job) -> Stated:
        with naming(self._path), open(self._path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
            if len(content) > MOST_BYTES:
                raise InputError(f"the file is past the limit of {MOST_BYTES // 2**20} MB")
            return self._stated(_parsed(content.decode(errors="replace"), puzzle, job), puzzle, job)


class ProgramEncoder(ScriptEncoder):
    """This encoder is a program that prints SMT-LIB, or writes it to a file."""

    def __init__(self, program: Program, template: str | None) -> None:
        super().__init__(program.name, template)
        self.program = program

    def state(self, puzzle: Puzzle, job: Job) -> Stated:
        """A fault in the formula is the program's, and so is not reported as bad input."""
        execution = self.program.run(puzzle, job, with_files=True)
        ending, formula = execution.ending, execution.formula()
        # Half a formula would look too weak. But a program may fail only after it has written
        # a whole one, when it calls a solver that is not installed here.
        if formula is None or (ending.code and "(check-sat" not in formula):
            cause = f"it neither printed nor wrote a whole formula{how_it_ended(ending)}"
            raise PluginError(self.name, cause)
        try:
            return self._stated(_parsed(formula, puzzle, job), puzzle, job)
        except UnclearNamesError:
            raise
        except InputError as error:
            place = f"in line {error.line} of its formula, " if error.line else ""
            raise PluginError(self.name, place + error.cause) from None


def _parsed(text: str, puzzle: Puzzle, job: Job) -> Script:
    """Z3 reads the script once as it stands, to find any fault at its own line."""
    script = Script(text, job)
    if error := _z3_error(script.as_written(), puzzle):
        if script.logic and not _z3_error(script.as_written(with_logic=False), puzzle):
            advice = (
                f"z3 refuses that under (set-logic {printable(script.logic)}), but not under ALL"
            )
            raise InputError(f"{error.cause}; {advice}", error.line)
        raise error
    return script


def _z3_error(text: str, puzzle: Puzzle) -> InputError | None:
    """Returns Z3's first error in a script, if any. Z3 gives the line only as part of its text."""
    try:
        session_on(puzzle, [text], Job(), {})
    except SolverError as error:
        if match := _Z3_ERROR.search(str(error)):
            return InputError(match[2].strip(), int(match[1]))
        raise
    return None


class _Naming:
    """A naming is a script under one template. It can be asked how well it fits the puzzle."""

    def __init__(self, template: str, script: Script, puzzle: Puzzle, job: Job) -> None:
        self.template, self._puzzle, self._job = template, puzzle, job
        self._stated = script.stated(template, puzzle)
        self._whole = self._session([each.term for each in self._stated.constraints])

    def _session(self, terms: Sequence[str]) -> Session:
        commands = [*self._stated.declarations, *(f"(assert {term})" for term in terms)]
        return session_on(self._puzzle, commands, self._job, {})

    def _holds(self, solution: Digits) -> str:
        return OwnFormula(to_problem(self._puzzle), "ALL", ()).holds_all(solution)

    def admits(self, solution: Digits) -> bool:
        return is_model(self._whole, self._holds(solution))

    def constraints_against(self, solution: Digits) -> int:
        session = self._session([self._holds(solution)])
        return sum(not is_model(session, each.term) for each in self._stated.constraints)

    def rules_broken(self) -> int:
        model = self._whole.check()
        return len(list(violations(self._puzzle, with_cells(self._puzzle, model)))) if model else 0


def _template_of(script: Script, puzzle: Puzzle, job: Job) -> str:
    """Chooses the template under which the solutions are models, if several fit the names."""
    booleans = [name for name, sort in script.sorts.items() if sort == "Bool"]
    templates = templates_for(script.sorts, puzzle, booleans)
    if not templates:
        raise UnclearNamesError(unclear([]))
    if len(templates) == 1:
        return templates[0]
    namings = [_Naming(template, script, puzzle, job) for template in templates]
    has_solution = False
    for digits in islice(true_solutions(puzzle, job), TRIED_SOLUTIONS):
        has_solution = True
        fitting = [each for each in namings if each.admits(digits)]
        if not fitting:  # The formula is too strong under every naming.
            return min(namings, key=lambda each: each.constraints_against(digits)).template
        namings = fitting
        if len(namings) == 1:
            break
    return (namings[0] if has_solution else min(namings, key=_Naming.rules_broken)).template
