"""This module holds what an audit finds, and gives it as a JSON record and as a report."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...common.words import counted
from ...core.puzzle.model import Entry, Puzzle
from ...core.puzzle.verifier import Violation
from ...drawing.figure import Figure, figure_of
from ...drawing.text import to_text
from ...formats.writing import write_puzzle
from ..plugins.encoding import Constraint


def puzzle_text(puzzle: Puzzle) -> str:
    """Writes a list of clues or cages, or JSON if there are givens, which a list cannot hold."""
    return write_puzzle(puzzle, "json" if puzzle.givens else None)


@dataclass(frozen=True)
class Fault:
    """A fault is one bug, on the smallest puzzle found that shows it.

    `fault` is too weak, too strong, wrong answer, no answer, crash or limit. `cause` is one of the
    usual causes if that is confirmed, and else what was seen. `digits` are a wrong grid, which
    breaks the rules `violations`, or a solution that is missed, which `constraints` rule out.
    For a program, `input` is the text that it was given, and `output` the answer that it printed.
    """

    fault: str
    cause: str
    puzzle: Puzzle
    line: int | None
    message: str
    digits: tuple[Entry, ...] = ()
    violations: tuple[Violation, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    topic: str = ""
    input: str = ""
    output: str = ""
    is_cause_confirmed: bool = False

    @property
    def text(self) -> str:
        """This is the puzzle as a list of clues or cages, unless it has given digits."""
        return puzzle_text(self.puzzle)

    @property
    def figure(self) -> Figure:
        """This draws the puzzle with `digits`. The cells of the broken rule are marked."""
        cells = set(self.puzzle.cells)
        figure = figure_of(self.puzzle, [entry for entry in self.digits if entry[:2] in cells])
        marked = self.violations[0].cells if self.violations else ()
        return figure._replace(cells=frozenset(cells.intersection(marked)))

    def record(self) -> dict[str, Any]:
        return vars(self) | {
            "puzzle": self.text,
            "violations": list(map(vars, self.violations)),
            "constraints": list(map(vars, self.constraints)),
        }

    def lines(self) -> Iterator[str]:
        yield from self.message.splitlines()
        if self.is_cause_confirmed:  # Otherwise the message has said it already.
            yield f"Cause{f' (line {self.line})' if self.line else ''}: {self.cause}."
        shown = ", with the wrong digits" if self.violations else ", with its solution"
        yield f"The smallest puzzle found that shows it{shown if self.digits else ''}:"
        yield from to_text(self.figure)


class Topic(NamedTuple):
    """A topic is the traps that test one rule. This counts them, and those that passed."""

    name: str
    traps: int
    passed: int


class Form(NamedTuple):
    """This counts a program's right answers, and those that had the assignment's form."""

    answers: int
    in_form: int
    fault: str
    """This says what was wrong with the first answer that had another form."""


@dataclass(frozen=True)
class Audit:
    """A pass means that every trap was decided and none showed a fault. It is no proof.

    `message` says what was covered. `failed` and `undecided` count the traps by their topic's name.
    After a time or memory limit, the remaining traps are not tried, and are in neither count.
    The same holds for code that never gives a formula or a grid.
    """

    faults: tuple[Fault, ...]
    topics: tuple[Topic, ...]
    message: str
    is_of_an_encoding: bool = False
    failed: Counter[str] = field(default_factory=Counter, hash=False)
    undecided: Counter[str] = field(default_factory=Counter, hash=False)
    form: Form | None = None
    """This is None unless a program printed some right answer."""

    @property
    def status(self) -> Literal["passed", "failed", "unknown"]:
        if self.faults:
            return "failed"
        return "unknown" if self.undecided.total() else "passed"

    @property
    def sort(self) -> Literal["answer", "formula"]:
        return "formula" if self.is_of_an_encoding else "answer"

    @property
    def verdict(self) -> str:
        """This is the first line of the report."""
        if self.status == "failed":
            return f"failed: {counted(len(self.faults), 'fault')}"
        if self.status == "unknown":
            return f"unknown: z3 gave up on {self.undecided.total()} of the traps"
        return "passed"

    def record(self) -> dict[str, Any]:
        topics = [
            each._asdict()
            | {"failed": self.failed[each.name], "undecided": self.undecided[each.name]}
            for each in self.topics
        ]
        return {
            "status": self.status,
            "faults": [fault.record() for fault in self.faults],
            "topics": topics,
            "message": self.message,
            "sort": self.sort,
            "form": self.form and self.form._asdict(),
        }

    def lines(self) -> Iterator[str]:
        yield self.verdict
        for fault in self.faults:
            yield ""
            yield from fault.lines()
        if self.form and self.form.fault:
            others = self.form.answers - self.form.in_form
            yield ""
            yield (
                f"The output is not in the assignment's form, in {others} of "
                f"{counted(self.form.answers, 'right answer')}: {self.form.fault}"
            )
        yield ""
        yield from self.message.splitlines()
        for name, traps, passed in self.topics:
            undecided = f" ({self.undecided[name]} undecided)" if self.undecided[name] else ""
            yield f"  {passed:>3} of {traps:<3} {name}{undecided}"
        if self.status == "passed":
            yield "That is a test, and no proof: other puzzles may still show a fault."
