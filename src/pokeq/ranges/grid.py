"""Every hand as a cell of a grid, so that ranks and suits can be matched apart.

Sort a hand's cards from the highest id down. Its ranks choose the row and its suits, read as a
number in base 4, the column. A `Selection` maps rows to ints with one bit a column, which keeps a
single hand cheap and makes two million of them a few thousand ints.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement, permutations, product
from math import comb
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pokeq.ranges.universe import Flags, Weights, bits_of, flags_of

Selection = dict[int, int]

# A row's ranks renumbered from 0, such as (0, 0, 1, 2) for AAKQ. It decides which cells are hands.
Shape = tuple[int, ...]


class Grid:
    """The rows and columns for hands of one size."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.rows = list(combinations_with_replacement(range(12, -1, -1), size))[::-1]
        self.row_of = {ranks: row for row, ranks in enumerate(self.rows)}
        self.ranks = np.array(self.rows, np.intp)
        self.suits = np.array(list(product(range(4), repeat=size)))
        steps = np.diff(self.ranks, prepend=self.ranks[:, :1]) != 0
        self.shapes: list[Shape] = list(map(tuple, steps.cumsum(axis=1).tolist()))
        hands = {shape: self.hand_columns(shape) for shape in set(self.shapes)}
        self.everything: Selection = {
            row: hands[shape] for row, shape in enumerate(self.shapes) if hands[shape]
        }

    def hand_columns(self, shape: Shape) -> int:
        """The columns that are hands: cards of one rank must stand in falling suits."""
        return bits_of(((np.diff(self.suits) < 0) | (np.diff(shape) != 0)).all(axis=1))

    def cell(self, cards: Iterable[int]) -> tuple[int, int]:
        """The row and the column of a hand."""
        falling = sorted(cards, reverse=True)
        return self.row_of[tuple([card >> 2 for card in falling])], _column(falling)

    def cards(self, row: int, column: int) -> list[int]:
        """The hand in a cell."""
        last = self.size - 1
        return [
            4 * rank + (column >> 2 * (last - at) & 3) for at, rank in enumerate(self.rows[row])
        ]

    def blank(self, kind: DTypeLike = np.float64) -> NDArray[Any]:
        """A 0 for every cell."""
        return np.zeros((len(self.rows), len(self.suits)), kind)

    def paint(self, table: NDArray[Any], selection: Selection, value: float) -> None:
        """Give the selected cells a value."""
        for row, bits in selection.items():
            table[row][columns(bits, table.shape[1])] = value

    def to_vector(self, table: NDArray[Any]) -> NDArray[Any]:
        """The hands' values in the order of `all_masks`."""
        return table.ravel()[_cells(self.size)]

    def to_table(self, vector: Weights) -> Weights:
        """The inverse of `to_vector`."""
        table = self.blank()
        table.ravel()[_cells(self.size)] = vector
        return table


grid_of = cache(Grid)


@cache  # Python 3.11's cached_property holds a lock, which an interrupt or a fork could leave held.
def _cells(size: int) -> NDArray[np.int32]:
    """Where each row of `all_masks` lies in a flattened table."""
    width = 4**size
    cells = np.zeros(1, np.int32)
    for below in range(size):
        # A new top card moves a smaller hand's row and column by amounts of its own alone.
        moves = [
            comb(top // 4 + below, below + 1) * width + top % 4 * 4**below for top in range(52)
        ]
        cells = np.concatenate([cells[: comb(top, below)] + moves[top] for top in range(52)])
    return cells


@lru_cache(maxsize=4096)
def columns(bits: int, width: int) -> Flags:
    """A row of a selection as a flag for each column."""
    return flags_of(bits, width)


@cache
def suit_classes(shape: Shape) -> tuple[int, ...]:
    """The columns of a row, grouped where renaming suits turns one hand into another.

    The stored orderings number classes in this order, so it must never change.
    """
    size = len(shape)
    ranks = [size - step for step in shape]
    left = grid_of(size).hand_columns(shape)
    classes = []
    while left:
        suits = grid_of(size).suits[left.bit_length() - 1].tolist()
        renamed = (
            sorted(
                (4 * rank + names[suit] for rank, suit in zip(ranks, suits, strict=True)),
                reverse=True,
            )
            for names in permutations(range(4))
        )
        classes.append(sum({1 << _column(hand) for hand in renamed}))
        left ^= classes[-1]
    return tuple(classes)


def _column(falling: Sequence[int]) -> int:
    column = 0
    for card in falling:
        column = 4 * column + (card & 3)
    return column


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
