"""The page's requests by name. They are the same from a server and from a browser's worker."""

from collections.abc import Callable

from pokeq.web.answers import report_study, report_topic
from pokeq.web.draft import draft_from_json, draft_from_text, field
from pokeq.web.inquiry import Report
from pokeq.web.ranges import games_json, narrowed_text, painted_text


def _read(body: object) -> object:
    text, game, order = (field(body, name, str) for name in ("text", "game", "order"))
    return draft_from_text(text, game, order).to_json()


# Each takes the request's JSON, and gives the reply's.
REPLIES: dict[str, Callable[[object], object]] = {
    "games": lambda _: games_json(),
    "read": _read,
    "print": lambda body: painted_text(field(body, "weights", list), field(body, "game", str)),
    "narrow": lambda body: narrowed_text(
        draft_from_json(field(body, "draft", dict)),
        field(body, "seat", int),
        field(body, "name", str),
    ),
}

# Each reports its answer piece by piece.
STREAMS: dict[str, Callable[[object, Report], None]] = {
    "study": report_study,
    "topic": report_topic,
}
