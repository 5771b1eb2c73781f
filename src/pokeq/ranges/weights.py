"""Weights as text: fractions, percentages and `[50]...[/50]` tags, alike in every grammar."""

import re

from pokeq.errors import RangeError
from pokeq.text import quoted

NUMBER = r"(?:(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?+)"
TAG = r"\[[ ]*+/?[ ]*+[0-9.][0-9.,eE+-]*+[ ]*+%?\]"

# Solvers round their exports, so a full weight can come out a little over 1.
FULL_AT_MOST = 1.01

_NUMBER = re.compile(NUMBER)


def refusal(token: str, cause: str) -> RangeError:
    """The error for one token."""
    return RangeError(f"{quoted(token)}: {cause}")


def fraction(number: str, token: str) -> float:
    """The weight that `0.5` or `50%` stands for."""
    if number.endswith("%"):
        return percentage(number[:-1], token)
    weight = float(_checked(number, token))
    if weight <= 1:
        return weight
    if weight <= FULL_AT_MOST:
        return 1.0
    mend = f"write {weight / 100:g} or {weight:g}%" if weight <= 100 else "weights run from 0 to 1"
    raise refusal(token, f"the weight is above 1; {mend}")


def percentage(number: str, token: str) -> float:
    """The weight that `50` stands for where weights are always percentages."""
    number = _checked(number.removesuffix("%"), token)
    # Moving the point in the text makes 33.3% the very float that 0.333 is.
    weight = float(number) / 100 if "e" in number.lower() else float(number + "e-2")
    if weight > FULL_AT_MOST:
        raise refusal(token, "the weight is above 100%")
    return min(weight, 1.0)


def _checked(number: str, token: str) -> str:
    if _NUMBER.fullmatch(number):
        return number
    if ":" in number or "@" in number:
        raise two_weights(token)
    raise refusal(token, "a weight is a number of 0 or more, as in AA:0.5, AA:50% or AA@50")


def two_weights(token: str) -> RangeError:
    """The error for a token that is weighted twice."""
    return refusal(token, "it has two weights; keep one")


def decimal_comma(number: str) -> RangeError:
    """The error for a comma that may be a decimal point or a separator."""
    mend = f"write {number.replace(',', '.')}, or put a space after the comma"
    return refusal(number, f"this may be a decimal comma; {mend}")


class Group:
    """The weight group, `[50]...[/50]` or `0.5(...)`, that a reader is inside, if any."""

    def __init__(self) -> None:
        self.opening = ""
        self.weight = 1.0

    def open(self, token: str, weight: float) -> None:
        if self.opening:
            raise refusal(token, f"weight groups can't nest; close {quoted(self.opening)} first")
        self.opening, self.weight = token, weight

    def close(self, token: str, *, matches: bool) -> None:
        if not self.opening:
            raise refusal(token, "it closes a weight group that was never opened")
        if not matches:
            raise refusal(token, f"it does not match the opening {quoted(self.opening)}")
        self.opening, self.weight = "", 1.0

    def tag(self, token: str) -> None:
        """Open or close at a token that `TAG` matched."""
        weight = percentage(token.strip("[/ %]").replace(",", "."), token)
        if "/" in token:
            self.close(token, matches=self.opening.startswith("[") and weight == self.weight)
        else:
            self.open(token, weight)

    def finish(self) -> None:
        if self.opening:
            closing = "[/" + self.opening[1:] if self.opening.startswith("[") else ")"
            cause = f"this weight group is never closed; end it with {quoted(closing)}"
            raise refusal(self.opening, cause)


def weighted(hands: str, weight: float) -> str:
    """A token with its weight in full, in the one form that every grammar reads alike."""
    return hands if weight == 1 else f"{hands}:{weight!r}"
