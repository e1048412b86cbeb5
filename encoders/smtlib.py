"""Writing portable SMT-LIB 2: no operator ever gets fewer arguments than the standard allows."""

from collections.abc import Iterable, Iterator, Sequence


def apply(operator: str, terms: Sequence[str], if_none: str = "") -> str:
    if len(terms) > 1:
        return f"({operator} {' '.join(terms)})"
    return terms[0] if terms else if_none


def any_of(terms: Sequence[str]) -> str:
    return apply("or", terms, "false")


def all_of(terms: Sequence[str]) -> str:
    return apply("and", terms, "true")


def number(value: int) -> str:
    return f"(- {-value})" if value < 0 else str(value)


def one_of(name: str, digits: Iterable[int]) -> str:
    return any_of([f"(= {name} {digit})" for digit in digits])


def all_distinct(names: Sequence[str]) -> Iterator[str]:
    """The assertion, if there is anything to assert."""
    if len(names) > 1:
        yield f"(assert (distinct {' '.join(names)}))"


def comment(text: str) -> str:
    """One comment line, whatever `text` holds."""
    return "; " + (text if text.isprintable() else ascii(text))
