"""Where a starting hand stands."""

import numpy as np

from pokeq.cards import Cards, format_cards, mask_of, whole_hand
from pokeq.errors import CardError, RangeError
from pokeq.games import Game, game_named
from pokeq.ranges.universe import Masks
from pokeq.ranges.value import Range, checked_order, hands_of
from pokeq.text import quoted

_LARGEST_CLASS = 24  # The ways to rename four suits.


def percentile(hand: Cards, *, game: str = "holdem", order: str = "vs3") -> float:
    """The share of all hands, 0 to 1, that stand at or above this one's class.

    `hand` is a whole hand, or range text for one class, such as `"AKs"`.
    """
    from pokeq.ranges.classes import classes_of
    from pokeq.ranges.orderings import share_at_or_above

    rules, order = game_named(game), checked_order(order)
    try:
        masks = np.array([mask_of(whole_hand(hand, rules))], np.uint64)
    except CardError:
        is_range = isinstance(hand, str) and not _is_cards(hand)
        if not (is_range and len(masks := _named_hands(str(hand), rules))):
            raise
    number, *others = set(classes_of(rules.hole_count).numbers(masks).tolist())
    if others:
        raise CardError(f"{quoted(str(hand))} is more than one class of hands: give its suits")
    return share_at_or_above(number, rules, order)


def _is_cards(text: str) -> bool:
    try:
        format_cards(text)
    except CardError:
        return False
    return True


def _named_hands(text: str, game: Game) -> Masks:
    """Enough of the hands that range text names to tell whether they are one class."""
    try:
        hands = Range(text, game=game.name)
    except RangeError as error:
        raise CardError(str(error)) from None
    return hands_of(hands).masks[: _LARGEST_CLASS + 1]
