"""This module sums up a race in Markdown tables, padded so that they read well in a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from ...core.errors import printable
from .results import Measurement


def markdown(head: Sequence[str], body: Iterable[Iterable[object]]) -> str:
    lines = [[printable(str(cell)).replace("|", "\\|") for cell in line] for line in (head, *body)]
    widths = [max(3, *map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)


def three_digits(number: float) -> str:
    """Writes a number with three significant digits, or with all those before the point."""
    return f"{number:.0f}" if number >= 100 else f"{number:#.3g}".rstrip(".")


def by_contender(rows: Iterable[Measurement]) -> dict[str, list[Measurement]]:
    """Groups the rows by contender, with the best `par2` first. The cases keep their order."""
    groups: dict[str, list[Measurement]] = {}
    for row in rows:
        groups.setdefault(row.contender, []).append(row)
    return dict(sorted(groups.items(), key=lambda pair: par2(pair[1])))


def _repeats(rows: Iterable[Measurement]) -> list[list[Measurement]]:
    """Returns, for each contender on each case, its runs of all the rounds, the quickest first."""
    rounds: dict[int, list[Measurement]] = {}
    for row in rows:
        rounds.setdefault(row.repeat, []).append(row)
    return [sorted(runs, key=lambda row: row.charged) for runs in zip(*rounds.values())]


def typical(rows: Iterable[Measurement]) -> list[Measurement]:
    """Reduces each contender's rounds on a case to one row with the median time.

    If any round gave a wrong answer, that row is taken instead, so that the fault stays visible.
    """
    chosen = []
    for runs in _repeats(rows):
        wrong = [row for row in runs if row.status == "wrong"]
        middle = runs[len(runs) // 2]._replace(seconds=median(row.charged for row in runs))
        chosen.append(wrong[0] if wrong else middle)
    return chosen


def _spread_text(rows: Iterable[Measurement], contender: str) -> str:
    """Gives the range of a contender's total, from its quickest run on each case to its slowest."""
    repeats = _repeats(row for row in rows if row.contender == contender)
    quickest, slowest = [runs[0] for runs in repeats], [runs[-1] for runs in repeats]
    return f"{total_text(quickest)} to {total_text(slowest)}"


def total(rows: Iterable[Measurement]) -> float:
    return sum(row.charged for row in rows)


def par2(rows: Sequence[Measurement]) -> float:
    """Returns the PAR-2 score: the mean time, with twice the cap for a run without an answer."""
    return sum(row.seconds if row.answered else 2 * row.cap_seconds for row in rows) / len(rows)


def beats(row: Measurement, other: Measurement) -> bool:
    return row.answered and (not other.answered or row.seconds < other.seconds)


def _capped(rows: Iterable[Measurement]) -> bool:
    return not all(row.answered for row in rows)


def total_text(rows: Sequence[Measurement]) -> str:
    """Writes the total in seconds, after a ">" if it includes a cap and so is a lower bound."""
    return f"> {three_digits(total(rows))}" if _capped(rows) else three_digits(total(rows))


def median_text(rows: Sequence[Measurement]) -> str:
    """Writes the median in milliseconds, after a ">" unless most runs gave an answer."""
    figure = three_digits(1000 * median(row.charged for row in rows))
    answered = sum(row.answered for row in rows)
    return figure if answered > len(rows) / 2 else f"> {figure}"


def _ratio_text(rows: Sequence[Measurement], base: Sequence[Measurement]) -> str:
    if rows is base:
        return "1"
    if _capped(rows) and _capped(base):
        return "both capped"
    ratio = three_digits(total(rows) / total(base))
    if _capped(rows):
        return f"> {ratio}"
    return f"< {ratio}" if _capped(base) else ratio


def _unsolved(rows: Iterable[Measurement]) -> str:
    causes = Counter(row.status for row in rows if not row.answered)
    return ", ".join(f"{count} {status}" for status, count in sorted(causes.items()))


def baseline_of(rows: Sequence[Measurement]) -> str:
    """Returns the contender to compare the others with: `tuned`, or else the first that ran."""
    return "tuned" if any(row.contender == "tuned" for row in rows) else rows[0].contender


def ranking(rows: Sequence[Measurement]) -> str:
    """Returns the table with a line for each contender. Every round in `rows` must be complete."""
    groups, baseline = by_contender(typical(rows)), baseline_of(rows)
    answers = ([row for row in runs if row.answered] for runs in zip(*groups.values()))
    won = Counter(min(runs, key=lambda row: row.seconds).contender for runs in answers if runs)
    lines = []
    for name, own in groups.items():
        sizes = [row.formula_bytes for row in own if row.answered and row.formula_bytes]
        lines.append(
            {
                "Contender": f"`{name}`",
                "Solved": f"{sum(row.answered for row in own)}/{len(own)}",
                "Unsolved": _unsolved(own),
                "By presolve": sum(row.is_by_presolve for row in own),
                "Total s": total_text(own),
                "Spread s": _spread_text(rows, name),
                "Ratio": _ratio_text(own, groups[baseline]),
                "Median ms": median_text(own),
                "Won": won[name],
                f"Beat `{baseline}`": ""
                if name == baseline
                else sum(map(beats, own, groups[baseline])),
                "PAR-2 s": three_digits(par2(own)),
                "Peak MB": max(row.peak_mb for row in own),
                "Formula kB": three_digits(median(sizes) / 1000) if sizes else "",
            }
        )
    is_shown = {
        "By presolve": any(row.is_by_presolve for row in rows),
        "Spread s": any(row.repeat > 1 for row in rows),
    }
    columns = [column for column in lines[0] if is_shown.get(column, True)]
    return markdown(columns, [[line[column] for column in columns] for line in lines])


def faults(rows: Iterable[Measurement]) -> Iterator[str]:
    """Yields a line, with the cause, for each contender's first fault of each status."""
    first: dict[tuple[str, str], Measurement] = {}
    for row in rows:
        if row.status in ("wrong", "error", "disputed"):
            first.setdefault((row.contender, row.status), row)
    for row in first.values():
        cause = " ".join(row.message.split())
        yield printable(f"{row.contender}: {row.status} on {row.puzzle}: {cause}")


def conditions(rows: Sequence[Measurement]) -> str:
    versions = ", ".join(sorted({row.version for row in rows}))
    return f"Machine: {rows[0].machine}. Versions: {versions}.\n"
