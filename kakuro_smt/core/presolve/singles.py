"""A quick start for narrowing: a placed digit rules out all that shares no combination with it.

This needs one look-up where a revision needs a matching, and it saves half of the revisions.
"""

from ..puzzle.problem import Group
from ..puzzle.tables import usable_digits


def place_singles(
    groups: tuple[Group, ...], groups_by_cell: list[list[int]], domains: list[int]
) -> list[int] | None:
    """Narrows in place. Returns how many cells each group has left, or None for a contradiction."""
    empty = [list(group.cells) for group in groups]
    placed = {number: 0 for number, group in enumerate(groups) if group.distinct and group.op}
    singles = [cell for cell, domain in enumerate(domains) if domain.bit_count() <= 1]

    def cross_out(run: int) -> bool:
        usable = usable_digits(groups[run].target, len(groups[run].cells), placed[run])
        if usable is None:
            return False
        for cell in empty[run]:
            if (kept := domains[cell] & usable) != domains[cell]:
                domains[cell] = kept
                if kept.bit_count() <= 1:
                    singles.append(cell)
        return True

    if not all(map(cross_out, placed)):
        return None
    for cell in singles:  # the list grows as it is read
        if not domains[cell]:
            return None
        for run in groups_by_cell[cell]:
            if run in placed:
                empty[run].remove(cell)
                placed[run] |= domains[cell]
                if not cross_out(run):
                    return None
    return list(map(len, empty))
