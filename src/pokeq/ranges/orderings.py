"""Starting hands from best to worst: what `15%` and `percentile` mean.

data/orderings-GAME.npz lists, for each order, the numbers of the classes, best first. For six
cards that would take megabytes, so it holds each class's level of equity instead.
tools/make_orderings.py made them. They never change, since users' stored percentages rest on them.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.games import Game
from pokeq.ranges.classes import classes_of
from pokeq.ranges.refusals import refusal
from pokeq.ranges.universe import Flags
from pokeq.ranges.weights import NUMBER
from pokeq.rulesets import data_path

_PERCENT = rf"(?:({NUMBER})%?-)?({NUMBER})%"


class Ordering(NamedTuple):
    """A game's classes, best first, with the count of hands at or above each."""

    numbers: NDArray[np.int32]
    hands_so_far: NDArray[np.int32]
    midpoints: NDArray[np.float64]  # As percentages of all hands.


@cache
def ordering_of(game: Game, order: str) -> Ordering:
    """Load one ordering."""
    with np.load(data_path(f"orderings-{game.name}.npz")) as stored:
        numbers = stored[order]
    if game.hole_count == 6:
        # Within a level, the higher cards come first.
        numbers = np.argsort(unpacked_levels(numbers), kind="stable")[::-1]
    sizes = classes_of(game.hole_count).sizes[numbers]
    so_far = sizes.cumsum(dtype=np.int32)
    return Ordering(numbers.astype(np.int32), so_far, (2 * so_far - sizes) * 50.0 / so_far[-1])


def unpacked_levels(packed: NDArray[np.uint8]) -> NDArray[np.int16]:
    """The six-card classes' levels, from their differences along both axes of `by_shape`.

    The two rows hold the low and the high bytes, with the sign in the lowest bit.
    """
    folded = packed[0] | packed[1].astype(np.int16) << 8
    steps = folded >> 1 ^ -(folded & 1)
    levels = np.empty(len(steps), np.int16)
    for numbers in classes_of(6).by_shape():
        table, steps = np.split(steps, [numbers.size])
        levels[numbers] = table.reshape(numbers.shape).cumsum(axis=0).cumsum(axis=1)
    return levels


def percent_window(token: str, game: Game, order: str) -> range:
    """The places of the classes whose midpoints lie in a window such as `15%` or `10%-25%`."""
    match = re.fullmatch(_PERCENT, token)
    if not match:
        raise refusal(token, "a percentage is written like 15% or 10%-25%")
    low, high = sorted(map(float, match.groups("0")))
    if high > 100:
        raise refusal(token, "a percentage of hands runs from 0% to 100%")
    # Open at the low end, so that 0%-10% and 10%-20% never share a class.
    return range(*ordering_of(game, order).midpoints.searchsorted((low, high), "right").tolist())


def classes_within(places: range, game: Game, order: str) -> Flags:
    """By number, whether each class stands at one of these places of an ordering."""
    chosen = np.zeros(len(classes_of(game.hole_count).sizes), bool)
    chosen[ordering_of(game, order).numbers[places.start : places.stop]] = True
    return chosen


def share_at_or_above(number: int, game: Game, order: str) -> float:
    """The share of the game's hands in this class and the better ones."""
    numbers, so_far, _ = ordering_of(game, order)
    return float(so_far[np.argmax(numbers == number)] / so_far[-1])
