"""Cut files into hands, and hand each to its room's dialect."""

from collections.abc import Callable, Iterator, Sequence
from io import TextIOWrapper
from typing import NamedTuple, Protocol

from pokeq.errors import PokeqError
from pokeq.luck_report.histories import pokerstars
from pokeq.luck_report.histories.files import READ_ERRORS, HistoryFile, cause_of, files_within
from pokeq.luck_report.histories.hand import Hand, Skipped
from pokeq.text import normalised


class Dialect(Protocol):
    """A module that reads some rooms' hands. A hand's first line must have a `#`."""

    @property
    def ROOMS(self) -> tuple[str, ...]: ...
    def hand_start(self, line: str) -> int | None: ...
    def opens_summary(self, line: str) -> bool: ...
    def read_hand(self, lines: list[str]) -> tuple[Hand, int]: ...


_DIALECTS: tuple[Dialect, ...] = (pokerstars,)

_BLOCK = 1 << 16
# Far beyond any real hand. They bound the memory and the time that other text can take.
_LONGEST_LINE = 1000
_MOST_LINES = 2000

_ROOMS = " or ".join(room for dialect in _DIALECTS for room in dialect.ROOMS)
_NO_HANDS = f"the file has no hand of {_ROOMS}: a history must be in English, and saved as UTF-8"


class Found(NamedTuple):
    """A hand and its place."""

    file: str
    line: int
    hand: Hand


class _Passage(NamedTuple):
    """The lines from one hand's start to the next. Those before any hand have no dialect."""

    dialect: Dialect | None
    first_line: int
    lines: list[str]


def read_hands(
    files: Sequence[HistoryFile], progress: Callable[[float], object] = lambda _: None
) -> Iterator[Found | Skipped]:
    """Every hand in the files, or why it can't be counted. `progress` hears the share read."""
    total, done = sum(file.weight for file in files), 0.0

    def advance(characters: int) -> None:
        nonlocal done
        done += characters * source.weight / max(source.size, 1)
        progress(min(done / max(total, 1), 1))

    for file in files:
        for source in files_within(file):
            yield from _read_file(source, advance)


def _read_file(source: HistoryFile, advance: Callable[[int], None]) -> Iterator[Found | Skipped]:
    has_entries, has_text, is_summary, line = False, False, False, 1
    try:
        for passage in _passages(_blocks(source, advance)):
            line = passage.first_line
            if not (has_entries or passage.dialect):
                if not source.should_hold_hands:
                    continue
                has_text = has_text or any(passage.lines)
                is_summary = is_summary or _has_summary(passage.lines)
            for entry in _read_passage(source.name, passage):
                has_entries = True
                yield entry
    except UnicodeDecodeError:
        if has_entries or source.should_hold_hands or _names_a_room(source):
            yield Skipped(source.name, line, "the file is not UTF-8 text: save it as UTF-8")
    except READ_ERRORS as error:
        yield Skipped(source.name, line, cause_of(error))
    else:
        if has_text and not (has_entries or is_summary):
            yield Skipped(source.name, 1, _NO_HANDS)


def _names_a_room(source: HistoryFile) -> bool:
    """Whether a hand of a known room starts in it, as none does in a folder's other files."""
    with source.open() as file:
        return any(_hand_starts(file.read(_BLOCK).decode("ascii", "ignore").splitlines()))


def _has_summary(lines: list[str]) -> bool:
    return any(dialect.opens_summary(line) for line in lines for dialect in _DIALECTS)


def _blocks(source: HistoryFile, advance: Callable[[int], None]) -> Iterator[list[str]]:
    """Tidy lines, some hundreds at a time."""
    with TextIOWrapper(source.open(), "utf-8") as text:
        # A quick first reading, so that a bad byte doesn't leave half a file counted.
        if text.seekable():
            while text.read(_BLOCK):
                pass
            text.seek(0)
        unfinished = ""
        while block := text.read(_BLOCK):
            *lines, unfinished = (unfinished[:_LONGEST_LINE] + block).split("\n")
            yield _tidied(lines)
            advance(len(block))
        yield _tidied([unfinished])


def _tidied(lines: list[str]) -> list[str]:
    return [
        (line if line.isascii() else normalised(line)).strip()[:_LONGEST_LINE] for line in lines
    ]


def _passages(blocks: Iterator[list[str]]) -> Iterator[_Passage]:
    passage, first_line = _Passage(None, 1, []), 1
    for block in blocks:
        taken = 0
        for at, dialect, start in _hand_starts(block):
            passage.lines.extend((*block[taken:at], block[at][:start].rstrip()))
            yield passage
            passage, taken = _Passage(dialect, first_line + at, [block[at][start:]]), at + 1
        passage.lines.extend(block[taken:])
        first_line += len(block)
        if len(passage.lines) > _MOST_LINES:
            yield passage
            passage = _Passage(None, first_line, [])
    yield passage


def _hand_starts(lines: list[str]) -> Iterator[tuple[int, Dialect, int]]:
    """Each hand's line, dialect and place in that line."""
    for at in [at for at, line in enumerate(lines) if "#" in line]:
        for dialect in _DIALECTS:
            if (start := dialect.hand_start(lines[at])) is not None:
                yield at, dialect, start
                break


def _read_passage(file: str, passage: _Passage) -> Iterator[Found | Skipped]:
    dialect, first_line, lines = passage.dialect, passage.first_line, [*filter(None, passage.lines)]
    end = 0
    if dialect:
        try:
            hand, end = dialect.read_hand(lines)
        except PokeqError as error:
            yield Skipped(file, first_line, str(error))
            return
        yield Found(file, first_line, hand)
    # Titles and rules between hands are harmless, but a list of seats is some lost hand's.
    if end < len(lines) and any(line.startswith("Seat ") for line in lines[end:]):
        numbers = [number for number, line in enumerate(passage.lines, first_line) if line]
        yield Skipped(file, numbers[end], f"this is no hand of {_ROOMS}, or it lacks its start")
