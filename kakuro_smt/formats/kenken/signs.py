"""This module decides what the signs in a KenKen's clues mean, by comparing the clues.

A dash or a colon is an operator in one file and a separator in the next: compare `2 : A1 B1` with
`A1 B1: 3+`. The clues that have an unmistakable operator show how many dashes and colons this file
uses as separators. One more than that is an operator. Beside another operator, it is a typo.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import prod
from statistics import median_low

from ...core.errors import InputError, quoted
from ...core.puzzle.model import Cage
from ..text.source import NumberedLine
from ..text.strays import PUNCTUATION, StraySign, checked_signs
from .operators import OPERATOR_OF, SEPARATING, Terms

_AMBIGUOUS = ("-", ":")
_DASH_ON_TARGET = re.compile(r"\s*[0-9]+-\s")
_SKIPPED = PUNCTUATION + "{}<>#" + "-:.=+*/"
"""A reader may pass over these signs in a clue, as separators or as repeats of the operator."""


def with_operators(clues: Sequence[Terms], texts: Sequence[str] = ()) -> list[Terms]:
    """Returns the clues with each dash and colon settled as an operator or as a separator.

    `texts` has the line of each clue, if its spacing may help.
    """
    if all(len(clue.signs) < 2 and clue.sign != ":" for clue in clues):
        return list(clues)
    spare = {sign: _with_a_spare(sign, clues) for sign in _AMBIGUOUS}
    spare["-"] |= _with_dash_on_target(clues, texts)
    settled = []
    for index, clue in enumerate(clues):
        candidates = [sign for sign in _AMBIGUOUS if index in spare[sign]]
        candidates += [sign for sign, _ in clue.signs if sign not in _AMBIGUOUS]
        if clue.sign in SEPARATING:
            clue = clue._replace(sign=next(iter(candidates), None))
        settled.append(clue)
    return settled


def _with_a_spare(sign: str, clues: Sequence[Terms]) -> set[int]:
    """Returns the indexes of the clues that have a `sign` which separators do not explain."""
    holders = {index for index, clue in enumerate(clues) if sign in dict(clue.signs)}
    if not holders:
        return holders
    counts = [_count_at_ends(sign, clue) for clue in clues]
    certain = [index for index, clue in enumerate(clues) if _has_certain_operator(clue)]
    if certain and not holders.isdisjoint(certain):
        usual = median_low(counts[index] for index in certain)
    elif not certain and sign == ":":
        usual = min(counts)
    else:
        return holders
    spare = {index for index in holders if counts[index] > usual}
    if certain and not any(_is_outermost(sign, clues[index]) for index in certain):
        spare |= {index for index in holders if _is_outermost(sign, clues[index])}
    return spare


def _with_dash_on_target(clues: Sequence[Terms], texts: Sequence[str]) -> set[int]:
    """Returns the indexes of the lines like `1- A2 A3`, if no separating dash is spaced like that.

    Among lines like `3+ - A1 B1`, such a line has left out the separator, and not the operator.
    """
    certain = [text for clue, text in zip(clues, texts) if _has_certain_operator(clue)]
    if any(re.search(r"\S-", text) for text in certain):
        return set()
    return {index for index, text in enumerate(texts) if _DASH_ON_TARGET.match(text)}


def _has_certain_operator(clue: Terms) -> bool:
    return clue.sign not in (None, *SEPARATING)


def _is_outermost(sign: str, clue: Terms) -> bool:
    """Returns whether the sign stands before all of the clue's values, or after them all."""
    return (sign, 0) in clue.signs or (sign, len(clue.values)) in clue.signs


def _count_at_ends(sign: str, clue: Terms) -> int:
    """Only signs beside the first and last value count, so a cage's size makes no difference."""
    last = len(clue.values) - 1
    return sum(found == sign and not 1 < place < last for found, place in clue.signs)


def checked_clues(
    size: int, cages: Mapping[Cage, int], clues: Sequence[Terms], lines: Sequence[NumberedLine]
) -> tuple[str, ...]:
    """Refuses a sign that may be a typo, and returns the warnings for those that do no harm.

    `cages` gives the line of each cage, `clues` are in the same order, and `lines` are the texts.
    """
    skipped = {sign for clue in clues if len(clue.signs) > 1 for sign in _other_signs(clue)}
    for sign in sorted(skipped.intersection(_AMBIGUOUS)):
        _check_one_operator(sign, cages, clues)

    def is_harmless(stray: StraySign) -> bool:
        in_line = [pair for pair in zip(cages, clues) if cages[pair[0]] == stray.line]
        return not any(_may_hide_a_digit(stray, cage, clue, size) for cage, clue in in_line)

    signs = "".join(sign for sign in _SKIPPED if sign not in "-+*/" or sign in skipped)
    return checked_signs(lines, signs, is_harmless) + _odd_spellings(cages, clues)


def _other_signs(clue: Terms) -> list[str]:
    """Returns the signs of a clue without its operator."""
    signs = [sign for sign, _ in clue.signs]
    if clue.sign:
        signs.remove(clue.sign)
    return signs


def _check_one_operator(sign: str, cages: Mapping[Cage, int], clues: Sequence[Terms]) -> None:
    """In `1-* A1 B1` either sign may be the typo, unless the file has such a dash elsewhere too."""
    pairs = list(zip(cages, clues))
    doubled = [pairs[i] for i in sorted(_with_a_spare(sign, clues)) if clues[i].sign != sign]
    if doubled and all(_may_be_operator(sign, cage, clue) for cage, clue in doubled):
        cage, clue = doubled[0]
        both = f"{quoted(sign)} and {quoted(str(clue.sign))}"
        raise InputError(f"a cage has one operator, but this one has {both}", cages[cage])


def _may_be_operator(sign: str, cage: Cage, clue: Terms) -> bool:
    """A dash or a colon is an operator only in a small cage, beside its target or its operator."""
    ends = [end for end in (0, len(clue.values) - 1) if clue.values[end] == str(cage.target)]
    is_at_target = any((sign, end + side) in clue.signs for end in ends for side in (0, 1))
    is_at_operator = any((sign, at) in clue.signs for op, at in clue.signs if op == clue.sign)
    return (is_at_target or is_at_operator) and len(cage.cells) <= 2


def _may_hide_a_digit(stray: StraySign, cage: Cage, clue: Terms, size: int) -> bool:
    """Returns whether the sign touches the cage's target, and a longer target would be in reach.

    A sign beside a cell hides nothing, since the cells are known to cover the board.
    """
    if stray.sign == clue.sign and stray.sign not in _other_signs(clue):
        return False
    numbers = list(re.finditer("[0-9]+", stray.text))
    if len(numbers) == len(clue.values):
        numbers = [numbers[0], numbers[-1]]
    touched = [m[0] for m in numbers if stray.place in (m.start() - 1, m.end())]
    if str(cage.target) not in touched:
        return False
    digits = [size] * len(cage.cells)
    largest = {"+": sum(digits), "*": prod(digits), "?": prod(digits)}.get(cage.op, size)
    lacks_operator = clue.sign is None and len(cage.cells) > 1
    return lacks_operator or largest >= 10 ** len(str(cage.target))


def _odd_spellings(cages: Mapping[Cage, int], clues: Sequence[Terms]) -> tuple[str, ...]:
    """Warns of one `x` in a file that otherwise multiplies with `*`: it may be a mistyped `+`."""
    counts = Counter([clue.sign for clue in clues if clue.sign])
    usual = {OPERATOR_OF[sign]: sign for sign, count in counts.items() if count > 1}
    usual.pop("g", None)  # whichever sign a given has, it means the same
    return tuple(
        f"line {line} has {quoted(clue.sign)} where the other lines have "
        f"{quoted(usual[clue.op])}; it is read as the same operator"
        for line, clue in zip(cages.values(), clues)
        if clue.sign and counts[clue.sign] == 1 and clue.op in usual
    )
