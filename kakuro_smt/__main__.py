"""The program. It imports nothing before it can handle Ctrl-C."""

import sys


def run() -> None:
    try:
        from .cli import run as run_command

        run_command()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    run()
