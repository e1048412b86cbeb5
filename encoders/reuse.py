"""What makes `tuned` quick to write. Neither decorator changes what a function returns."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T", bound=Hashable)

remembered = lru_cache(maxsize=2048)
"""Many runs have the same candidates, and so get the same clauses."""

_PLACEHOLDER = "?"


def same_for_every_cell(write: Callable[[str, T], str]) -> Callable[[str, T], str]:
    """For text in which only a cell's name differs: it is written once, with a placeholder."""
    template = remembered(write)

    @wraps(write)
    def filled_in(name: str, key: T) -> str:
        return template(_PLACEHOLDER, key).replace(_PLACEHOLDER, name)

    return filled_in
