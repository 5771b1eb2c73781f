"""The flops of a spot: which of them it treats alike, how likely each is, and their textures."""

from collections.abc import Callable
from math import ceil, comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq._core.rows.flop_odds import FlopOdds, canonical_flops
from pokeq.cards import ACE, RANKS, combos_of
from pokeq.engine.answering import seating_of
from pokeq.engine.planner import dealer_for
from pokeq.engine.runner import Runner
from pokeq.games import Game
from pokeq.ranges.universe import Masks, Weights, all_masks, rows_of
from pokeq.spot import SpotRecord

SUITS = ("rainbow", "two-tone", "monotone")
PAIRINGS = ("unpaired", "paired", "trips")

# Where the ranges have too many deals to count. A flop's probability is then good to about 0.5%.
_SAMPLED_DEALS = 250_000
_COUNT_SHARD, _SAMPLE_SHARD = 10_000_000, 1_250_000  # nanoseconds
_MOST_SHARD_DEALS = 2500
# These are drawn however short the time limit, and a 95% margin from so few is this many errors.
_FEWEST_SHARDS, _STUDENTS_T = 8, 2.365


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


def flop_classes(spot: SpotRecord) -> list[tuple[list[int], int]]:
    """One flop of each class that the known cards allow, highest first, and the class's size."""
    masks, sizes = np.unique(canonical_flops(seating_of(spot)), return_counts=True)
    return list(zip(combos_of(masks, 3).tolist(), sizes.tolist(), strict=True))[::-1]


class FlopChances:
    """The chance of each of some possible flops, given what the players hold.

    `sizes` says how many flops each stands for, if they stand for all that can come.
    """

    def __init__(self, spot: SpotRecord, flops: Masks, sizes: list[int] | None) -> None:
        self.seating = seating_of(spot)
        self.odds = FlopOdds(self.seating)
        self.rows, self.sizes = rows_of(flops, 3), None if sizes is None else np.array(sizes)
        stub = len(spot.game.deck) - len(spot.dead) - len(spot.players) * spot.game.hole_count
        self.most_chance = np.array(sizes or 1) / comb(stub, 3)
        self.counting_cost = self.odds.deals * self.odds.deal_cost

    @property
    def is_quicker_to_count(self) -> bool:
        return self.odds.deals <= _SAMPLED_DEALS

    def counted(self, threads: int, report: Callable[[], object]) -> Weights:
        """`report` is called now and then, and may raise."""
        odds, weights = self.odds, np.zeros(len(all_masks(3)))
        count, units = min(ceil(self.counting_cost / _COUNT_SHARD), odds.units), odds.units

        def merge(shard: Weights) -> None:
            np.add(weights, shard, out=weights)

        Runner(
            lambda shard: odds.count(shard * units // count, (shard + 1) * units // count),
            merge,
            count,
        ).finish(threads, report)
        return _ratios(*self._of_rows(weights))

    def sampled(self, seed: int, threads: int, deadline: float) -> tuple[Weights, Weights]:
        """The chances and their margins, which come from how far the shards differ."""
        odds, dealer = self.odds, dealer_for(self.seating)
        deals = min(ceil(_SAMPLE_SHARD / (odds.deal_cost + dealer.deal_cost)), _MOST_SHARD_DEALS)
        moments, totals = np.zeros((3, len(self.rows))), []

        def draw(shard: int) -> Weights:
            return odds.sample(dealer, seed, shard, deals)

        def merge(shard: Weights) -> None:
            weights, total = self._of_rows(shard)
            moments[:] += weights, weights * weights, weights * total
            totals.append(total)

        for shard in range(_FEWEST_SHARDS):
            merge(draw(shard))
        more = ceil(_SAMPLED_DEALS / deals) - _FEWEST_SHARDS
        Runner(lambda shard: draw(_FEWEST_SHARDS + shard), merge, more, deadline).finish(threads)
        (weights, squares, products), shards = moments, len(totals)
        chances = _ratios(weights, sum(totals))
        residuals = squares - 2 * chances * products + chances**2 * sum(t * t for t in totals)
        stderr = np.sqrt(residuals.clip(0) * shards / (shards - 1)) / sum(totals)
        # As in Wilson's interval, a few deals that were never met may allow any flop.
        unseen = _STUDENTS_T * self.most_chance * dealer.deals_per_unweighted / (shards * deals)
        return chances, _STUDENTS_T * np.hypot(stderr, unseen)

    def _of_rows(self, weights: Weights) -> tuple[Weights, float]:
        if self.sizes is None:
            return weights[self.rows], float(weights.sum())
        of_rows = self.sizes * weights[self.rows]
        return of_rows, float(of_rows.sum())


def _ratios(weights: Weights, total: float) -> Weights:
    # What can happen keeps a probability above 0, even where rounding or the sample lost it.
    return (weights / total).clip(np.finfo(float).tiny)
