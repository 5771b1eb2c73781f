"""Users' text on its way in (typography, size) and out (quoted in a message)."""

from pokeq.errors import LimitError

MAX_TEXT = 16 * 2**20
SEPARATORS = ",; \t\n\r\v\f"
RANDOM_WORDS = ("random", "any", "all", "*")

# Listed, since Unicode's own folding goes too far: it makes 0.52 of a 0.5 with footnote 2.
_INVISIBLE = (0xAD, 0xFE0E, 0xFE0F, 0xFEFF, *range(0x200B, 0x2010), 0x2060)
_DIRECTION_MARKS = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_TYPOGRAPHY = (
    dict.fromkeys(_INVISIBLE + _DIRECTION_MARKS, "")
    | dict.fromkeys((*range(0x2010, 0x2016), 0x2212, 0xFE58, 0xFE63), "-")
    | dict.fromkeys((0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000), " ")
    | dict.fromkeys((0x85, 0x2028, 0x2029), "\n")
    | {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)}  # Full-width letters and signs.
)


def check_size(size: int) -> None:
    """Refuse text past the limit before any work is spent on it."""
    if size > MAX_TEXT:
        raise LimitError("the text is over the limit of 16 MB")


def normalised(text: str) -> str:
    """Drop invisible marks, and make typographic dashes and spaces plain ones."""
    check_size(len(text))
    if text.isascii():
        return text
    check_size(len(text.encode(errors="replace")))
    return text.translate(_TYPOGRAPHY)


def quoted(text: str) -> str:
    """Text for a message: cut short, with control characters escaped."""
    return quoted_path(text if len(text) <= 60 else text[:57] + "...")


def quoted_path(path: str) -> str:
    """A whole path for a message, with its backslashes as they were typed."""
    return repr(path).replace("\\\\", "\\")
