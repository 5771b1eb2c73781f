"""The addresses that the server answers."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import PurePath

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pokeq.web.answers import link_json, report_study, report_topic
from pokeq.web.draft import Draft, draft_from_json, draft_from_text, field
from pokeq.web.guards import Guard, json_body
from pokeq.web.ranges import games_json, narrowed_text, painted_text
from pokeq.web.runs import Reports, Runs

_MEDIA = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(runs: Runs, host: str, opening: Draft | None = None) -> Starlette:
    """`opening` is what `/` shows: a spot from the command line that no address can hold."""
    # Read once, so that no request ever names a file.
    shipped = [*files("pokeq.web").joinpath("static").iterdir(), files("pokeq.views") / "views.css"]
    static = {
        file.name: partial(Response, file.read_bytes(), media_type=media)
        for file in shipped
        if (media := _MEDIA.get(PurePath(file.name).suffix))
    }

    def read(body: object) -> object:
        text, game, order = (field(body, name, str) for name in ("text", "game", "order"))
        return (
            opening if opening and text == "/" else draft_from_text(text, game, order)
        ).to_json()

    replies: dict[str, Callable[[object], object]] = {
        "games": lambda _: games_json(),
        "read": read,
        "print": lambda body: painted_text(field(body, "weights", list), field(body, "game", str)),
        "narrow": lambda body: narrowed_text(
            draft_from_json(field(body, "draft", dict)),
            field(body, "seat", int),
            field(body, "name", str),
        ),
    }
    streams = {"study": report_study, "topic": report_topic}

    async def api(request: Request) -> Response:
        name, body = request.path_params["name"], await json_body(request)
        if name in streams:
            return Reports(runs, partial(streams[name], body))
        if name not in replies:
            raise HTTPException(404)
        return await runs.reply(partial(replies[name], body), request.receive)

    async def file(request: Request) -> Response:
        if request.path_params["name"] not in static:
            raise HTTPException(404)
        return static[request.path_params["name"]]()

    async def page(request: Request) -> Response:
        if "application/json" not in request.headers.get("accept", "").lower():
            return static["index.html"]()
        link = f"{request.scope['path']}?{request.scope['query_string'].decode(errors='replace')}"
        return await runs.reply(partial(link_json, link), request.receive)

    return Starlette(
        routes=[
            Route("/api/{name}", api, methods=["POST"]),
            Route("/static/{name}", file),
            Route("/", page),
            Route("/{game}", page),
        ],
        middleware=[Middleware(Guard, host=host)],
        exception_handlers={HTTPException: _refuse, ClientDisconnect: _refuse},
    )


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return Response(status_code=400)
