"""The square chart of two-card classes: aces first, and suited hands above the diagonal."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import RANKS
from pokeq.views.model import Grid, Tile

_ACE_FIRST = RANKS[::-1]


def _class_name(row: int, column: int) -> str:
    suffix = "" if row == column else "s" if row < column else "o"
    return _ACE_FIRST[min(row, column)] + _ACE_FIRST[max(row, column)] + suffix


def class_means(
    combos: NDArray[np.uint8], values: NDArray[np.float64], weights: NDArray[np.float64]
) -> dict[str, float]:
    """The weighted mean in each class that has a combo, NaN where all its weights are 0."""
    high, low = (12 - combos.astype(np.intp) // 4).T
    suited = combos[:, 0] % 4 == combos[:, 1] % 4
    cells = np.where(suited, 13 * high + low, 13 * low + high)
    totals = np.bincount(cells, weights, 169)
    sums = np.bincount(cells, np.where(weights > 0, values, 0) * weights, 169)
    means = np.divide(sums, totals, out=np.full(169, np.nan), where=totals > 0)
    return {_class_name(*divmod(cell, 13)): float(means[cell]) for cell in sorted(set(cells))}


def class_grid(tiles: Mapping[str, Tile], lowest_rank: int, caption: str) -> Grid:
    """Lay out the tiles, with an empty one for each class that has none."""
    ranks = list(_ACE_FIRST[: 13 - lowest_rank])
    places = range(len(ranks))
    names = [[_class_name(row, column) for column in places] for row in places]
    rows = [[tiles.get(name) or Tile(name) for name in row] for row in names]
    return Grid(ranks, ranks, rows, f"{caption} Suited is top right.")
