"""What keeps the server safe on a desktop, where any site that the user visits can call it."""

import json
from io import BytesIO
from typing import IO
from urllib.parse import urlsplit

from anyio import move_on_after
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pokeq.text import MAX_TEXT

# The longest range, with room for its escapes and the rest of a spot.
MOST_BYTES = MAX_TEXT * 3 // 2
UPLOAD_SECONDS = 20

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # An upgrade must not leave old scripts in use, and a link is both a page and its JSON.
    "Cache-Control": "no-cache",
    "Vary": "Accept",
}


class Guard:
    """Refuse what names another host or comes from another site, and set the page's policy."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._hosts = app, {*_LOOPBACK, host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # With `--host 0.0.0.0`, a phone names the address that it reached.
        if _host_name(host) not in {*self._hosts, scope["server"][0]}:
            return JSONResponse({"error": "the request names another host"}, 400)
        from_elsewhere = headers.get("origin", f"http://{host}") != f"http://{host}" or (
            headers.get("sec-fetch-site") in ("cross-site", "same-site")
            and headers.get("sec-fetch-mode") != "navigate"
        )
        if from_elsewhere:
            return JSONResponse({"error": "the request comes from another site"}, 403)
        return None


def _host_name(header: str) -> str | None:
    try:
        return None if "@" in header else urlsplit(f"//{header}").hostname
    except ValueError:
        return None


async def receive_body(request: Request, body: IO[bytes], most_bytes: int, too_large: str) -> None:
    """Copy a request's body, within the bounds on its size and its time."""
    with move_on_after(UPLOAD_SECONDS) as upload:
        async for chunk in request.stream():
            if body.tell() + len(chunk) > most_bytes:
                raise HTTPException(413, too_large)
            body.write(chunk)
    if upload.cancelled_caught:
        raise HTTPException(408, "the request took too long to arrive")
    body.seek(0)


async def json_body(request: Request) -> object:
    body = BytesIO()
    await receive_body(request, body, MOST_BYTES, "the spot's ranges are over the limit of 16 MB")
    try:
        return json.load(body)
    except (ValueError, RecursionError):
        raise HTTPException(400, "the request is not JSON") from None
