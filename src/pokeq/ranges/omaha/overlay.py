"""Weighted selections laid over each other, the later one winning."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from pokeq.games import Game
from pokeq.ranges.grid import Selection, columns, grid_of, intersection
from pokeq.ranges.refusals import lowered, overridden
from pokeq.ranges.universe import Hands, held

# An item as written, its hands and their weight.
Layer = tuple[str, Selection, float]


def overlaid(layers: Callable[[], Iterable[Layer]], game: Game, doubts: list[str]) -> Hands:
    """The hands and their weights. `layers` may be asked twice, as they are too large to keep."""
    grid = grid_of(game.hole_count)
    # Each cell holds the number of its topmost layer, from 1, which tells the hidden layers too.
    table = grid.blank(np.int32)
    items, sizes, weights = [""], [0], array("d", [0])
    with_at_sign: Selection = {}
    for item, hands, weight in layers():
        if "@" in item and not doubts:
            again = _cells(table, intersection(hands, with_at_sign))
            if any(np.frombuffer(weights)[earlier].max() > weight for earlier in again):
                doubts.append(str(lowered(item, weight)))
            for row, bits in hands.items():
                with_at_sign[row] = with_at_sign.get(row, 0) | bits
        grid.paint(table, hands, len(items))
        items.append(item)
        sizes.append(sum(map(int.bit_count, hands.values())))
        weights.append(weight)
    masks, numbers = held(grid.to_vector(table), game)
    covered = (2 * np.bincount(numbers, minlength=len(items)) < sizes)[1:]
    weight_of = np.frombuffer(weights)
    if covered.any() and not doubts and np.ptp(weight_of[1:]):
        for item, hands, weight in compress(layers(), covered):
            above = np.concatenate([*_cells(table, hands)])
            lost = above[weight_of[above] != weight]
            # Patterns seldom nest, so a wider one that takes most of the hands hides it too.
            if 2 * len(lost) > len(above):
                later, wholly = np.bincount(lost).argmax(), len(lost) == len(above)
                if wholly or sizes[later] > len(above):
                    doubts.append(overridden(item, weight, items[later], wholly=wholly))
                    break
    kept = weight_of[numbers]
    return (masks, kept) if kept.all() else (masks[kept > 0], kept[kept > 0])


def _cells(table: NDArray[np.int32], hands: Selection) -> Iterator[NDArray[np.int32]]:
    """Row by row, what the table holds for these hands."""
    return (table[row][columns(bits, table.shape[1])] for row, bits in hands.items())
