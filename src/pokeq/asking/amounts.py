"""Chips and money as people write them."""

import re
from unicodedata import category

from pokeq.errors import SpotError
from pokeq.text import normalised, quoted

_THOUSANDS = r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?"
# What may be one amount in groups of three digits: `3,600,2,500`, `10,000` or `2 000`.
_UNCLEAR = r"(?<![\d.])\d{1,2},\d{3}(?!\d)|[ ,]0\d"


def read_amount(text: str) -> float:
    """One, such as `150`, `$1,500.50` or `20 €`."""
    signs = _currency_signs(text)
    digits = normalised(text).strip().strip(signs).strip()
    if re.fullmatch(_THOUSANDS, digits):
        digits = digits.replace(",", "")
    try:
        return float(digits)
    except ValueError:
        mend = "with no comma, as in 1500 or 0.5" if "," in digits else "as in 150 or $1.50"
        raise SpotError(f"{quoted(text)} is not an amount: write it {mend}") from None


def read_amounts(text: str) -> list[float]:
    """Several, such as `50,30,20`, `3,600, 2,000` or `50% / 30% / 20%`."""
    bare = normalised(text).translate(dict.fromkeys(map(ord, _currency_signs(text) + "%"), " "))
    words = [word.strip(",") for word in re.split(r"[\s;/]", bare) if word.strip(",")]
    if len(words) > 1 and not any(re.match(r"0\d", word) for word in words):
        return list(map(read_amount, words))
    if re.search(_UNCLEAR, " ".join(words)):
        raise SpotError(
            f"it is not clear where each amount of {quoted(text)} ends: "
            "put a space between amounts and none within, as in 3600 2000 500"
        )
    return [read_amount(each) for word in words for each in word.split(",")]


def _currency_signs(text: str) -> str:
    signs = "".join(char for char in set(text) if category(char) == "Sc")
    return signs + normalised(signs)
