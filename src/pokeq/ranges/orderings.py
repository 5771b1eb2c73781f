"""Starting hands from best to worst: what `15%` and `percentile` mean.

data/orderings-GAME.npz lists, for each order, the numbers of the classes, best first.
tools/make_orderings.py made them. They never change, since users' stored percentages rest on them.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.games import Game
from pokeq.ranges.grid import Selection, grid_of, suit_classes
from pokeq.ranges.refusals import refusal
from pokeq.ranges.weights import NUMBER
from pokeq.rulesets import data_path

_PERCENT = rf"(?:({NUMBER})%?-)?({NUMBER})%"


class Classes(NamedTuple):
    """Every class of hands that differ only in the names of their suits, by its number."""

    rows: NDArray[np.intp]
    columns: NDArray[np.object_]
    sizes: NDArray[np.intp]


class Ordering(NamedTuple):
    """A game's classes, best first, with the count of hands at or above each."""

    numbers: NDArray[np.intp]
    hands_so_far: NDArray[np.intp]
    midpoints: NDArray[np.float64]  # As percentages of all hands.


@cache
def classes_of(hole_count: int) -> Classes:
    """The classes of a 52-card deck, numbered along the rows of its grid."""
    by_row = list(map(suit_classes, grid_of(hole_count).shapes))
    columns = [bits for classes in by_row for bits in classes]
    return Classes(
        np.repeat(np.arange(len(by_row)), list(map(len, by_row))),
        np.array(columns, object),
        np.fromiter(map(int.bit_count, columns), np.intp),
    )


@cache
def ordering_of(game: Game, order: str) -> Ordering:
    """Load one ordering."""
    with np.load(data_path(f"orderings-{game.name}.npz")) as stored:
        numbers = stored[order].astype(np.intp)
    sizes = classes_of(game.hole_count).sizes[numbers]
    so_far = sizes.cumsum()
    return Ordering(numbers, so_far, (2 * so_far - sizes) * 50 / so_far[-1])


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


def select_window(places: range, game: Game, order: str) -> Selection:
    """The hands of the classes at these places of an ordering."""
    classes = classes_of(game.hole_count)
    chosen = np.sort(ordering_of(game, order).numbers[places.start : places.stop])
    rows, starts = np.unique(classes.rows[chosen], return_index=True)
    columns = np.bitwise_or.reduceat(classes.columns[chosen], starts)
    return dict(zip(rows.tolist(), columns.tolist(), strict=True))


def class_number(cards: tuple[int, ...]) -> int:
    """The number of a whole hand's class."""
    grid = grid_of(len(cards))
    row, column = grid.cell(cards)
    within = [bits >> column & 1 for bits in suit_classes(grid.shapes[row])].index(1)
    return int(np.searchsorted(classes_of(len(cards)).rows, row)) + within


def share_at_or_above(number: int, game: Game, order: str) -> float:
    """The share of the game's hands in this class and the better ones."""
    numbers, so_far, _ = ordering_of(game, order)
    return float(so_far[np.argmax(numbers == number)] / so_far[-1])
