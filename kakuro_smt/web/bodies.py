"""These functions turn the body of a request into the values of a command's options."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ..common.options import Input, Option
from ..core.errors import InputError, one_of, quoted


class OptionError(InputError):
    """The value of one option is bad. `option` is that option's key in the request."""

    def __init__(self, cause: str, option: str) -> None:
        super().__init__(cause)
        self.option = option

    def __str__(self) -> str:
        return f"{self.option}: {self.cause}"


def fields_in(body: bytes) -> dict[str, Any]:
    """Returns the JSON object in a request's body."""
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise InputError('the body must be a JSON object, such as {"puzzle": "..."}')
    return fields


def values_of(fields: Mapping[str, Any], options: Iterable[Option]) -> dict[str, Any]:
    """Returns the checked value of each option that `fields` sets. A null sets nothing."""
    offered = {option.name: option for option in options if not option.local}
    by_flag = {option.flag.removeprefix("--"): option for option in offered.values()}
    values = {}
    for key, value in fields.items():
        option = by_flag.get(key) or offered[one_of("key", key, offered)]
        try:
            if value is not None:
                values[option.name] = _value(option, value)
        except InputError as error:
            raise OptionError(error.cause, key) from None
    for key, option in offered.items():
        if option.required and option.name not in values:
            raise InputError(f"the key {quoted(key)} is missing")
    chosen = [key for key, option in offered.items() if option.exclusive and values.get(key)]
    if len(chosen) > 1:
        raise InputError(f"choose only one of {', '.join(chosen)}")
    return values


def _value(option: Option, value: Any) -> Any:
    if option.kind in ("flag", "switch"):
        if value in ("true", "false"):  # as a query spells them
            return value == "true"
        if not isinstance(value, bool):
            raise InputError("expected true or false")
        return value
    if option.kind == "file":
        return Input(option.name, _content(value))
    if option.repeated:
        return [_parsed(option, item) for item in (value if isinstance(value, list) else [value])]
    return _parsed(option, value)


def _content(value: Any) -> bytes:
    """Returns a file option's content. The value is never taken for a file's name."""
    if isinstance(value, list):
        value = {"cells": value}
    if isinstance(value, dict):
        value = json.dumps(value)
    if isinstance(value, str):
        value = value.encode(errors="replace")
    if not isinstance(value, bytes):
        raise InputError("expected the text of a file")
    return value


def _parsed(option: Option, value: Any) -> Any:
    """Converts a value. A list stands for its items joined by commas, as in X,Y,DIRECTION."""
    items = value if isinstance(value, list) else [value]
    if any(type(item) not in (str, int, float) for item in items):
        raise InputError("expected a number or a text")
    return option.parsed(",".join(map(str, items)))
