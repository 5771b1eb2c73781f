"""Whole hands, and six-card lists of them such as `AsAhKsKhQsQh, 9c9d8c8d7c7d@50`.

Such a list needs no table of 20 million hands. It may also hold a weight such as `:50%`, which has
two readings beside patterns, and which stored lists have.
"""

import re
from collections.abc import Iterator

import numpy as np

from pokeq.cards import CARD_PATTERN, RANKS, SUITS, card_ids, mask_of
from pokeq.errors import CardError, RangeError
from pokeq.games import Game
from pokeq.ranges.refusals import refusal, two_weights
from pokeq.ranges.universe import Hands, Masks, last_listed, masks_of
from pokeq.ranges.weights import TAG, Group, check_decimal_commas, fraction, percentage

_ITEM = rf"({TAG})|(?:(?!{TAG})[^,;\n])++"
_CARDS = rf"(?ai)(?: ?{CARD_PATTERN})++"


def read(text: str, game: Game, doubts: list[str]) -> Hands | None:
    """The hands of a list, the later item winning; None for other text, right or wrong."""
    check_decimal_commas(text)
    try:
        items = list(_items(text))
        hands = [(hand, weight) for hand, weight in items if hand.lower() != "none"]
        masks = _masks([hand for hand, _ in hands], game)
    except RangeError:
        return None
    weights = np.array([weight for _, weight in hands], np.float64)
    return last_listed(masks, weights, doubts) if items else None


def _items(text: str) -> Iterator[tuple[str, float]]:
    group = Group()
    for match in re.finditer(_ITEM, text):
        item = match[0].strip()
        hand, sign, number = map(str.strip, item.partition("@" if "@" in item else ":"))
        if match[1]:
            group.tag(item)
        elif not re.fullmatch(_CARDS, hand) and item.lower() not in ("", "none"):
            raise refusal(item, "this is no whole hand")
        elif not sign:
            yield from [(item, group.weight)] * bool(item)
        elif group.opening:
            raise two_weights(item)
        else:
            yield hand, (percentage if sign == "@" else fraction)(number.replace(" %", "%"), item)
    group.finish()


def _masks(hands: list[str], game: Game) -> Masks:
    masks = tidy_masks(hands, game)
    return np.array([_mask(hand, game) for hand in hands], np.uint64) if masks is None else masks


def _mask(hand: str, game: Game) -> int:
    cards = exact_cards(hand, game)
    if len(cards) < game.hole_count:
        raise refusal(hand, "this is no whole hand")
    return mask_of(cards)


def exact_cards(token: str, game: Game) -> tuple[int, ...]:
    """The ids of cards that are one hand, or part of one."""
    try:
        cards = card_ids(token, game)
    except CardError as error:
        raise refusal(token, str(error)) from None
    if len(cards) > game.hole_count:
        cause = f"this is {len(cards)} cards, and a hand has {game.hole_count}"
        larger = f"name the game plo{len(cards)}{'-hilo' * game.hi_lo}"
        raise refusal(token, f"{cause}; {larger if len(cards) <= 6 else 'part hands with commas'}")
    return cards


def tidy_masks(hands: list[str], game: Game) -> Masks | None:
    """The masks all at once, if every hand is tidily written cards."""
    if set(map(len, hands)) != {2 * game.hole_count}:
        return None
    letters = np.frombuffer("".join(hands).encode("ascii", "replace").upper(), np.uint8)
    ranks, suits = np.full((2, 128), 64, np.uint16)
    ranks[list(RANKS.encode())], suits[list(SUITS.upper().encode())] = range(13), range(4)
    cards = (4 * ranks[letters[::2]] + suits[letters[1::2]]).reshape(-1, game.hole_count)
    if cards.max() >= 52:
        return None
    masks = masks_of(cards)
    # Adding the cards' bits gives their mask only if no card comes twice.
    return masks if ((1 << cards.astype(np.uint64)).sum(axis=1) == masks).all() else None
