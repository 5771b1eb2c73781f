"""The socket, and uvicorn on it."""

import asyncio
import errno
import socket
from ipaddress import ip_address
from typing import Any

import uvicorn

from pokeq.engine import warm_up
from pokeq.errors import PokeqError
from pokeq.text import quoted
from pokeq.web.app import create_app
from pokeq.web.draft import Draft
from pokeq.web.runs import Runs

MOST_CONNECTIONS = 100


def listen(host: str, port: int) -> socket.socket:
    """A socket that is already listening, so that its address works as soon as it is printed."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise PokeqError(
                f"port {port} is busy, perhaps with another pokeq web: "
                "stop that, or choose another with --port (0 takes any that is free)"
            ) from None
        cause = getattr(error, "strerror", None) or str(error)
        raise PokeqError(f"can't listen on {quoted(host)}, port {port}: {cause}") from None
    # Or the system holds a short reply back for 40 ms, in case more follows.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def is_private(listener: socket.socket) -> bool:
    """Whether only this machine can reach it."""
    return ip_address(listener.getsockname()[0]).is_loopback


def origin_of(listener: socket.socket) -> str:
    """The scheme, host and port at which this machine's browser finds it."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, runs: Runs) -> None:
        super().__init__(config)
        self._runs = runs

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn would wait for every run to end.
        self._runs.stop_all()
        await super().shutdown(sockets)


def _report_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, accepting a client that has already gone raises one of these."""
    if getattr(context.get("exception"), "errno", None) not in (errno.ECONNRESET, errno.ENOTCONN):
        loop.default_exception_handler(context)


def serve(listener: socket.socket, host: str, opening: Draft | None) -> None:
    """Serve until Ctrl-C, which is then raised again."""
    runs = Runs()
    config = uvicorn.Config(
        create_app(runs, host, opening),
        log_level="error",
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=2,
        proxy_headers=False,
        ws="none",
    )
    warm_up()
    # On Windows uvicorn would pick the proactor loop, which stops accepting connections for good
    # if a client hangs up at the wrong moment.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.get_loop().set_exception_handler(_report_unless_hung_up)
        runner.run(_Server(config, runs).serve([listener]))
