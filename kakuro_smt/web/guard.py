"""The guard refuses requests from other sites, and sets the security headers of each reply.

Any site that the user visits can make their browser send requests to this machine. Such a request
is recognised by its `Origin`. A site that points its own name at 127.0.0.1 (DNS rebinding) is
recognised by `Host`.
"""

import re
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..commands.records import failure_record
from ..core.errors import InputError

_THIS_MACHINE = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def error_response(status: int, cause: str) -> Response:
    """Returns the JSON reply to a request that is turned away before any worker sees it."""
    return JSONResponse(failure_record(InputError(cause), {}), status)


class Guard:
    """Without a token, the guard admits only this machine. With one, it admits all who have it."""

    def __init__(self, app: ASGIApp, token: str | None, port: int) -> None:
        self._app, self._token = app, token
        self._cookie = f"kakuro-smt-{port}"  # Cookies are shared by all the ports of a host.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        headers = dict(_HEADERS)
        if self._is_token(request.query_params.get("token")):  # The page's requests will send it.
            headers["Set-Cookie"] = f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Lax"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        cause = self._reason_to_refuse(request)
        respond = error_response(403, cause) if cause else self._app
        await respond(scope, receive, send_with_headers)

    def _reason_to_refuse(self, request: Request) -> str | None:
        host = request.headers.get("host", "")
        if request.headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return "a request from another site is refused"
        if self._token is None:
            return None if _THIS_MACHINE.fullmatch(host) else "use the address 127.0.0.1"
        offered = (
            request.query_params.get("token"),
            request.cookies.get(self._cookie),
            request.headers.get("authorization", "").removeprefix("Bearer "),
        )
        if any(map(self._is_token, offered)):
            return None
        return "the token is missing or old; open the address that 'kakuro-smt serve' printed"

    def _is_token(self, text: str | None) -> bool:
        return bool(self._token and text and compare_digest(text.encode(), self._token.encode()))
