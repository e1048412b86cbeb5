"""The program. It imports nothing before it can handle Ctrl-C."""

import gc
import sys

_START_UP_OBJECTS = 45_000
"""A little more than our imports and Z3's make."""


def _postpone_first_collection() -> None:
    """Imports make many objects and no garbage, so collecting among them only takes time."""
    usual = gc.get_threshold()

    def restore(*_: object) -> None:
        gc.set_threshold(*usual)
        gc.callbacks.remove(restore)

    gc.callbacks.append(restore)
    gc.set_threshold(_START_UP_OBJECTS)


def run() -> None:
    try:
        _postpone_first_collection()
        from .cli import run as run_command

        run_command()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    run()
