"""The errors and doubts that every reader of range text has alike."""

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


def overridden(token: str, later: str) -> str:
    """The doubt about a token whose weight no hand keeps."""
    return (
        f"{quoted(token)}: its weight has no effect, since the later {quoted(later)} wins; "
        f"write {quoted(f'{later}, {token}')} for it to count, or leave it out"
    )


def lowered(token: str, weight: float) -> RangeError:
    """ProPokerTools keeps the higher of two `@` weights, so a lower one has two readings."""
    cause = "it lowers an earlier @ weight, which ProPokerTools would keep"
    return refusal(token, f"{cause}; put the lower first, or write it as :{weight:g}")


def empty_range() -> RangeError:
    """The error for text with no token."""
    return RangeError("the range text is empty: write none for no hand, or random for every hand")
