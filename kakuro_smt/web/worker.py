"""This module prepares a worker's process, so that its first call waits for no import."""

from contextlib import suppress

from ..commands import COMMANDS, command_named
from ..common.memory import resident_mb
from ..common.workers import Handler
from ..core.errors import SolverError
from ..core.z3_solver import z3py
from .calls import Call, Reply, reply_to


def warm_up() -> Handler[Call, Reply]:
    """Loads every command and Z3, and returns the function that answers a call."""
    for name in COMMANDS:
        command_named(name)
    with suppress(SolverError):  # the first request that needs Z3 will say that it is missing
        z3py().Context()
    resident_mb()  # This imports psutil.
    return reply_to
