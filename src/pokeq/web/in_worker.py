"""The page's requests under Pyodide, in a browser's worker. site/worker.js calls `respond`.

The worker has one thread. It stops a request as Ctrl-C would, and the page may send it again.
"""

import json
import signal
from collections.abc import Callable
from functools import lru_cache
from traceback import walk_stack
from types import FrameType
from typing import Any

from pokeq.errors import PokeqError
from pokeq.study import Answers
from pokeq.web.handlers import REPLIES, STREAMS, UPLOADS
from pokeq.web.inquiry import NO_ROOM, Report


def respond(name: str, body: str, job: int, send: Callable[[str], object]) -> str:
    """`send` each report's JSON, and give that of the ending. An upload's `body` is its path.

    A `job` other than 0 keeps its finished answers, in case it is stopped and sent again.
    """
    report = Report(lambda data: send(json.dumps(data, allow_nan=False)))
    if job:
        report.answers = _answers_of(job)
    ending: dict[str, Any]
    try:
        ending = {"status": 200, "line": json.dumps(_work(name, body, report))}
    except KeyboardInterrupt:
        ending = {"stopped": True}
    except FileNotFoundError as error:
        ending = {"missing": error.filename}
    except (PokeqError, MemoryError) as error:
        reason = NO_ROOM if isinstance(error, MemoryError) else str(error)
        ending = {"status": 400, "line": json.dumps({"error": reason})}
    return json.dumps(ending)


def _work(name: str, body: str, report: Report) -> object:
    if name in REPLIES:
        return REPLIES[name](json.loads(body))
    if name in STREAMS:
        STREAMS[name](json.loads(body), report)
    else:
        with open(body, "rb") as upload:
            UPLOADS[name](upload, report)
    return {"type": "done"}


@lru_cache(maxsize=1)
def _answers_of(_job: int) -> Answers:
    return {}


def _stop(_: int, frame: FrameType | None) -> None:
    """Only within the work, and not in an import, which could be left half done.

    The signal comes again and again until the request has ended.
    """
    callers = [each.f_code for each, _ in walk_stack(frame)]
    if _work.__code__ in callers and not any("importlib" in each.co_filename for each in callers):
        raise KeyboardInterrupt


def hear_stops() -> None:
    signal.signal(signal.SIGINT, _stop)
