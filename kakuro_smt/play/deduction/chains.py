"""The shortest chain of eliminations from a player's marks to a digit.

The search is breadth first: in each round every group narrows the marks that the round before
left. Rules that look further get a round only when the groups find nothing. Each cell that comes
down to one candidate ends a chain, which `trimming` cuts to what it needs. A chain that ends in
round N has at least N steps, so the search stops at the length of the best chain so far.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...core.puzzle.domains import is_open
from .findings import short_step
from .pencil_marks import Keep, PencilMarks, narrow
from .rules import RULES, rules_up_to
from .sources import crossing_sources, group_source, what_if_sources
from .steps import ExplainedStep
from .trimming import Move, Trimmer, moves_of

Chain = list[ExplainedStep]

_RANKS = {rule.name: rank for rank, rule in enumerate(RULES)}
_GROUPS_A_STEP = 3
"""A step that goes through more groups than this is as much work as several."""


def _at_a_glance(marks: PencilMarks, goals: Collection[int]) -> Chain:
    """A goal that an easy rule decides with no elimination before it, as is most often so."""

    def decides(keep: Keep) -> bool:
        return any(cell in goals and not is_open(keep[cell]) for cell in keep)

    groups = list(filter(marks.has_open_cell, range(len(marks.groups))))
    for rule in rules_up_to("easy"):
        for index in groups:
            marks.tick()
            for deduction in rule.at(marks, index):
                if decides(deduction.keep) and decides(
                    (told := short_step(marks, rule, deduction)).keep
                ):
                    return [told]
    return []


def _rounds(marks: PencilMarks, goals: Collection[int]) -> Iterator[tuple[list[Move], list[int]]]:
    """After each round: every move so far, and the goals that have come down to one candidate.

    Those cells keep their marks, so that no chain builds on a digit that the player lacks.
    """
    sources = [group_source(marks, index) for index in range(len(marks.groups))]
    moves: list[Move] = []
    settled: set[int] = set()
    waiting = sources
    while True:
        depth = moves[-1].depth + 1 if moves else 1
        found = moves_of(marks, waiting, depth, settled)
        if not found and not settled:
            found = moves_of(marks, crossing_sources(marks), depth)
            found = found or moves_of(marks, what_if_sources(marks), depth)
        if not found:
            return
        moves += found
        keep: Keep = {}
        for move in found:
            for cell, digits in move.removal.items():
                keep[cell] = keep.get(cell, marks.domains[cell]) & ~digits
        decided = [cell for cell in sorted(keep) if cell in goals and not is_open(keep[cell])]
        settled.update(decided)
        narrow(marks.domains, {cell: keep[cell] for cell in keep if cell not in settled})
        waiting = [sources[i] for i in sorted({i for c in keep for i in marks.groups_by_cell[c]})]
        yield moves, decided


def _length(chain: Chain) -> float:
    return sum(max(1, len(step.links), len(groups) / _GROUPS_A_STEP) for step, groups, _ in chain)


def _effort(chain: Chain) -> tuple[float, int, int]:
    """Fewer steps are better, then simpler rules, then fewer words."""
    hardest = max(_RANKS[each.step.rule] for each in chain)
    return _length(chain), hardest, sum(len(each.step.text) for each in chain)


def shortest_chain(marks: PencilMarks) -> Chain:
    """Steps that only remove candidates, then one that places a digit. Empty if no rule does.

    The search uses up `marks`.
    """
    goals = set(marks.open_cells())
    if best := _at_a_glance(marks, goals):
        return best
    trimmer = Trimmer(marks, goals)
    for moves, decided in _rounds(marks, goals):
        for sources in sorted([trimmer.sources_for(cell, moves) for cell in decided], key=len):
            if not best:
                best = trimmer.explained(sources)
            elif len(sources) <= _length(best):
                best = min(best, trimmer.explained(sources), key=_effort)
        if best and moves[-1].depth >= len(best):
            break
    return best


class Way(NamedTuple):
    whole: Chain
    """It may place other digits before that of its cell."""
    first: Chain
    """The chain to the first digit on the way."""


def way_to(marks: PencilMarks, cell: int) -> Way | None:
    """The steps that decide one cell. None if the rules do not get there. It uses up `marks`."""
    if chain := _at_a_glance(marks, {cell}):
        return Way(chain, chain)
    moves = next((moves for moves, decided in _rounds(marks, {cell}) if decided), None)
    if moves is None:
        return None
    trimmer = Trimmer(marks, {cell})
    sources = trimmer.sources_for(cell, moves)
    whole = trimmer.explained(sources)
    if not any(each.step.placed for each in whole[:-1]):
        return Way(whole, whole)
    on_the_way = {other for each in whole for other in each.keep}
    with marks.replaced(marks.problem.domains):
        first = _at_a_glance(marks, on_the_way)
    return Way(whole, first or Trimmer(marks, set(marks.problem.open_cells())).explained(sources))
