"""A minimal set of clues that cannot all hold, by deletion."""

from collections.abc import Iterator, Mapping

from ..job import Job
from ..presolve.components import components
from ..presolve.graph import GroupGraph
from ..presolve.narrowing import Change, Narrower, causes
from ..presolve.revision import reviser_for
from ..puzzle.problem import Problem
from ..puzzle.tables import within_reach
from .oracle import probe, with_only, without_easy_cells

Witness = dict[int, int]
"""Digits by cell. As a clue's witness it breaks no other clue, so the conflict needs that one."""


def _refuted_by_narrowing(problem: Problem, clues: set[int], job: Job) -> set[int] | None:
    """The clues that narrowing needs for a contradiction, or None if it finds none."""
    narrower = Narrower(with_only(problem, clues), job.check)
    trail: list[Change] = []
    start = sorted(clues, key=lambda clue: (len(problem.groups[clue].cells), clue))
    failed = narrower.narrow(list(problem.domains), start, trail)
    if failed is None:
        return None
    return clues & {failed, *(change.group for change in causes(trail, narrower.cells, failed))}


def _rotated(problem: Problem, clues: set[int], broken: int, digits: Witness) -> dict[int, Witness]:
    """Clues that a conflict needs, and their witnesses, from a witness of the clue `broken`.

    If changing one digit mends that clue and breaks just one other, the conflict needs that one
    too. This is model rotation, and it saves most of the searches.
    """
    groups, groups_by_cell = problem.groups, problem.groups_by_cell()

    def holds(index: int, board: Witness) -> bool:
        return within_reach(groups[index], [board[c] for c in groups[index].cells], problem.size)

    needed, stack = {broken: digits}, [(broken, digits)]
    while stack:
        broken, board = stack.pop()
        for cell in groups[broken].cells:
            own, before = groups_by_cell[cell], board[cell]
            taken = {board.get(c) for g in own if groups[g].distinct for c in groups[g].cells}
            for digit in set(range(1, problem.size + 1)) - taken:
                board[cell] = digit
                if holds(broken, board):
                    others = [g for g in own if g in clues and not holds(g, board)]
                    if len(others) == 1 and others[0] not in needed:
                        needed[others[0]] = dict(board)
                        stack.append((others[0], needed[others[0]]))
            board[cell] = before
    return needed


def _unsolvable_region(problem: Problem, clues: set[int], job: Job) -> set[int]:
    regions = sorted((part for part, _ in components(problem)), key=lambda part: len(part.places))
    for region in regions:
        if region is regions[-1] or not probe(region, job):
            origins = {group.origin for group in region.groups}
            return {clue for clue in clues if problem.groups[clue].origin in origins}
    return clues


def first_conflict(problem: Problem, job: Job) -> set[int]:
    """Clues of an unsolvable problem that cannot all hold, found with little search."""
    # A clue that is out of reach is a conflict by itself, and the plainest one.
    for index, group in enumerate(problem.groups):
        domains = tuple(problem.domains[cell] for cell in group.cells)
        if reviser_for(group, problem.size)(domains) is None:
            return set() if group.distinct and len(domains) > problem.size else {index}
    clues = {index for index, group in enumerate(problem.groups) if group.op}
    fewer = _refuted_by_narrowing(problem, clues, job)
    return _unsolvable_region(problem, clues, job) if fewer is None else fewer


def _nearby_witness(
    graph: GroupGraph,
    rest: Problem,
    cells: list[int],
    clue: int,
    known: dict[int, Witness],
    job: Job,
) -> tuple[list[int], bool] | None:
    """Moves the nearest known witness over to `clue`, changing only cells along the way."""
    parents = {}
    for group, parent, _ in graph.walk([clue], graph.everything):
        parents[group] = parent
        if group in known:
            board, way = known[group], {group}
            while group != clue:
                way.add(group := parents[group])
            fixed = board.keys() - graph.cells(graph.around(way, 2))
            domains = (1 << board[c] - 1 if c in fixed else d for c, d in zip(cells, rest.domains))
            return probe(rest._replace(domains=tuple(domains)), job)
    return None


def shrinking(
    problem: Problem, conflict: set[int], witnesses: Mapping[int, list[int]], job: Job
) -> Iterator[set[int]]:
    """Ever smaller conflicts, down to a minimal one."""
    graph = GroupGraph(problem)
    needed: dict[int, Witness] = {}
    for clue, digits in witnesses.items():
        if clue not in needed:
            needed |= _rotated(problem, conflict, clue, dict(enumerate(digits)))
    # Clues far from the repairs are the likeliest to be spare. While they are, more go at once.
    near_first = [group for group, _, _ in graph.walk(needed, graph.everything)]
    order, batch = list(dict.fromkeys([*near_first, *sorted(conflict)]))[::-1], 1
    while dropped := [c for c in order if c in conflict and c not in needed][:batch]:
        clue, others = dropped[0], conflict.difference(dropped)
        if (fewer := _refuted_by_narrowing(problem, others, job)) is None:
            rest, cells = without_easy_cells(with_only(problem, others), problem.groups[clue].cells)
            found = _nearby_witness(graph, rest, cells, clue, needed, job) or probe(rest, job)
            if found:
                if len(dropped) == 1:
                    needed |= _rotated(problem, conflict, clue, dict(zip(cells, found[0])))
                batch = 1
                continue
        conflict, batch = others if fewer is None else fewer, 2 * batch
        yield conflict
