"""Writing portable SMT-LIB 2: no operator ever gets fewer arguments than the standard allows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple


class Formula(NamedTuple):
    logic: str
    commands: Iterable[str]
    """Declarations, comments and assertions, produced as they are read, once."""
    outputs: Sequence[str]
    """The terms whose values make the answer."""


def apply(operator: str, terms: Sequence[str], if_none: str = "") -> str:
    if len(terms) > 1:
        return f"({operator} {' '.join(terms)})"
    return terms[0] if terms else if_none


def any_of(terms: Sequence[str]) -> str:
    return apply("or", terms, "false")


def all_of(terms: Sequence[str]) -> str:
    return apply("and", terms, "true")


def one_of(name: str, digits: Iterable[int]) -> str:
    return any_of([f"(= {name} {digit})" for digit in digits])


def all_distinct(names: Sequence[str]) -> Iterator[str]:
    """The assertion, if there is anything to assert."""
    if len(names) > 1:
        yield f"(assert (distinct {' '.join(names)}))"


def comment(text: str) -> str:
    """One comment line, whatever `text` holds."""
    return "; " + (text if text.isprintable() else ascii(text))


def script(formula: Formula, notes: Iterable[str] = (), status: str = "") -> Iterator[str]:
    """The lines of a whole script. With a `status` it is a benchmark, which asks for no values."""
    yield from map(comment, notes)
    yield "(set-info :smt-lib-version 2.6)" if status else "(set-option :produce-models true)"
    yield f"(set-logic {formula.logic})"
    if status:
        yield f"(set-info :status {status})"
    yield from formula.commands
    yield "(check-sat)"
    if formula.outputs and not status:
        yield f"(get-value ({' '.join(formula.outputs)}))"
