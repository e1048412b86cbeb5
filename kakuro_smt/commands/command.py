"""This module defines a row of the table of commands, and the answer that running it gives."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..common.options import Option, flag
from ..core.job import Job
from ..core.puzzle.model import Solution
from ..formats.reading import Reading
from .records import YES, Record, exit_code

if TYPE_CHECKING:
    from ..drawing.figure import Figure

Show = Callable[[Iterable[str]], None]


class Answer(NamedTuple):
    """An answer holds a command's result in each form that a front end may want."""

    lines: Iterable[str]
    """These lines are for a person. They may be produced lazily, as they are printed."""
    record: Record | None = None
    """This is the result for a program, as JSON. If it is None, the lines are the result."""
    note: str = ""
    """This remark is shown apart from the lines, on standard error."""
    figure: "Figure | Solution | None" = None
    """This is drawn if the output is a picture."""
    failed: bool = False
    """If true, the lines are not what was asked for, and must not replace an output file."""
    code: int | None = None
    """If set, this exit code replaces the one that goes with the record."""
    find_note: Callable[[], str] | None = None
    """This computes a note that takes work. Only a front end that shows notes calls it."""
    warnings: Sequence[str] = ()
    """These say what the result lacks, such as the digits that a format cannot hold."""

    def exit_code(self) -> int:
        if self.code is not None:
            return self.code
        return exit_code(self.record) if self.record else YES


class Command(NamedTuple):
    run: Callable[..., Answer]
    """This takes the puzzle's reading (if `on_puzzle`), then the job, then each option by name."""
    example: str
    options: tuple[Option, ...] = ()
    blank: Record | None = None
    """These are the keys of its record, with the values that they have when there is no result.

    It is None for a command that has no record.
    """
    on_puzzle: bool = True
    draws: bool = False
    """This is true if its answer has a figure."""
    early: bool = False
    """If this is true, `run` also takes `show`: None, or a function that prints lines at once."""

    def answer(
        self, reading: Reading | None, job: Job, values: Mapping[str, Any], show: Show | None = None
    ) -> Answer:
        """Runs the command. An option that is missing from `values` gets its default."""
        options = {option.name: values.get(option.name, option.default) for option in self.options}
        if self.early:
            options["show"] = show
        if reading is None:
            return self.run(job, **options)
        answer = self.run(reading, job, **options)
        if answer.record is not None:
            if reading.warnings:
                answer.record["warnings"] = reading.warnings
            if reading.doubts is not None:
                answer.record["doubts"] = reading.doubts
        return answer


def emit_options(question: str) -> tuple[Option, Option]:
    return (
        flag("emit_smt2", f"print {question} as SMT-LIB (default encoding: table)", exclusive=True),
        flag("emit_dimacs", f"print {question} as DIMACS CNF (encoding: bool)", exclusive=True),
    )
