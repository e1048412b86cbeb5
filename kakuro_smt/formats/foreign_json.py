"""This module reads the JSON of other programs, if it is a list of cages with named keys.

The keys of such a list say what it means. In other JSON, such as a grid of numbers, nothing does.
"""

import json
from typing import Any

from ..core.errors import InputError, quoted
from .kenken.cages import reading_of
from .kenken.operators import Terms, terms_in
from .reading import Reading
from .text.sections import Section, Size

_TARGET = ("target", "value", "result", "goal", "total", "clue", "number")
_OP = ("op", "operator", "operation", "symbol", "type")
_CELLS = ("cells", "squares", "positions", "coords", "coordinates")
_SIZE = ("size", "n", "width", "dimension", "gridsize", "grid_size")
_ROW, _COLUMN = ("row", "r", "y"), ("col", "column", "c", "x")


def _under(data: Any, keys: tuple[str, ...]) -> Any:
    """Returns the value under the first of `keys` that `data` has, in upper or lower case."""
    found = {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {}
    return next((found[key] for key in keys if key in found), None)


def is_cage_list(value: Any) -> bool:
    if not (isinstance(value, list) and value):
        return False
    return all(None not in (_under(cage, _TARGET), _under(cage, _CELLS)) for cage in value)


def read(data: Any, line: int) -> Reading:
    cages = data if isinstance(data, list) else _under(data, ("cages",))
    if not is_cage_list(cages):
        keys = f", with the key {quoted(next(iter(data)))}" if data and type(data) is dict else ""
        raise InputError(
            f"this is another program's JSON{keys}, and its meaning is not in the file"
        )
    size, title = _under(data, _SIZE), _under(data, ("title", "name"))
    section = Section[Terms]([(line, title)] if isinstance(title, str) else [], line)
    section.size = Size((size,)) if type(size) is int else None
    return reading_of(section, dict.fromkeys(map(_terms, cages), line))


def _terms(cage: Any) -> Terms:
    """Returns a cage as the terms of a line in a cage list, where a cell's row comes first."""
    clue = terms_in(f"{_under(cage, _TARGET)} {_under(cage, _OP) or ''}")
    cells = _under(cage, _CELLS)
    if isinstance(cells, list):
        cells = [[_under(c, _ROW), _under(c, _COLUMN)] if isinstance(c, dict) else c for c in cells]
    places = terms_in(json.dumps(cells))
    if len(clue.values) != 1 or places.op or not places.values:
        raise InputError(f"expected a target and cells, not {quoted(json.dumps(cage))}")
    return Terms(clue.values + places.values, clue.op, ((clue.op, 1),) if clue.op else ())
