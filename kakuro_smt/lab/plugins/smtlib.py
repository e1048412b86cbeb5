"""A user's SMT-LIB script, with variables of their own naming, as constraints on our cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.errors import InputError, quoted
from ...core.job import Job
from ...core.puzzle.model import Puzzle
from ...core.puzzle.problem import name_of
from ...encoders import apply
from ...formats.answers.names import OURS, Variable, variables
from .encoding import Constraint, Stated

_QUOTED = r'"(?:[^"]|"")*"|\|[^|]*\|'
_COMMENT = re.compile(rf"({_QUOTED})|;[^\n]*")
_TOKEN = re.compile(rf"[()]|{_QUOTED}|[^\s()]+")
_SIMPLE_SYMBOL = re.compile(r"[a-zA-Z_][\w.]*", re.ASCII)
_CELL_NAME = re.compile(r"(?<![^\s(])(?:c_[0-9]+_[0-9]+|\|c_[0-9]+_[0-9]+\|)(?![^\s)])")
_CONSTANT = re.compile(
    r"""\(\ ?(?:declare|define)-(?:const|fun)\ (\|[^|]*\||[^\s()]+)\ ?(?:\(\ ?\)\ ?)?
        (Int|Bool|\(\ ?_\ BitVec)\b""",
    re.VERBOSE,
)
_WITHOUT_EFFECT = ("set-", "get-", "echo", "eval", "push")
_ENDS = ("check-sat", "check-sat-using", "exit")


class Command(NamedTuple):
    line: int
    word: str
    text: str


class Script:
    """The declarations and assertions, up to the first `check-sat` if there is one."""

    def __init__(self, text: str, job: Job) -> None:
        self.commands: list[Command] = []
        for command in _commands(text.removeprefix("\ufeff")):
            job.check()
            if command.word in _ENDS:
                break
            if command.word == "assert" or command.word.startswith(("declare-", "define-")):
                self.commands.append(command)
            elif not command.word.startswith(_WITHOUT_EFFECT):
                cause = f"the command {quoted(command.word)} cannot be part of a puzzle's formula"
                raise InputError(cause, command.line)
        constants = filter(None, (_CONSTANT.match(command.text) for command in self.commands))
        self.sorts = {match[1].strip("|"): match[2] for match in constants}
        """For each constant that could be a cell."""

    def lines(self) -> Iterator[str]:
        """Each command on the line where it began, so that Z3's messages name that line."""
        line = 1
        for command in self.commands:
            yield "\n" * (command.line - line) + command.text
            line = command.line

    def stated(self, template: str, puzzle: Puzzle, is_swapped: bool = False) -> Stated:
        """Each of our cells is declared, and set equal to what the template names."""
        is_ours = template == OURS and not is_swapped and self._has_only_ints(puzzle)
        rename = str if is_ours else _renamed
        declarations = [rename(each.text) for each in self.commands if each.word != "assert"]
        assertions = [each for each in self.commands if each.word == "assert"]
        constraints = [
            Constraint(number, rename(each.text.partition("assert")[2][:-1].strip()), each.line)
            for number, each in enumerate(assertions, 1)
        ]
        if is_ours:
            return Stated(declarations, constraints)
        by_cell: dict[str, list[Variable]] = {}
        for variable in variables(template, puzzle):
            x, y = variable.cell
            by_cell.setdefault(name_of((y, x) if is_swapped else (x, y)), []).append(variable)
        aliases: dict[str, str] = {}
        for cell, own in by_cell.items():
            declarations.append(f"(declare-const {cell} Int)")
            declarations.append(f"(assert (= {cell} {rename(self._digit(own))}))")
            aliases |= {rename(each.name): cell for each in own if each.digit is None}
        return Stated(declarations, constraints, aliases)

    def _has_only_ints(self, puzzle: Puzzle) -> bool:
        return all(self.sorts.get(name_of(cell)) == "Int" for cell in puzzle.cells)

    def _digit(self, own: list[Variable]) -> str:
        """A cell's digit as an Int. With a variable for each digit, it is 0 unless one is true."""
        if own[0].digit is None:
            return self._as_int(own[0])
        flags = list(map(self._as_int, own))
        weighted = [f"(* {each.digit} {flag})" for each, flag in zip(own, flags)]
        return f"(ite (= 1 {apply('+', flags)}) {apply('+', weighted)} 0)"

    def _as_int(self, variable: Variable) -> str:
        name, (x, y), _ = variable
        if name.startswith("("):  # a function of the row and the column
            return name
        if name not in self.sorts:
            raise InputError(f"it declares no Int, Bool or BitVec {quoted(name)} for ({x},{y})")
        symbol = name if _SIMPLE_SYMBOL.fullmatch(name) else f"|{name}|"
        by_sort = {"Int": symbol, "Bool": f"(ite {symbol} 1 0)"}
        return by_sort.get(self.sorts[name], f"(bv2nat {symbol})")


def _renamed(text: str) -> str:
    """Our cells have the names c_X_Y, and the user's may mean something else by them."""
    return _CELL_NAME.sub(lambda name: f"your_{name[0].strip('|')}", text)


def _commands(text: str) -> Iterator[Command]:
    text = _COMMENT.sub(r"\1", text)
    depth = start = 0
    line = 1
    for token in _TOKEN.finditer(text):
        if not depth:
            line += text.count("\n", start, token.start())
            start = token.start()
            if token[0] != "(":
                raise InputError(f"expected a command of SMT-LIB, not {quoted(token[0])}", line)
        depth += (token[0] == "(") - (token[0] == ")")
        if not depth:
            word = _TOKEN.search(text, start + 1)
            yield Command(
                line, word[0] if word else "", " ".join(text[start : token.end()].split())
            )
    if depth:
        raise InputError("a '(' is not closed", line)
