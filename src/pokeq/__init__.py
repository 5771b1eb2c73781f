"""Poker equity for hold'em, short deck and Omaha."""

from pokeq.cards import COMBOS, format_cards, parse_cards
from pokeq.errors import CardError, LimitError, PokeqError, RangeError, RangeWarning, SpotError
from pokeq.ranges import Range, percentile
from pokeq.spot import Spot

__all__ = [
    "COMBOS",
    "CardError",
    "LimitError",
    "PokeqError",
    "Range",
    "RangeError",
    "RangeWarning",
    "Spot",
    "SpotError",
    "format_cards",
    "parse_cards",
    "percentile",
]
