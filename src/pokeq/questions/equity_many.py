"""The equity of many spots, over this machine's cores or any executor's workers."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from pokeq.cards.array_likes import is_list_like, items_of
from pokeq.engine import Estimate
from pokeq.engine.many_spots import answer_spots
from pokeq.errors import PokeqError, SpotError, located
from pokeq.questions.equity import EquityResult
from pokeq.running import Budget, Progress
from pokeq.running.options import fresh_seed
from pokeq.running.runner import LONGEST_WAIT
from pokeq.spot import Spot, as_spot, record_of

if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor, Future

    from pokeq.cards import Cards
    from pokeq.running import Method, OnProgress
    from pokeq.spot import SpotLike

# An executor gets about this many chunks, of at most this many spots each.
_CHUNKS = 128
_LONGEST_CHUNK = 1000


def equity_many(
    spots: Iterable[SpotLike],
    *,
    executor: Executor | None = None,
    board: Cards | None = None,
    second_board: Cards | None = None,
    dead: Cards | None = None,
    game: str | None = None,
    order: str | None = None,
    method: Method = "auto",
    margin: float | None = None,
    samples: int | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> list[EquityResult]:
    """`equity` for each spot, in order. Every spot is checked before any runs.

    The other arguments are those of `equity`, and apply to each spot. A spot's seed derives from
    `seed` and its index, so the answers are the same wherever they are worked out. `progress`
    gets the share of the spots that are done.

    `executor` is any `concurrent.futures.Executor`. With one, progress and stopping go by chunk,
    a chunk that it loses is sent once more, and `threads` is how many each uses: 1 by default.
    """
    budget = Budget(method, margin, samples, time_limit, seed, threads, progress)
    if isinstance(executor, type) or not (executor is None or hasattr(executor, "submit")):
        raise TypeError(f"executor must be a concurrent.futures.Executor object, not {executor!r}")
    board, second_board, dead = map(_reusable, (board, second_board, dead))
    read = partial(as_spot, board=board, second_board=second_board, dead=dead)
    checked = _checked(spots, partial(read, game=game, order=order))
    if executor is None:
        estimates = _on_threads(checked, 0, budget)
    else:
        estimates = _on_executor(checked, budget, executor)
    return list(map(EquityResult, checked, estimates))


def _reusable(cards: Cards | None) -> Cards | None:
    """An iterator of cards would serve the first spot alone."""
    return list(cards) if cards is not None and hasattr(cards, "__next__") else cards


def _checked(spots: Iterable[SpotLike], read: Callable[[SpotLike], Spot]) -> list[Spot]:
    if not is_list_like(spots):
        mend = ": for one spot, ask equity" if isinstance(spots, str | Spot) else ""
        raise TypeError(f"spots must be a list of spots, not {type(spots).__name__}{mend}")
    checked = []
    for index, spot in enumerate(items_of(spots, "spots", SpotError)):
        try:
            checked.append(read(spot))
        except (PokeqError, TypeError) as error:
            raise located(f"spots[{index}]", error) from None
    return checked


def _on_threads(spots: list[Spot], first: int, budget: Budget, _sending: int = 0) -> list[Estimate]:
    """Each sending to an executor is numbered, or Dask would give a repeat its old outcome."""
    estimates: list[Estimate] = []

    def keep(found: Estimate | PokeqError) -> None:
        if isinstance(found, PokeqError):
            raise located(f"spots[{first + len(estimates)}]", found)
        estimates.append(found)
        if budget.progress:
            budget.latest = Progress(len(estimates) / len(spots), None)

    answer_spots(map(record_of, spots), first, budget, keep)
    return estimates


def _on_executor(spots: list[Spot], budget: Budget, executor: Executor) -> list[Estimate]:
    budget.deadline = inf  # The limit is each spot's own.
    theirs = copy(budget)
    theirs.threads, theirs.progress = budget.threads or 1, None
    size = min(len(spots) // _CHUNKS + 1, _LONGEST_CHUNK)
    firsts = range(0, len(spots), size)
    chunks: dict[int, Future[list[Estimate]]] = {}
    resent: set[int] = set()
    estimates: list[Estimate] = []

    def submit(first: int) -> None:
        # As one callable, since Dask would look inside arguments for tasks of its own.
        work = partial(_on_threads, spots[first : first + size], first, copy(theirs), fresh_seed())
        chunks[first] = executor.submit(work)

    def wait_for(first: int) -> None:
        while True:
            budget.report(lambda: Progress(len(estimates) / len(spots), None))
            with suppress(TimeoutError):
                chunks[first].exception(LONGEST_WAIT)
                return

    def is_lost(first: int) -> bool:
        chunk = chunks[first]
        has_failed = chunk.done() and not isinstance(chunk.exception(), PokeqError | None)
        return has_failed and first not in resent

    try:
        for first in firsts:
            submit(first)
            budget.report()
        for first in firsts:
            wait_for(first)
            if is_lost(first):
                # A worker that dies takes many chunks with it, and they should run side by side.
                for lost in list(filter(is_lost, chunks)):
                    resent.add(lost)
                    submit(lost)
                wait_for(first)
            estimates += chunks.pop(first).result()
    finally:
        for chunk in chunks.values():
            chunk.cancel()
    return estimates
