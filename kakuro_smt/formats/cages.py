"""KenKen with a cage a line: a target, an operator and cells, in any order.

People number the cells in many ways. The cages must cover a square exactly once, and that tells
which way a file has taken.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from math import isqrt

from ..errors import InputError, PuzzleError, quoted
from ..puzzle.model import MAX_KENKEN, Cage, Cell, KenKen, check_kenken_size
from .operators import Terms, kenken_of, terms_in
from .parts import Part, Size, lists, parts, size_in
from .reading import Reading
from .remarks import remark_in
from .text import Source, fields, located, uncommented

_LOOKS = re.compile(r"[0-9]+ ?([^\w\s\\.,:]+|[a-z]{3,}|[gx])( [0-9]+){2,}", re.IGNORECASE)
_CAGE_NAME = re.compile(r"^\s*(?:cage ?[0-9]+|[a-z]{1,2}) ?:(?=.*[0-9].*[0-9])", re.IGNORECASE)
_DATE = re.compile(r"\s*(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})\W*")

Places = list[list[Cell]]
"""The cells of each cage."""


def is_typical(text: str) -> bool:
    try:
        terms = terms_in(uncommented(text))
    except InputError:
        return bool(_LOOKS.fullmatch(" ".join(fields(text))))
    has_minus_one = "-1" in fields(text)  # a filled cell of a Kakuro
    return terms.op is not None and len(terms.values) > 2 and not has_minus_one


def _parse(text: str, is_size: Callable[[int, int], bool]) -> Terms | Size | None:
    bare = uncommented(text)
    try:
        terms = terms_in(_CAGE_NAME.sub("", bare) if ":" in bare else bare)
    except InputError:
        if (size := size_in(text)) or (remark_in(text) and not is_typical(text)):
            return size
        raise
    size = size_in(text) if len(terms.values) <= 2 else None
    if size and (len(size.numbers) == 1 or is_size(*size.numbers)):
        return size
    if len(terms.values) > 1 and not _DATE.fullmatch(bare):
        return terms if terms.op or not remark_in(bare) else None
    if remark_in(text):
        return None
    raise InputError(f"expected a target, an operator and cells, not {quoted(text.strip())}")


_LAYOUTS: list[tuple[Callable[[int, int], bool], bool]] = [
    (lambda a, b: a == b, False),  # `4 4` is a size
    (lambda a, b: False, False),  # `4 4` is the digit 4 in cell number 4
    (lambda a, b: True, False),  # `4 8` is a size, and the number of cages
    (lambda a, b: a == b, True),  # a gap starts the next puzzle
]


def read(source: Source) -> list[Reading]:
    """At most one layout lets the cages cover their squares. If none does, the first says why."""
    faults = []
    for is_size, at_gaps in _LAYOUTS:
        starts = (lambda part, terms, gap: part.is_wide(gap)) if at_gaps else None
        found = parts(source, partial(_parse, is_size=is_size), starts)
        try:
            return [reading_of(part, lines) for part, lines in lists(found, _continues)]
        except PuzzleError as fault:
            faults.append(fault)
    raise faults[0]


def _continues(part: Part[Terms], lines: dict[Terms, int], more: dict[Terms, int]) -> bool:
    """Whether `more` cages help to cover the square."""

    def misfit(terms: list[Terms]) -> int:
        return min((_misfit(*way) for way in _ways(terms, part.size)), default=MAX_KENKEN**2)

    return len(lines) < MAX_KENKEN**2 and misfit([*lines, *more]) < misfit([*lines])


def reading_of(part: Part[Terms], lines: Mapping[Terms, int]) -> Reading:
    if any(":" in t.signs and (len(t.signs) > 1 or len(t.values) == 2) for t in lines):
        # Here a colon only separates, so it is no division where it stands alone.
        lines = {t._replace(op=None) if t.signs == (":",) else t: n for t, n in lines.items()}
    with located(part.start, lines):
        size, cages = _only_way(list(lines), part.size)
    numbered = dict(zip(cages, lines.values()))
    try:
        puzzle = kenken_of(size, numbered, part.title, max(lines.values()))
    except PuzzleError as error:
        if error.culprit is None:
            error.cause += "; a line is missing, or the file is cut off"
        raise
    bare = [line for terms, cage, line in zip(lines, cages, lines.values()) if _hides(terms, cage)]
    hidden = [f"line {bare[0]} has no operator, so it may be any of the four"] if bare else []
    return Reading(puzzle, (*hidden, *part.warnings))


def _hides(terms: Terms, cage: Cage) -> bool:
    return terms.op is None and len(cage.cells) > 1


def _only_way(terms: list[Terms], stated: Size | None) -> tuple[int, list[Cage]]:
    """The reading that covers the square, or else the nearest, whose fault is the one to name."""
    if stated:
        check_kenken_size(stated.numbers[0])
        if stated.numbers[-1] not in (stated.numbers[0], len(terms)):
            raise PuzzleError(f"a KenKen is square, not {' x '.join(map(str, stated.numbers))}")
    if not terms:
        raise PuzzleError("no cage follows the size; the file may be cut off")
    if len(terms) > 2 * MAX_KENKEN**2:
        raise PuzzleError(f"there are more cages than fit the limit of {MAX_KENKEN} x {MAX_KENKEN}")
    if not any(line.op or len(line.values) > 3 for line in terms):
        raise PuzzleError("no line has an operator")
    ways = sorted((_misfit(size, cages), size, cages) for size, cages in _ways(terms, stated))
    if not ways:
        odd = min(terms, key=lambda line: len(line.values) % 2)  # a target and pairs are odd
        raise PuzzleError("each cell needs a row and a column, or each a name like B1", odd)
    if not stated and ways[0][1] == 1:
        raise PuzzleError("one cell is no KenKen; the file may be cut off")
    if len({frozenset(cages) for misfit, _, cages in ways if not misfit}) > 1:
        raise InputError("the cages cover the square in two ways; write 'GOAL OP row col ...'")
    return ways[0][1:]


def _misfit(size: int, cages: list[Cage]) -> int:
    """How many cells are in no cage, in a second one, or off the board."""
    cells = [cell for cage in cages for cell in cage.cells]
    covered = len({(x, y) for x, y in cells if x < size and y < size})
    return size * size - covered + len(cells) - covered


def _ways(terms: list[Terms], stated: Size | None) -> Iterator[tuple[int, list[Cage]]]:
    """The size and the cages, for each place of the target and each way to number cells."""
    ends = [(0, slice(1, None)), (-1, slice(None, -1))]
    if any(t.before_op == 1 and len(t.values) > 2 and t.values[0].isdigit() for t in terms):
        del ends[1]  # an operator follows the first number, so that is the target
    for end, rest in ends:
        if all(line.values[end].isdigit() for line in terms):
            for places in _numberings([line.values[rest] for line in terms], stated):
                size = stated.numbers[0] if stated else _side(sum(map(len, places)))
                cages = zip(terms, places)
                yield size, [Cage(int(t.values[end]), t.op or "?", tuple(c)) for t, c in cages]


def _side(cells: int) -> int:
    """Of the smallest square that holds so many cells, or all but one."""
    return isqrt(max(cells - 2, 0)) + 1 if cells > 2 else 1


def _numberings(lines: Sequence[Sequence[str]], stated: Size | None) -> Iterator[Places]:
    words = list(chain(*lines))
    if not any(map(str.isdigit, words)):  # B3: the letter is the column
        first = min(1, *(int(word[1:]) for word in words))
        yield [[(ord(w[0]) - ord("a"), int(w[1:]) - first) for w in line] for line in lines]
    if not all(map(str.isdigit, words)):
        return
    numbers = [list(map(int, line)) for line in lines]
    if all(len(line) == 1 + 2 * line[0] for line in numbers):  # the count of cells comes first
        yield _pairs([line[1:] for line in numbers])
    if all(len(line) % 2 == 0 for line in numbers):
        yield _pairs(numbers)
    if all(len(word) == 2 for word in words):  # 01: a row and a column
        yield _pairs([list(map(int, "".join(line))) for line in lines])
    if 2 * len(set(words)) > len(words):  # row by row, a number for each cell
        size, first = stated.numbers[0] if stated else _side(len(words)), _first(numbers)
        yield [[((n - first) % size, (n - first) // size) for n in line] for line in numbers]


def _pairs(lines: list[list[int]]) -> Places:
    """Rows come first."""
    first = _first(lines)
    return [[(x - first, y - first) for y, x in zip(line[::2], line[1::2])] for line in lines]


def _first(lines: list[list[int]]) -> int:
    return 0 if any(0 in line for line in lines) else 1


def write(puzzle: KenKen) -> list[str]:
    lines = [
        f"{target} {op} " + " ".join(f"{y} {x}" for x, y in cells)
        for target, op, cells in puzzle.cages
    ]
    return [str(puzzle.size), *lines]
