"""From the names after `--only` to contenders. A name may race on more than one kind of case."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping

from ...core.errors import InputError, one_of, quoted
from ...core.solvers.external.process import locate
from ...core.solvers.external.programs import split_command
from .cases import FORMULAS, PUZZLE
from .contenders import Contender, contender_named
from .formulas import SOLVERS, on_files

Entry = Mapping[str, Contender]
"""What runs under one name, for each kind of case that it takes."""

_COMMAND = re.compile(r"([\w.:+-]+)=(.*)", re.DOTALL)


def entries_of(lists: Iterable[str], known: Mapping[str, Contender]) -> dict[str, Entry]:
    """Each list has commas between its items: known names, FILE.py and NAME=CMD."""
    items = dict.fromkeys(item for text in lists for item in _items(text, known) if item)
    entries: dict[str, Entry] = {}
    for item in items:
        name, entry = _entry(item, known)
        if name in entries:
            raise InputError(f"two contenders have the name {quoted(name)}")
        entries[name] = entry
    return entries


def _entry(item: str, known: Mapping[str, Contender]) -> tuple[str, Entry]:
    if _is_command(item):
        name, _, command = item.partition("=")
        return name, _command_entry(command)
    if item in SOLVERS:
        return item, SOLVERS[item]
    if not _is_file(item):
        one_of("contender", item, [*known, *SOLVERS, "FILE.py", "NAME=CMD"])
    return item, {PUZZLE: contender_named(item, known)}


def _command_entry(command: str) -> Entry:
    words = split_command(command)
    if locate(words[0]) is None:
        raise InputError(f"there is no program {quoted(words[0])}; check the command and your PATH")
    return dict.fromkeys(FORMULAS, on_files(words))


def _is_file(item: str) -> bool:
    return item.lower().endswith(".py")


def _is_command(item: str) -> bool:
    return bool(_COMMAND.fullmatch(item)) and not (_is_file(item) and os.path.isfile(item))


def _items(text: str, known: Mapping[str, Contender]) -> Iterator[str]:
    """A comma stays in a command if it is within quotes, or if no contender follows it."""
    current, *pieces = text.split(",")
    for piece in pieces:
        word = piece.strip()
        is_contender = word in ("", *known, *SOLVERS) or _is_file(word) or _is_command(word)
        if _is_command(current.strip()) and (_has_open_quote(current) or not is_contender):
            current += f",{piece}"
        else:
            yield current.strip()
            current = piece
    yield current.strip()


def _has_open_quote(command: str) -> bool:
    try:
        split_command(command)
    except InputError:
        return True
    return False
