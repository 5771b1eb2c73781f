"""The plain data inside a `Range`, which is what the rest of pokeq works on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq._core.base.limits import MAX_RANGE_HANDS
from pokeq.cards import COMBOS, combos_of, mask_of
from pokeq.errors import LimitError
from pokeq.games import Game
from pokeq.ranges.universe import Hands, Masks, Weights, even_weights, frozen, rows_of

Merge = Callable[[Weights, Weights], Weights]

_MERGED_AT_ONCE = 2**18


class SourceText(NamedTuple):
    """What is known of the text that hands were read from. No part of their value."""

    text: str = ""  # One line that reads back as the hands; "" if there is no short one.
    order: str | None = None  # What ranks its percentages, if it has any.
    doubt: str = ""  # Why the text is refused, though the grammar reads it; or "".


_NO_SOURCE = SourceText()


class HandList:
    """Ascending masks of one game's hands, and their weights, all above 0. Ranges share these."""

    __slots__ = ("__weakref__", "game", "masks", "source", "weights")

    def __init__(
        self, masks: Masks, weights: Weights, game: Game, source: SourceText = _NO_SOURCE
    ) -> None:
        self.masks, self.weights = frozen(masks), frozen(weights)
        self.game, self.source = game, source

    def fits(self, game: Game) -> bool:
        """Whether the game deals hands of this size from this deck."""
        return (self.game.hole_count, self.game.deck) == (game.hole_count, game.deck)

    def moved_to(self, game: Game) -> "HandList":
        """The same hands in a game that fits, where a percentage would name others."""
        source = _NO_SOURCE if self.source.order else self.source
        return HandList(self.masks, self.weights, game, source)

    def settled(self) -> "HandList":
        """The same hands, without any text that has a second reading."""
        return HandList(self.masks, self.weights, self.game) if self.source.doubt else self

    def without(self, cards: Sequence[int]) -> "HandList":
        """The hands that hold none of these cards."""
        kept = self.masks & np.uint64(mask_of(cards)) == 0
        masks, weights = self.masks if kept.all() else self.masks[kept], self.weights
        is_even = len(masks) and not weights.strides[0]
        weights = even_weights(weights[0], len(masks)) if is_even else weights[kept]
        return HandList(masks, weights, self.game)

    def merged(self, other: "HandList", merge: Merge) -> "HandList":
        """The hands to which `merge` gives a weight above 0, from theirs in the two lists."""
        longer = max(self.masks, other.masks, key=len)
        if len(longer) <= _MERGED_AT_ONCE:
            both = (self.masks, self.weights), (other.masks, other.weights)
            return HandList(*_merged(*both, merge), self.game)
        # In stretches, since merging needs several times the memory of its result.
        cuts = longer[::_MERGED_AT_ONCE][1:]
        stretches = zip(self._cut_at(cuts), other._cut_at(cuts), strict=True)
        masks, weights = zip(*(_merged(*both, merge) for both in stretches), strict=True)
        return HandList(np.concatenate(masks), np.concatenate(weights), self.game)

    def _cut_at(self, cuts: Masks) -> Iterator[Hands]:
        for start, stop in pairwise([0, *self.masks.searchsorted(cuts), None]):
            yield self.masks[start:stop], self.weights[start:stop]

    def by_class(self, out: Sequence[int] = ()) -> tuple[NDArray[np.uint8], Weights]:
        """A hand of each class, as card ids, and the class's weight less hands with these cards."""
        from pokeq.ranges.classes import classes_of

        live = self.without(out)
        numbers = classes_of(self.game.hole_count).numbers(live.masks)
        weights = np.bincount(numbers, live.weights).astype(np.float64)
        masks = np.zeros(len(weights), np.uint64)
        masks[numbers] = live.masks
        return combos_of(masks[weights > 0], self.game.hole_count), weights[weights > 0]

    def vector(self) -> Weights:
        """One weight for each row of `COMBOS`, in a two-card game."""
        vector = np.zeros(len(COMBOS))
        vector[rows_of(self.masks, 2)] = self.weights
        return vector

    def tokens(self, most_singles: int = MAX_RANGE_HANDS) -> Iterator[str]:
        """The items of compact text that reads back as these hands.

        It is a `LimitError` if more than `most_singles` Omaha hands need an item each.
        """
        from pokeq.ranges.holdem import printing as holdem
        from pokeq.ranges.omaha import printing as omaha

        if not len(self.masks):
            return iter(["none"])
        if self.game.hole_count == 2:
            return holdem.tokens(self.vector(), self.game)
        return omaha.tokens(self.masks, self.weights, self.game, most_singles)

    def short_text(self, order: str) -> str:
        """The text as typed, where that is far shorter than the hands: percentages and Omaha."""
        text, own_order, _ = self.source
        return text if (own_order == order if own_order else self.game.hole_count > 2) else ""

    def text_within(self, most_tokens: int) -> str:
        """That text, or "" if it has more tokens: an Omaha range can have millions."""
        with suppress(LimitError):
            tokens = list(islice(self.tokens(most_tokens), most_tokens + 1))
            if len(tokens) <= most_tokens:
                return ", ".join(tokens)
        return ""


def _merged(one: Hands, other: Hands, merge: Merge) -> Hands:
    # A stable sort merges two ascending runs in one pass.
    masks = np.sort(np.concatenate([one[0], other[0]]), kind="stable")
    masks = np.delete(masks, np.flatnonzero(masks[1:] == masks[:-1]))
    sides = np.zeros((2, len(masks)))
    for side, (own, weights) in zip(sides, (one, other), strict=True):
        side[masks.searchsorted(own)] = weights
    weights = merge(*sides)
    return masks[weights > 0], weights[weights > 0]
