"""KenKen as a square of cage labels. The clues are in a legend, in a second square, or inline.

A row of labels may look like a title (`AABC`) or a comment (`# a b`). So each line is first tried
as the top of a square in which every cage finds exactly one clue.
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from ...core.errors import InputError, quoted
from ...core.puzzle.model import MAX_KENKEN, Cage, Cell, check_kenken_size
from ..reading import Reading
from ..text.classifier import is_blank, kind_of, may_be_data, stray
from ..text.parts import Part, Size, size_in
from ..text.source import Numbered, Source, located, uncommented
from ..text.walks import TextLine
from .legend import entries_in
from .operators import NOT_SQUARE, kenken_of, no_operator, terms_in
from .squares import Draft, LabelClue, drafts, lines_after

_WINDOW = 4 * MAX_KENKEN**2
"""So many lines hold the largest puzzle and its remarks."""
_MAX_ABOVE = MAX_KENKEN**2
"""So many lines of remarks, or of a legend, may stand above a square."""
_HEADERS = {Size(sides) for n in range(2, 10) for sides in ((n,), (n, n))}
"""Other sizes may be the top row of a 2 x 2, or a packed row."""


def read(source: Source) -> Iterator[Reading]:
    unread = source.lines()
    lines = _refilled([], unread)
    if (found := _next_puzzle(source, lines)) is None:
        raise InputError("there is no square of cage labels", 1)
    while found:
        reading, part = found
        lines = _refilled(lines_after(lines, part.numbers[-1]), unread)
        if found := _next_puzzle(source, lines):
            part.take_footer(found[1].above, part.numbers[-1], found[1].start)
        elif too_far := next(unread, None):
            raise stray(*too_far)
        else:
            part.remarks += lines
        yield reading.warned(*part.warnings)


def _refilled(lines: list[TextLine], unread: Iterator[Numbered]) -> list[TextLine]:
    more = islice(unread, _WINDOW - len(lines))
    return lines + [TextLine(number, text) for number, text in more if not is_blank(text)]


def _next_puzzle(source: Source, lines: list[TextLine]) -> tuple[Reading, Part[None]] | None:
    """The first puzzle in the lines, and its remarks. None if there are only remarks."""
    faults: dict[int, InputError] = {}  # by how much of a draft there was
    size, size_lines, legend = 0, list[int](), list[LabelClue]()
    for top, line in enumerate(lines):
        if top > _MAX_ABOVE:
            raise stray(*line)
        with located(line.number):
            stated = size_in(uncommented(line.text))
            is_header = stated in _HEADERS and (not size or size > 2)
            for draft in () if is_header else drafts(source, lines, top, size):
                if legend:
                    draft = draft._replace(clues=legend, used=[row.number for row in draft.rows])
                part = _part(lines, sorted({*size_lines, *draft.used, *(c.number for c in legend)}))
                try:
                    return _reading(draft, part, source), part
                except InputError as fault:
                    if not (faults and entries_in(line.text)):
                        faults.setdefault(len(draft.used) + len(draft.clues), fault)
            if stated and len(set(stated.numbers)) == 1 and size in (0, stated.numbers[0]):
                check_kenken_size(size := stated.numbers[0])
                size_lines.append(line.number)
            elif stated and not size and all(2 < side <= MAX_KENKEN for side in stated.numbers):
                raise InputError(NOT_SQUARE)
            elif kind_of(line.text) == "data" and not stated and (entries := entries_in(line.text)):
                legend += [LabelClue(line.number, *entry) for entry in entries]
            elif kind_of(line.text) == "data" or (size and may_be_data(line.text)):
                raise faults[max(faults)] if faults else stray(*line)
    if size or legend:
        last = InputError("no square of cage labels follows", lines[-1].number)
        raise faults[max(faults)] if faults else last
    return None


def _part(lines: list[TextLine], used: list[int]) -> Part[None]:
    above = len(lines) - len(lines_after(lines, used[0] - 1))
    part = Part[None](list(lines[:above]), used[0])
    part.numbers = used
    inside = takewhile(lambda line: line.number < used[-1], lines[above:])
    part.remarks = [line for line in inside if line.number not in used]
    return part


def _reading(draft: Draft, part: Part[None], source: Source) -> Reading:
    if draft.fault:
        raise draft.fault
    members: dict[str, list[Cell]] = {}
    for y, row in enumerate(draft.rows):
        for x, label in enumerate(row.cells):
            members.setdefault(label, []).append((x, y))
    cages: dict[Cage, int] = {}
    clued, unsigned = set[str](), []
    for number, label, clue in draft.clues:
        if label in clued or label not in members:
            fault = "has a second clue" if label in clued else "has no cell for its clue"
            raise InputError(f"cage {quoted(label)} {fault}, {quoted(clue)}", number)
        clued.add(label)
        with located(number):
            terms = terms_in(clue)
            if len(terms.values) != 1 or not terms.values[0].isdigit():
                raise InputError(f"{quoted(clue)} is not a target with an operator")
        cages[Cage(int(terms.values[0]), terms.op or "?", tuple(members[label]))] = number
        if terms.op is None and len(members[label]) > 1 and not draft.is_paired:
            unsigned.append(f"cage {quoted(label)} in line {number}")
    size, last = len(draft.rows), part.numbers[-1]
    for label in (label for label in members if label not in clued):
        line = draft.rows[members[label][0][1]].number
        if draft.is_paired or not _is_given(label, clued, size):
            raise InputError(f"cage {quoted(label)} has no clue{source.cut_off(last)}", line)
        cages.update({Cage(int(label), "g", (cell,)): line for cell in members[label]})
    return Reading(kenken_of(size, cages, part, last), no_operator(unsigned))


def _is_given(label: str, clued: set[str], size: int) -> bool:
    """A digit with no clue is a given, but not among numbered cages: there its line is missing."""
    digits = {str(digit): digit for digit in range(1, size + 1)}
    if not clued or label not in digits:
        return False
    return clued.isdisjoint([str(digits[label] - 1), str(digits[label] + 1)])
