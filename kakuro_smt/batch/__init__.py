"""Many puzzles at once, on a local process pool or on a Dask cluster."""

import os
from contextlib import AbstractContextManager, closing

from .pool import Executor, Pool


def workers_for(
    jobs: int | None, scheduler: str | None, chunk: int, memory: float | None
) -> AbstractContextManager[Executor]:
    """A cluster gets `chunk` tasks at a time. A local worker near `memory` MB is replaced."""
    if scheduler:
        from .cluster import Cluster

        return closing(Cluster(scheduler, chunk, memory))
    return closing(Pool(jobs or _usable_cores(), memory))


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
