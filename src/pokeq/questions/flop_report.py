"""Each seat's equity on every flop."""

from __future__ import annotations

from contextlib import suppress
from math import ceil, inf
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from pokeq.asking.arguments import checked_seat
from pokeq.cards import card_ids, format_cards, mask_of
from pokeq.cards.array_likes import is_list_like, items_of
from pokeq.engine import Estimate, Options, Progress
from pokeq.engine.answering import EXACT_SHARE, check_exact_work, seating_of
from pokeq.engine.options import thread_count
from pokeq.engine.planner import SECOND, cheapest_engine
from pokeq.errors import CardError, LimitError, PokeqError, SpotError, located
from pokeq.questions.equity_many import Job
from pokeq.questions.flops import FlopChances, flop_classes, textures_of
from pokeq.questions.spreading import Spreader, reporter
from pokeq.ranges.universe import frozen
from pokeq.results.result import Columns, Result, columns, hand_texts, json_numbers
from pokeq.spot import Spot, as_spot, record_of
from pokeq.spot.checks import checked_record
from pokeq.spot.value import spot_of

if TYPE_CHECKING:
    from collections.abc import Iterable

    from matplotlib.axes import Axes
    from numpy.typing import NDArray

    from pokeq.asking.arguments import Method, OnProgress
    from pokeq.cards import Cards
    from pokeq.engine.estimate import Stopped
    from pokeq.spot import SpotLike
    from pokeq.views.model import View

DEFAULT_MARGIN = 0.005
# Seconds of exact work over all flops, beyond which `auto` becomes `quickest`.
EXACT_WORK = 10
# Of the time limit, or else in seconds: what the flops' probabilities may take.
ODDS_SHARE = 0.2
ODDS_WORK = 0.5

_TRIAL_FLOPS = 8
_INSTANT = 1e-9
_LEAST_SURE_FIRST = ("time", "samples", "margin", "exact")
# The names in stored pickles, for good.
_STORED = (
    "spot", "flops", "probability", "equity", "margin", "stopped", "deals", "seed",
    "probability_margin",
)  # fmt: skip


class FlopReport(Result, kind="flop_report"):
    """What `flop_report` returns. Its arrays have a row for each flop."""

    __slots__ = tuple(f"_{name}" for name in _STORED)

    def __init__(
        self,
        spot: Spot,
        flops: NDArray[np.uint8],
        probability: NDArray[np.float64],
        equity: NDArray[np.float64],
        margin: NDArray[np.float64],
        stopped: Stopped,
        deals: int,
        seed: int | None,
        probability_margin: NDArray[np.float64],
    ) -> None:
        self._spot, self._stopped, self._deals, self._seed = spot, stopped, deals, seed
        self._flops, self._probability = frozen(flops), frozen(probability)
        self._equity, self._margin = frozen(equity), frozen(margin)
        self._probability_margin = frozen(probability_margin)

    @property
    def spot(self) -> Spot:
        """The spot that was asked about."""
        return self._spot

    @property
    def flops(self) -> NDArray[np.uint8]:
        """`[n, 3]`: each row's card ids."""
        return self._flops

    @property
    def probability(self) -> NDArray[np.float64]:
        """`[n]`: the chance that the row's flop comes, or another that shares the row."""
        return self._probability

    @property
    def probability_margin(self) -> NDArray[np.float64]:
        """`[n]`: the half-width of each probability's 95% interval, 0 where it is exact."""
        return self._probability_margin

    @property
    def equity(self) -> NDArray[np.float64]:
        """`[n, seats]`: each seat's equity once the flop has come."""
        return self._equity

    @property
    def margin(self) -> NDArray[np.float64]:
        """`[n, seats]`: the half-width of each equity's 95% interval, 0 where it is exact."""
        return self._margin

    @property
    def exact(self) -> bool:
        """Whether every deal was counted, for each flop's equities and for its probability."""
        return self._stopped == "exact"

    @property
    def stopped(self) -> Stopped:
        """Why the least sure figure ended: `"exact"`, `"margin"`, `"samples"` or `"time"`."""
        return self._stopped

    @property
    def deals(self) -> int:
        """Over all rows: the deals counted, and the showdowns sampled."""
        return self._deals

    @property
    def seed(self) -> int | None:
        """The seed that replays a sampled report."""
        return self._seed

    def plot(self, ax: Axes | None = None, *, seat: int = 0) -> Axes:
        """Draw a seat's equity by the flop's two highest cards, or as bars for a few flops."""
        from pokeq.views.plot import draw

        return draw(self._view(checked_seat(self._spot, seat)), ax)

    def to_table(self) -> Columns:
        """A row for each seat and each flop, with the flop's texture."""
        return columns(
            seat=[[seat] for seat in range(len(self._spot.players))],
            flop=hand_texts(self._flops),
            probability=self._probability,
            probability_margin=self._probability_margin,
            equity=self._equity.T,
            margin=self._margin.T,
            **textures_of(self._flops, record_of(self._spot).game)._asdict(),
        )

    def _json(self) -> dict[str, Any]:
        spot = self._spot
        names = ("probability", "probability_margin", "equity", "margin")
        return {
            "spot": str(spot),
            "game": spot.game,
            "rules": record_of(spot).game.title,
            "board": "",
            "dead": format_cards(spot.dead),
            "exact": self.exact,
            "stopped": self._stopped,
            "deals": self._deals,
            "seed": self._seed,
            "flops": hand_texts(self._flops),
            **{name: json_numbers(getattr(self, name)) for name in names},
        }

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, f"_{name}") for name in _STORED}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        # Older pickles don't say whether their probabilities were counted.
        state = {"probability_margin": np.full(len(state["flops"]), np.nan), **state}
        return cls(*(state[name] for name in _STORED))

    def _view(self, seat: int = 0) -> View:
        from pokeq.views.flops import FlopFigures, flops_view
        from pokeq.views.setting import Count, setting_of

        record = record_of(self._spot)
        chances = self._probability, np.nan_to_num(self._probability_margin)
        figures = FlopFigures(self._flops, *chances, self._equity, self._margin)
        count = Count(self._stopped, self._deals, self._seed)
        textures = textures_of(self._flops, record.game)
        return flops_view(setting_of(record), count, figures, textures.groups(), seat)


def flop_report(
    spot: SpotLike,
    *,
    flops: Iterable[Cards] | None = None,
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
) -> FlopReport:
    """Each seat's equity on each flop of a spot that has no board, and how likely that flop is.

    Without `flops`, there is a row for every flop that can come, and those that the spot treats
    alike share one. With a list, each of its flops gets a row, in that order.

    The other arguments are those of `equity`. `margin` (0.005 by default) and `samples` apply to
    each flop, and `time_limit` and `progress` to the whole. However short the limit, each flop
    gets a first sample, so thousands of flops take seconds. At a crowded Omaha table, the flops
    left when time runs out get even shares instead, with a margin of 1. `"auto"` treats each flop
    as `equity` does, unless counting them all would take over ten seconds: then it takes each the
    quickest way. It samples the probabilities too, where counting them would take long.
    """
    if margin is None and samples is None:
        margin = DEFAULT_MARGIN
    options = Options(method, margin, samples, time_limit, seed, threads, progress)
    job = Job.checked(options.method, margin, samples, time_limit, seed)
    spot = as_spot(spot, dead=dead, game=game, order=order)
    check_no_board(spot)
    boards, sizes = _every_flop(spot) if flops is None else (_listed_flops(spot, flops), None)
    job, exact_work = _planned(job, boards, options)
    masks = np.array([mask_of(each.board) for each in boards], np.uint64)
    chances = FlopChances(record_of(spot), masks, sizes)
    probability, probability_margin = _probabilities(chances, exact_work, job.seed, options)
    found = _estimates(job, boards, options)
    stopped = min((each.stopped for each in found), key=_LEAST_SURE_FIRST.index)
    if stopped == "exact" and probability_margin.any():
        stopped = "samples"
    return FlopReport(
        spot,
        np.array([each.board for each in boards], np.uint8),
        probability,
        np.array([each.equity for each in found]),
        np.array([each.margin for each in found]),
        stopped,
        sum(each.deals for each in found),
        options.seed if stopped == "exact" else job.seed,
        probability_margin,
    )


def check_no_board(spot: Spot) -> None:
    """Refuse a spot whose flop has begun to come."""
    if spot.board:
        raise SpotError(
            f"a flop report deals the flop itself: leave out the board {format_cards(spot.board)!r}"
        )


def _on_flop(spot: Spot, flop: Iterable[int]) -> Spot:
    return spot_of(checked_record(record_of(spot).game, spot.players, tuple(flop), spot.dead))


def _every_flop(spot: Spot) -> tuple[list[Spot], list[int]]:
    """The spot on one flop of each class that can come, and the sizes of those classes."""
    boards, sizes = [], []
    for flop, size in flop_classes(record_of(spot)):
        with suppress(SpotError):  # it leaves the ranges no deal
            boards.append(_on_flop(spot, flop))
            sizes.append(size)
    return boards, sizes


def _listed_flops(spot: Spot, flops: Iterable[Cards]) -> list[Spot]:
    if not is_list_like(flops):
        kind = type(flops).__name__
        raise TypeError(f"flops must be a list such as ['Ks7h2h', 'QdJd3c'], not {kind}")
    boards = []
    for index, flop in enumerate(items_of(flops, "flops", CardError)):
        try:
            cards = card_ids(flop, record_of(spot).game)
            if len(cards) != 3:
                raise CardError(f"a flop has 3 cards, not {len(cards)}")
            boards.append(_on_flop(spot, cards))
        except (PokeqError, TypeError) as error:
            raise located(f"flops[{index}]", error) from None
    if not boards:
        raise SpotError("the list of flops is empty: leave it out for a report on every flop")
    return boards


def _planned(job: Job, boards: list[Spot], options: Options) -> tuple[Job, float]:
    """How to count each flop, and the seconds of work if that is exactly.

    What is quick for one flop is slow for 1,755, so the limits on exact work go by the whole.
    """
    if options.method not in ("auto", "exact"):
        return job, 0
    trials = boards[:: ceil(len(boards) / _TRIAL_FLOPS)]
    costs = [cheapest_engine(seating_of(record_of(each)))[1] for each in trials]
    seconds = len(boards) * sum(costs) / len(costs) / SECOND
    if options.method == "exact":
        check_exact_work(seconds, options)
    elif seconds > min(EXACT_WORK, options.time_limit * EXACT_SHARE):
        return job._replace(method="quickest"), 0
    return job, seconds


def _probabilities(
    chances: FlopChances, exact_work: float, seed: int, options: Options
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """With their margins. They are counted if that is quick beside the `exact_work` of the rows."""
    seconds, threads = chances.counting_cost / SECOND, thread_count(options.threads)
    budget = max(exact_work, min(ODDS_WORK, ODDS_SHARE * options.time_limit))
    if options.method == "exact":
        try:
            check_exact_work(seconds, options)
        except LimitError as error:
            raise located("how likely each flop is", error) from None
    elif seconds > budget and not chances.is_quicker_to_count:
        return chances.sampled(seed, threads, options.start + ODDS_SHARE * options.time_limit)

    def tick() -> None:
        _check_time(options)
        if options.progress:
            options.progress(Progress(0, None))

    counted = chances.counted(threads, tick)
    return counted, np.zeros_like(counted)


def _check_time(options: Options) -> None:
    if options.method == "exact" and perf_counter() > options.deadline:
        raise LimitError(
            f"the exact report wasn't ready within the time limit of {options.time_limit:g} s: "
            "allow more time, or sample instead"
        ) from None


def _estimates(job: Job, boards: list[Spot], options: Options) -> list[Estimate]:
    found: list[Estimate] = []
    report, threads = reporter(options.progress, len(boards)), thread_count(options.threads)

    def estimate(at: int, own_threads: int, progress: OnProgress) -> Estimate:
        """A flop that may be sampled gets an even share of the time left, or more to set up."""
        # A guess takes milliseconds at a crowded table, and says no more than equal equities.
        if found and found[-1].is_guess and perf_counter() > options.deadline:
            seats = len(found[-1].equity)
            return found[-1]._replace(equity=(1 / seats,) * seats, deals=0)
        timed, grace = job, 0.0
        if options.time_limit < inf:
            share = 1 if job.method == "exact" else min(threads / (len(boards) - at), 1)
            left = max(options.deadline - perf_counter(), _INSTANT)
            timed, grace = job._replace(time_limit=left * share), left * (1 - share)
        try:
            return timed.estimate(boards[at], at, own_threads, progress, grace)
        except LimitError:
            check_time()
            raise

    def check_time() -> None:
        if len(found) < len(boards):
            _check_time(options)

    def tick() -> None:
        check_time()
        report(len(found))

    Spreader(estimate, found.append, tick).run(len(boards), threads)
    return found
