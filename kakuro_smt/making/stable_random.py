"""This module makes random choices that are the same on every machine and Python version."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class StableRandom:
    """This is a seeded source of random choices.

    It uses only `random()`, which is the one method whose sequence Python promises to keep.
    `random.choice` and `random.shuffle` may change between versions.
    """

    def __init__(self, seed: int | str) -> None:
        self.random = random.Random(str(seed)).random

    def below(self, bound: int) -> int:
        """Returns a whole number from 0 to `bound` - 1."""
        return int(self.random() * bound)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
