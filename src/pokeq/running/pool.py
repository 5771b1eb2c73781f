"""The worker threads: started on first use, kept between calls, and forgotten by a forked child.

A signal's exception can land between any two bytecodes of the calling thread, and would leave a
lock held for ever. So the caller takes none, and only makes calls that are single steps in C.
`Thread.start` is not one, and is left to a bare thread, which no signal reaches.
"""

import os
from _thread import start_new_thread
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue
from threading import Lock, Thread, current_thread

from pokeq.running.options import MOST_THREADS


class _Pool:
    def __init__(self) -> None:
        self.tasks: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._idle: set[Thread] = set()
        self._size = 0
        self._growing = Lock()

    def is_short(self, least: int = 0) -> bool:
        is_wanted = self._size < least or self.tasks.qsize() > len(self._idle)
        return is_wanted and self._size < MOST_THREADS

    def grow(self, least: int = 0) -> None:
        """Start a worker for each task that has none. Never call this on the caller's thread."""
        with self._growing:
            while self.is_short(least):
                # A daemon, since idle workers must not hold up the exit.
                worker = Thread(target=self._serve, name=f"pokeq_{self._size}", daemon=True)
                self._idle.add(worker)
                try:
                    worker.start()
                except RuntimeError:
                    self._idle.remove(worker)
                    return
                self._size += 1

    def _serve(self) -> None:
        worker = current_thread()
        while True:
            task = self.tasks.get()
            self._idle.remove(worker)
            if self.is_short():  # a caller may have just counted this worker as idle
                self.grow()
            task()
            del task  # or its spot's memory would stay until the next
            self._idle.add(worker)


_pool = cache(_Pool)


def lend_threads(count: int, work: Callable[[], object]) -> None:
    """Have `count` workers call `work`, which must not raise.

    The caller must be able to finish without them: at interpreter exit, or at the system's limit,
    there are no more threads to be had.
    """
    pool = _pool()
    for _ in range(count):
        pool.tasks.put(work)
    if pool.is_short():
        with suppress(RuntimeError):
            start_new_thread(pool.grow, ())


def start_threads(count: int) -> None:
    """Make sure that this many workers exist."""
    pool, grown = _pool(), SimpleQueue[None]()

    def grow() -> None:
        pool.grow(count)
        grown.put(None)

    if pool.is_short(count):
        with suppress(RuntimeError, Empty):
            start_new_thread(grow, ())
            grown.get(timeout=1)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)
