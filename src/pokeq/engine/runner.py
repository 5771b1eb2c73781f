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
from time import perf_counter
from typing import Generic, TypeVar

from pokeq.engine.pool import lend_threads

Shard = TypeVar("Shard")

REPORT_INTERVAL = 0.1
# Waits are cut this short, since Ctrl-C doesn't interrupt one on Windows.
LONGEST_WAIT = 0.02


class Runner(Generic[Shard]):
    """`run(k)` makes shard k, on any thread. `merge` gets them in order, on the calling thread,
    and returns true to stop early. So what is merged never depends on the number of threads.

    `growth` is how much longer a shard may take than the one before: none starts that would
    overrun the deadline. With 0, shards start until the deadline itself.
    `ahead` is how many shards each thread may have unmerged, which bounds their memory.
    """

    def __init__(
        self,
        run: Callable[[int], Shard],
        merge: Callable[[Shard], object],
        count: float = inf,
        deadline: float = inf,
        growth: float = 1,
        ahead: int = 3,
    ) -> None:
        self.run, self.merge, self.count = run, merge, count
        self.deadline, self.growth, self.ahead = deadline, growth, ahead
        self.merged = 0
        self.finished = False
        self._offered = 0
        self._lent = 0
        # Workers touch only these, each in a single step.
        self._on_offer: deque[int] = deque()
        self._ready: dict[int, Shard] = {}
        self._failures: dict[int, BaseException] = {}
        self._returned: deque[None] = deque()
        self._bell: SimpleQueue[None] = SimpleQueue()
        self._last_took = 0.0

    def run_first(self) -> None:
        """Run shard 0 here and now, whatever the deadline."""
        self._offered = 1
        self._make(0)
        self.merge_next()

    def finish(
        self,
        threads: int,
        report: Callable[[], object] | None = None,
        wanted_after: Callable[[int], float] = lambda _merged: inf,
    ) -> bool:
        """Work beside `threads - 1` others. False if the deadline cut the run short.

        `report` is called on this thread now and then, between two merges. `wanted_after` guesses
        how many more shards are needed once so many are merged. No shard starts early beyond that,
        since a needless one can't be stopped.
        """
        next_report = perf_counter() + REPORT_INTERVAL
        try:
            while not self.finished and self._step(threads, wanted_after(self.merged)):
                if report and not self.finished and perf_counter() >= next_report:
                    report()
                    next_report = perf_counter() + REPORT_INTERVAL
        finally:
            self._on_offer.clear()
        return self.finished

    def merge_next(self) -> bool:
        """Merge the next shard if it is ready, and say whether it was."""
        if self.merged in self._failures:
            raise self._failures.pop(self.merged)
        if self.finished or self.merged not in self._ready:
            return False
        enough = self.merge(self._ready.pop(self.merged))
        self.merged += 1
        self.finished = bool(enough) or self.merged == self.count
        return True

    def _step(self, threads: int, shards_wanted: float) -> bool:
        """Merge a shard, else make one, else wait. False once the deadline has ended the run."""
        self._offer(threads, shards_wanted)
        if self.merge_next():
            # Large shards are slow to merge, so even those that are ready must stop somewhere.
            return perf_counter() < self.deadline + LONGEST_WAIT
        if (index := self._claim()) is None:
            return self._wait()
        self._make(index)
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
                self._make(index)
            except BaseException as error:
                self._failures[index] = error
            if self._bell.empty():
                self._bell.put(None)
        self._returned.append(None)

    def _has_time(self) -> bool:
        return perf_counter() + self._last_took * self.growth <= self.deadline

    def _claim(self) -> int | None:
        try:
            return self._on_offer.popleft() if self._has_time() else None
        except IndexError:
            return None

    def _make(self, index: int) -> None:
        started = perf_counter()
        self._ready[index] = self.run(index)
        self._last_took = perf_counter() - started

    def _wait(self) -> bool:
        """Wait a little for the workers' shards. False once there is nothing to wait for."""
        left = self.deadline - perf_counter()
        if self.merged == self._offered - len(self._on_offer) or left <= 0:
            return False
        with suppress(Empty):
            self._bell.get(timeout=min(left, LONGEST_WAIT))
        return True
