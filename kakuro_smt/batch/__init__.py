"""Many puzzles at once, on a local process pool or on a Dask cluster."""

import os
from contextlib import AbstractContextManager, closing

from .workers import Workers


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def workers_for(
    jobs: int | None, scheduler: str | None, chunk: int, memory: float | None
) -> AbstractContextManager[Workers]:
    """A cluster gets `chunk` tasks at a time. A local worker near `memory` MB is replaced."""
    if scheduler:
        from .cluster import Cluster

        return closing(Cluster(scheduler, chunk))
    from .pool import Pool

    return closing(Pool(jobs or usable_cores(), memory))
