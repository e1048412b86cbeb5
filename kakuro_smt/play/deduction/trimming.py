"""Cutting a chain of eliminations down to what its last step needs.

Say that one run took 1, 2 and 9 from a cell, and a second run then placed a digit beside it. If the
second still does that with the 1 and the 2 put back, the chain needs only the loss of the 9.

It is all done by trial: put candidates back, and see whether a link still removes what is wanted
of it. No rule has to say what it depends on, so a new rule needs nothing here.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from ...core.puzzle.domains import digits_of, is_open, singleton
from .links import Link, Removal, removes
from .pencil_marks import PencilMarks, narrow, places_a_digit
from .steps import ExplainedStep, explain_step


@dataclass(frozen=True, eq=False)
class Move:
    """What a link removed. It saw the removals of all moves of a smaller `depth`."""

    link: Link
    removal: Removal
    depth: int


def moves_of(
    marks: PencilMarks, links: Iterable[Link], depth: int, spared: Collection[int] = ()
) -> list[Move]:
    """What each of `links` would remove from the marks as they are, but for the cells `spared`."""
    moves = []
    for link in links:
        marks.tick()
        keep = link.keep()
        if removal := {c: marks.domains[c] & ~keep[c] for c in keep if c not in spared}:
            moves.append(Move(link, removal, depth))
    return moves


class Trimmer:
    """Made while the marks are the player's own. It leaves them as it finds them."""

    def __init__(self, marks: PencilMarks) -> None:
        self._marks, self._start = marks, marks.domains.copy()

    @contextmanager
    def _from_the_start(self) -> Iterator[list[int]]:
        latest, self._marks.domains = self._marks.domains, self._start.copy()
        try:
            yield self._marks.domains
        finally:
            self._marks.domains = latest

    def links_to(self, cell: int, moves: list[Move]) -> list[Link]:
        """The few of `moves` that leave one candidate in `cell`, or on the way in another."""
        links = [move.link for move in self._needed(cell, moves)]
        for index in reversed(range(len(links))):
            if self._replayed(shorter := links[:index] + links[index + 1 :]):
                links = shorter
        return links

    def explained(self, links: list[Link]) -> list[ExplainedStep]:
        """The links as steps. One may remove more than is wanted, and so do a later one's work."""
        replayed = self._replayed(links)
        assert replayed is not None
        needed, chain = self._needed(*replayed), []
        with self._from_the_start() as domains:
            for move, removal in needed.items():
                if wanted := {c: left for c in removal if (left := removal[c] & domains[c])}:
                    rule, deduction = move.link.finding(wanted)
                    chain.append(explain_step(self._marks, rule, deduction))
                    narrow(domains, deduction.keep)
                    if places_a_digit(deduction.keep):
                        break
        return chain

    def _replayed(self, links: list[Link]) -> tuple[int, list[Move]] | None:
        """The first cell that the links decide, one after another, and their moves up to there."""
        moves: list[Move] = []
        with self._from_the_start() as domains:
            for link in links:
                for move in moves_of(self._marks, [link], depth=len(moves)):
                    moves.append(move)
                    for cell, digits in move.removal.items():
                        domains[cell] &= ~digits
                        if not is_open(domains[cell]):
                            return cell, moves
        return None

    def _needed(self, cell: int, moves: list[Move]) -> dict[Move, Removal]:
        """The moves that deciding `cell` rests on, in order, each with what is wanted of it."""
        needed: dict[Move, Removal] = {}
        self._support(lambda: not is_open(self._marks.domains[cell]), {cell}, moves, needed)
        for move in reversed(moves):
            if move in needed:
                earlier = [other for other in moves if other.depth < move.depth]
                holds = partial(_still_removes, move.link, needed[move])
                self._support(holds, move.link.reads, earlier, needed)
        return {move: needed[move] for move in moves if move in needed}

    def _support(
        self,
        holds: Callable[[], bool],
        cells: Collection[int],
        moves: list[Move],
        needed: dict[Move, Removal],
    ) -> None:
        """Adds to `needed` a least part of what `moves` remove from `cells` for `holds` to hold."""
        sources = [move for move in moves if any(cell in cells for cell in move.removal)]
        # Those that the chain has already cost nothing more, and early ones rest on the least.
        sources.sort(key=lambda move: (move not in needed, move.depth))
        for move in reversed(sources.copy()):
            fewer = [other for other in sources if other is not move]
            if self._holds_after(holds, [other.removal for other in fewer]):
                sources = fewer
        parts = {move: {c: d for c, d in move.removal.items() if c in cells} for move in sources}
        for move, part in reversed(parts.items()):
            for cell in part:
                for bit in map(singleton, digits_of(part[cell])):
                    part[cell] &= ~bit
                    if not self._holds_after(holds, parts.values()):
                        part[cell] |= bit
                        wanted = needed.setdefault(move, {})
                        wanted[cell] = wanted.get(cell, 0) | bit

    def _holds_after(self, holds: Callable[[], bool], removals: Iterable[Removal]) -> bool:
        self._marks.tick()
        with self._from_the_start() as domains:
            for removal in removals:
                for cell, digits in removal.items():
                    domains[cell] &= ~digits
            return holds()


def _still_removes(link: Link, wanted: Removal) -> bool:
    return removes(link.keep(), wanted)
