"""A series of distinct new puzzles. Which worker makes one has no effect on the series."""

from collections.abc import Iterator
from functools import partial
from hashlib import blake2b

from ..core.errors import KakuroError, SolverError, UndecidedError, as_kakuro_error
from ..core.job import Job
from ..formats.writing import write_puzzle
from ..making.recipe import Recipe
from ..making.setting import NotFoundError, generate_puzzle
from .workers import Workers

_MOST_REPEATS = 200
_MOST_FAILURES = 3
"""In a row."""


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
    recipe: Recipe, count: int, format: str | None, job: Job, workers: Workers
) -> Iterator[str]:
    """The texts of `count` puzzles. The first is the one that `recipe` gives by itself."""
    seen: set[bytes] = set()
    tried = repeats = failures = 0
    while len(seen) < count:
        work = partial(_make, format, job.time_left, job.memory)
        numbers = range(tried, tried + count - len(seen))
        tried = numbers.stop
        recipes = (recipe._replace(number=number) for number in numbers)
        for number, made in zip(numbers, workers.map(work, recipes, _lost)):
            job.check()
            if isinstance(made, SolverError):  # to skip it would change the rest of the series
                made = work(recipe._replace(number=number))
            if isinstance(made, KakuroError):
                failures += 1
                if not (seen and isinstance(made, NotFoundError) and failures < _MOST_FAILURES):
                    raise made
            elif (digest := blake2b(made.encode(), digest_size=12).digest()) not in seen:
                seen.add(digest)
                repeats = failures = 0
                yield made
            elif (repeats := repeats + 1) == _MOST_REPEATS:
                raise UndecidedError(f"{repeats} attempts in a row gave only puzzles already made")
