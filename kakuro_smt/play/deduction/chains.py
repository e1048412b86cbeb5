"""The shortest chain of eliminations from a player's marks to a digit.

The search is breadth first: in each round every group narrows the marks that the round before
left. Rules that look further get a round only when the groups find nothing. Each cell that comes
down to one candidate ends a chain, which `trimming` cuts to what it needs. A chain that ends in
round N has at least N links, so the search stops at the length of the best chain so far.
"""

from collections.abc import Iterator

from ...core.puzzle.domains import is_open
from .links import crossing_links, group_link, what_if_links
from .pencil_marks import PencilMarks, narrow, places_a_digit
from .rules import RULES, rules_up_to
from .steps import ExplainedStep, explain_step
from .trimming import Move, Trimmer, moves_of

_RANKS = {rule.name: rank for rank, rule in enumerate(RULES)}
_GROUPS_A_STEP = 3
"""A step that goes through more groups than this is as much work as several."""


def _at_a_glance(marks: PencilMarks) -> ExplainedStep | None:
    """A digit that an easy rule places with no elimination before it, as is most often so."""
    groups = list(filter(marks.has_open_cell, range(len(marks.groups))))
    for rule in rules_up_to("easy"):
        for index in groups:
            marks.tick()
            for deduction in rule.at(marks, index):
                if places_a_digit(deduction.keep):
                    return explain_step(marks, rule.name, deduction)
    return None


def _rounds(marks: PencilMarks) -> Iterator[tuple[list[Move], list[int]]]:
    """After each round: every move so far, and the cells that have come down to one candidate.

    Those cells keep their marks, so that no chain builds on a digit that the player lacks.
    """
    links = [group_link(marks, index) for index in range(len(marks.groups))]
    moves: list[Move] = []
    settled: set[int] = set()
    waiting = links
    while True:
        depth = moves[-1].depth + 1 if moves else 1
        found = moves_of(marks, waiting, depth, settled)
        if not found and not settled:
            found = moves_of(marks, crossing_links(marks), depth, settled)
            found = found or moves_of(marks, what_if_links(marks), depth, settled)
        if not found:
            return
        moves += found
        keep: dict[int, int] = {}
        for move in found:
            for cell, digits in move.removal.items():
                keep[cell] = keep.get(cell, marks.domains[cell]) & ~digits
        decided = [cell for cell in sorted(keep) if not is_open(keep[cell])]
        settled.update(decided)
        narrow(marks.domains, {cell: keep[cell] for cell in keep if cell not in settled})
        waiting = [links[i] for i in sorted({i for c in keep for i in marks.groups_by_cell[c]})]
        yield moves, decided


def _length(chain: list[ExplainedStep]) -> float:
    return sum(max(1, len(groups) / _GROUPS_A_STEP) for _, groups in chain)


def _effort(chain: list[ExplainedStep]) -> tuple[float, int, int]:
    """Fewer steps are better, then simpler rules, then fewer words."""
    hardest = max(_RANKS[step.rule] for step, _ in chain)
    return _length(chain), hardest, sum(len(step.text) for step, _ in chain)


def shortest_chain(marks: PencilMarks) -> list[ExplainedStep]:
    """Steps that only remove candidates, then one that places a digit. Empty if no rule does.

    The search uses up `marks`.
    """
    if explained := _at_a_glance(marks):
        return [explained]
    trimmer = Trimmer(marks)
    best: list[ExplainedStep] = []
    for moves, decided in _rounds(marks):
        for links in sorted([trimmer.links_to(cell, moves) for cell in decided], key=len):
            if not best:
                best = trimmer.explained(links)
            elif len(links) <= _length(best):
                best = min(best, trimmer.explained(links), key=_effort)
        if best and moves[-1].depth >= len(best):
            break
    return best
