"""The flops of a spot: which of them it treats alike, and how likely each is."""

from contextlib import suppress
from math import ceil, comb

import numpy as np
from numpy.typing import NDArray

from pokeq._core.rows.flop_odds import FlopOdds, canonical_flops
from pokeq.engine.counting import check_exact_work, seating_of
from pokeq.engine.planner import SECOND, dealer_for
from pokeq.engine.rows import impossible_rows
from pokeq.errors import LimitError, located
from pokeq.ranges.universe import Masks, Weights, all_masks, rows_of
from pokeq.running import Budget, OutOfTimeError, Runner
from pokeq.spot import SpotRecord

# What the probabilities may take: a share of the time limit, or else these seconds.
ODDS_SHARE, ODDS_WORK = 0.2, 0.5
# Where the ranges have too many deals to count. A flop's probability is then good to about 0.5%.
_SAMPLED_DEALS = 250_000
_COUNT_SHARD, _SAMPLE_SHARD = 5_000_000, 1_000_000  # nanoseconds
_MOST_SHARD_DEALS = 2500
# A sample has at least this many shards, and a 95% margin from so few is this many errors.
_FEWEST_SHARDS, _STUDENTS_T = 8, 2.365


def flop_classes(spot: SpotRecord, budget: Budget) -> tuple[Masks, NDArray[np.intp]]:
    """One flop of each class that can come, highest first, and the size of its class."""
    masks, sizes = np.unique(canonical_flops(seating_of(spot)), return_counts=True)
    possible = np.flatnonzero(~impossible_rows(spot, masks, budget))[::-1]
    return masks[possible], sizes[possible]


class FlopChances:
    """The chance of each of some possible flops, given what the players hold.

    `sizes` says how many flops each stands for, if they stand for all that can come.
    """

    def __init__(self, spot: SpotRecord, flops: Masks, sizes: NDArray[np.intp] | None) -> None:
        self.seating = seating_of(spot)
        self.odds = FlopOdds(self.seating)
        self.rows, self.sizes = rows_of(flops, 3), sizes
        stub = len(spot.game.deck) - len(spot.dead) - len(spot.players) * spot.game.hole_count
        self.most_chance = (1 if sizes is None else sizes) / comb(stub, 3)
        self.counting_cost = self.odds.deals * self.odds.deal_cost
        self.is_finished = False  # or else the clock cut it short

    def within(self, budget: Budget, other_work: float) -> tuple[Weights, Weights]:
        """The chances and their margins, or NaN if time ran out.

        They are counted if that takes no longer than `other_work` seconds, or than a sample.
        """
        seconds = self.counting_cost / SECOND
        worthwhile = max(ODDS_WORK, _SAMPLED_DEALS * self.odds.deal_cost / SECOND)
        allowed = ODDS_SHARE * budget.time_limit + _COUNT_SHARD / SECOND
        quick = max(other_work, min(worthwhile, allowed))
        if budget.method == "exact":
            try:
                check_exact_work(seconds, budget)
            except LimitError as error:
                raise located("how likely each flop is", error) from None
        with suppress(OutOfTimeError):
            is_counted = budget.method == "exact" or seconds <= quick
            return self._counted(budget) if is_counted else self._sampled(budget)
        return np.full(len(self.rows), np.nan), np.full(len(self.rows), np.nan)

    def _counted(self, budget: Budget) -> tuple[Weights, Weights]:
        odds, weights = self.odds, np.zeros(len(all_masks(3)))
        count, units = min(ceil(self.counting_cost / _COUNT_SHARD), odds.units), odds.units

        def merge(shard: Weights) -> None:
            np.add(weights, shard, out=weights)

        runner = Runner(
            lambda shard: odds.count(shard * units // count, (shard + 1) * units // count),
            merge,
            budget,
            count,
        )
        runner.run_next()
        if not runner.finish():
            raise OutOfTimeError
        self.is_finished = True
        return _ratios(*self._of_rows(weights)), np.zeros(len(self.rows))

    def _sampled(self, budget: Budget) -> tuple[Weights, Weights]:
        """The margins come from how far the shards differ."""
        budget.pause()
        self.seating.pacer.pause = budget.pause
        odds, dealer = self.odds, dealer_for(self.seating)
        deals = min(ceil(_SAMPLE_SHARD / (odds.deal_cost + dealer.deal_cost)), _MOST_SHARD_DEALS)
        moments, totals = np.zeros((3, len(self.rows))), []
        own = budget.part(len(self.rows), budget.threads)
        own.deadline = budget.start + ODDS_SHARE * budget.time_limit

        def merge(shard: Weights) -> None:
            weights, total = self._of_rows(shard)
            moments[:] += weights, weights * weights, weights * total
            totals.append(total)

        def draw(shard: int) -> Weights:
            return odds.sample(dealer, own.seed or 0, shard, deals)

        runner = Runner(draw, merge, own, ceil(_SAMPLED_DEALS / deals))
        for _ in range(_FEWEST_SHARDS):
            budget.pause()
            runner.run_next()
        self.is_finished = runner.finish()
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
