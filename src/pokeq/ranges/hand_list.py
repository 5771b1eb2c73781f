"""The plain data inside a `Range`, which is what the rest of pokeq works on."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import comb
from typing import NamedTuple

import numpy as np

from pokeq.cards import combos_of, joined
from pokeq.games import Game
from pokeq.ranges.universe import Masks, Weights, frozen, rows_of

Merge = Callable[[Weights, Weights], Weights]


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

    def merged(self, other: "HandList", merge: Merge) -> "HandList":
        """The hands to which `merge` gives a weight above 0, from theirs in the two lists."""
        # A stable sort merges two ascending runs in one pass.
        masks = np.sort(np.concatenate([self.masks, other.masks]), kind="stable")
        masks = np.delete(masks, np.flatnonzero(masks[1:] == masks[:-1]))
        sides = np.zeros((2, len(masks)))
        for side, hands in zip(sides, (self, other), strict=True):
            side[masks.searchsorted(hands.masks)] = hands.weights
        weights = merge(*sides)
        return HandList(masks[weights > 0], weights[weights > 0], self.game)

    def vector(self) -> Weights:
        """One weight for every hand of this size, which is five cards at most."""
        vector = np.zeros(comb(52, self.game.hole_count))
        vector[rows_of(self.masks, self.game.hole_count)] = self.weights
        return vector

    def tokens(self) -> Iterator[str]:
        """The items of compact text that reads back as these hands."""
        from pokeq.ranges.holdem import printing as holdem
        from pokeq.ranges.omaha import printing as omaha
        from pokeq.ranges.weights import weighted

        if not len(self.masks):
            return iter(["none"])
        if not self.game.takes_patterns:
            hands = map(joined, combos_of(self.masks[::-1], self.game.hole_count))
            return map(weighted, hands, map(float, self.weights[::-1]))
        printer = holdem if self.game.hole_count == 2 else omaha
        tokens: Iterator[str] = printer.tokens(self.vector(), self.game)
        return tokens

    def short_text(self, order: str) -> str:
        """The text as typed, where that is far shorter than the hands: percentages and Omaha."""
        text, own_order, _ = self.source
        return text if (own_order == order if own_order else self.game.hole_count > 2) else ""

    def text_within(self, most_tokens: int) -> str:
        """That text, or "" if it has more tokens: an Omaha range can have millions."""
        tokens = list(islice(self.tokens(), most_tokens + 1))
        return ", ".join(tokens) if len(tokens) <= most_tokens else ""
