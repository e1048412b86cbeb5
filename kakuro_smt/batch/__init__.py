"""Many puzzles at once, on a local process pool or on a Dask cluster."""

from contextlib import AbstractContextManager, closing

from ..core.system import usable_cores
from .workers import Workers


def workers_for(
    jobs: int | None, scheduler: str | None, chunk: int, memory: float | None
) -> AbstractContextManager[Workers]:
    """A cluster gets `chunk` tasks at a time. A local worker near `memory` MB is replaced."""
    if scheduler:
        from .cluster import Cluster

        return closing(Cluster(scheduler, chunk, memory))
    from .pool import Pool

    return closing(Pool(jobs or usable_cores(), memory))
