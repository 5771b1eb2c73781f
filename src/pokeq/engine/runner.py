"""Run numbered shards on several threads, and take their results in order."""

from collections.abc import Callable
from math import inf
from threading import Condition
from time import perf_counter
from typing import Generic, TypeVar

from pokeq.engine.pool import lend_threads

Shard = TypeVar("Shard")

REPORT_INTERVAL = 0.1
# Waits are cut this short, since Ctrl-C doesn't interrupt a lock on Windows.
LONGEST_WAIT = 0.02


class Runner(Generic[Shard]):
    """`run(k)` makes shard k, on any thread. `merge` gets them in order, one at a time, and
    returns true to stop early. So what is merged never depends on the number of threads.

    `growth` is how much longer a shard may take than the one before: none starts that would
    overrun the deadline. With 0, shards start until the deadline itself.
    """

    def __init__(
        self,
        run: Callable[[int], Shard],
        merge: Callable[[Shard], object],
        count: float = inf,
        deadline: float = inf,
        growth: float = 1,
    ) -> None:
        self.run, self.merge, self.count = run, merge, count
        self.deadline, self.growth = deadline, growth
        self.merged = 0
        self.finished = False
        self._claimed = 0
        self._ready: dict[int, Shard] = {}
        self._last_took = 0.0
        self._closed = False
        self._failure: Exception | None = None
        self._changed = Condition()

    def run_first(self) -> None:
        """Run shard 0 here and now, whatever the deadline."""
        self._claimed = 1
        self._complete(0)

    def finish(self, threads: int, report: Callable[[], object] | None = None) -> bool:
        """Work beside `threads - 1` others. False if the deadline cut the run short.

        `report` is called on this thread now and then, while nothing is being merged.
        """
        try:
            if not self.finished:
                lend_threads(int(min(threads, self.count - self._claimed)) - 1, self._help)
            next_report = perf_counter() + REPORT_INTERVAL
            while self._work_once() or self._wait():
                if report and not self.finished and perf_counter() >= next_report:
                    with self._changed:
                        report()
                    next_report = perf_counter() + REPORT_INTERVAL
        finally:
            with self._changed:
                self._closed = True
        if self._failure:
            raise self._failure
        return self.finished

    def _help(self) -> None:
        try:
            while self._work_once():
                pass
        except Exception as error:
            with self._changed:
                self._failure, self._closed = error, True
                self._changed.notify()

    def _work_once(self) -> bool:
        with self._changed:
            ends = perf_counter() + self._last_took * self.growth
            if self._closed or self._claimed >= self.count or ends > self.deadline:
                return False
            index = self._claimed
            self._claimed += 1
        self._complete(index)
        return True

    def _complete(self, index: int) -> None:
        started = perf_counter()
        shard = self.run(index)
        with self._changed:
            self._last_took = perf_counter() - started
            self._ready[index] = shard
            while not self._closed and self.merged in self._ready:
                enough = self.merge(self._ready.pop(self.merged))
                self.merged += 1
                self._closed = self.finished = bool(enough) or self.merged == self.count
            self._changed.notify()

    def _wait(self) -> bool:
        """Wait a little for other threads' shards. False once there is nothing to wait for."""
        with self._changed:
            left = self.deadline - perf_counter()
            if self._closed or self.merged == self._claimed or left <= 0:
                return False
            self._changed.wait(min(left, LONGEST_WAIT))
            return True
