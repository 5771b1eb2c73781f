"""Classes: the hands that differ only in the names of their suits.

They are numbered along the rows of the grid, and within a row from the highest column down.
The stored orderings rest on these numbers, so they must never change.
"""

from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from pokeq.ranges.cells import class_numbers
from pokeq.ranges.grid import Grid, Selection, Shape, grid_of
from pokeq.ranges.universe import Flags, Masks, bits_of, flags_of

_NO_CLASS = 255
_RENAMINGS = np.array(list(permutations(range(4))), np.uint8)


class Classes:
    """The classes of a 52-card deck: by number, each one's row, columns and count of hands."""

    def __init__(self, hole_count: int) -> None:
        self._grid = grid = grid_of(hole_count)
        shapes = {shape: at for at, shape in enumerate(dict.fromkeys(grid.shapes))}
        self._shapes = np.array([shapes[shape] for shape in grid.shapes], np.uint8)
        self._within = np.array([_classes_by_column(shape, grid) for shape in shapes])
        sizes = [np.bincount(each[each != _NO_CLASS]) for each in self._within]
        columns = [
            np.array([bits_of(within == at) for at in range(len(each))], object)
            for within, each in zip(self._within, sizes, strict=True)
        ]
        counts = np.array(list(map(len, sizes)))[self._shapes]
        self._first = (counts.cumsum() - counts).astype(np.int32)
        self.rows = np.repeat(np.arange(len(counts)), counts)
        self.columns = np.concatenate([columns[at] for at in self._shapes.tolist()])
        self.sizes: NDArray[np.intp] = np.concatenate([sizes[at] for at in self._shapes.tolist()])

    def numbers(self, masks: Masks) -> NDArray[np.int32]:
        """The class of each hand."""
        return class_numbers(np.ascontiguousarray(masks), self._first, self._shapes, self._within)

    def example(self, number: int) -> list[int]:
        """The highest hand of a class."""
        return self._grid.cards(self.rows[number], self.columns[number].bit_length() - 1)

    def select(self, chosen: Flags) -> Selection:
        """The hands of some classes."""
        numbers = np.flatnonzero(chosen)
        rows = self.rows[numbers]
        starts = np.flatnonzero(np.diff(rows, prepend=-1))
        columns = np.bitwise_or.reduceat(self.columns[numbers], starts)
        return dict(zip(rows[starts].tolist(), columns.tolist(), strict=True))

    def by_shape(self) -> list[NDArray[np.intp]]:
        """All the numbers, as a table `[row, class of the row]` for each shape that has hands."""
        return [
            self._first[self._shapes == at, None] + np.arange(len(set(within) - {_NO_CLASS}))
            for at, within in enumerate(self._within.tolist())
            if min(within) != _NO_CLASS
        ]


classes_of = cache(Classes)


def _classes_by_column(shape: Shape, grid: Grid) -> NDArray[np.uint8]:
    is_hand = flags_of(grid.hands_of_shape[shape], len(grid.suits))
    renamed = _RENAMINGS[:, grid.suits[is_hand]] + 4 * (grid.size - np.array(shape, np.uint8))
    highest = ((np.sort(renamed) & 3) @ 4 ** np.arange(grid.size)).max(axis=0)
    within = np.full(len(is_hand), _NO_CLASS, np.uint8)
    within[is_hand] = np.unique(-highest, return_inverse=True)[1]
    return within
