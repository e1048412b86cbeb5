"""This module handles the flags of `audit` and `mark`, which an assignment's file may also set."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ..common.options import options_of
from ..core.errors import InputError
from ..lab.assignment import with_assignment
from ..lab.audit import KIND
from .arguments import add_options, values_of


def add_options_with_keys(parser: ArgumentParser, group: Any) -> None:
    """Adds the group's options to the parser, without their defaults.

    The defaults are filled in later. Otherwise a default would look like a flag that the user gave,
    and would override the assignment's file.
    """
    options = [KIND._replace(required=False), *options_of(group)]
    add_options(parser, [option._replace(default=None) for option in options])


def kind_and_options(args: Namespace, group: Any) -> tuple[str, Any]:
    values = values_of(args, options_of(group))
    given = {name: value for name, value in values.items() if value is not None}
    kind, options = with_assignment(group, args.kind, given)
    if not kind:
        raise InputError("add --kind kakuro or --kind kenken, or an --assignment that names one")
    return kind, options
