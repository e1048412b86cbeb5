"""This module turns the names and commands on `bench`'s command line into contenders."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ...core.errors import InputError, one_of, quoted
from ...solvers.external.process import locate
from ...solvers.external.programs import split_command
from .cases import FORMULAS, PUZZLE
from .contenders import Contender, answering_program, encoding_program, python_file
from .formulas import SOLVERS, on_files

Entrant = Mapping[str, Contender]
"""An entrant is what runs under one name: a contender for each kind of case that it takes."""

_COMMAND = re.compile(r"([\w.:+-]+)=(.*)", re.DOTALL)


class ContenderOptions(NamedTuple):
    """This holds the options of `bench` that choose the contenders."""

    only: Iterable[str]
    """Each text is a list, with commas between its items: known names, FILE.py or NAME=CMD."""
    programs: Iterable[str] = ()
    encoding_cmds: Iterable[str] = ()
    """Each of these, and each of `programs`, is CMD or NAME=CMD."""
    names: str | None = None
    """This is the template by which the programs of `encoding_cmds` name the cells' variables."""
    input: str | None = None
    """The programs are given each puzzle in this format."""


def entrants_of(
    request: ContenderOptions, known: Mapping[str, Contender], has_formulas: bool
) -> dict[str, Entrant]:
    """Returns the entrants by name.

    A command in `only` is run on the formulas if there are any, and otherwise on the puzzles.
    """
    entrants: dict[str, Entrant] = {}
    for name, entrant in _requested(request, known, has_formulas):
        if name in entrants:
            raise InputError(f"two contenders have the name {quoted(name)}; use NAME=CMD")
        entrants[name] = entrant
    return entrants


def _requested(
    request: ContenderOptions, known: Mapping[str, Contender], has_formulas: bool
) -> Iterator[tuple[str, Entrant]]:
    items = (item for text in request.only for item in _items(text, known) if item)
    for item in dict.fromkeys(items):
        if _is_command(item):
            name, command = _name_and_command(item)
            if has_formulas:
                yield name, _solver(command)
            else:
                yield name, {PUZZLE: answering_program(command, request.input)}
        elif item in SOLVERS:
            yield item, SOLVERS[item]
        elif _is_file(item):
            yield item, {PUZZLE: python_file(item)}
        elif " " in item or os.sep in item:
            raise InputError(f"a command line needs a name, as in {quoted(f'mine={item}')}")
        else:
            one_of("contender", item, [*known, *SOLVERS, "FILE.py", "NAME=CMD"])
            yield item, {PUZZLE: known[item]}
    for name, command in map(_name_and_command, request.programs):
        yield name, {PUZZLE: answering_program(command, request.input)}
    for name, command in map(_name_and_command, request.encoding_cmds):
        yield name, {PUZZLE: encoding_program(command, request.names, request.input)}


def _name_and_command(text: str) -> tuple[str, str]:
    """Splits NAME=CMD. A command that has no name is used as its own name."""
    found = _COMMAND.fullmatch(text)
    return (found[1], found[2]) if found else (text, text)


def _solver(command: str) -> Entrant:
    words = split_command(command)
    if locate(words[0]) is None:
        raise InputError(f"there is no program {quoted(words[0])}; check the command and your PATH")
    return dict.fromkeys(FORMULAS, on_files(words))


def _is_file(item: str) -> bool:
    return item.lower().endswith(".py")


def _is_command(item: str) -> bool:
    return bool(_COMMAND.fullmatch(item)) and not (_is_file(item) and os.path.isfile(item))


def _items(text: str, known: Mapping[str, Contender]) -> Iterator[str]:
    """Splits a list at its commas, except for those that belong to a command.

    A comma belongs to a command if it is within quotes, or if no contender follows it.
    """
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
