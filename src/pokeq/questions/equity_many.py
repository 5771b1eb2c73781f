"""The equity of many spots, over this machine's cores or any executor's workers."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pokeq.cards.array_likes import is_list_like, items_of
from pokeq.engine import Estimate, Options, answer
from pokeq.engine.options import thread_count
from pokeq.engine.runner import LONGEST_WAIT
from pokeq.engine.sample_run import fresh_seed
from pokeq.errors import PokeqError, SpotError, located
from pokeq.questions.equity import EquityResult
from pokeq.questions.spreading import Spreader, reporter
from pokeq.spot import Spot, as_spot

if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor, Future

    from pokeq.asking.arguments import Method, OnProgress
    from pokeq.cards import Cards
    from pokeq.spot import SpotLike

    Report = Callable[[int], None]

# An executor gets about this many chunks, of at most this many spots each.
_CHUNKS = 128
_LONGEST_CHUNK = 1000


class Job(NamedTuple):
    """What all spots of one run share. It travels to an executor's workers."""

    method: str
    margin: float | None
    samples: int | None
    time_limit: float | None
    seed: int
    seed_was_given: bool

    @classmethod
    def checked(
        cls,
        method: str,
        margin: float | None,
        samples: int | None,
        time_limit: float | None,
        seed: int | None,
    ) -> Job:
        given = Options(method, margin, samples, time_limit, seed).seed
        seed = fresh_seed() if given is None else given
        return cls(method, margin, samples, time_limit, seed, given is not None)

    def estimate(
        self,
        spot: Spot,
        index: int,
        threads: int,
        progress: OnProgress | None = None,
        set_up_grace: float = 0,
    ) -> Estimate:
        limits = self.method, self.margin, self.samples, self.time_limit
        options = Options(*limits, _seed_at(self.seed, index), threads, progress)
        options.set_up_grace = set_up_grace
        found = answer(spot, options, lambda _, estimate: estimate)
        has_seed = self.seed_was_given or found.stopped != "exact"
        return found if has_seed else found._replace(seed=None)


def equity_many(
    spots: Iterable[SpotLike],
    *,
    executor: Executor | None = None,
    board: Cards | None = None,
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
    job = Job.checked(method, margin, samples, time_limit, seed)
    Options(threads=threads, progress=progress)
    if isinstance(executor, type) or not (executor is None or hasattr(executor, "submit")):
        raise TypeError(f"executor must be a concurrent.futures.Executor object, not {executor!r}")
    board, dead = _reusable(board), _reusable(dead)
    checked = _checked(spots, partial(as_spot, board=board, dead=dead, game=game, order=order))
    report = reporter(progress, len(checked))
    if executor is None:
        estimates = _on_threads(job, checked, 0, thread_count(threads), report)
    else:
        estimates = _on_executor(job, checked, threads or 1, report, executor)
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


def _seed_at(seed: int, index: int) -> int:
    """48 bits, like a fresh seed. A hash, so that neighbouring seeds share no spot's sample."""
    from hashlib import blake2b  # slow to import

    return int.from_bytes(blake2b(b"%d %d" % (seed, index), digest_size=6).digest())


def _on_threads(
    job: Job, spots: list[Spot], first: int, threads: int, report: Report | None = None
) -> list[Estimate]:
    """Answer spots whose indexes run on from `first`."""
    estimates: list[Estimate] = []

    def estimate(at: int, threads: int, progress: OnProgress) -> Estimate | PokeqError:
        try:
            return job.estimate(spots[at], first + at, threads, progress)
        except PokeqError as error:
            return located(f"spots[{first + at}]", error)

    def keep(found: Estimate | PokeqError) -> None:
        # Raised in order, so that which error is seen doesn't depend on the threads.
        if isinstance(found, PokeqError):
            raise found
        estimates.append(found)

    Spreader(estimate, keep, lambda: report and report(len(estimates))).run(len(spots), threads)
    return estimates


def _chunk(_sending: int, job: Job, spots: list[Spot], first: int, threads: int) -> list[Estimate]:
    """Each sending has its own number, since Dask gives a repeated call its earlier outcome."""
    return _on_threads(job, spots, first, threads)


def _on_executor(
    job: Job, spots: list[Spot], threads: int, report: Report, executor: Executor
) -> list[Estimate]:
    size = min(len(spots) // _CHUNKS + 1, _LONGEST_CHUNK)
    firsts = range(0, len(spots), size)
    chunks: dict[int, Future[list[Estimate]]] = {}
    resent: set[int] = set()
    estimates: list[Estimate] = []

    def submit(first: int) -> None:
        # As one callable, since Dask would look inside arguments for tasks of its own.
        work = partial(_chunk, fresh_seed(), job, spots[first : first + size], first, threads)
        chunks[first] = executor.submit(work)

    def wait_for(first: int) -> None:
        while True:
            report(len(estimates))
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
            report(0)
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
