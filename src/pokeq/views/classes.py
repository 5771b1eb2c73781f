"""The square chart of two-card classes: aces first, and suited hands above the diagonal."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import RANKS
from pokeq.views.model import Grid, Tile

_ACE_FIRST = RANKS[::-1]


def _class_name(row: int, column: int) -> str:
    suffix = "" if row == column else "s" if row < column else "o"
    return _ACE_FIRST[min(row, column)] + _ACE_FIRST[max(row, column)] + suffix


def _cells(combos: NDArray[np.uint8]) -> NDArray[np.intp]:
    high, low = (12 - combos.astype(np.intp) // 4).T
    suited = combos[:, 0] % 4 == combos[:, 1] % 4
    cells: NDArray[np.intp] = np.where(suited, 13 * high + low, 13 * low + high)
    return cells


def _per_weight(
    cells: NDArray[np.intp], sums: NDArray[Any], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    totals = np.bincount(cells, weights, 169)
    ratios = np.full(169, np.nan)
    np.divide(sums, totals, out=ratios, where=totals > 0)
    return ratios


def _means(
    cells: NDArray[np.intp], values: NDArray[np.float64], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    sums = np.bincount(cells, np.where(weights > 0, values, 0) * weights, 169)
    return _per_weight(cells, sums, weights)


def _named(cells: NDArray[np.intp], figures: NDArray[np.float64]) -> dict[str, float]:
    return {_class_name(*divmod(cell, 13)): float(figures[cell]) for cell in sorted(set(cells))}


def class_means(
    combos: NDArray[np.uint8], values: NDArray[np.float64], weights: NDArray[np.float64]
) -> dict[str, float]:
    """The weighted mean in each class that has a combo, NaN where all its weights are 0."""
    cells = _cells(combos)
    return _named(cells, _means(cells, values, weights))


def class_margins(
    combos: NDArray[np.uint8],
    probability: NDArray[np.float64],
    equity: NDArray[np.float64],
    margin: NDArray[np.float64],
    overall_margin: float,
) -> dict[str, float]:
    """The margin of each class's sampled equity, NaN where it was never drawn.

    No draw serves two hands, so the hands' own errors add as squares. How often each hand was
    drawn is sampled too, which matters as far as a class's hands differ. That error is at most
    the overall one times the class's part of the spread between all hands.
    """
    drawn = probability > 0
    cells = _cells(combos)
    cell, weight, value = cells[drawn], probability[drawn], equity[drawn]
    own = np.bincount(cell, (weight * margin[drawn]) ** 2, 169)
    spread = np.bincount(cell, weight * (value - _means(cell, value, weight)[cell]) ** 2, 169)
    whole_spread = weight @ (value - weight @ value) ** 2
    mixing = overall_margin**2 * spread / (whole_spread or 1)
    return _named(cells, _per_weight(cell, np.sqrt(own + mixing), weight))


def class_grid(tiles: Mapping[str, Tile], lowest_rank: int, caption: str) -> Grid:
    """Lay out the tiles, with an empty one for each class that has none."""
    ranks = list(_ACE_FIRST[: 13 - lowest_rank])
    places = range(len(ranks))
    names = [[_class_name(row, column) for column in places] for row in places]
    rows = [[tiles.get(name) or Tile(name) for name in row] for row in names]
    return Grid(ranks, ranks, rows, f"{caption} Suited is top right.")
