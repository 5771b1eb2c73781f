"""The library's work on threads: a few runs at once, each stopped when its request goes away."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from anyio import (
    CancelScope,
    CapacityLimiter,
    create_task_group,
    current_time,
    from_thread,
    to_thread,
)
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from pokeq.errors import PokeqError
from pokeq.web.inquiry import Report

MOST_RUNS = 4
# For a whole request, its wait for a free thread included.
MOST_SECONDS = 120


def stop_if_unwanted(*_: object) -> None:
    """Raise on a run's thread once its request has gone. It serves as a `progress` function."""
    from_thread.check_cancelled()


class Runs:
    def __init__(self) -> None:
        self._threads = CapacityLimiter(MOST_RUNS)
        self._scopes: set[CancelScope] = set()

    def stop_all(self) -> None:
        for scope in self._scopes:
            scope.cancel()

    async def run(self, work: Callable[[], object], receive: Receive) -> tuple[int, object]:
        """The status and the JSON of a reply: what `work` returns, or why it didn't."""
        outcome: tuple[int, object] = 503, {"error": "pokeq has stopped", "stopped": True}

        async def watch() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            scope.cancel()

        async with create_task_group() as tasks:
            scope = tasks.cancel_scope
            scope.deadline = deadline = current_time() + MOST_SECONDS
            self._scopes.add(scope)
            tasks.start_soon(watch)
            try:
                outcome = 200, await to_thread.run_sync(work, limiter=self._threads)
            except PokeqError as error:
                outcome = 400, {"error": str(error)}
            finally:
                self._scopes.remove(scope)
                scope.cancel()
        if outcome[0] == 503 and current_time() >= deadline:
            return 503, {"error": f"this took over {MOST_SECONDS} seconds, and was stopped"}
        return outcome

    async def reply(self, work: Callable[[], object], receive: Receive) -> Response:
        status, body = await self.run(work, receive)
        return JSONResponse(body, status)


class Reports(Response):
    """A line of JSON for each thing that `work` reports, and a last that says how it ended.

    What was `opened` for the work is closed after it.
    """

    def __init__(
        self, runs: Runs, work: Callable[[Report], None], opened: ExitStack | None = None
    ) -> None:
        super().__init__()
        self._runs, self._work, self._opened = runs, work, opened or ExitStack()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_line(data: object, more: bool = True) -> None:
            line = json.dumps(data, allow_nan=False) + "\n"
            await send({"type": "http.response.body", "body": line.encode(), "more_body": more})

        def report(data: dict[str, Any]) -> None:
            stop_if_unwanted()
            # Waiting for it to leave keeps the next view's work from delaying it.
            from_thread.run(send_line, data)

        headers = [(b"content-type", b"application/x-ndjson")]
        with self._opened:
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            status, body = await self._runs.run(lambda: self._work(Report(report)), receive)
        await send_line({"type": "done"} if status == 200 else body, more=False)
