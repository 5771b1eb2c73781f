"""The errors and doubts that every reader of range text has alike."""

import re
from typing import NamedTuple

from pokeq.errors import RangeError
from pokeq.text import quoted

# A longer line is a list of items, and a shorter one may be a row of a table.
_LONGEST_ROW = 120
_QUOTED = r"""('[^']++'|"[^"]++")"""


class Fault(NamedTuple):
    """The row or the item `text[start:end]`. `place` is as "line 12", or "" in one short line."""

    start: int
    end: int
    place: str


def fault_in(text: str, error: Exception) -> Fault | None:
    """Where the token that an error first quotes stands in the text, as it was before cleaning."""
    opening = re.match(rf"(?s)[\w ]*+{_QUOTED}(?:, {_QUOTED})?: ", str(error))
    if not opening:
        return None
    token, *weight = (_pattern(quote[1:-1]) for quote in opening.groups() if quote)
    # Standing alone first, since a bad token may be the start of a good one.
    alone = rf"(?<![^\s,;(\]\"]){token}(?![^\s,;:@)\[\"])"
    # A hand may have several rows, and the one with the bad weight is meant.
    patterns = [*(rf"{alone}(?=.{{0,20}}?{each})" for each in weight), alone, token]
    found = next(filter(None, (re.search(pattern, text) for pattern in patterns)), None)
    if not found:
        return None
    start, end = _between("\n", text, *found.span())
    line = text.count("\n", 0, start) + 1
    places = [f"line {line:,}"] if "\n" in text.rstrip() else []
    if end - start > _LONGEST_ROW:
        places.append(f"item {text.count(',', start, found.start()) + 1:,}")
        start, end = _between("\n,;", text, *found.span())
    elif not places:
        start, end = found.span()
    return Fault(start, end, ", ".join(places))


def _pattern(quote: str) -> str:
    """It may have been cut short, and cleaning may have taken out spaces and quotation marks."""
    return '[ \t"]*+'.join(map(re.escape, quote.removesuffix("...").replace(" ", "")))


def _between(marks: str, text: str, start: int, end: int) -> tuple[int, int]:
    """A span, widened as far as the nearest marks."""
    later = (at for mark in marks if (at := text.find(mark, end)) >= 0)
    return max(text.rfind(mark, 0, start) for mark in marks) + 1, min(later, default=len(text))


def refusal(token: str, cause: str) -> RangeError:
    """The error for one token."""
    return RangeError(f"{quoted(token)}: {cause}")


def two_weights(token: str) -> RangeError:
    """The error for a token that is weighted twice."""
    return refusal(token, "it has two weights; keep one")


def two_readings(token: str, *readings: tuple[str, str]) -> str:
    """The doubt about a token. Each reading is some text, and what that text means."""
    mends = ", or ".join(f"{text} for {meaning}" for text, meaning in readings)
    return f"{quoted(token)}: this has two readings; write {mends}"


def overridden(token: str, weight: float, later: str, *, wholly: bool = True) -> str:
    """The doubt about a token whose weight no hand keeps, or few do."""
    # With a colon, since an @ may not lower an earlier one.
    last = re.sub(r"@[^()]*+\Z", f":{weight:g}", token)
    kept = "leave it out" if wholly else "take the later hands out of it with !"
    return (
        f"{quoted(token)}: its weight has {'no' if wholly else 'little'} effect, since the later "
        f"{quoted(later)} wins; write {quoted(f'{later}, {last}')} for it to count, or {kept}"
    )


def lowered(token: str, weight: float) -> RangeError:
    """ProPokerTools keeps the higher of two `@` weights, so a lower one has two readings."""
    cause = "it lowers an earlier @ weight, which ProPokerTools would keep"
    higher = "for the higher to win, put it first, or leave it out if that covers all of it"
    return refusal(token, f"{cause}; to lower it, write the weight as :{weight:g}; {higher}")


def empty_range() -> RangeError:
    """The error for text with no token."""
    return RangeError("the range text is empty: write none for no hand, or random for every hand")
