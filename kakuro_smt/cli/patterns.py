"""A Windows shell leaves *.txt to the program."""

from collections.abc import Sequence
from glob import glob

_TAKE_SIGNS = ("--operators", "--title")
"""Options whose value may be a * that names no file."""


def with_patterns_expanded(argv: Sequence[str]) -> list[str]:
    words: list[str] = []
    for before, word in zip(["", *argv], argv):
        is_pattern = ("*" in word or "?" in word) and before not in _TAKE_SIGNS
        matches = glob(word.replace("[", "[[]")) if is_pattern else []
        words += sorted(matches) or [word]
    return words
