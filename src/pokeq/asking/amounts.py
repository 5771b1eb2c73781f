"""Chips and money as people write them."""

import re
from unicodedata import category

from pokeq.errors import SpotError
from pokeq.text import SEPARATORS, normalised, quoted

_THOUSANDS = r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?"
_GAP = r",?\s*[;/]\s*|,?\s+,?\s*"
# Digits that may be in groups of three, as in `2 000` and `3.600`.
_GROUPED = r"0\d.*|[1-9]\d{0,2}(\.\d{3})+"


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
    bare = bare.strip(SEPARATORS)
    words, gaps = re.split(_GAP, bare), {gap.strip() for gap in re.findall(_GAP, bare)}
    if gaps or (re.fullmatch(_THOUSANDS, bare) and ",0" in bare):
        commas = [word for word in words if "," in word]
        has_small = any(len(word) <= 3 for word in words)
        is_unclear = any(not _is_one_amount(word, has_small) for word in commas)
    else:
        words, is_unclear = bare.split(","), bool(re.search(r"(^|,)[1-9]\d?,\d{3}(?!\d)", bare))
    if is_unclear or len(gaps) > 1 or any(re.fullmatch(_GROUPED, word) for word in words):
        raise SpotError(
            f"the amounts {quoted(text)} can be read in two ways: write each as plain digits, "
            "with a space between them, as in 3600 2000 500"
        )
    return list(map(read_amount, words))


def _is_one_amount(word: str, beside_small: bool) -> bool:
    """Beside `200`, the word `500,300` may as well be two amounts."""
    may_be_several = beside_small and re.fullmatch(r"[1-9]\d\d(,[1-9]\d\d)+", word)
    return bool(re.fullmatch(_THOUSANDS, word)) and not may_be_several


def _currency_signs(text: str) -> str:
    signs = "".join(char for char in set(text) if category(char) == "Sc")
    return signs + normalised(signs)
