"""This module reads a KenKen that is written as a square of cage labels, with their clues.

A row of labels may look like a title (`AABC`) or a comment (`# a b`). So each line is first tried
as the top of a square in which every cage finds exactly one clue.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from ...core.errors import InputError, quoted
from ...core.puzzle.model import MAX_KENKEN, Cage, Cell, check_kenken_size
from ..reading import Reading
from ..text.classifier import is_blank, kind_of, may_be_data, stray_line
from ..text.helpers import TextLine
from ..text.sections import Section, Size, size_in
from ..text.source import NumberedLine, Source, located, uncommented
from .legend import entries_in
from .operators import NOT_SQUARE, Terms, check_cage_count, kenken_of, no_operator, terms_in
from .signs import checked_clues, with_operators
from .squares import LabelClue, LabelSquare, labels_in, lines_after, squares_from

_WINDOW = 4 * MAX_KENKEN**2
"""The largest puzzle and its remarks fit in this many lines."""
_MAX_ABOVE = MAX_KENKEN**2
"""At most this many lines of remarks, or of a legend, may stand above a square."""
_NO_SIGN = re.compile("[#{}<>]")
"""A cage list may have these between its cells, but a clue by itself has no use for them."""
_HEADERS = {Size(sides) for n in range(2, 10) for sides in ((n,), (n, n))}
"""These lines are surely sizes. Any other may be the top row of a 2 x 2, or a packed row."""


def read(source: Source) -> Iterator[Reading]:
    unread = source.lines()
    lines = _refilled([], unread)
    if (found := _next_puzzle(source, lines)) is None:
        raise InputError("there is no square of cage labels", 1)
    while found:
        reading, section = found
        lines = _refilled(lines_after(lines, section.numbers[-1]), unread)
        if found := _next_puzzle(source, lines):
            below = found[1]
            below.above = section.take_footer(below.above, section.numbers[-1], below.start)
        elif too_far := next(unread, None):
            raise stray_line(*too_far)
        else:
            section.remarks += lines
        if reading.puzzle.title != section.title:  # it was the footer of the puzzle above
            reading = reading._replace(puzzle=replace(reading.puzzle, title=section.title))
        yield reading.warned(*section.warnings)


def _refilled(lines: list[TextLine], unread: Iterator[NumberedLine]) -> list[TextLine]:
    more = islice(unread, _WINDOW - len(lines))
    return lines + [TextLine(number, text) for number, text in more if not is_blank(text)]


def _next_puzzle(source: Source, lines: list[TextLine]) -> tuple[Reading, Section[None]] | None:
    """Returns the first puzzle in the lines with its remarks, or None if there are only remarks."""
    faults: dict[int, InputError] = {}  # by how much of the text their squares explain
    header: list[int] = []  # the size, and then perhaps the size again or the number of cages
    size, size_lines, legend = 0, list[int](), list[LabelClue]()
    for top, line in enumerate(lines):
        if top > _MAX_ABOVE:
            raise stray_line(*line)
        with located(line.number):
            stated = size_in(uncommented(line.text))
            is_header = stated in _HEADERS and (not size or size > 2)
            for square in () if is_header else squares_from(source, lines, top, size):
                if legend:
                    square = square._replace(clues=legend, used=[row.number for row in square.rows])
                section = _section(
                    lines, sorted({*size_lines, *square.used, *(c.number for c in legend)})
                )
                section.size = Size((size, header[-1])) if header else None
                try:
                    return _reading(square, section, source), section
                except InputError as fault:
                    if not _is_legend(line.text, may_be_row=not faults):
                        faults.setdefault(_progress(square), fault)
            if stated and _extends_header(header, stated.numbers):
                header += stated.numbers
                check_kenken_size(size := header[0])
                size_lines.append(line.number)
                faults = faults if size <= 2 else {}  # this line was not the top row of a 2 x 2
            elif len(set(header)) == 2 and header[-1] == len(labels_in(line.text)):
                raise InputError(NOT_SQUARE, size_lines[0])
            elif kind_of(line.text) == "data" and not stated and (entries := entries_in(line.text)):
                legend += [LabelClue(line.number, *entry) for entry in entries]
            elif kind_of(line.text) == "data" or (size and may_be_data(line.text)):
                raise faults[max(faults)] if faults else stray_line(*line)
    if size or legend:
        cause = "there is no square of cage labels, with one row in each line"
        raise faults[max(faults)] if faults else InputError(cause, lines[0].number)
    return None


def _progress(square: LabelSquare) -> int:
    """Measures how much of the text a square explains. The user sees the best square's error."""
    return len(square.used) + (len(square.rows) ** 2 if square.is_paired else len(square.clues))


def _is_legend(text: str, may_be_row: bool) -> bool:
    """Returns whether a line belongs to a legend.

    A row like `a 2` looks like an entry too, so if the line `may_be_row`, only an operator settles
    it.
    """
    return any(not (may_be_row and clue.lstrip(":").isdigit()) for _, clue in entries_in(text))


def _extends_header(header: list[int], numbers: tuple[int, ...]) -> bool:
    """Returns whether the numbers only repeat the size, or add a plausible number of cages."""
    size, *others = [*header, *numbers]
    if set(others) <= {size}:
        return True
    return len(others) == 1 and 2 < size <= MAX_KENKEN and 2 < others[0] <= size**2


def _section(lines: list[TextLine], used: list[int]) -> Section[None]:
    above = len(lines) - len(lines_after(lines, used[0] - 1))
    section = Section[None](list(lines[:above]), used[0])
    inside = dict(takewhile(lambda line: line[0] <= used[-1], lines[above:]))
    section.numbers, section.texts = used, [inside.pop(number) for number in used]
    section.remarks = list(inside.items())
    return section


def _reading(square: LabelSquare, section: Section[None], source: Source) -> Reading:
    if square.fault:
        raise square.fault
    members: dict[str, list[Cell]] = {}
    for y, row in enumerate(square.rows):
        for x, label in enumerate(row.cells):
            members.setdefault(label, []).append((x, y))
    clued: set[str] = set()
    for number, label, clue in square.clues:
        if label in clued or label not in members:
            fault = "has a second clue" if label in clued else "has no cell for its clue"
            raise InputError(f"cage {quoted(label)} {fault}, {quoted(clue)}", number)
        clued.add(label)
    terms = with_operators(list(map(_terms_of, square.clues)))
    cages = {
        found.cage(found.values[0], members[clue.label]): clue.number
        for clue, found in zip(square.clues, terms)
    }
    size, last = len(square.rows), section.numbers[-1]
    givens: dict[Cage, int] = {}
    for label in (label for label in members if label not in clued):
        line = square.rows[members[label][0][1]].number
        if square.is_paired or not _is_given(label, clued, size):
            ends_with_legend = last > square.rows[-1].number and not square.is_paired
            is_cut = ends_with_legend and len(members[label]) > 1 and label > max(clued, default="")
            remark = source.cut_off(last) if is_cut or not clued else ""
            raise InputError(f"cage {quoted(label)} has no clue{remark}", line)
        givens.update({Cage(int(label), "g", (cell,)): line for cell in members[label]})
    puzzle = kenken_of(size, cages | givens, section, last)
    with located(section.start):
        check_cage_count(section.size, {len(cages), len(puzzle.cages)})
    odd_signs = checked_clues(size, cages, terms, _clue_lines(square, section))
    unsigned = [
        f"cage {quoted(label)} in line {number}"
        for (number, label, _), found in zip(square.clues, terms)
        if found.op is None and len(members[label]) > 1 and not square.is_paired
    ]
    return Reading(puzzle, no_operator(unsigned) + odd_signs)


def _terms_of(clue: LabelClue) -> Terms:
    with located(clue.number):
        terms = terms_in(clue.text)
        if len(terms.values) != 1 or not terms.values[0].isdigit() or _NO_SIGN.search(clue.text):
            raise InputError(f"{quoted(clue.text)} is not a target with an operator")
    return terms


def _clue_lines(square: LabelSquare, section: Section[None]) -> list[NumberedLine]:
    """Returns the lines with clues. A label like `#` is replaced, as it is no stray sign."""
    numbers = {clue.number for clue in square.clues}
    signs = {
        ord(clue.label): "a"
        for clue in square.clues
        if not clue.label.isalnum() and len(clue.label) == 1
    }
    return [(n, uncommented(text.translate(signs))) for n, text in section.lines if n in numbers]


def _is_given(label: str, clued: set[str], size: int) -> bool:
    """Returns whether a label with no clue is a given digit.

    Among numbered cages it is not: there the cage's line is missing.
    """
    digits = {str(digit): digit for digit in range(1, size + 1)}
    if not clued or label not in digits:
        return False
    return clued.isdisjoint([str(digits[label] - 1), str(digits[label] + 1)])
