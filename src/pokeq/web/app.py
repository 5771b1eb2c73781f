"""The addresses that the server answers."""

from contextlib import ExitStack
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from tempfile import TemporaryFile

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pokeq.questions.equity import equity
from pokeq.spot import Spot
from pokeq.web.draft import Draft, field
from pokeq.web.guards import Guard, json_body, receive_body
from pokeq.web.handlers import REPLIES, STREAMS, UPLOADS
from pokeq.web.inquiry import TIME_LIMIT
from pokeq.web.luck import MOST_UPLOAD, TOO_LARGE
from pokeq.web.runs import Reports, Runs, stop_if_unwanted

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

    def reply(name: str, body: object) -> object:
        if opening and name == "read" and field(body, "text", str) == "/":
            return opening.to_json()
        return REPLIES[name](body)

    async def api(request: Request) -> Response:
        name = request.path_params["name"]
        if name in UPLOADS:
            with ExitStack() as opened:
                upload = opened.enter_context(TemporaryFile())
                await receive_body(request, upload, MOST_UPLOAD, TOO_LARGE)
                return Reports(runs, partial(UPLOADS[name], upload), opened.pop_all())
        body = await json_body(request)
        if name in STREAMS:
            return Reports(runs, partial(STREAMS[name], body))
        if name not in REPLIES:
            raise HTTPException(404)
        return await runs.reply(partial(reply, name, body), request.receive)

    async def file(request: Request) -> Response:
        if request.path_params["name"] not in static:
            raise HTTPException(404)
        return static[request.path_params["name"]]()

    async def page(request: Request) -> Response:
        if "application/json" not in request.headers.get("accept", "").lower():
            return static["index.html"]()
        link = f"{request.scope['path']}?{request.scope['query_string'].decode(errors='replace')}"
        return await runs.reply(partial(_link_json, link), request.receive)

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


def _link_json(link: str) -> object:
    """What `pokeq LINK --json` prints."""
    return equity(Spot.from_url(link), time_limit=TIME_LIMIT, progress=stop_if_unwanted).to_dict()


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return Response(status_code=400)
