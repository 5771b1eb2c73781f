"""Users' text on its way in (typography, size) and out (quoted in a message)."""

import sys
import unicodedata
import warnings

from pokeq.errors import LimitError, RangeWarning

MAX_TEXT = 16 * 2**20

_INVISIBLE = "\ufeff\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\xad"
_TYPOGRAPHY = str.maketrans("‐‑‒–—―−\x85\u2028\u2029", "-------\n\n\n", _INVISIBLE)


def check_size(size: int) -> None:
    """Refuse text past the limit before any work is spent on it."""
    if size > MAX_TEXT:
        raise LimitError("the text is over the limit of 16 MB")


def plain(text: str) -> str:
    """Drop invisible marks, and make typographic dashes and spaces plain ones."""
    check_size(len(text))
    if text.isascii():
        return text
    check_size(len(text.encode(errors="replace")))
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def quoted(text: str) -> str:
    """Text for a message: cut short, with control characters escaped."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def warn(message: str) -> None:
    """Issue a `RangeWarning` against the line that called into pokeq."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pokeq."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RangeWarning, stacklevel=level)
