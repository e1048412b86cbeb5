"""What the local pool and a cluster have in common."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing
from typing import Protocol, TypeVar

Task = TypeVar("Task")
Reply = TypeVar("Reply")


class Workers(Protocol):
    def map(
        self, work: Callable[[Task], Reply], tasks: Iterable[Task], lost: Callable[[Task], Reply]
    ) -> Iterator[Reply]:
        """The replies in the order of the tasks. `lost` stands in where a worker died.

        Only a bounded number of tasks are read ahead, so memory does not grow with their number.
        """

    def close(self) -> None: ...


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
