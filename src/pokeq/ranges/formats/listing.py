"""What the formats that list one hand a row have in common."""

import re
from math import comb

import numpy as np

from pokeq.cards import CARD_PATTERN, RANKS, SUITS
from pokeq.errors import RangeError
from pokeq.games import Game
from pokeq.ranges.holdem.grammar import resolve
from pokeq.ranges.refusals import empty_range, refusal
from pokeq.ranges.universe import Rows, Weights, all_masks, masks_of, rows_of
from pokeq.ranges.weights import NUMBER, fraction, tidy_fractions
from pokeq.text import quoted

EV = rf"(?:[+-]?(?:{NUMBER}|(?i:nan|infinity)))?"


def lay_out(
    hands: list[str],
    numbers: list[str],
    game: Game,
    order: str,
    notes: list[str],
    *,
    bare_is_rainbow: bool,
) -> Weights:
    """Give each hand or class its weight, the later row winning."""
    if not hands:
        raise empty_range()
    weights = tidy_fractions(numbers)
    if weights is None:
        weights = np.fromiter(map(_fraction, hands, numbers), np.float64)
    if game.hole_count == 2:
        return resolve(zip(hands, hands, weights.tolist(), strict=True), game, order, notes)
    rows = _exact_rows(hands, game.hole_count)
    if rows is None:
        return _omaha_classes(hands, weights.tolist(), game, bare_is_rainbow)
    vector = np.zeros(comb(52, game.hole_count))
    vector[rows] = weights
    return vector


def _fraction(hand: str, number: str) -> float:
    try:
        return fraction(number, number)
    except RangeError as error:
        raise RangeError(f"the weight of {quoted(hand)}, {error}") from None


def _exact_rows(hands: list[str], size: int) -> Rows | None:
    """The rows of `all_masks`, all at once, if every hand is tidily written cards."""
    if set(map(len, hands)) != {2 * size}:
        return None
    letters = np.frombuffer("".join(hands).encode("ascii", "replace").upper(), np.uint8)
    ranks, suits = np.full((2, 128), 64, np.uint16)
    ranks[list(RANKS.encode())], suits[list(SUITS.upper().encode())] = range(13), range(4)
    cards = 4 * ranks[letters[::2]] + suits[letters[1::2]]
    if cards.max() >= 52:
        return None
    masks = masks_of(cards.reshape(-1, size))
    rows = rows_of(masks, size)
    return rows if (all_masks(size).take(rows, mode="clip") == masks).all() else None


def _omaha_classes(
    hands: list[str], weights: list[float], game: Game, bare_is_rainbow: bool
) -> Weights:
    from pokeq.ranges.grid import grid_of
    from pokeq.ranges.omaha.patterns import read_class, select
    from pokeq.ranges.omaha.terms import select_exact_cards

    grid = grid_of(game.hole_count)
    table = grid.blank()
    for hand, weight in zip(hands, weights, strict=True):
        if re.fullmatch(f"(?ai){CARD_PATTERN}{{{grid.size}}}", hand):
            selection = select_exact_cards(hand, game)
        elif bare_is_rainbow or "(" in hand:
            selection = select([read_class(hand, grid.size)], hand, grid)
        else:
            raise refusal(hand, f"a row names one hand of {grid.size} cards, with their suits")
        grid.paint(table, selection, weight)
    return grid.to_vector(table)
