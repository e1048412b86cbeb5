"""Cutting a chain of eliminations down to what its last step needs.

Say that one run took 1, 2 and 9 from a cell, and a second run then placed a digit beside it. If the
second still does that with the 1 and the 2 put back, the chain needs only the loss of the 9.

It is all done by trial: put candidates back, and see whether a source still removes what is wanted
of it. No rule has to say what it depends on, so a new rule needs nothing here.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial

from ...core.puzzle.domains import digits_of, is_open, singleton
from .findings import removes
from .pencil_marks import PencilMarks, Removal, narrow
from .sources import Source
from .steps import ExplainedStep


@dataclass(frozen=True, eq=False)
class Move:
    """What a source removed. It saw the removals of all moves of a smaller `depth`."""

    source: Source
    removal: Removal
    depth: int


def moves_of(
    marks: PencilMarks, sources: Iterable[Source], depth: int, spared: Collection[int] = ()
) -> list[Move]:
    """What each of `sources` would remove from the present marks, but for the cells `spared`."""
    moves = []
    for source in sources:
        marks.tick()
        keep = source.keep()
        if removal := {c: marks.domains[c] & ~keep[c] for c in keep if c not in spared}:
            moves.append(Move(source, removal, depth))
    return moves


class Trimmer:
    """Works from the player's own marks, and leaves the marks as it finds them.

    A chain ends when it decides a cell of `goals`.
    """

    def __init__(self, marks: PencilMarks, goals: Collection[int]) -> None:
        self._marks, self._goals = marks, goals

    def _from_the_start(self) -> AbstractContextManager[list[int]]:
        return self._marks.replaced(self._marks.problem.domains)

    def sources_for(self, cell: int, moves: list[Move]) -> list[Source]:
        """The few of `moves` that leave one candidate in `cell`, or on the way in another goal."""
        sources = [move.source for move in self._needed(cell, moves)]
        for index in reversed(range(len(sources))):
            if self._replayed(shorter := sources[:index] + sources[index + 1 :]):
                sources = shorter
        return sources

    def explained(self, sources: list[Source]) -> list[ExplainedStep]:
        """The sources as steps. One may remove more than is wanted, and do a later one's work."""
        replayed = self._replayed(sources)
        assert replayed is not None
        needed, chain = self._needed(*replayed), []
        with self._from_the_start() as domains:
            for move, removal in needed.items():
                while wanted := {c: left for c in removal if (left := removal[c] & domains[c])}:
                    chain.append(explained := move.source.step(wanted))
                    narrow(domains, explained.keep)
                    if self._reached(explained.keep) is not None:
                        return chain
        return chain

    def _reached(self, cells: Iterable[int]) -> int | None:
        """The first of `cells` that is a goal and is decided."""
        domains = self._marks.domains
        return next((c for c in cells if c in self._goals and not is_open(domains[c])), None)

    def _replayed(self, sources: list[Source]) -> tuple[int, list[Move]] | None:
        """The first goal that the sources decide, one after another, and their moves so far."""
        moves: list[Move] = []
        with self._from_the_start() as domains:
            for source in sources:
                for move in moves_of(self._marks, [source], depth=len(moves)):
                    moves.append(move)
                    for cell, digits in move.removal.items():
                        domains[cell] &= ~digits
                    if (goal := self._reached(move.removal)) is not None:
                        return goal, moves
        return None

    def _needed(self, cell: int, moves: list[Move]) -> dict[Move, Removal]:
        """The moves that deciding `cell` rests on, in order, each with what is wanted of it."""
        needed: dict[Move, Removal] = {}
        self._support(lambda: not is_open(self._marks.domains[cell]), {cell}, moves, needed)
        for move in reversed(moves):
            if move in needed:
                earlier = [other for other in moves if other.depth < move.depth]
                holds = partial(_still_removes, move.source, needed[move])
                self._support(holds, move.source.reads, earlier, needed)
        return {move: needed[move] for move in moves if move in needed}

    def _support(
        self,
        holds: Callable[[], bool],
        cells: Collection[int],
        moves: list[Move],
        needed: dict[Move, Removal],
    ) -> None:
        """Adds to `needed` a least part of what `moves` remove from `cells` for `holds` to hold."""
        earlier = [move for move in moves if any(cell in cells for cell in move.removal)]
        # Those that the chain has already cost nothing more, and early ones rest on the least.
        earlier.sort(key=lambda move: (move not in needed, move.depth))
        for move in reversed(earlier.copy()):
            fewer = [other for other in earlier if other is not move]
            if self._holds_after(holds, [other.removal for other in fewer]):
                earlier = fewer
        parts = {move: {c: d for c, d in move.removal.items() if c in cells} for move in earlier}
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


def _still_removes(source: Source, wanted: Removal) -> bool:
    return removes(source.keep(), wanted)
