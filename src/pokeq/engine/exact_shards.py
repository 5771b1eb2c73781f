"""Run an exact job in shards."""

from math import ceil

from pokeq._core.model.tally import Tally
from pokeq.engine.planner import ExactJob
from pokeq.running import Budget, OutOfTimeError, Progress, Runner

# Nanoseconds. Handing work to another thread costs about 70,000.
SHORTEST_SHARD = 400_000
LONGEST_SHARD = 5_000_000
ENOUGH_SHARDS = 32


def in_shards(job: ExactJob, total: Tally, cost: float, budget: Budget) -> Tally | None:
    units = job.units
    count = min(ceil(max(min(cost / SHORTEST_SHARD, ENOUGH_SHARDS), cost / LONGEST_SHARD)), units)
    runner = Runner(
        lambda shard: job.run(shard * units // count, (shard + 1) * units // count),
        total.add,
        budget,
        count,
    )
    if hasattr(job, "pause"):
        job.pause = budget.pause
    try:
        return total if runner.finish(lambda: Progress(runner.merged / count, None)) else None
    except OutOfTimeError:
        return None
