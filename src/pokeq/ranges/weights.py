"""Weights as text: fractions, percentages and `[50]...[/50]` tags, alike in every grammar."""

import re

import numpy as np

from pokeq.cards import RANK_PATTERN
from pokeq.ranges.refusals import refusal, two_weights
from pokeq.ranges.universe import Weights
from pokeq.text import quoted

NUMBER = r"(?:(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?+)"
# A number that no one would take for a hand, as they would 22 or 75.
WEIGHT_SHAPE = rf"(?=[01](?![0-9])|[0-9]*+[.eE]){NUMBER}"
TAG = rf"\[ ?/? ?(?:[0-9]++,[0-9]++|{NUMBER})%? ?\]"

# Solvers round their exports, so a full weight can come out a little over 1.
FULL_AT_MOST = 1.01

PARTED_BY_COLON = "a colon doesn't part hands; write vs between players, and commas within a range"

_HAND = rf"(?ai){RANK_PATTERN}[cdhsTJQKA]|[TJQKA]{RANK_PATTERN}|[2-9]{{2}}[so+]|random|any"
_NUMBER = re.compile(NUMBER)
_NUMBER_ENDS = r"(?![\w:@+.!$*-])"
_DECIMAL_COMMAS = (
    rf":(0,[0-9]++|1,0++|[0-9]++,[0-9]++%){_NUMBER_ENDS}(?!\()",
    rf"@([0-9]{{1,2}},[0-9]++|100,0++){_NUMBER_ENDS}(?!\()",
    r"(?:^|[\s,;(-])([0-9]{1,2},[0-9]++%|0,[0-9]++(?=\())",
)


def fraction(number: str, token: str) -> float:
    """The weight that `0.5` or `50%` stands for."""
    if number.endswith("%"):
        return percentage(number[:-1], token)
    weight = _float(number, token)
    if weight <= 1:
        return weight
    if weight <= FULL_AT_MOST:
        return 1.0
    mend = f"write {weight / 100:g} or {weight:g}%" if weight <= 100 else "weights run from 0 to 1"
    raise refusal(token, f"the weight is above 1; {mend}")


def tidy_fractions(numbers: list[str]) -> Weights | None:
    """Many weights at once; None if any is more than a plain number from 0 to 1."""
    letters = " ".join(numbers).encode("ascii", "replace").lower()
    if letters.translate(None, b" 0123456789.e-") or re.search(rb"e-[0-9]{3}", letters):
        return None
    try:
        weights = np.fromiter(map(float, numbers), np.float64, len(numbers))
    except ValueError:
        return None
    return None if np.signbit(weights).any() or weights.max() > 1 else weights


def percentage(number: str, token: str) -> float:
    """The weight that `50` stands for where weights are always percentages."""
    weight = _float(number.removesuffix("%"), token, percent=True)
    if weight > FULL_AT_MOST:
        raise refusal(token, "the weight is above 100%")
    return min(weight, 1.0)


def _float(number: str, token: str, *, percent: bool = False) -> float:
    if _NUMBER.fullmatch(number):
        digits, _, exponent = number.lower().partition("e")
        if not percent:
            weight = float(number)
        else:
            # Moving the point in the text makes 33.3% the very float that 0.333 is.
            weight = float(number) / 100 if exponent else float(number + "e-2")
        if not weight and digits.strip("0."):
            raise refusal(token, "the weight is too small for a float; write 0")
        return weight
    if ":" in token and re.match(_HAND, number):
        raise refusal(token, PARTED_BY_COLON)
    if ":" in number or "@" in number:
        raise two_weights(token)
    raise refusal(token, "a weight is a number of 0 or more, as in AA:0.5, AA:50% or AA@50")


def check_decimal_commas(text: str) -> None:
    """Refuse a comma that may be a decimal point as well as a separator, as in `AKs:0,75`."""
    if not re.search(rf",[0-9]++{_NUMBER_ENDS}", text):
        return
    for pattern in _DECIMAL_COMMAS:
        if match := re.search(pattern, text):
            mend = "write a point for it, or put a space after it"
            raise refusal(match[1], f"the comma may be a decimal comma; {mend}")


def tag_weight(tag: str) -> float:
    """The weight of a token that `TAG` matched."""
    return percentage(tag.strip("[/ %]").replace(",", "."), tag)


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
        weight = tag_weight(token)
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
