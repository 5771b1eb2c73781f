"""Every hand of a size in one fixed order: by mask, which for two cards is `COMBOS` order.

Readers fill a vector with a weight, or in Omaha an item's number, for each of these rows.
"""

from functools import cache
from math import comb
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import combos_of, joined
from pokeq.errors import RangeError
from pokeq.games import Game
from pokeq.ranges.refusals import two_weights

Masks = NDArray[np.uint64]
Weights = NDArray[np.float64]
Rows = NDArray[np.intp]
Flags = NDArray[np.bool_]
Hands = tuple[Masks, Weights]  # Ascending, with every weight above 0.

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """The same array, made read-only."""
    array.setflags(write=False)
    return array


@cache
def all_masks(hole_count: int) -> Masks:
    """The mask of every hand of a 52-card deck, ascending."""
    if hole_count == 0:
        return np.zeros(1, np.uint64)
    smaller = all_masks(hole_count - 1)
    by_top_card = [smaller[: comb(top, hole_count - 1)] | np.uint64(1 << top) for top in range(52)]
    return frozen(np.concatenate(by_top_card))


def rows_of(masks: Masks, hole_count: int) -> Rows:
    """Where these hands stand in `all_masks`."""
    return np.searchsorted(all_masks(hole_count), masks)


def even_weights(weight: float, count: int) -> Weights:
    """One weight for all hands, in no memory. Compiled code must allow for its stride of 0."""
    return np.broadcast_to(np.float64(weight), count)


def masks_of(combos: NDArray[np.integer[Any]]) -> Masks:
    """The mask of each row of card ids."""
    masks = np.zeros(len(combos), np.uint64)
    for column in combos.T:
        masks |= np.uint64(1) << column.astype(np.uint64)
    return masks


def hand_text(mask: int) -> str:
    """A hand as one word, high card first."""
    return joined(combos_of(np.array([mask], np.uint64), mask.bit_count())[0])


def held(weights: Weights, game: Game) -> Hands:
    """The masks and weights of a vector's rows above 0, which must be in the game's deck."""
    masks = all_masks(game.hole_count)
    rows = (weights > 0.0).nonzero()[0]
    if len(rows) < len(masks):
        masks, weights = masks.take(rows), weights.take(rows)
    if game.lowest_rank:
        outside = masks[masks & np.uint64((1 << game.deck.start) - 1) != 0]
        if len(outside):
            hand = hand_text(int(outside[0]))
            raise RangeError(f"{hand!r} is not in the short deck (six to ace): give it weight 0")
    return masks, weights


def last_listed(masks: Masks, weights: Weights, doubts: list[str]) -> Hands:
    """Listed hands, each with the last weight that it is given."""
    hands, rows = np.unique(masks[::-1], return_index=True)
    last = weights[::-1][rows]
    if len(hands) < len(masks):
        changed = masks[weights != last[hands.searchsorted(masks)]]
        doubts += [str(two_weights(hand_text(mask))) for mask in changed[:1].tolist()]
    return hands[last > 0], last[last > 0]


def bits_of(flags: Flags) -> int:
    """Flags as the bits of an int, the first one lowest."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def flags_of(bits: int, count: int) -> Flags:
    """The inverse of `bits_of`."""
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.bool_)
