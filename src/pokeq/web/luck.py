"""The page's "Was I unlucky?".

Its request is a line of JSON that gives the player and lists the files, and then their bytes.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from io import SEEK_END, BufferedReader, RawIOBase
from typing import IO, Any

from pokeq.errors import LimitError, PokeqError
from pokeq.luck_report.histories.files import HistoryFile, dropped_file
from pokeq.luck_report.histories.hand import Skipped
from pokeq.luck_report.histories.reading import Found, read_hands
from pokeq.luck_report.report import LuckReport
from pokeq.luck_report.tally import tally_luck
from pokeq.results.result import view_of
from pokeq.text import MAX_TEXT
from pokeq.views.model import printable
from pokeq.web.draft import field
from pokeq.web.inquiry import Report
from pokeq.web.markup import view_markup

MOST_UPLOAD = 2**30
TOO_LARGE = "the files are over the limit of 1 GB: give fewer, or a zip of them"
_MOST_PLAYERS = 200


def report_luck(upload: IO[bytes], report: Report) -> None:
    """With no player named, it also lists those whose luck could be meant."""
    if upload.seek(0, SEEK_END) > MOST_UPLOAD:
        raise LimitError(TOO_LARGE)
    upload.seek(0)
    try:
        request = json.loads(upload.readline(MAX_TEXT))
    except (ValueError, RecursionError):
        raise PokeqError("the request's first line is not JSON") from None
    player, files = field(request, "player", str), _files(field(request, "files", list), upload)
    heroes, seated = Counter[str](), Counter[str]()
    shown = 0.0

    def progress(fraction: float) -> None:
        nonlocal shown
        if fraction > shown + 0.002:
            report({"type": "progress", "key": "luck", "fraction": (shown := fraction)})

    def counting_players(hands: Iterable[Found | Skipped]) -> Iterator[Found | Skipped]:
        for each in hands:
            if isinstance(each, Found):
                heroes.update(each.hand.heroes)
                seated.update(each.hand.won.keys())
            yield each

    luck = LuckReport(tally_luck(counting_players(read_hands(files, progress)), player or None))
    if not seated and not luck.skipped:
        raise PokeqError("found no hand history: give a room's .txt files, their folder or a zip")
    names = (heroes or seated).most_common(_MOST_PLAYERS)
    view = view_of(luck)
    report(
        {
            "type": "luck",
            "players": [[name, printable(name)] for name, _ in names],
            "dealt": bool(heroes),
            "html": view_markup(view._replace(blocks=[view.context, *view.blocks])),
        }
    )


def _files(listed: list[Any], upload: IO[bytes]) -> list[HistoryFile]:
    files, start = [], upload.tell()
    for entry in listed:
        name, size = field(entry, "name", str), field(entry, "size", int)
        if size < 0:
            raise PokeqError("the request gives a file a negative size")
        files += dropped_file(name, partial(_opened, upload, start, size), size)
        start += size
    if start != upload.seek(0, SEEK_END):
        raise PokeqError("the request's files don't have the sizes that it gives")
    return files


def _opened(upload: IO[bytes], start: int, size: int) -> IO[bytes]:
    return BufferedReader(_Stretch(upload, start, size))


class _Stretch(RawIOBase):
    """Some bytes of a file, as a file. It can seek, since a zip is read from its end."""

    def __init__(self, whole: IO[bytes], start: int, size: int) -> None:
        self._whole, self._start, self._size, self._at = whole, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = min(max((0, self._at, self._size)[whence] + offset, 0), self._size)
        return self._at

    def readinto(self, buffer: Any) -> int:
        self._whole.seek(self._start + self._at)
        data = self._whole.read(min(len(buffer), self._size - self._at))
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)
