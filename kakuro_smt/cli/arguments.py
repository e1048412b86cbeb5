"""This module declares the commands' options to argparse, and reads their values back."""

import os
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from functools import partial
from typing import Any

from ..common.files import PHOTO_FORMATS, PICTURE_FORMATS, format_of
from ..common.options import Input, Option, positive
from ..core.errors import InputError
from ..solvers.options import is_plugin
from .console import input_name, read_input


def add_options(parser: ArgumentParser, options: Iterable[Option]) -> None:
    outputs = None
    for option in options:
        if option.exclusive:
            outputs = outputs or parser.add_mutually_exclusive_group()
        target = outputs if outputs and option.exclusive else parser
        settings = _settings(option) | {"default": option.default}
        if option.positional:
            target.add_argument(option.name, nargs=None if option.required else "?", **settings)
        else:
            target.add_argument(option.flag, dest=option.name, required=option.required, **settings)


def _settings(option: Option) -> dict[str, Any]:
    settings: dict[str, Any] = {"help": option.help}
    if option.kind == "flag":
        return settings | {"action": "store_true"}
    if option.kind == "switch":
        return settings | {"action": BooleanOptionalAction}
    if option.repeated:
        settings["action"] = "append"
    names = [*map(str, option.choices), *(["FILE.py"] if option.plugin else [])]
    choices = "{" + ",".join(names) + "}" if names else None
    return settings | {"type": partial(_parsed, option), "metavar": option.metavar or choices}


def _parsed(option: Option, text: str) -> Any:
    if _is_plugin(option, text):
        return text
    try:
        return option.parsed(text)
    except InputError as error:
        raise ArgumentTypeError(error.cause) from None


def files_named(args: Namespace, options: Iterable[Option]) -> list[str]:
    """Returns the files that these options read or run, which an output must not replace."""
    files = []
    for option in options:
        if not (value := getattr(args, option.name)):
            continue
        for text in value if option.repeated else [value]:
            if option.kind == "file":
                files.append(text)
            elif option.local or _is_plugin(option, text):
                files += _code_of(text)
    return files


def _code_of(command: str) -> list[str]:
    from ..common.code_files import code_files  # Most runs have no code of the user's.
    from ..solvers.external.programs import split_command

    return code_files([command] if os.path.isfile(command) else split_command(command))


def _is_plugin(option: Option, text: str) -> bool:
    return option.plugin and is_plugin(text)


def values_of(args: Namespace, options: Iterable[Option]) -> dict[str, Any]:
    """Returns each option's value by its name. An option that names a file gets its content."""
    values = {}
    for option in options:
        value = getattr(args, option.name)
        if option.kind == "file" and value is not None:
            value = Input(input_name(value), read_input(value))
        values[option.name] = value
    return values


def text_format_of(output: str) -> str | None:
    """Returns the format that the ending of a file's name asks for, if it asks for one."""
    from ..formats.writing import WRITABLE

    ending = format_of(output)
    if ending in (*PICTURE_FORMATS, *PHOTO_FORMATS):
        raise InputError("this command writes text; render draws a puzzle", file=output)
    return ending if ending in WRITABLE else None


def add_workers(parser: ArgumentParser) -> None:
    jobs = partial(_parsed, Option("jobs", "", convert=positive))
    parser.add_argument("-j", "--jobs", type=jobs, metavar="N", help="default: one a core")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
