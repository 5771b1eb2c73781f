"""Spots and ranges from the command line, where `@FILE` stands for a saved range."""

import os
import re
from collections.abc import Sequence

from pokeq.cli.output import check_page_path
from pokeq.errors import RangeError
from pokeq.ranges import Range
from pokeq.spot import Spot
from pokeq.spot.value import parse_with
from pokeq.text import SEPARATORS, quoted_path

_QUOTED_PATH = r"""@(?:".+?"|'.+?'|“.+?”|‘.+?’)"""


def read_spot(words: Sequence[str], game: str | None, order: str, page: str | None = None) -> Spot:
    """Read the spot that the command's words make up, quoted as one or not.

    `page` is the file that will be written, which no player may be read from.
    """
    text, paths = _with_paths_hidden(words)

    def read_seat(seat: str, game: str, order: str) -> str | Range:
        name = seat.rstrip(SEPARATORS)
        return read_range(paths.get(name, name), game, order, page) if name[:1] == "@" else seat

    return parse_with(text, game, order, read_seat)


def _with_paths_hidden(words: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Put stand-ins for quoted paths, since one such as `BTN vs BB.txt` reads as a spot."""
    paths: dict[str, str] = {}

    def stand_in(path: str) -> str:
        name = f"@<file {len(paths) + 1}>"
        paths[name] = f"@{path}"
        return name

    def hidden(word: str) -> str:
        # The shell has already taken the quotes off a path that was a word to itself.
        if word.startswith("@") and os.path.isfile(os.path.expanduser(word[1:])):
            return stand_in(word[1:])
        return re.sub(_QUOTED_PATH, lambda match: stand_in(match[0][2:-1]), word)

    return " ".join(map(hidden, words)), paths


def read_range(text: str, game: str, order: str, page: str | None = None) -> Range:
    """Read range text, or the file that `@FILE` names."""
    if not text.lstrip().startswith("@"):
        return Range(text, game=game, order=order)
    name = text.strip()
    path = name[2:-1] if re.fullmatch(_QUOTED_PATH, name) else name[1:]
    if not path:
        raise RangeError("'@' names no file: write a saved range as @FILE")
    try:
        check_page_path(page, [os.path.expanduser(path)])
        return Range.read(os.path.expanduser(path), game=game, order=order)
    except OSError as error:
        raise RangeError(f"can't read {quoted_path(path)}: {error.strerror}") from None
