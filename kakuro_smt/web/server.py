"""This module starts the server, announces its address, and ends its workers when it stops."""

import secrets
import socket
from collections.abc import Callable
from contextlib import closing

import uvicorn

from ..commands.records import Record
from ..core.errors import InputError, quoted
from .app import application
from .call_queue import CallQueue
from .calls import Limits
from .guard import Guard

_LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = ("0.0.0.0", "::", "")
_SHUTDOWN_SECONDS = 3


class _Server(uvicorn.Server):
    queue: CallQueue

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.queue.cancel_all()  # uvicorn waits for the requests that are under way
        await super().shutdown(sockets)


def serve(
    host: str, port: int, limits: Limits, settings: Record, announce: Callable[[str], object]
) -> None:
    """Runs until a signal ends it. `announce` gets the address, once that can be opened."""
    token = None if host == _LOOPBACK else secrets.token_urlsafe()
    with _listening(host, port) as listener, closing(CallQueue(limits)) as queue:
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            Guard(application(queue, limits, settings), token, port),
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        server = _Server(config)
        server.queue = queue
        announce(address_of(host, port, token))
        server.run([listener])


def address_of(host: str, port: int, token: str | None) -> str:
    """Returns the address that a browser should open. For 0.0.0.0 it has the machine's name."""
    if host == "::" and not socket.has_dualstack_ipv6():
        host = "::1"
    elif host in _EVERY_INTERFACE:
        host = socket.gethostname()
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/" + (f"?token={token}" if token else "")


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # The machine's name, which is announced for ::, may stand for an IPv4 address.
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        where = f"port {port} of {quoted(host)}"
        raise InputError(
            f"cannot listen on {where}: {_cause(error)}; try another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # This saves 40 ms a reply.
    return listener


def _cause(error: OSError | TypeError) -> str:
    """Returns the system's own words for an error, without the address that Python adds to them."""
    while isinstance(error.__context__, OSError):
        error = error.__context__
    return str(getattr(error, "strerror", error)).lower()
