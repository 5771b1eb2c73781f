"""How often each seat ends with each category of hand."""

from __future__ import annotations

from math import comb, prod
from typing import TYPE_CHECKING, Any

from pokeq.cards import Cards, format_cards
from pokeq.engine import Ask, Estimate, answer
from pokeq.games import Category
from pokeq.results.result import Columns, columns, json_numbers
from pokeq.results.spot_result import DetailedResult
from pokeq.running import Budget
from pokeq.spot import Spot, SpotLike, as_spot, record_of
from pokeq.spot.arguments import check_one_board
from pokeq.spot.made_hands import best_hands, best_lows, hands_in_words
from pokeq.spot.value import spot_of

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes
    from numpy.typing import NDArray

    from pokeq.cards.hand_names import BestHand
    from pokeq.running import Method, OnProgress
    from pokeq.views.model import View

# In hi-lo, the engine's figures have this column after the categories.
_LOW = len(Category)


class HandChances(DetailedResult, kind="hand_chances"):
    """What `hand_chances` returns."""

    __slots__ = ()

    @property
    def chances(self) -> NDArray[np.float64]:
        """`[seats, 9]`: the chance of ending with each `Category`."""
        return self._detail.value[:, :_LOW]

    @property
    def stderr(self) -> NDArray[np.float64]:
        """`[seats, 9]`: the standard error of each of `chances`, 0 when exact."""
        return self._detail.stderr[:, :_LOW]

    @property
    def margin(self) -> NDArray[np.float64]:
        """`[seats, 9]`: the 95% half-width of each of `chances`."""
        return self._detail.margin[:, :_LOW]

    @property
    def low(self) -> tuple[float, ...]:
        """By seat, the chance of ending with a low: 0 in a high-only game."""
        return tuple(self._detail.value[:, _LOW:].sum(axis=1).tolist())

    @property
    def now(self) -> tuple[BestHand | None, ...]:
        """Each seat's best hand so far: `None` before the flop, or without a whole known hand."""
        return best_hands(record_of(self._spot))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the chances as bars, with matplotlib."""
        from pokeq.views.plot import draw

        return draw(self._view(), ax)

    def to_table(self) -> Columns:
        """A row for each seat and category. In hi-lo, each has its seat's `low` too."""
        lows = {"low": [[low] for low in self.low]} if record_of(self._spot).game.hi_lo else {}
        return columns(
            seat=[[seat] for seat in self._seats()],
            category=[str(category) for category in Category],
            chances=self.chances,
            stderr=self.stderr,
            margin=self.margin,
            **lows,
        )

    def _json(self) -> dict[str, Any]:
        return {
            **super()._json(),
            "categories": [str(category) for category in Category],
            "chances": json_numbers(self.chances),
            "now": [None if hand is None else _hand_json(hand) for hand in self.now],
            "low": json_numbers(self.low),
            "low_margin": json_numbers(self._detail.margin[:, _LOW:].sum(axis=1)),
            "low_now": best_lows(record_of(self._spot)),
        }

    def _view(self) -> View:
        from pokeq.views.chances import chances_view

        spot = record_of(self._spot)
        rows = {str(category): int(category) for category in spot.game.weakest_first[::-1]}
        if spot.game.hi_lo:
            rows["A low"] = _LOW
        order = list(rows.values())
        figures = self._detail.value[:, order], self._detail.margin[:, order]
        now = hands_in_words(spot)
        return chances_view(self._setting(), self._count(), list(rows), *figures, now)


def _hand_json(hand: BestHand) -> dict[str, Any]:
    return {
        "name": str(hand),
        "category": str(hand.category),
        "rank": hand.rank,
        "cards": format_cards(hand.cards),
    }


def hand_chances(
    spot: SpotLike,
    *,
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
) -> HandChances:
    """How often each seat ends with each category of hand. One player is enough.

    The arguments are those of `equity`, but `margin` bounds the half-width of every chance.
    """
    budget = Budget(method, margin, samples, time_limit, seed, threads, progress)
    spot = as_spot(spot, board=board, dead=dead, game=game, order=order, lone=True)
    check_one_board(spot, "hand chances")
    record = record_of(spot)
    randoms = [seat for seat, player in enumerate(record.players) if player == ()]
    if len(randoms) < 2:
        return answer(spot, budget, HandChances, Ask.CATEGORIES)

    # Cards dealt at random change nobody's chances, so one random hand stands for them all.
    seats = range(len(record.players))
    kept = [seat for seat in seats if seat not in randoms[1:]]
    rows = [kept.index(seat if seat in kept else randoms[0]) for seat in seats]
    size = record.game.hole_count
    stub = len(record.game.deck) - len(record.dead) - 5 - size * len(kept)
    other_deals = prod(comb(stub - size * dealt, size) for dealt in range(len(randoms) - 1))

    def build(_: Spot, estimate: Estimate) -> HandChances:
        found = estimate.detail() if callable(estimate.detail) else estimate.detail
        assert found is not None
        detail = found._replace(
            value=found.value[rows], stderr=found.stderr[rows], margin=found.margin[rows]
        )
        deals = estimate.deals * (other_deals if estimate.stopped == "exact" else 1)
        return HandChances(spot, estimate._replace(detail=detail, deals=deals))

    fewer = spot_of(record._replace(players=tuple(record.players[seat] for seat in kept)))
    return answer(fewer, budget, build, Ask.CATEGORIES)
