"""This module writes report.md, which can be handed to the student as it is."""

import re
from collections.abc import Iterator

from ...core.errors import printable
from .scoring import Score


def report(name: str, score: Score) -> Iterator[str]:
    """Yields lines of Markdown. A student's text is set as code, so it cannot act as markup."""
    ticks = _ticks_around(name)
    max_points = sum(part.max_points for part in score.parts)
    mark = "not marked yet" if score.total is None else f"{score.total:g} of {max_points:g}"
    yield f"# {ticks} {printable(name)} {ticks}: {mark}"
    yield from _as_code(score.summary)
    for part in score.parts:
        if part.details:
            yield f"\n## {part.name.capitalize()}: {part.points:g} of {part.max_points:g}"
            yield from _as_code(part.details)


def _as_code(text: str) -> Iterator[str]:
    fence = "``" + _ticks_around(text)
    yield from ("", fence, *map(printable, text.split("\n")), fence)


def _ticks_around(text: str) -> str:
    """Returns more backticks than `text` has in a row."""
    return "`" + max(re.findall("`+", text), default="", key=len)
