"""Each seat's equity on every flop."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

import numpy as np

from pokeq.asking.arguments import checked_seat
from pokeq.cards import card_ids, combos_of, format_cards
from pokeq.cards.array_likes import is_list_like, items_of
from pokeq.cards.textures import textures_of
from pokeq.engine.counting import too_late
from pokeq.engine.flops import FlopChances, flop_classes
from pokeq.engine.planner import SECOND
from pokeq.engine.rows import Rows
from pokeq.errors import CardError, PokeqError, SpotError, located
from pokeq.ranges.universe import frozen, masks_of
from pokeq.results.result import Columns, Result, columns, hand_texts, json_numbers
from pokeq.running import Budget
from pokeq.running.options import fresh_seed
from pokeq.spot import Spot, SpotRecord, as_spot, record_of
from pokeq.spot.arguments import check_one_board
from pokeq.spot.checks import checked_record

if TYPE_CHECKING:
    from collections.abc import Iterable

    from matplotlib.axes import Axes
    from numpy.typing import NDArray

    from pokeq.cards import Cards
    from pokeq.engine.estimate import Stopped
    from pokeq.running import Method, OnProgress
    from pokeq.spot import SpotLike
    from pokeq.views.model import View

DEFAULT_MARGIN = 0.005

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
            equity=self._equity.T,
            margin=self._margin.T,
            **textures_of(self._flops, record_of(self._spot).game)._asdict(),
            probability_margin=self._probability_margin,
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
    each flop, and `time_limit` and `progress` to the whole. A flop that time doesn't reach is NaN,
    and may be one that can't come. One method serves all flops. `"auto"` picks it as `equity`
    would, unless counting them all would take over ten seconds: then it takes the quickest way.
    It samples the probabilities too, where counting them would take long.
    """
    margin = DEFAULT_MARGIN if margin is None and samples is None else margin
    budget = Budget(method, margin, samples, time_limit, seed, threads, progress)
    given_seed, budget.seed = budget.seed, fresh_seed() if seed is None else budget.seed
    spot = as_spot(spot, dead=dead, game=game, order=order)
    check_no_board(spot)
    record = record_of(spot)
    if flops is None:
        masks, sizes = flop_classes(record, budget)
        cards = combos_of(masks, 3)
    else:
        cards = _listed_flops(record, flops)
        masks, sizes = masks_of(cards), None
    rows = Rows(record, masks, None, budget)
    exact_work = len(masks) * rows.cost / SECOND if rows.engine else 0
    odds = FlopChances(record, masks, sizes)
    chances, chances_margin = odds.within(budget, exact_work)
    rows.answer()
    stopped: Stopped = "samples" if samples else "margin"
    if rows.unfinished or not odds.is_finished:
        stopped = "time"
    elif not rows.margin.any():  # The probabilities are sampled by a count of deals.
        stopped = "samples" if chances_margin.any() else "exact"
    if stopped == "time" and method == "exact":
        raise too_late(exact_work, budget)
    seed = given_seed if stopped == "exact" else budget.seed
    figures = rows.equity, rows.margin, stopped, rows.deals, seed
    return FlopReport(spot, cards, chances, *figures, chances_margin)


def check_no_board(spot: Spot) -> None:
    """Refuse a spot whose flop has begun to come."""
    if spot.board:
        raise SpotError(
            f"a flop report deals the flop itself: leave out the board {format_cards(spot.board)!r}"
        )
    check_one_board(spot, "flop reports")


def _listed_flops(spot: SpotRecord, flops: Iterable[Cards]) -> NDArray[np.uint8]:
    if not is_list_like(flops):
        kind = type(flops).__name__
        raise TypeError(f"flops must be a list such as ['Ks7h2h', 'QdJd3c'], not {kind}")
    boards = []
    for index, flop in enumerate(items_of(flops, "flops", CardError)):
        try:
            cards = card_ids(flop, spot.game)
            if len(cards) != 3:
                raise CardError(f"a flop has 3 cards, not {len(cards)}")
            boards.append(checked_record(spot.game, spot.players, cards, spot.dead).board)
        except (PokeqError, TypeError) as error:
            raise located(f"flops[{index}]", error) from None
    if not boards:
        raise SpotError("the list of flops is empty: leave it out for a report on every flop")
    return np.array(boards, np.uint8)
