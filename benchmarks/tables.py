"""Rows as Markdown tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median

from .runs import Row


def markdown(head: Sequence[str], body: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *body]
    return "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)


def by_contender(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """The best PAR-2 first."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.contender, []).append(row)
    return dict(sorted(groups.items(), key=lambda pair: par2(pair[1])))


def total(rows: Iterable[Row]) -> float:
    return sum(row.charged for row in rows)


def par2(rows: Sequence[Row]) -> float:
    """The mean time, where a run without an answer counts as twice its cap."""
    return sum(row.charged * (2 - row.answered) for row in rows) / len(rows)


def short(number: float) -> str:
    return f"{number:.0f}" if number >= 100 else f"{number:#.3g}".rstrip(".")


def ranking(rows: Sequence[Row], unit: str = "tuned") -> str:
    """One line for each contender. `Ratio` is its total over that of the contender `unit`."""
    groups = by_contender(rows)
    base = total(groups.get(unit) or next(iter(groups.values())))
    body = []
    for name, own in groups.items():
        failures = Counter(
            f"past {row.cap_seconds:g} s" if row.status == "timeout" else row.status
            for row in own
            if not row.answered
        )
        sizes = [row.formula_bytes for row in own if row.answered and row.formula_bytes]
        body.append(
            [
                f"`{name}`",
                f"{sum(row.answered for row in own)}/{len(own)}",
                ", ".join(f"{count} {status}" for status, count in sorted(failures.items())),
                short(total(own)),
                short(total(own) / base),
                short(par2(own)),
                short(max(row.charged for row in own)),
                max(row.peak_mb for row in own),
                short(median(sizes) / 1000) if sizes else "",
            ]
        )
    head = ["Contender", "Solved", "Unsolved", "Total s", "Ratio", "PAR-2 s", "Slowest s"]
    return markdown([*head, "Peak MB", "Formula kB"], body)


def conditions(rows: Sequence[Row]) -> str:
    versions = ", ".join(sorted({row.version for row in rows}))
    return f"Machine: {rows[0].machine}. Versions: {versions}.\n"
