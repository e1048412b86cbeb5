"""What the local pool and a cluster have in common."""

from collections.abc import Callable, Iterable, Iterator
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
