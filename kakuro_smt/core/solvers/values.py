"""The values of the cells' variables in a model that a solver has printed."""

import re

_VALUE = r"""true | false | -?[0-9]{1,99} | \(\s*-\s+[0-9]{1,99}\s*\)
    | \#x[0-9a-fA-F]+ | \#b[01]+ | \(\s*_\s+bv[0-9]{1,9}\s+[0-9]+\s*\)"""
# Matches (name value) from get-value, and (define-fun name () Sort value) from a printed model.
_BINDING = re.compile(
    rf"""\(\s* (?:define-fun\s+)? \|?(c_[0-9_]+)\|? \s+
         (?:\(\s*\)\s* (?:\w+|\([^()]*\)) \s+)? ({_VALUE}) \s*\)""",
    re.VERBOSE,
)


def _number(value: str) -> int:
    if value.isdigit():
        return int(value)
    if value[0] == "#":
        return int("0" + value[1:], 0)
    if value in ("true", "false"):
        return int(value == "true")
    magnitude = int(re.findall("[0-9]+", value)[0])
    return -magnitude if "-" in value else magnitude


def values_in(text: str) -> dict[str, int]:
    return {name: _number(value) for name, value in _BINDING.findall(text)}
