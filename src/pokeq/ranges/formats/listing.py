"""What the formats that list one hand a row have in common."""

import re

import numpy as np

from pokeq.cards import CARD_PATTERN
from pokeq.errors import RangeError
from pokeq.games import Game
from pokeq.ranges.holdem.grammar import resolve
from pokeq.ranges.omaha.whole_hands import tidy_masks
from pokeq.ranges.refusals import empty_range, refusal
from pokeq.ranges.universe import Hands, last_listed
from pokeq.ranges.weights import NUMBER, fraction, tidy_fractions
from pokeq.text import quoted

EV = rf"(?:[+-]?(?:{NUMBER}|(?i:nan|infinity)))?"


def lay_out(
    hands: list[str],
    numbers: list[str],
    game: Game,
    order: str,
    doubts: list[str],
    *,
    bare_is_rainbow: bool,
) -> Hands:
    """Give each hand or class its weight, the later row winning."""
    if not hands:
        raise empty_range()
    weights = tidy_fractions(numbers)
    if weights is None:
        weights = np.fromiter(map(_fraction, hands, numbers), np.float64)
    if game.hole_count == 2:
        return resolve(zip(hands, hands, weights.tolist(), strict=True), game, order, doubts)
    masks = tidy_masks(hands, game)
    if masks is None:
        return _omaha_classes(hands, weights.tolist(), game, bare_is_rainbow, doubts)
    return last_listed(masks, weights, doubts)


def _fraction(hand: str, number: str) -> float:
    try:
        return fraction(number, number)
    except RangeError as error:
        raise RangeError(f"the weight of {quoted(hand)}, {error}") from None


def _omaha_classes(
    hands: list[str], weights: list[float], game: Game, bare_is_rainbow: bool, doubts: list[str]
) -> Hands:
    from pokeq.ranges.grid import Selection, grid_of
    from pokeq.ranges.omaha.overlay import overlaid
    from pokeq.ranges.omaha.patterns import read_class, select
    from pokeq.ranges.omaha.terms import select_exact_cards

    grid = grid_of(game.hole_count)

    def selected(hand: str) -> Selection:
        if re.fullmatch(f"(?ai){CARD_PATTERN}{{{grid.size}}}", hand):
            return select_exact_cards(hand, game)
        if bare_is_rainbow or "(" in hand:
            return select([read_class(hand, grid.size)], hand, grid)
        raise refusal(hand, f"a row names one hand of {grid.size} cards, with their suits")

    return overlaid(lambda: zip(hands, map(selected, hands), weights, strict=True), game, doubts)
