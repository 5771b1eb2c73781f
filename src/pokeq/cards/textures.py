"""What kind of flop three cards are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import ACE, RANKS
from pokeq.games import Game

SUITS = ("rainbow", "two-tone", "monotone")
PAIRINGS = ("unpaired", "paired", "trips")


class Textures(NamedTuple):
    """By flop. A straight is possible if two hole cards could make one already."""

    suits: NDArray[np.str_]
    pairing: NDArray[np.str_]
    high_card: NDArray[np.str_]
    straight_possible: NDArray[np.bool_]

    def groups(self) -> list[dict[str, NDArray[np.bool_]]]:
        """Each way of dividing the flops: its groups by name, with a flag for each flop."""
        high = {f"{rank}-high": self.high_card == rank for rank in "AKQJT"}
        return [
            {name.capitalize(): self.suits == name for name in SUITS},
            {name.capitalize(): self.pairing == name for name in PAIRINGS},
            {"Straight possible": self.straight_possible, "No straight": ~self.straight_possible},
            {**high, "9-high or lower": ~np.any(list(high.values()), axis=0)},
        ]


def textures_of(flops: NDArray[np.uint8], game: Game) -> Textures:
    ranks, suits = np.sort(flops.astype(int) // 4), np.sort(flops % 4)
    repeated_ranks, repeated_suits = ((np.diff(each) == 0).sum(axis=1) for each in (ranks, suits))
    ace_low = np.where(ranks == ACE, game.lowest_rank - 1, ranks)
    span = np.minimum(np.ptp(ranks, axis=1), np.ptp(ace_low, axis=1))
    return Textures(
        np.array(SUITS)[repeated_suits],
        np.array(PAIRINGS)[repeated_ranks],
        np.array(list(RANKS))[ranks[:, 2]],
        (repeated_ranks == 0) & (span < 5),
    )
