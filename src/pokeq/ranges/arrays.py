"""From arrays to hands and weights."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokeq.cards import COMBOS, card_ids
from pokeq.cards.array_likes import plain_array
from pokeq.errors import CardError, RangeError
from pokeq.games import Game
from pokeq.ranges.universe import Hands, Weights, hand_text, held, masks_of


def read_vector(vector: ArrayLike, game: Game) -> Hands:
    """Read one weight for each row of `COMBOS`."""
    return held(_weights(vector, len(COMBOS), "row of COMBOS"), game)


def read_combos(combos: ArrayLike, given: ArrayLike | None, game: Game) -> Hands:
    """Read distinct hands, a row of card ids each, and their weights."""
    masks = masks_of(_hands(combos, game))
    weights = np.ones(len(masks)) if given is None else _weights(given, len(masks), "hand")
    ascending = np.argsort(masks, kind="stable")
    masks, weights = masks[ascending], weights[ascending]
    repeats = np.flatnonzero(masks[1:] == masks[:-1])
    if len(repeats):
        at = repeats[0]
        rows = f"rows {ascending[at]} and {ascending[at + 1]}"
        raise RangeError(f"{rows} are both {hand_text(int(masks[at]))!r}: list each hand once")
    return masks[weights > 0], weights[weights > 0]


def _array(values: ArrayLike, name: str, kinds: str, wanted: str) -> NDArray[Any]:
    array = plain_array(values, name, RangeError)
    if array.dtype.kind not in kinds and array.size:
        kind = array.dtype.name if array.ndim else type(values).__name__
        raise TypeError(f"{name} must be an array of {wanted}, not {kind}")
    return array


def _weights(values: ArrayLike, count: int, each: str) -> Weights:
    """A copy of the weights, scaled down if the largest is over 1."""
    weights = _array(values, "weights", "fiub", "numbers").astype(np.float64)
    if weights.shape != (count,):
        raise RangeError(f"{count} weights are needed, one a {each}, not shape {weights.shape}")
    if not count:
        return weights
    # Either index stops at a NaN, and finding it costs less than max() and min() do.
    lowest, highest = weights.item(weights.argmin()), weights.item(weights.argmax())
    if not (lowest >= 0 and highest < np.inf):
        row = np.flatnonzero(~np.isfinite(weights) | (weights < 0))[0]
        raise RangeError(f"weight {row} is {weights[row]}: weights must be finite and 0 or more")
    if highest > 1:
        weights /= highest
    return weights


def _hands(combos: ArrayLike, game: Game) -> NDArray[np.integer[Any]]:
    hands = _array(combos, "combos", "iu", "integer card ids")
    if hands.shape in ((0,), (0, game.hole_count)):
        return np.empty((0, game.hole_count), np.uint8)
    if hands.shape[1:] != (game.hole_count,):
        wanted = f"(n, {game.hole_count})"
        raise RangeError(f"combos of {game.name} must have shape {wanted}, not {hands.shape}")
    ordered = np.sort(hands, axis=1)
    bad = (ordered[:, 0] < game.deck.start) | (ordered[:, -1] >= game.deck.stop)
    bad |= (ordered[:, 1:] == ordered[:, :-1]).any(axis=1)
    if bad.any():
        row = bad.argmax()
        try:
            card_ids(hands[row], game)
        except CardError as error:
            raise RangeError(f"row {row}: {error}") from None
    return hands
