"""Every hand as a cell of a grid, so that ranks and suits can be matched apart.

Sort a hand's cards from the highest id down. Its ranks choose the row and its suits, read as a
number in base 4, the column. A `Selection` maps rows to ints with one bit a column, which keeps a
single hand cheap and makes twenty million of them a few thousand ints.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement, islice, product

import numpy as np

from pokeq.ranges.cells import hand_places
from pokeq.ranges.universe import Rows, bits_of

Selection = dict[int, int]

# A row's ranks renumbered from 0, such as (0, 0, 1, 2) for AAKQ. It decides which cells are hands.
Shape = tuple[int, ...]

_ROWS_AT_ONCE = 64  # Their hands' places fit the processor's cache.


class Grid:
    """The rows and columns for hands of one size."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.rows = list(combinations_with_replacement(range(12, -1, -1), size))[::-1]
        self.row_of = {ranks: row for row, ranks in enumerate(self.rows)}
        self.ranks = np.array(self.rows, np.uint8)
        self.suits = np.array(list(product(range(4), repeat=size)))
        steps = np.diff(self.ranks, prepend=self.ranks[:, :1]) != 0
        self.shapes: list[Shape] = list(map(tuple, steps.cumsum(axis=1).tolist()))
        self.hands_of_shape = hands = {each: self._hand_columns(each) for each in set(self.shapes)}
        self.everything: Selection = {
            row: hands[shape] for row, shape in enumerate(self.shapes) if hands[shape]
        }

    def _hand_columns(self, shape: Shape) -> int:
        """The columns that are hands: cards of one rank must stand in falling suits."""
        return bits_of(((np.diff(self.suits) < 0) | (np.diff(shape) != 0)).all(axis=1))

    def cell(self, cards: Iterable[int]) -> tuple[int, int]:
        """The row and the column of a hand."""
        falling = sorted(cards, reverse=True)
        column = 0
        for card in falling:
            column = 4 * column + (card & 3)
        return self.row_of[tuple([card >> 2 for card in falling])], column

    def cards(self, row: int, column: int) -> list[int]:
        """The hand in a cell."""
        last = self.size - 1
        return [
            4 * rank + (column >> 2 * (last - at) & 3) for at, rank in enumerate(self.rows[row])
        ]

    def places(self, selection: Selection) -> Iterator[Rows]:
        """Where an Omaha selection's hands stand in `all_masks`, some rows at a time."""
        unread = iter(selection.items())
        while rows := list(islice(unread, _ROWS_AT_ONCE)):
            yield hand_places(self.ranks, rows)


grid_of = cache(Grid)


def union(selections: Iterable[Selection]) -> Selection:
    """The hands in any of the selections."""
    merged: Selection = {}
    for selection in selections:
        for row, bits in selection.items():
            merged[row] = merged.get(row, 0) | bits
    return merged


def intersection(one: Selection, other: Selection) -> Selection:
    """The hands in both."""
    return {row: both for row, bits in one.items() if (both := bits & other.get(row, 0))}


def difference(one: Selection, other: Selection) -> Selection:
    """The hands in the first alone."""
    return {row: left for row, bits in one.items() if (left := bits & ~other.get(row, 0))}
