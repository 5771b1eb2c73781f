"""Run numbered shards on several threads, and take their results in order.

The calling thread offers a few shards at a time, and does all the merging. Workers take what is on
offer, and leave when nothing is. They never wait for the caller, and nobody holds a lock, so an
interrupt anywhere in the caller leaves nothing stuck, and nothing running for long.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from pokeq.running.budget import GRACE, Budget
from pokeq.running.options import Progress, thread_count
from pokeq.running.pool import lend_threads

Shard = TypeVar("Shard")

# Waits are cut this short, since Ctrl-C doesn't interrupt one on Windows.
LONGEST_WAIT = 0.02


class Runner(Generic[Shard]):
    """`run(k)` makes shard k, on any thread. `merge` gets them in order, on the calling thread,
    and returns true to stop early. So what is merged never depends on the number of threads.

    `growth` is how much longer a shard may take than the one before: none starts that would
    overrun the deadline. With 0, shards start until the deadline itself.
    """

    ahead = 3  # how many shards each thread may have unmerged, which bounds their memory

    def __init__(
        self,
        run: Callable[[int], Shard],
        merge: Callable[[Shard], object],
        budget: Budget,
        count: float = inf,
        growth: float = 0,
        first: int = 0,
    ) -> None:
        self.run, self.merge, self.count = run, merge, count
        self.budget, self.growth = budget, growth
        self.merged = first
        self.finished = first >= count
        self._last_took = 0.0

    def run_next(self) -> None:
        """Run a shard here and now, whatever the deadline."""
        self._merge(self._make(self.merged))

    def finish(
        self,
        so_far: Callable[[], Progress] | None = None,
        wanted_after: Callable[[int], float] = lambda _merged: inf,
        threads: int | None = None,
    ) -> bool:
        """Work beside the budget's other threads. False if the deadline cut the run short.

        `so_far` makes a progress report, on this thread and between two merges. `wanted_after`
        guesses how many more shards are needed once so many are merged. No shard starts early
        beyond that, since a needless one can't be stopped.
        """
        budget = self.budget
        is_short = self.finished or self.count - self.merged == 1
        threads = 1 if is_short else thread_count(threads or budget.threads)
        if threads == 1:
            while not self.finished and self._has_time():
                self.run_next()
                if not self.finished:
                    budget.report(so_far)
            return self.finished
        self._offered, self._lent = self.merged, 0
        # Workers touch only these, each in a single step.
        self._on_offer: deque[int] = deque()
        self._ready: dict[int, Shard] = {}
        self._failures: dict[int, BaseException] = {}
        self._returned: deque[None] = deque()
        self._bell: SimpleQueue[None] = SimpleQueue()
        try:
            while self._step(threads, wanted_after(self.merged)) and not self.finished:
                budget.report(so_far)
        except BaseException:
            budget.cancel()
            raise
        finally:
            self._on_offer.clear()
        return self.finished

    def _merge(self, shard: Shard) -> None:
        enough = self.merge(shard)
        self.merged += 1
        self.finished = bool(enough) or self.merged >= self.count

    def _step(self, threads: int, shards_wanted: float) -> bool:
        """Merge a shard, else make one, else wait. False once the deadline has ended the run."""
        self._offer(threads, shards_wanted)
        if self.merged in self._failures:
            raise self._failures.pop(self.merged)
        if self.merged in self._ready:
            self._merge(self._ready.pop(self.merged))
            # Large shards are slow to merge, so even those that are ready must stop somewhere.
            return self.budget.seconds_left() > -GRACE
        if (index := self._claim()) is None:
            return self._wait()
        self._ready[index] = self._make(index)
        return True

    def _offer(self, threads: int, shards_wanted: float) -> None:
        """Offer the next shards, and call in workers for them, keeping one for this thread."""
        stop = int(min(self.count, self.merged + min(max(shards_wanted, 1), self.ahead * threads)))
        with suppress(IndexError):  # workers may have taken what is no longer wanted
            while self._offered > stop:
                self._on_offer.pop()
                self._offered -= 1
        self._on_offer.extend(range(self._offered, stop))
        self._offered = max(self._offered, stop)
        while self._returned:
            self._returned.pop()
            self._lent -= 1
        wanted = min(threads - 1 - self._lent, len(self._on_offer) - 1)
        if wanted > 0 and self._has_time():
            self._lent += wanted
            lend_threads(wanted, self._help)

    def _help(self) -> None:
        while (index := self._claim()) is not None:
            try:
                self._ready[index] = self._make(index)
            except BaseException as error:
                self._failures[index] = error
            if self._bell.empty():
                self._bell.put(None)
        self._returned.append(None)

    def _has_time(self) -> bool:
        return self._last_took * self.growth <= self.budget.seconds_left()

    def _claim(self) -> int | None:
        try:
            return self._on_offer.popleft() if self._has_time() else None
        except IndexError:
            return None

    def _make(self, index: int) -> Shard:
        started = self.budget.elapsed()
        shard = self.run(index)
        self._last_took = self.budget.elapsed() - started
        return shard

    def _wait(self) -> bool:
        """Wait a little for the workers' shards. False once there is nothing to wait for."""
        left = self.budget.seconds_left()
        if self.merged == self._offered - len(self._on_offer) or left <= 0:
            return False
        with suppress(Empty):
            self._bell.get(timeout=min(left, LONGEST_WAIT))
        return True
