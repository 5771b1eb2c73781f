"""What one token of a two-card range selects: `AKs`, `QQ+`, `T9s-54s`, `AhKh`, `Kx+`, `15%`.

A selection is an int with one bit for each row of `COMBOS`.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from pokeq.cards import (
    ACE,
    CARD_NAMES,
    CARD_PATTERN,
    RANK_PATTERN,
    RANKS,
    card_ids,
    combo_row,
    rank_of,
)
from pokeq.cards.spelling import card_slip
from pokeq.errors import CardError, RangeError
from pokeq.games import Game, find_games
from pokeq.ranges.classes import classes_of
from pokeq.ranges.orderings import classes_within, percent_window
from pokeq.ranges.refusals import refusal
from pokeq.ranges.universe import all_masks, bits_of
from pokeq.text import RANDOM_WORDS

_CLASS = rf"({RANK_PATTERN})(?:({RANK_PATTERN})([so]?)|([wxyz])({RANK_PATTERN})([wxyz]))"
_LADDER = rf"(?ai){_CLASS}(?:([+-])|-{_CLASS})?"
CHART_ROW = rf"(?ai)({RANK_PATTERN})x([so]?)(\+?)"


class HandClass(NamedTuple):
    """Two ranks, and "s" for suited, "o" for offsuit or "" for pairs and for both."""

    high: int
    low: int
    suits: str

    def __str__(self) -> str:
        return RANKS[self.high] + RANKS[self.low] + self.suits


@cache
def class_rows(hand_class: HandClass) -> tuple[int, ...]:
    """The rows of `COMBOS` in a class."""
    high, low, suits = hand_class
    return tuple(
        combo_row(one, other)
        for one in range(4 * high, 4 * high + 4)
        for other in range(4 * low, min(4 * low + 4, one))
        if suits != ("o" if one % 4 == other % 4 else "s")
    )


@cache
def combo_bits(lowest_rank: int) -> dict[str, int]:
    """The selection of each tidily written combo of a deck. Solver exports hold little else."""
    deck = range(4 * lowest_rank, 52)
    return {
        CARD_NAMES[one] + CARD_NAMES[other]: 1 << combo_row(one, other)
        for one in deck
        for other in deck
        if one != other
    }


def select(token: str, game: Game, order: str) -> int:
    """The combos of the game's deck that a token names."""
    if match := re.fullmatch(_LADDER, token):
        return _union(each for each in _ladder(match, game) if each.low >= game.lowest_rank)
    if re.fullmatch(rf"(?ai){CARD_PATTERN} *{CARD_PATTERN}", token):
        return _combo(token, game)
    if match := re.fullmatch(CHART_ROW, token):
        top = rank_of(match[1])
        return _chart_rows(range(top, ACE + 1 if match[3] else top + 1), match[2].lower(), game)
    if token.lower() in (*RANDOM_WORDS, "xxxx"):  # Hookah Pookah writes XxXx.
        pairs = (HandClass(rank, rank, "") for rank in range(game.lowest_rank, ACE + 1))
        return _union(pairs) | _chart_rows(range(ACE + 1), "", game)
    if token.lower() == "none":
        return 0
    if "%" in token:
        return _window_bits(percent_window(token, game, order), game, order)
    raise _not_a_hand(token)


def lone_connector(token: str) -> HandClass | None:
    """The class of a token such as `54s+`, whose kicker can't rise and whose + does nothing."""
    match = re.fullmatch(_LADDER, token)
    start = _hand_class(match.groups("")[:6], token) if match and match[7] == "+" else None
    return start if start and start.high == start.low + 1 else None


@cache
def _class_bits(hand_class: HandClass) -> int:
    return sum(1 << row for row in class_rows(hand_class))


def _union(classes: Iterable[HandClass]) -> int:
    return sum(map(_class_bits, classes))


def _chart_rows(tops: range, suits: str, game: Game) -> int:
    return _union(
        HandClass(high, low, suits) for high in tops for low in range(game.lowest_rank, high)
    )


@cache
def _window_bits(places: range, game: Game, order: str) -> int:
    return bits_of(classes_within(places, game, order)[classes_of(2).numbers(all_masks(2))])


def _combo(token: str, game: Game) -> int:
    try:
        cards = card_ids(token, game._replace(lowest_rank=0))
    except CardError as error:
        raise refusal(token, str(error)) from None
    return 1 << combo_row(*cards) if min(cards) in game.deck else 0


def _hand_class(groups: tuple[str, ...], token: str) -> HandClass:
    first, second, suits, first_suit, lettered_second, second_suit = groups
    if first_suit:
        second, suits = lettered_second, "s" if first_suit.lower() == second_suit.lower() else "o"
    low, high = sorted((rank_of(first), rank_of(second)))
    if low < high:
        return HandClass(high, low, suits.lower())
    if suits.lower() == "s":
        raise refusal(token, f"a pair can't be suited; write {RANKS[high] * 2}")
    return HandClass(high, low, "")


def _ladder(match: re.Match[str], game: Game) -> list[HandClass]:
    token, groups = match[0], match.groups("")
    start, sign = _hand_class(groups[:6], token), groups[6]
    high, low, suits = start
    if groups[7]:
        return _between(start, _hand_class(groups[7:], token), token)
    if not sign:
        return [start]
    if high == low:
        end = ACE if sign == "+" else min(low, game.lowest_rank)
        return _between(start, HandClass(end, end, ""), token)
    if sign == "-":
        last = min(low, game.lowest_rank)
        kickers, both = HandClass(high, last, suits), HandClass(last + high - low, last, suits)
        raise refusal(token, f"the dash has no end; write {start}-{kickers} or {start}-{both}")
    return _between(start, HandClass(high, high - 1, suits), token)


def _between(one: HandClass, other: HandClass, token: str) -> list[HandClass]:
    bottom, top = sorted((one, other))
    gap = bottom.high - bottom.low
    if (gap == 0) != (top.high == top.low):
        raise refusal(token, "one end is a pair and the other is not; write them apart")
    if bottom.suits != top.suits:
        raise refusal(token, "the ends differ in suits; make both suited, both offsuit or neither")
    lows = range(bottom.low, top.low + 1)
    if top.high - top.low == gap:
        return [HandClass(low + gap, low, top.suits) for low in lows]
    if top.high == bottom.high:
        return [HandClass(top.high, low, top.suits) for low in lows]
    raise refusal(token, "the ends must share a top card (A5s-A2s) or a gap (T9s-54s)")


_SLIPS = (
    (CARD_PATTERN, "a single card is not a hand; write both cards together, as in AhKh"),
    (rf"{CARD_PATTERN}{{2}}[+-].*", "exact cards can't take + or -; list the combos"),
    *(
        (rf"{CARD_PATTERN}{{{n}}}", f"a hand has two cards here; for Omaha name the game, plo{n}")
        for n in (4, 5, 6)
    ),
    (rf"{CARD_PATTERN}{{3,}}", "a hand has two cards"),
    ("xx", "this may be any two cards or any suited hand; write random, or 2xs+"),
    (r"[0-9.]+", "not a hand; a weight follows a colon (AA:0.5) and top hands take % (15%)"),
    (r"vs?\.?", "only a spot has several players; give a range one player's hands"),
    ("versus|v/s|against", "not a hand; players are parted by vs"),
    ("(?:flop|turn|river):?.*", "not a hand; write the whole board after on, as in on Ks7h2d3c"),
    (r".*\.(?:txt|rng|csv)", "a saved range is @FILE in the command, and Range.read in code"),
    (r"[\"'“‘].*|.*[\"'”’]", "not a hand; leave the quotation marks out"),
)


def _not_a_hand(token: str) -> RangeError:
    if find_games(token[:40]):
        return refusal(token, "a spot's game takes a colon, as in plo4: AA vs KK")
    if cause := card_slip(token):
        return refusal(token, cause)
    for pattern, cause in _SLIPS:
        if re.fullmatch("(?ai)" + pattern, token):
            return refusal(token, cause)
    return refusal(token, "not a hand; write it like AA, AKs, QQ+, A5s-A2s, AhKh or 15%")
