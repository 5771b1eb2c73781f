"""Figures by class of hand, and the classes of the square chart of two-card hands."""

from collections.abc import Callable
from math import nan

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import RANKS

# Given a value for each hand, the sum in each class.
Sums = Callable[[NDArray[np.float64]], dict[str, float]]

ACE_FIRST = RANKS[::-1]


def class_name(row: int, column: int) -> str:
    """The class at a place in the chart, which has the suited ones above the diagonal."""
    suffix = "" if row == column else "s" if row < column else "o"
    return ACE_FIRST[min(row, column)] + ACE_FIRST[max(row, column)] + suffix


def _cells(combos: NDArray[np.uint8]) -> NDArray[np.intp]:
    high, low = (12 - combos.astype(np.intp) // 4).T
    suited = combos[:, 0] % 4 == combos[:, 1] % 4
    cells: NDArray[np.intp] = np.where(suited, 13 * high + low, 13 * low + high)
    return cells


def class_sums(combos: NDArray[np.uint8]) -> Sums:
    """The `Sums` of the classes that these hands fall in, such as `AKs`."""
    cells = _cells(combos)
    names = {class_name(*divmod(cell, 13)): cell for cell in np.unique(cells).tolist()}

    def sums(values: NDArray[np.float64]) -> dict[str, float]:
        by_cell = np.bincount(cells, values, 169).tolist()
        return {name: by_cell[cell] for name, cell in names.items()}

    return sums


def class_means(
    sums: Sums, values: NDArray[np.float64], weights: NDArray[np.float64]
) -> dict[str, float]:
    """The weighted mean in each class, NaN where it has no weight."""
    parts = sums(np.where(weights > 0, values, 0) * weights)
    return {name: parts[name] / total if total else nan for name, total in sums(weights).items()}
