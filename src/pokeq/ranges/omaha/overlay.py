"""Weighted selections laid over each other, the later one winning."""

from array import array
from collections.abc import Callable, Iterable
from itertools import compress
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokeq.games import Game
from pokeq.ranges.cells import marked_masks
from pokeq.ranges.grid import Selection, grid_of, intersection
from pokeq.ranges.refusals import lowered, overridden
from pokeq.ranges.universe import Hands, all_masks, even_weights

# An item as written, its hands and their weight.
Layer = tuple[str, Selection, float]


def overlaid(layers: Callable[[], Iterable[Layer]], game: Game, doubts: list[str]) -> Hands:
    """The hands and their weights. `layers` may be asked twice, as they are too large to keep."""
    grid = grid_of(game.hole_count)
    # Each hand's mark is the number of its topmost layer, from 1, which tells hidden layers too.
    marks: NDArray[np.uint8 | np.int32] = np.zeros(comb(52, grid.size), np.uint8)
    items, sizes, weights = [""], [0], array("d", [0])
    with_at_sign: Selection = {}
    for item, hands, weight in layers():
        if "@" in item and not doubts:
            again = grid.places(intersection(hands, with_at_sign))
            if any(np.frombuffer(weights)[marks[places]].max() > weight for places in again):
                doubts.append(str(lowered(item, weight)))
            for row, bits in hands.items():
                with_at_sign[row] = with_at_sign.get(row, 0) | bits
        if len(items) == 256:
            marks = marks.astype(np.int32)
        sizes.append(0)
        for places in grid.places(hands):
            marks[places] = len(items)
            sizes[-1] += len(places)
        items.append(item)
        weights.append(weight)
    weight_of, parts = np.frombuffer(weights), (all_masks(grid.size - 3), all_masks(3))
    if weights[-1] and not np.ptp(weight_of[1:]):
        masks = marked_masks(marks, *parts)
        return masks, even_weights(weights[-1], len(masks))
    covered = (2 * np.bincount(marks[marks != 0], minlength=len(items)) < sizes)[1:]
    if covered.any() and not doubts:
        for item, hands, weight in compress(layers(), covered):
            above = np.concatenate([marks[places] for places in grid.places(hands)])
            lost = above[weight_of[above] != weight]
            # Patterns seldom nest, so a wider one that takes most of the hands hides it too.
            if 2 * len(lost) > len(above):
                later, wholly = np.bincount(lost).argmax(), len(lost) == len(above)
                if wholly or sizes[later] > len(above):
                    doubts.append(overridden(item, weight, items[later], wholly=wholly))
                    break
    if not weight_of[1:].all():
        marks[(weight_of == 0)[marks]] = 0
    return marked_masks(marks, *parts), weight_of[marks[marks != 0]]
