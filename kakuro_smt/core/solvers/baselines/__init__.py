"""Searches of our own, which need no formula. The benchmark compares the encodings with them."""

from typing import TYPE_CHECKING

from ...registry import Registry

if TYPE_CHECKING:
    from .heuristics import Heuristics

HEURISTICS: "Registry[Heuristics]" = Registry(
    __name__,
    {
        "plain": "heuristics:PLAIN",
        "fc": "heuristics:FORWARD_CHECKING",
        "mrv": "heuristics:FEWEST_CANDIDATES",
        "ac": "heuristics:ARC_CONSISTENCY",
    },
)
