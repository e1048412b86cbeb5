"""The program. It imports nothing before it can handle Ctrl-C."""

import gc
import sys


def run() -> None:
    try:
        # Imports make many objects and no garbage, so collecting among them only takes time.
        gc.disable()
        from .cli import run as run_command

        gc.freeze()
        gc.enable()
        run_command()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    run()
