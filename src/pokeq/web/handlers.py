"""The page's requests by name. They are the same from a server and from a browser's worker."""

from collections.abc import Callable
from typing import IO

from pokeq.web.answers import report_study, report_topic
from pokeq.web.draft import draft_from_text, field
from pokeq.web.inquiry import Report
from pokeq.web.luck import report_luck
from pokeq.web.ranges import class_text, games_json, painted_text


def _texts(body: object, *names: str) -> list[str]:
    return [field(body, name, str) for name in names]


def _paint(body: object) -> str:
    text, game, order = _texts(body, "text", "game", "order")
    return painted_text(text, field(body, "paint", list), game, order)


# Each takes the request's JSON, and gives the reply's.
REPLIES: dict[str, Callable[[object], object]] = {
    "games": lambda _: games_json(),
    "read": lambda body: draft_from_text(*_texts(body, "text", "game", "order")).to_json(),
    "paint": _paint,
    "class": lambda body: class_text(*_texts(body, "text", "name", "game", "order")),
}

# Each reports its answer piece by piece.
STREAMS: dict[str, Callable[[object, Report], None]] = {
    "study": report_study,
    "topic": report_topic,
}

# The same, for a request too large for memory, which comes as a file.
UPLOADS: dict[str, Callable[[IO[bytes], Report], None]] = {"luck": report_luck}
