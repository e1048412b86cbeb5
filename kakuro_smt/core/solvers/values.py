"""The values of the cells' variables in a model that a solver has printed."""

import re

_VALUE = r"""true | false | -?[0-9]{1,99} | \(\s*-\s+[0-9]{1,99}\s*\)
    | \#x[0-9a-fA-F]+ | \#b[01]+ | \(\s*_\s+bv[0-9]{1,9}\s+[0-9]+\s*\)"""
# Matches (name value) from get-value, and (define-fun name () Sort value) from a printed model.
_BINDING = r"""\(\s* (?:define-fun\s+)? \|?({name})\|? \s+
    (?:\(\s*\)\s* (?:\w+|\([^()]*\)) \s+)? ({value}) \s*\)"""
OUR_NAME, ANY_NAME = "c_[0-9_]+", r"[^\s()|]+"


def _number(value: str) -> int:
    if value.isdigit():
        return int(value)
    if value[0] == "#":
        return int("0" + value[1:], 0)
    if value in ("true", "false"):
        return int(value == "true")
    magnitude = int(re.findall("[0-9]+", value)[0])
    return -magnitude if "-" in value else magnitude


def values_in(text: str, names: str = OUR_NAME) -> dict[str, int]:
    bindings = re.findall(_BINDING.format(name=names, value=_VALUE), text, re.VERBOSE)
    return {name: _number(value) for name, value in bindings}
