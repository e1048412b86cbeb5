"""This module makes a series of distinct puzzles on many workers.

Each puzzle depends only on the recipe and on its number, so the series is the same on any machine.
"""

from collections.abc import Iterator
from functools import partial
from hashlib import blake2b

from ..core.errors import KakuroError, SolverError, UndecidedError, as_kakuro_error
from ..core.job import Job
from ..formats.writing import write_puzzle
from ..making.recipe import Recipe
from ..making.setting import NotFoundError, generate_puzzle
from .pool import Executor

_MAX_REPEATS_IN_A_ROW = 200
_MAX_FAILURES_IN_A_ROW = 3
_DIGEST_BYTES = 12


def _make(
    format: str | None, timeout: float | None, memory: float | None, recipe: Recipe
) -> str | KakuroError:
    job = Job(timeout, memory)
    try:
        return write_puzzle(generate_puzzle(recipe, job), format)
    except Exception as error:
        return as_kakuro_error(error)


def _lost(recipe: Recipe) -> str | KakuroError:
    return SolverError("a worker died while it made a puzzle")


def series(
    recipe: Recipe, count: int, format: str | None, job: Job, workers: Executor
) -> Iterator[str]:
    """Yields the texts of `count` puzzles. The first is the one that `recipe` gives alone."""
    seen: set[bytes] = set()
    tried = repeats = failures = 0
    while len(seen) < count:
        work = partial(_make, format, job.time_left, job.memory)
        numbers = range(tried, tried + count - len(seen))
        tried = numbers.stop
        recipes = (recipe._replace(number=number) for number in numbers)
        for number, made in zip(numbers, workers.map(work, recipes, _lost)):
            job.check()
            if isinstance(made, SolverError):  # Skipping it would change the rest of the series.
                made = work(recipe._replace(number=number))
            if isinstance(made, KakuroError):
                failures += 1
                may_try_again = seen and isinstance(made, NotFoundError)
                if not may_try_again or failures >= _MAX_FAILURES_IN_A_ROW:
                    raise made
                continue
            digest = blake2b(made.encode(), digest_size=_DIGEST_BYTES).digest()
            if digest not in seen:
                seen.add(digest)
                repeats = failures = 0
                yield made
                continue
            repeats += 1
            if repeats == _MAX_REPEATS_IN_A_ROW:
                raise UndecidedError(f"{repeats} attempts in a row gave only puzzles already made")
