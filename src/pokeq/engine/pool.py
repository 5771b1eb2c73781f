"""The worker threads: started on first use, kept between calls, and forgotten by a forked child."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import Barrier, BrokenBarrierError
from typing import TYPE_CHECKING

from pokeq.engine.options import MOST_THREADS

if TYPE_CHECKING:
    from concurrent.futures import Executor


@cache
def _pool() -> "Executor":
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and small calls never ask

    return ThreadPoolExecutor(MOST_THREADS, thread_name_prefix="pokeq")


def lend_threads(count: int, work: Callable[[], object]) -> None:
    """Have `count` workers call `work`. The caller must be able to finish without them."""
    # At interpreter exit, or at the system's limit, there are no more threads to be had.
    with suppress(RuntimeError):
        for _ in range(count):
            _pool().submit(work)


def start_threads(count: int) -> None:
    """Make sure that this many workers exist."""
    together = Barrier(count + 1, timeout=1)
    lend_threads(count, together.wait)
    with suppress(BrokenBarrierError):
        together.wait()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)
