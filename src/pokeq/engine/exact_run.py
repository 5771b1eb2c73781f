"""Run an exact job in shards."""

from math import ceil
from time import perf_counter

from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally
from pokeq.engine.options import Options, Progress, thread_count
from pokeq.engine.planner import Engine, ExactJob
from pokeq.engine.runner import Runner

# Nanoseconds. Handing work to another thread costs about 70,000.
SHORTEST_SHARD = 400_000
LONGEST_SHARD = 5_000_000
ENOUGH_SHARDS = 32


class _UnwantedError(Exception):
    """Ends a long unit that nobody waits for any more."""


def run_exact(engine: Engine, seating: Seating, cost: float, options: Options) -> Tally | None:
    """The summed tally, or None if the time limit came first."""
    job = engine.start(seating)
    if cost < 2 * SHORTEST_SHARD or job.units == 1:
        whole = job.run(0, job.units)
        if whole.rows is None:
            return whole
        total = seating.empty_tally()
        total.add(whole)  # which puts the rows in their places
        return total
    return _in_shards(job, seating.empty_tally(), cost, options)


def _in_shards(job: ExactJob, total: Tally, cost: float, options: Options) -> Tally | None:
    units = job.units
    count = min(ceil(max(min(cost / SHORTEST_SHARD, ENOUGH_SHARDS), cost / LONGEST_SHARD)), units)
    runner = Runner(
        lambda shard: job.run(shard * units // count, (shard + 1) * units // count),
        total.add,
        count,
        options.deadline,
        growth=0,
    )

    def report() -> None:
        if options.progress:
            options.progress(Progress(runner.merged / count, None))

    def pause() -> None:
        """Ctrl-C is heard here too, as in any Python function."""
        if perf_counter() > deadline:
            raise _UnwantedError

    deadline = options.deadline
    if hasattr(job, "pause"):
        job.pause = pause
    try:
        return total if runner.finish(thread_count(options.threads), report) else None
    except _UnwantedError:
        return None
    finally:
        deadline = 0
