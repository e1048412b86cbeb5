"""This module has the routes: the commands under /api, the views under /page, and the page."""

import asyncio
import mimetypes
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ..commands import COMMANDS
from ..commands.records import Record, to_line
from ..core.errors import quoted
from ..formats.text.source import MAX_BYTES, MAX_PICTURE_BYTES
from .call_queue import CallQueue, PendingCall
from .calls import Call, Limits
from .guard import error_response
from .views import VIEWS

_STATIC = Path(__file__).parent / "static"
_JSON = "application/json"
_RAW = ("application/octet-stream", "application/pdf", "image/")
"""A body of such a type is the puzzle's own file."""
_BUSY = "the server is busy with other jobs; try again in a moment"
_UPLOAD_SECONDS = 300
"""After this long, an upload that has stalled gives up its place in the queue."""
_CLIENT_CLOSED_REQUEST = 499


def application(queue: CallQueue, limits: Limits, settings: Record) -> Starlette:
    """Returns the web application. `settings` is what the page is told when it starts."""

    async def call(names: Collection[str], request: Request) -> Response:
        if (name := request.path_params["name"]) not in names:
            raise HTTPException(
                404, f"unknown command {quoted(name)}; use one of {', '.join(names)}"
            )
        query = _query(request)
        limit = MAX_BYTES if query is None else MAX_PICTURE_BYTES
        with suppress(ClientDisconnect), queue.place_for(_size(request, limit)) as has_room:
            if not has_room:
                raise HTTPException(429, _BUSY)
            try:
                body = await asyncio.wait_for(_body(request, limit), _UPLOAD_SECONDS)
            except asyncio.TimeoutError:
                raise HTTPException(408, "the input took too long to arrive") from None
            pending = PendingCall(Call(name, body, query, limits), request.headers.get("x-job"))
            return await _reply_unless_disconnected(request, queue, pending)
        return Response(status_code=_CLIENT_CLOSED_REQUEST)

    async def progress(request: Request) -> Response:
        label = request.path_params["label"]
        found = (pending.progress._asdict() for pending in queue.pending if pending.label == label)
        return JSONResponse(next(found, None))

    async def refuse(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        return error_response(error.status_code, error.detail)

    mimetypes.add_type("text/javascript", ".js")  # the registry of Windows may say otherwise
    routes = [
        Route("/api/{name}", partial(call, COMMANDS), methods=["POST"]),
        Route("/page/settings", Response(to_line(settings), media_type=_JSON)),
        Route("/page/progress/{label}", progress),
        Route("/page/{name}", partial(call, VIEWS), methods=["POST"]),
        Mount("/", StaticFiles(directory=_STATIC, html=True)),
    ]
    return Starlette(routes=routes, exception_handlers={HTTPException: refuse})


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"the input is past the limit of {limit // 2**20} MB")


def _size(request: Request, limit: int) -> int:
    """Returns a body's stated length, or the limit if it comes in chunks and states none."""
    if "transfer-encoding" in request.headers:
        return limit
    size = int(request.headers.get("content-length", 0))
    if size > limit:
        raise _too_large(limit)
    return size


async def _body(request: Request, limit: int) -> bytes:
    """Reads a request's body, and refuses it as soon as it has more than `limit` bytes."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise _too_large(limit)
    return bytes(body)


def _query(request: Request) -> dict[str, str] | None:
    """Returns the options in the query if the body is a puzzle's file, or None if it is JSON."""
    if not request.headers.get("content-type", "").startswith(_RAW):
        return None
    return {key: value for key, value in request.query_params.items() if key != "token"}


async def _reply_unless_disconnected(
    request: Request, queue: CallQueue, pending: PendingCall
) -> Response:
    """Runs the call and returns its reply. If the client disconnects, the job is cancelled."""
    work = queue.submit(pending)
    disconnect: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, disconnect], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
        reply = work.result()
        return Response(reply.json, reply.status, media_type=_JSON)
    finally:
        work.cancel()
        disconnect.cancel()
