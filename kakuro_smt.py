#!/usr/bin/env python3
"""Runs kakuro-smt from a checkout. Any Python, however old, must be able to parse this file."""

import sys

OLDEST = (3, 10)


def launch():
    # type: () -> None
    if sys.version_info < OLDEST:
        versions = OLDEST + tuple(sys.version_info[:2])
        sys.stderr.write("kakuro-smt: needs Python %d.%d or newer, but this is %d.%d\n" % versions)
        sys.exit(2)
    try:
        from importlib import import_module

        # The package beside this file. It reports a missing library once a command needs it.
        run = import_module("kakuro_smt.__main__").run
    except KeyboardInterrupt:
        sys.exit(130)
    run()


if __name__ == "__main__":
    launch()
