"""Why a combination does not fit a group's cells, or fits only in some orders.

Digits can be shared out among cells unless some cells have too few digits between them, or some
digits too few cells (Hall, "On representatives of subsets", 1935). The smallest such set is a
reason that a player can check. Where a set has just enough, it keeps the others out.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations as choose
from typing import NamedTuple

from ...core.puzzle.domains import Domains, digits_of
from ...words import listed
from .words import clauses, slots

Cells = Mapping[int, int]
"""Some digits for each of some positions in a group, as a domain."""

_LISTED = 4
"""So many combinations are named before they are gone through."""


class Combination(NamedTuple):
    name: str
    digits: Sequence[int]
    """Those for the empty cells. In a cage a digit may come twice."""


class _Match(NamedTuple):
    """Some cells and all the digits that they can take, or some digits and all their cells."""

    cells: Sequence[int]
    digits: list[int]
    from_cells: bool

    def spare(self) -> int:
        difference = len(self.digits) - len(self.cells)
        return difference if self.from_cells else -difference

    def excludes(self, cell: int, digit: int) -> bool:
        """For a match with nothing to spare."""
        if self.from_cells:
            return cell not in self.cells and digit in self.digits
        return cell in self.cells and digit not in self.digits


def losses(before: Domains, after: Domains) -> dict[int, int]:
    return {i: old & ~new for i, (old, new) in enumerate(zip(before, after)) if old != new}


def _matches(digits: Sequence[int], cells: Cells) -> Iterator[_Match]:
    """The smallest come first."""
    candidates = {cell: set(digits_of(domain)) for cell, domain in cells.items()}
    for count in range(1, len(cells) + 1):
        if len(digits) == len(cells):  # or else no digit is sure to be used
            for some in choose(sorted(set(digits)), count):
                homes = [cell for cell in cells if candidates[cell].intersection(some)]
                yield _Match(homes, [d for d in digits if d in some], from_cells=False)
        for few in choose(cells, count):
            taken = [d for d in digits if any(d in candidates[cell] for cell in few)]
            yield _Match(few, taken, from_cells=True)


def _named(digits: list[int]) -> str:
    if len(set(digits)) > 1:
        return listed(digits)
    return f"the {digits[0]}" if len(digits) == 1 else f"the {digits[0]}s"


def shortage(digits: Sequence[int], cells: Cells) -> str | None:
    """Why `digits` do not fit `cells` at all. None if they do."""
    match = next((match for match in _matches(digits, cells) if match.spare() < 0), None)
    if match is None:
        return None
    if not match.cells:
        return f"no cell can take {_named(match.digits)}"
    if not match.digits:
        return f"{slots(match.cells)} would have no candidate"
    if match.from_cells:
        return f"{slots(match.cells)} would have only {_named(match.digits)} between them"
    return f"only {slots(match.cells)} can take {_named(match.digits)}"


def tight_spots(digits: Sequence[int], cells: Cells, gone: Cells) -> str:
    """Why no order of `digits` has the candidates `gone`."""
    candidates = [(cell, d) for cell in gone for d in digits_of(gone[cell]) if d in digits]

    def unexplained(matches: list[_Match]) -> list[tuple[int, int]]:
        return [c for c in candidates if not any(match.excludes(*c) for match in matches)]

    chosen: list[_Match] = []
    pending = candidates
    for match in _matches(digits, cells):
        if match.spare() == 0 and any(match.excludes(*candidate) for candidate in pending):
            chosen.append(match)
            if not (pending := unexplained(chosen)):
                break
    for match in chosen.copy():  # a larger one may have made it needless
        if unexplained(others := [other for other in chosen if other != match]) == pending:
            chosen = others
    parts = [
        f"{slots(match.cells)} must take {_named(match.digits)}"
        if match.from_cells
        else f"only {slots(match.cells)} can take {_named(match.digits)}"
        for match in chosen
    ]
    if pending:  # only a cage has more to it than sharing out: equal digits need different lines
        spots = listed([f"{digit} at {slots([cell])}" for cell, digit in pending], "or")
        parts.append(f"{spots} would force a repeat in a row or column")
    return ", and ".join(parts)


def too_few_digits(digits: Sequence[int], cells: Cells) -> Sequence[int]:
    """The fewest cells that cannot all be filled from `digits`; all, if it takes more to see it."""
    matches = (match for match in _matches(digits, cells) if match.from_cells)
    return next((match.cells for match in matches if match.spare() < 0), tuple(cells))


def _missing_partners(cases: Sequence[Combination], cells: Cells, gone: Cells) -> list[str]:
    """For two empty cells: what a digit in one would need in the other. Empty if it is there."""
    parts = []
    for cell, domain in gone.items():
        (other,) = set(cells) - {cell}
        orders = {order for _, (a, b) in cases for order in ((a, b), (b, a))}
        pairs = sorted(pair for pair in orders if pair[0] in digits_of(domain))
        if any(partner in digits_of(cells[other]) for _, partner in pairs):
            return []
        if pairs:
            here, there = (listed(dict.fromkeys(side), "or") for side in zip(*pairs))
            need = f"{here} at {slots([cell])} would need {there} at {slots([other])}"
            parts.append(f"{need}, which is no candidate there")
    return parts


def _obstacles(cases: Sequence[Combination], cells: Cells, gone: Cells) -> list[str]:
    """What stops each combination. Those with the same obstacle are named together."""
    dead: dict[str, list[str]] = {}
    tight: dict[str, list[str]] = {}
    for name, digits in cases:
        if cause := shortage(digits, cells):
            dead.setdefault(cause, []).append(name)
        else:
            tight.setdefault(tight_spots(digits, cells, gone), []).append(name)
    parts = [
        f"{listed(names)} {'fails' if len(names) == 1 else 'fail'} as {cause}"
        for cause, names in dead.items()
    ]
    return parts + [f"in {listed(names, 'or')}, {cause}" for cause, names in tight.items()]


def case_by_case(combinations: Sequence[Combination], cells: Cells, gone: Cells) -> str:
    """Goes through the combinations that have a digit of `gone`, and says what stops each."""
    digits = {digit for domain in gone.values() for digit in digits_of(domain)}
    cases = [each for each in combinations if digits.intersection(each.digits)]
    about_order = len(cells) == 2 and not all(shortage(each.digits, cells) for each in cases)
    partners = _missing_partners(cases, cells, gone) if about_order else []
    parts = clauses(partners or _obstacles(cases, cells, gone))
    if len(combinations) == 1:
        parts = parts.removeprefix(f"in {combinations[0].name}, ")
    if len(combinations) <= _LISTED:
        return f"which can only be {listed([name for name, _ in combinations], 'or')}; {parts}"
    which = "" if len(cases) == len(combinations) else f" with {listed(sorted(digits), 'or')}"
    return f"and of its combinations{which}: {parts}"
