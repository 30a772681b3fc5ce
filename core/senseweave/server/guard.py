"""What every request must pass, and the headers that every response has."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from senseweave.report.page import content_policy

REQUEST_BYTES = 32 << 20
"""Enough to move a million lines at once."""
LOOPBACK = "127.0.0.1"
HOSTS = (LOOPBACK, "localhost")


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()
        self._headers = {
            "Content-Security-Policy": f"{content_policy('workbench')}; frame-ancestors 'none'",
            "Cache-Control": "no-store",
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            # Unlike no-referrer, this leaves the Origin of the page's own requests as it is.
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, with_headers)

    def _refusal(self, request: Request) -> PlainTextResponse | None:
        headers = request.headers
        # Any port may be named, so that an SSH tunnel works. It is the name that another site cannot have.
        name, _, port = (host := headers.get("host", "")).partition(":")
        if name not in HOSTS or not (port or "80").isdigit():
            return PlainTextResponse(f"This server answers only to {' and '.join(HOSTS)}.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This server answers only its own page.", 403)
        given = headers.get("authorization", "").removeprefix("Bearer ") or request.query_params.get("token", "")
        if not secrets.compare_digest(given.encode(errors="replace"), self._token):
            return PlainTextResponse("Open the whole address that `senseweave serve` printed, with its token.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("A request must state its length.", 411)
        if int(headers.get("content-length", 0)) > REQUEST_BYTES:
            return PlainTextResponse(f"A request may have at most {REQUEST_BYTES >> 20} MB.", 413)
        return None
