"""This module makes the exam's puzzles, and sorts them into tiers by how hard a program finds them.

The levels of `generate` would not do, since they say how hard a puzzle is for a person.
A puzzle is easy if plain backtracking solves it within a few nodes, and medium if that takes
forward checking and the choice of the cell with the fewest candidates. Otherwise it is hard.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from ...core.dfs import search_depth_first
from ...core.job import Job
from ...core.pipeline import Search
from ...core.puzzle.model import Puzzle
from ...core.puzzle.reduction import to_problem
from ...fast.dfs import NodeLimitedJob, NodeLimitError, search_all
from ...making.cages import CageCutter, CageRules
from ...making.kenken import latin_square
from ...making.recipe import recipe_for
from ...making.setting import NotFoundError, generate_puzzle
from ...making.stable_random import StableRandom
from ..audit.sizes import Sizes, nearest
from ..audit.traps import Trap
from ..plugins.diagnosis import true_solutions
from .weights import TIERS

_SEARCHES: dict[str, Search] = {
    "easy": search_depth_first,
    "medium": partial(search_all, heuristics="mrv"),
}
_NODES = 2000
_PUZZLES_PER_TIER = 3
_MOST_DRAWS = {"kakuro": 20, "kenken": 200}
"""We try this many puzzles for a tier, and then give up, since --sizes may allow none of it."""
_KAKURO = {
    "easy": (6, "easy", "classic"),
    "medium": (9, "medium", "classic"),
    "hard": (11, "hard", "open"),
}
"""Most generated puzzles of this side, level and style belong to the tier."""
_KENKEN_SIZES = {"easy": 4, "medium": 6, "hard": 7}
_CAGES = CageRules(sizes=(1, 2, 2, 2, 3, 3))
"""Cages have at most three cells. With longer products, Z3's time is a matter of luck."""
_EASIER_CAGES = CageRules(sizes=(1, 1, 1, 2, 2))
"""If --sizes asks for a much larger board, smaller cages keep the puzzles easy enough."""


def tier_of(puzzle: Puzzle, job: Job) -> str:
    for tier, search in _SEARCHES.items():
        job.check()
        with suppress(NodeLimitError):
            next(search(to_problem(puzzle), NodeLimitedJob(_NODES)), None)
            return tier
    return TIERS[-1]


def fresh_puzzles(kind: str, sizes: Sizes, seed: int, job: Job) -> Iterator[Puzzle]:
    """Yields three puzzles of each tier. Each has one solution, as the assignments promise."""
    draw = _kakuro if kind == "kakuro" else _kenken
    for tier in TIERS:
        rng = StableRandom(f"mark {kind} {tier} {seed}")
        drawn = filter(None, (draw(tier, sizes, rng, job) for _ in range(_MOST_DRAWS[kind])))
        yield from islice((each for each in drawn if tier_of(each, job) == tier), _PUZZLES_PER_TIER)


def _kakuro(tier: str, sizes: Sizes, rng: StableRandom, job: Job) -> Puzzle | None:
    side, level, style = _KAKURO[tier]
    with suppress(NotFoundError):
        recipe = recipe_for(min(side, sizes[-1]), level, rng.below(10**9), {"style": style})
        return generate_puzzle(recipe, job)
    return None


def _kenken(tier: str, sizes: Sizes, rng: StableRandom, job: Job) -> Puzzle | None:
    size = nearest(sizes, _KENKEN_SIZES[tier])
    rules = _EASIER_CAGES if size > _KENKEN_SIZES[tier] + 1 else _CAGES
    puzzle = CageCutter(latin_square(size, rng), rules, rng).drawn(size)
    is_unique = puzzle and len(list(islice(true_solutions(puzzle, job), 2))) == 1
    return puzzle if is_unique else None


def in_tiers(puzzles: Iterable[Puzzle], job: Job) -> list[Trap]:
    """Sorts puzzles from the easiest. Each has its tier as its topic, and up to two solutions."""
    tasks: list[Trap] = []
    for puzzle in puzzles:
        job.report("making the puzzles", len(tasks))
        known = islice(true_solutions(puzzle, job), 2)
        tasks.append(Trap(tier_of(puzzle, job), puzzle, tuple(known)))
    return sorted(tasks, key=lambda task: TIERS.index(task.topic))
