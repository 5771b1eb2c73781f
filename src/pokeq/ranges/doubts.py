"""Second readings that only a whole text shows: its weights, its windows and its braces."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from math import comb

import numpy as np

from pokeq.errors import RangeError
from pokeq.games import Game
from pokeq.ranges.refusals import two_readings
from pokeq.ranges.universe import Hands
from pokeq.text import SEPARATORS, quoted

_DECIMAL = r"(?:[0-9]{1,3}+(?:\.[0-9]*+)?+|\.[0-9]++)"
_WINDOW = rf"(?<![\w.:@\[/%-])(?<![:@] )(?:({_DECIMAL}) ?%? ?- ?)?({_DECIMAL}) ?%(?! ?\()"
_HANDS = r"[\w+-]++"
_MOST_WINDOWS = 200

# Weights that are always percentages: the number, then any sign that it is meant as one.
_TAG_WEIGHT = rf"\[ ?/ ?({_DECIMAL})(%?) ?\]"
AT_WEIGHT = rf"@ ?({_DECIMAL})( ?%|[eE]|)"
POWER_EQUILAB_WEIGHT = rf"(?<![^\s,;{{])({_DECIMAL})() ?:"

Reader = Callable[[str], Hands]


def whole_text_doubts(text: str, hands: Hands, game: Game, read: Reader) -> Iterator[str]:
    """The doubts about clean text, which gave these hands. `read` reads other text."""
    if "[" in text:
        yield from fractions(text, _TAG_WEIGHT, "[{}]", "[{}%]")
    if "@" in text:
        yield from fractions(text, AT_WEIGHT, "@{}", "@{}%")
    if "%" in text:
        windows = list(islice(re.finditer(_WINDOW, text), _MOST_WINDOWS))
        yield from _gaps(windows, hands, read)
        yield from _size_label(windows, hands, game, read)
        yield from _spaced_weights(windows)
    if game.hole_count > 2:
        yield from _braces(text)


def fractions(text: str, pattern: str, form: str, plain_form: str) -> Iterator[str]:
    """Percentages of which none is over 1 look like fractions. The forms write one of them."""
    first = ""
    for number, sign in map(re.Match.groups, re.finditer(pattern, text)):
        if sign or float(number) > 1:
            return
        first = first or (number if float(number) else "")
    if first:
        share = f"{100 * float(first):g}"
        readings = (form.format(share), f"{share}%"), (plain_form.format(first), f"{first}%")
        yield two_readings(form.format(first), *readings)


def _gaps(windows: list[re.Match[str]], hands: Hands, read: Reader) -> Iterator[str]:
    """ProPokerTools' `15%, 16%-50%` leaves nothing out, but a window starts above its low end."""
    reached, gaps = 0.0, {}
    for window in sorted(windows, key=_ends):
        low, high = _ends(window)
        if reached and 0 < low - reached <= 1:
            gaps[window[0]] = f"{reached:g}%-{high:g}%", f"{reached:g}%-{low:g}%:0, {window[0]}"
        reached = max(reached, high)
    if not gaps:
        return
    closed = re.sub(_WINDOW, lambda each: gaps.get(each[0], [each[0]])[0], windows[0].string)
    with suppress(RangeError):  # Closing a gap may lower an @ weight.
        if not _differ(hands, read(closed)):
            return
    for token, (whole, apart) in gaps.items():
        yield two_readings(token, (whole, "no gap"), (quoted(apart), "a gap"))


def _ends(window: re.Match[str]) -> list[float]:
    return sorted(map(float, window.groups("0")))


def _size_label(
    windows: list[re.Match[str]], hands: Hands, game: Game, read: Reader
) -> Iterator[str]:
    """Push charts print a range's size beside it, as in `14.6%, 22+ A9s+ ...`."""
    if len(windows) != 1 or (label := windows[0])[1]:
        return
    before, after = label.string[: label.start()], label.string[label.end() :]
    if before.strip(SEPARATORS + "{") and after.strip(SEPARATORS + "}"):
        return
    with suppress(RangeError):  # Without a weight or an operator's side, the rest is no range.
        rest = read(before + after)
        share = 100 * rest[1].sum() / comb(len(game.deck), game.hole_count)
        last_digit = 10.0 ** -len(label[2].partition(".")[2])
        is_size = -last_digit / 2 <= share - float(label[2]) < last_digit  # Rounded, or cut short.
        if is_size and _differ(hands, rest):
            yield (
                f"{quoted(label[0])}: this is also the size of the rest, so it has two readings; "
                f"leave it out if it is a label, or write 0%-{label[2]}% to add the top hands"
            )


def _spaced_weights(windows: list[re.Match[str]]) -> Iterator[str]:
    """In `AA 50%, KK` and `75% AQs`, the percentage is more likely a weight than top hands."""
    for window in (each for each in windows if not each[1]):
        text, (start, end) = window.string, window.span()
        before = re.search(rf"(?<![^\s,;{{])({_HANDS}) \Z", text[max(start - 20, 0) : start])
        if hands := before or re.match(rf" ({_HANDS})(?![^\s,;}}])", text[end : end + 20]):
            token = hands[0] + window[0] if before else window[0] + hands[0]
            weighted = f"{hands[1]}:{window[2]}%"
            apart = quoted(f"{hands[1]}, {window[2]}%")
            yield two_readings(token, (weighted, "a weight"), (apart, "the top hands"))


def _differ(one: Hands, other: Hands) -> bool:
    return not all(map(np.array_equal, one, other))


def _braces(text: str) -> Iterator[str]:
    braced = re.fullmatch(r"\{[\s;]*+((?:\[[^\[\]]*+\]|[^,;\n{}])++)[\s;]*+\}", text)
    # Only places with a choice of ranks can pair or not.
    if braced and re.search(r"(?i)\[|\*.|.\*|[cdhswxyz]{2}", inner := braced[1]):
        yield (
            f"{quoted(text)}: in ProPokerTools braces mean that these cards hold no pair; "
            f"write {quoted(inner + '$np')} for no pair at all, or {quoted(inner)} for any"
        )
