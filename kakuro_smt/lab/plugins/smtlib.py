"""This module reads a user's SMT-LIB script, and ties the variables that it names to our cells."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...core.errors import InputError, quoted
from ...core.job import Job
from ...core.puzzle.model import Puzzle
from ...core.puzzle.problem import variable_name
from ...encoders import apply
from ...formats.answers.names import OURS, Variable, variables
from ...solvers.sexpr import items_of, outermost, tokens
from .encoding import Constraint, Stated
from .scopes import names_in

_SIMPLE_SYMBOL = re.compile(r"[a-zA-Z_][\w.]*", re.ASCII)
_CELL_NAME = re.compile(r"(?<![^\s(])(?:c_[0-9]+_[0-9]+|\|c_[0-9]+_[0-9]+\|)(?![^\s)])")
_WITHOUT_EFFECT = ("set-option", "set-info", "get-", "echo", "eval", "simplify")
_ENDS = ("check-sat", "check-sat-using", "exit")
_KEEPS_DECLARATIONS = "(set-option :global-declarations true)"
_MOST_DIGITS = 4
"""The number in a `push` or a `pop` has at most this many digits."""


class ScriptCommand(NamedTuple):
    """This is one command of a script. `word` is its name, such as `assert`."""

    line: int
    word: str
    text: str


class Script:
    """This is what a solver would hold at a script's first `check-sat`, or else at its end."""

    def __init__(self, text: str, job: Job) -> None:
        self.commands: list[ScriptCommand] = []
        """These are the declarations and assertions that no `pop` or `reset` has taken back."""
        self.logic = ""
        self._executed: list[ScriptCommand] = []
        self._levels: list[int] = []
        """For each `push` that is still open, this counts the commands before it."""
        self._keeps_declarations = False
        for line, expression in outermost(text.removeprefix("\ufeff")):
            job.check()
            if not expression.startswith("("):
                raise InputError(f"expected a command of SMT-LIB, not {quoted(expression)}", line)
            command = ScriptCommand(line, expression[1:-1].partition(" ")[0], expression)
            if command.word == "check-sat-assuming":
                for term in items_of("".join(items_of(expression)[1:])):
                    self._execute(ScriptCommand(line, "assert", f"(assert {term})"))
                break
            if command.word in _ENDS:
                break
            self._execute(command)

    def _execute(self, command: ScriptCommand) -> None:
        word = command.word
        if word == "assert" or word.startswith(("declare-", "define-")):
            self.commands.append(command)
        elif word == "push":
            self._levels += [len(self.commands)] * _count_in(command)
        elif word == "pop":
            for _ in range(_count_in(command)):
                if not self._levels:
                    raise InputError("this 'pop' has no 'push' before it", command.line)
                self._take_back(self._levels.pop())
        elif word in ("reset", "reset-assertions"):
            self._keeps_declarations = self._keeps_declarations and word != "reset"
            self._levels.clear()
            # The standard takes the declarations back too, but z3 keeps them.
            self._take_back(0, keeps_declarations=word != "reset")
        elif command.text == _KEEPS_DECLARATIONS:
            self._keeps_declarations = True
            return
        elif word.startswith(_WITHOUT_EFFECT):
            return
        elif word == "set-logic":
            self.logic = "".join(items_of(command.text)[1:])
        else:
            cause = f"the command {quoted(word)} cannot be part of a puzzle's formula"
            raise InputError(cause, command.line)
        # Z3 as a library cannot be told to keep declarations, so then it is shown no levels.
        if not (self._keeps_declarations and word in ("push", "pop")):
            self._executed.append(command)

    def _take_back(self, count: int, keeps_declarations: bool = False) -> None:
        keeps = keeps_declarations or self._keeps_declarations
        self.commands[count:] = [c for c in self.commands[count:] if keeps and c.word != "assert"]

    def as_written(self, with_logic: bool = True) -> str:
        """Returns the commands on their original lines, so that Z3's errors name those lines."""
        line = 1
        pieces: list[str] = []
        for command in self._executed:
            if command.word == "set-logic" and not with_logic:
                continue
            pieces += "\n" * (command.line - line), command.text
            line = command.line + command.text.count("\n")
        return "".join(pieces)

    @cached_property
    def sorts(self) -> dict[str, str]:
        """This maps each constant that could be a cell to its sort: Int, Bool or BitVec.

        A call of a declared function, such as `(grid 0 1)`, counts as a constant.
        """
        known = {"Int": "Int", "Bool": "Bool"}
        constants, functions = {}, {}
        for command in self.commands:
            match items_of(command.text) if command.word != "assert" else []:
                case ["define-sort", name, "()", sort]:
                    known[name] = _resolved(sort, known)
                case ["declare-const" | "define-const", name, sort, *_]:
                    constants[name.strip("|")] = _resolved(sort, known)
                case ["declare-fun" | "define-fun", name, "()", sort, *_]:
                    constants[name.strip("|")] = _resolved(sort, known)
                case ["declare-fun", name, _, sort]:
                    functions[name] = _resolved(sort, known)
        for command in self.commands if functions else ():
            calls = (name for name in names_in(command.text) if name.startswith("("))
            constants |= {call: functions.get(tokens(call)[1], "") for call in calls}
        return {name: sort for name, sort in constants.items() if sort}

    def stated(self, template: str, puzzle: Puzzle, is_swapped: bool = False) -> Stated:
        """Declares each of our cells, and sets it equal to the variable that the template names."""
        is_ours = template == OURS and not is_swapped and self._has_only_ints(puzzle)
        rename = str if is_ours else _renamed
        declarations = [rename(each.text) for each in self.commands if each.word != "assert"]
        assertions = [each for each in self.commands if each.word == "assert"]
        constraints = [
            Constraint(number, rename(each.text[len("(assert ") : -1]), each.line)
            for number, each in enumerate(assertions, 1)
        ]
        if is_ours:
            return Stated(declarations, constraints)
        aliases: dict[str, str] = {}
        for cell, own in _by_cell(variables(template, puzzle), is_swapped).items():
            declarations.append(f"(declare-const {cell} Int)")
            declarations.append(f"(assert (= {cell} {rename(self._digit(own))}))")
            aliases |= {rename(each.name): cell for each in own if each.digit is None}
        return Stated(declarations, constraints, aliases)

    def _has_only_ints(self, puzzle: Puzzle) -> bool:
        return all(self.sorts.get(variable_name(cell)) == "Int" for cell in puzzle.cells)

    def _digit(self, own: list[Variable]) -> str:
        """Returns a cell's digit as an Int. With Booleans, that is 0 unless exactly one is true."""
        if own[0].digit is None:
            return self._as_int(own[0])
        flags = list(map(self._as_int, own))
        weighted = [f"(* {each.digit} {flag})" for each, flag in zip(own, flags)]
        return f"(ite (= 1 {apply('+', flags)}) {apply('+', weighted)} 0)"

    def _as_int(self, variable: Variable) -> str:
        name, (x, y), _ = variable
        is_call = name.startswith("(")
        if name not in self.sorts and not is_call:
            raise InputError(f"it declares no Int, Bool or BitVec {quoted(name)} for ({x},{y})")
        term = name if is_call or _SIMPLE_SYMBOL.fullmatch(name) else f"|{name}|"
        by_sort = {"Int": term, "Bool": f"(ite {term} 1 0)", "BitVec": f"(bv2nat {term})"}
        return by_sort[self.sorts.get(name, "Int")]


def _count_in(command: ScriptCommand) -> int:
    """Returns the levels of a `push` or a `pop`. Solvers take a missing number for 1."""
    count = "".join(items_of(command.text)[1:]) or "1"
    if not (count.isascii() and count.isdigit() and len(count) <= _MOST_DIGITS):
        raise InputError(f"'{command.word}' needs a small whole number", command.line)
    return int(count)


def _resolved(sort: str, known: dict[str, str]) -> str:
    """Returns Int, Bool or BitVec for a sort or its `define-sort` name, and "" for any other."""
    return "BitVec" if sort.startswith("(_ BitVec ") else known.get(sort, "")


def _by_cell(own: Iterator[Variable], is_swapped: bool) -> dict[str, list[Variable]]:
    found: dict[str, list[Variable]] = {}
    for variable in own:
        x, y = variable.cell
        found.setdefault(variable_name((y, x) if is_swapped else (x, y)), []).append(variable)
    return found


def _renamed(text: str) -> str:
    """Renames the user's c_X_Y to your_c_X_Y, since they may mean something else by our names."""
    return _CELL_NAME.sub(lambda name: f"your_{name[0].strip('|')}", text)
