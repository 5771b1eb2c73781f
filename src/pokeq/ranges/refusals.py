"""The errors and doubts that every reader of range text has alike."""

import re

from pokeq.errors import RangeError
from pokeq.text import quoted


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
