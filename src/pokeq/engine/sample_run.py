"""Sample in shards until the answer is sure enough."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from math import inf

from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally
from pokeq.engine.estimate import Estimate, Stopped
from pokeq.engine.from_tallies import sampled_estimate
from pokeq.engine.planner import Sampler, cheapest_sampler
from pokeq.engine.stopping import Goal
from pokeq.running import Budget, Progress, Runner
from pokeq.running.options import fresh_seed

# Nanoseconds. Shards start small for callers with a deadline, and grow slowly enough that the
# last never outweighs the rest.
FIRST_SHARD = 250_000
LONGEST_SHARD = 16_000_000
GROWTH = 1.2
SHARD_WORK = [min(FIRST_SHARD * GROWTH**shard, LONGEST_SHARD) // 1000 * 1000 for shard in range(24)]
_WORK_BEFORE = list(accumulate(SHARD_WORK, initial=0))


def shard_work(shard: int) -> float:
    return SHARD_WORK[min(shard, len(SHARD_WORK) - 1)]


def shards_within(work: float) -> int:
    """How many shards, from the first, add up to this much work."""
    return bisect_left(_WORK_BEFORE, work) + max(int((work - _WORK_BEFORE[-1]) / LONGEST_SHARD), 0)


def draw(sampler: Sampler, seed: int, shard: int) -> Tally:
    tally = sampler.run(seed, shard, shard_work(shard))
    tally.work = shard_work(shard)
    return tally


def set_up(seating: Seating, budget: Budget) -> tuple[Sampler, Goal]:
    """This is long for wide Omaha ranges, so it reports progress and may raise `OutOfTimeError`."""
    seating.pacer.pause = budget.pause
    try:
        sampler = cheapest_sampler(seating)
        return sampler, Goal(seating, sampler, budget)
    finally:
        seating.pacer.pause = None


class Sample:
    """A growing sample, which may go on from an earlier one's `total`. It draws a shard at once."""

    def __init__(
        self,
        seating: Seating,
        seat: int,
        sampler: Sampler,
        goal: Goal,
        budget: Budget,
        total: Tally | None = None,
    ) -> None:
        self.seating, self.seat, self.budget = seating, seat, budget
        self.seed = fresh_seed() if budget.seed is None else budget.seed
        self.total = sums = seating.empty_sample() if total is None else total
        self.done = done = [0.0]

        # This doesn't hold `self`, so that a finished sample's memory goes back at once.
        def merge(shard: Tally) -> bool:
            sums.add(shard)
            done[0] = goal.share_done(sums)
            return done[0] >= 1

        run = partial(draw, sampler, self.seed)
        self.runner = Runner(run, merge, budget, inf, GROWTH, shards_within(sums.work))
        self.runner.run_next()

    def finish(self, build: Callable[[Estimate], object], more_work: float = inf) -> Estimate:
        """Sample on to the margin, the count or the deadline. `build` makes progress results."""
        budget, runner = self.budget, self.runner

        def so_far() -> Progress:
            copy = self.seating.empty_sample()
            copy.add(self.total)
            return Progress(self.done[0], build(self._estimate(copy, "time")))

        if more_work < inf:
            runner.count = max(shards_within(self.total.work + more_work) - 1, runner.merged)
            runner.finished |= runner.count == runner.merged
        runner.finish(so_far, self.shards_wanted_after)
        if self.done[0] < 1:
            return self._estimate(self.total, "time")
        return self._estimate(self.total, "margin" if budget.samples is None else "samples")

    def likely_work(self) -> float:
        """The whole of it to the goal, at the pace so far."""
        return self.total.work / max(1e-9, self.done[0])

    def shards_wanted_after(self, shards: int) -> float:
        """How many more would reach the goal, at the pace of the first `shards`."""
        if self.seating.ask == Ask.HANDS:  # their goal comes nearer by jumps
            return inf
        return shards_within(self.likely_work()) - shards

    def _estimate(self, total: Tally, stopped: Stopped) -> Estimate:
        return sampled_estimate(self.seating, self.seat, total, self.seed, stopped)
