"""This module reads the value of each variable from a model that a solver or z3py printed.

    ((x_0_0 3) (|x (0,1)| #b01) ((grid 0 2) 2))      from get-value
    (define-fun x_0_0 () Int 3)                      from get-model
    [x_0_0 = 3, b_0_1_1 = True]                      from print(model)

True is 1 and false is 0. A function's value at each cell gets a name like `(grid 0 2)`.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product

from ...core.errors import InputError
from ...solvers.sexpr import expressions, outermost

Tree = str | list["Tree"]

PRINTED_MODEL = re.compile(r"^\[[^\s=\[][^=\n]* = (?:-?[0-9]|True|False|\[)", re.MULTILINE)
_PRINTED_VALUE = re.compile(r"[\[,]\s*([^\s=\[,][^=\n]*?) = (-?[0-9]{1,99}|True|False)(?=[,\]])")
_CUT_SHORT = re.compile(r"\.\.\.\]?\s*$", re.MULTILINE)
_NUMBER = re.compile(r"-?[0-9]{1,99}|#x[0-9a-fA-F]{1,99}|#b[01]{1,99}")
_DEEPEST = 300
"""A solver prints a function as one `ite` inside another, one for each cell, so terms are deep."""


def printed_values(text: str) -> dict[str, int]:
    """Reads what z3py's `print(model)` gives."""
    return {name: _value(value.lower(), {}) or 0 for name, value in _PRINTED_VALUE.findall(text)}


def is_cut_short(text: str) -> bool:
    """z3py prints only the first 128 variables of a model, and then three dots."""
    return bool(PRINTED_MODEL.search(text) and _CUT_SHORT.search(text))


def smtlib_values(text: str, side: int) -> dict[str, int]:
    """Reads replies to get-value and get-model. It stops at text whose brackets do not match.

    A function of a row and a column is evaluated for all arguments from 0 to `side`.
    """
    values: dict[str, int] = {}
    with suppress(InputError):
        for _, expression in outermost(text):
            (tree,) = expressions(expression, _as_tree, _DEEPEST)
            for binding in [tree, *tree] if isinstance(tree, list) else []:
                values.update(_bound_in(binding, side))
    return values


def _as_tree(items: list[Tree]) -> Tree:
    return items


def _bound_in(binding: Tree, side: int) -> Iterator[tuple[str, int]]:
    match binding:
        case ["define-fun", str(name), [], _, value] | [str(name), value]:
            named = [(name.strip("|"), _value(value, {}))]
        case [[str(), *arguments] as call, value] if arguments:
            named = [(_text(call), _value(value, {}))]
        case ["define-fun", str(name), [[str(first), _], [str(second), _]], _, body]:
            places = product(range(side + 1), repeat=2)
            named = [(f"({name} {a} {b})", _value(body, {first: a, second: b})) for a, b in places]
        case _:
            named = []
    yield from ((name, number) for name, number in named if number is not None)


def _value(term: Tree, arguments: Mapping[str, int]) -> int | None:
    """Returns the value of a literal or of nested `ite`s, or None for any other term."""
    while True:
        match term:
            case ["ite", condition, if_true, if_false]:
                if (holds := _value(condition, arguments)) is None:
                    return None
                term = if_true if holds else if_false
            case ["and" | "=" as operator, *operands]:
                values = [_value(operand, arguments) for operand in operands]
                if None in values:
                    return None
                return int(all(values) if operator == "and" else len(set(values)) == 1)
            case str(word) if word in arguments:
                return arguments[word]
            case ["-", str(word)]:
                return _literal(f"-{word}")
            case ["_", str(word), _]:
                return _literal(word.removeprefix("bv"))
            case _:
                return _literal(term) if isinstance(term, str) else None


def _literal(word: str) -> int | None:
    if word in ("true", "false"):
        return int(word == "true")
    if not _NUMBER.fullmatch(word):
        return None
    return int(word.replace("#", "0"), 0) if word[0] == "#" else int(word)


def _text(tree: Tree) -> str:
    return tree if isinstance(tree, str) else f"({' '.join(map(_text, tree))})"
