"""What a program can rely on. `python -m tests.surface` prints it, to be kept for a release."""

import contextlib
import dataclasses
import inspect
import io
import json
import re

import kakuro_smt as ks
from kakuro_smt.cli import main


def _help(*words):
    with contextlib.redirect_stdout(io.StringIO()) as text:
        main([*words, "--help"])
    return text.getvalue()


def _described(value):
    if inspect.isclass(value) and issubclass(value, Exception):
        return {"members": [base.__name__ for base in value.__mro__]}
    if not (inspect.isclass(value) or inspect.isfunction(value)):
        return {}
    parameters = inspect.signature(value).parameters.values()
    defaults = {p.name: None if p.default is p.empty else repr(p.default) for p in parameters}
    described = {
        "positional": [p.name for p in parameters if p.kind != p.KEYWORD_ONLY],
        "defaults": defaults,
    }
    if inspect.isclass(value):
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        members = {*dir(value), *(field.name for field in fields)}
        described["members"] = sorted(name for name in members if not name.startswith("_"))
    return described


def _flags(command):
    """The usage line has only the first spelling of each flag, so this reads the list below it."""
    spellings = re.findall(r"^  (-.*?)(?:  |$)", _help(command), re.M)
    return re.findall(r"(?<![-\w])--?[a-z][-\w]*", " ".join(spellings))


def surface():
    commands = re.findall(r"^  ([a-z]+) ", _help().split("commands:")[1].split("\n\n")[0], re.M)
    usages = {name: _help(name).split("\n\n")[0] for name in commands}
    return {
        "names": {name: _described(getattr(ks, name)) for name in ks.__all__},
        "flags": {name: _flags(name) for name in commands},
        "choices": {name: re.findall(r"(?<=[{,])[\w.]+", text) for name, text in usages.items()},
    }


if __name__ == "__main__":
    print(json.dumps(surface()))
