"""What stands in each cell of an answer: by a solver, in a record or a pzprv3 file, or typed."""

import re
from collections.abc import Iterator

from ...core.errors import InputError
from ...core.puzzle.model import Puzzle
from .. import json as json_format
from ..kakuro import pzprv3
from ..text.remarks import remark_in, uncommented_lines
from ..text.source import Line, Source, located
from .models import read_model
from .typed import Written, typed_in

_REPLY = re.compile(r"^(sat|unsat|unknown|timeout|s [A-Z]+) *$|^\(+(c_|define-fun|error )", re.M)


def written_in(source: Source, puzzle: Puzzle, has_marks: bool) -> list[Written]:
    if _REPLY.search(source.raw):
        return [Written(x, y, str(digit), 1) for x, y, digit in read_model(source.raw, puzzle)]
    lines = uncommented_lines(source)
    first = next((line for line in lines if not remark_in(line.text)), Line(1, ""))
    if first.text.lstrip().startswith("{"):
        return list(_of_record(source))
    if pzprv3.is_typical(first.text):
        return [Written(*cell, first.number) for cell in pzprv3.player_cells(source)]
    return typed_in(source, puzzle, has_marks)


def _of_record(source: Source) -> Iterator[Written]:
    (line, record), *others = json_format.documents(source)
    with located(line):
        if others or not {"cells", "marks"} & set(record):
            raise InputError('expected one record with "cells"')
        for x, y, digit in json_format.number_lists(record, "cells", 3):
            yield Written(x, y, str(digit), line)
        marks = record.get("marks") or []
        for item in marks if isinstance(marks, list) else [marks]:
            match item:
                case [int(x), int(y), [*digits]] if all(type(digit) is int for digit in digits):
                    yield Written(x, y, str(digits), line)
                case _:
                    raise InputError('each item of "marks" must be like [x, y, [1, 3, 7]]')
