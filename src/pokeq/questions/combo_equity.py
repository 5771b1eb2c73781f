"""The equity of each hand that a seat can hold."""

from __future__ import annotations

from math import ceil, nan
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from pokeq.asking.arguments import checked_seat
from pokeq.cards import COMBOS, combo_rows, combos_of
from pokeq.cards.chart import Sums, class_means, class_sums
from pokeq.engine import Ask, Estimate, answer
from pokeq.engine.estimate import Detail
from pokeq.engine.rare_hands import known_margins
from pokeq.errors import PokeqError, SpotError
from pokeq.ranges import HandList, Range, hands_of, range_of
from pokeq.ranges.universe import frozen
from pokeq.results.result import Columns, columns, hand_texts, json_numbers
from pokeq.results.spot_result import ROUNDING, DetailedResult, stored_estimate
from pokeq.running import Budget
from pokeq.spot import Spot, as_spot, record_of
from pokeq.spot.arguments import check_one_board

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import NDArray

    from pokeq.cards import Cards
    from pokeq.running import Method, OnProgress
    from pokeq.spot import SpotLike
    from pokeq.views.combos import Holdings
    from pokeq.views.model import View


class ComboEquity(DetailedResult, kind="combo_equity"):
    """What `combo_equity` returns: a row for each hand that the seat can hold.

    A hand that a sample never drew has probability 0 and NaN figures. A class whose sampled equity
    may be over 10 points out is NaN too.
    """

    __slots__ = ("_combos", "_seat")

    def __init__(self, spot: Spot, estimate: Estimate, seat: int) -> None:
        detail = estimate.detail
        if estimate.stopped == "exact" and isinstance(detail, Detail):
            held = detail.probability > 0
            estimate = estimate._replace(detail=Detail._make(column[held] for column in detail))
        super().__init__(spot, estimate)
        self._seat = seat
        self._combos: NDArray[np.uint8] | None = None

    @property
    def seat(self) -> int:
        """The seat whose hands these are."""
        return self._seat

    @property
    def combos(self) -> NDArray[np.uint8]:
        """`[n, hole cards]`: the hands, as ids from high to low."""
        if self._combos is None:
            hole_count = record_of(self._spot).game.hole_count
            self._combos = frozen(combos_of(self._detail.masks, hole_count))
        return self._combos

    @property
    def probability(self) -> NDArray[np.float64]:
        """`[n]`: the chance of holding each hand, after all card removal."""
        return self._detail.probability

    @property
    def equity(self) -> NDArray[np.float64]:
        """`[n]`: the seat's equity when it holds each hand."""
        return self._detail.value

    def by_class(self) -> dict[str, float]:
        """Two-card games: the equity of each class that the seat can hold, such as `"AKs"`."""
        self._need_two_cards("by_class")
        return self._class_means(class_sums(self.combos))

    def breakdown(self) -> dict[str, float]:
        """From the flop on: the equity of each class of `Range.breakdown` that occurs."""
        if record_of(self._spot).shared_board() is None:
            check_one_board(self._spot, "made hands and draws")
        hits = self._hits()
        if hits is None:
            raise SpotError("made hands and draws need a flop: add a board, as in 'on Qh7h2c'")
        means = self._class_means(hits)
        return {
            name: means[name] for name, count in hits(np.ones(len(self.equity))).items() if count
        }

    def to_range(self, at_least: float = 0, at_most: float = 1) -> Range:
        """The seat's hands whose equity lies within the bounds, with their weights.

        It refuses a sample that is too rough to say on which side of a bound a hand lies.
        """
        from pokeq.views.figures import ROUGHEST_HAND

        low, high = _checked_bound("at_least", at_least), _checked_bound("at_most", at_most)
        if low > high:
            raise PokeqError(f"at_least ({low:g}) is over at_most ({high:g}): swap them")
        margins = self._known_margins()
        if too_rough := self._too_rough(margins):
            raise PokeqError(too_rough)
        equity = np.where(np.isnan(self.equity), 0.5, self.equity)
        near_low = (low > 0) & (abs(equity - low) < margins)
        near_high = (high < 1) & (abs(equity - high) < margins)
        if unsure := np.count_nonzero((near_low | near_high) & (margins > ROUGHEST_HAND)):
            raise PokeqError(
                f"{unsure:,} of the hands were drawn too seldom to say whether they lie within "
                f"the bounds: {self._advice()}"
            )
        within = (equity >= low - ROUNDING) & (equity <= high + ROUNDING)
        rows = np.flatnonzero(within & ~np.isnan(margins))
        rows = rows[np.argsort(self._detail.masks[rows], kind="stable")]
        game = record_of(self._spot).game
        return range_of(HandList(self._detail.masks[rows], self._weights()[rows], game))

    def to_vector(self) -> NDArray[np.float64]:
        """Two-card games: the equities in `COMBOS` order, with NaN for the other hands."""
        self._need_two_cards("to_vector")
        vector = np.full(len(COMBOS), np.nan)
        vector[combo_rows(self.combos)] = self.equity
        return vector

    def plot(self, ax: Axes | None = None, *, kind: Literal["curve", "grid"] = "curve") -> Axes:
        """Draw the equity curve, or a two-card game's grid of classes, with matplotlib."""
        from pokeq.views.model import Curve, Grid
        from pokeq.views.plot import draw

        if kind not in ("curve", "grid"):
            raise PokeqError(f"unknown kind of plot {kind!r}: choose 'curve' or 'grid'")
        if kind == "grid":
            self._need_two_cards("the grid")
        return draw(self._view(), ax, Grid if kind == "grid" else Curve)

    def to_table(self) -> Columns:
        """A row for each hand."""
        names = ("probability", "equity", "stderr", "margin")
        figures = columns(**{name: getattr(self, name) for name in names})
        return {"hand": hand_texts(self.combos), **figures}

    def _weights(self) -> NDArray[np.float64]:
        player = self._spot.players[self._seat]
        if not isinstance(player, Range):
            return np.ones(len(self.equity))
        listed = hands_of(player)
        return listed.weights[np.searchsorted(listed.masks, self._detail.masks)]

    def _hits(self) -> Sums | None:
        from pokeq.ranges.breakdown import ClassedHands

        spot = record_of(self._spot)
        if len(spot.shared_board() or ()) < 3:
            return None
        return ClassedHands(self._detail.masks, spot.game, spot.board, spot.dead).sums

    def _class_means(self, sums: Sums) -> dict[str, float]:
        from pokeq.views.figures import ROUGHEST_HAND

        means, margins = class_means(sums, self.equity, self.probability), self._class_margins()
        return {
            name: mean if margins.get(name, 0) <= ROUGHEST_HAND else nan
            for name, mean in means.items()
        }

    def _class_margins(self) -> dict[str, float]:
        """Exact answers and old pickles have none."""
        return self._estimate.class_margins or {}

    def _holdings(self) -> Holdings:
        from pokeq.views.combos import Holdings
        from pokeq.views.figures import ROUGHEST_HAND

        margins = self._known_margins()
        too_rough = (why := self._too_rough(margins)) and f"{why.capitalize()}."
        some_rare = bool((margins > ROUGHEST_HAND).any())
        figures = self._weights(), self.probability, self.equity, self.margin, self._hits()
        return Holdings(self.combos, *figures, too_rough, some_rare, self._class_margins())

    def _known_margins(self) -> NDArray[np.float64]:
        return known_margins(record_of(self._spot).by_board()[0], self._seat, self._detail)

    def _too_rough(self, margins: NDArray[np.float64]) -> str:
        """Why the hands' figures can't be told apart, or else ""."""
        from pokeq.views.figures import ROUGHEST_TO_RANK

        median = 0.0 if self.exact else float(np.nanmedian(margins))
        if median <= ROUGHEST_TO_RANK:
            return ""
        return (
            f"the median hand's margin is ± {ceil(100 * median)} points, too rough to rank hands "
            f"by: {self._advice()}"
        )

    def _advice(self) -> str:
        from pokeq.views.figures import ROUGHEST_TO_RANK

        mend = "allow more time, with" if self.stopped == "time" else "ask for"
        return f"{mend} a hand_margin (--hand-margin) of {ROUGHEST_TO_RANK} or less"

    def _need_two_cards(self, what: str) -> None:
        if record_of(self._spot).game.hole_count != 2:
            raise SpotError(
                f"{what} is for two-card games, not {self._spot.game}: read .combos and .equity"
            )

    def _json(self) -> dict[str, Any]:
        entries = {
            **super()._json(),
            "seat": self._seat,
            "combos": hand_texts(self.combos),
            "probability": json_numbers(self.probability),
            "equity": json_numbers(self.equity),
        }
        if record_of(self._spot).game.hole_count == 2:
            classes = self.by_class()
            entries["by_class"] = {name: json_numbers(mean) for name, mean in classes.items()}
        if len(record_of(self._spot).shared_board() or ()) >= 3:
            hits = self.breakdown()
            entries["breakdown"] = {name: json_numbers(mean) for name, mean in hits.items()}
        return entries

    def _state(self) -> dict[str, Any]:
        return {**super()._state(), "seat": self._seat}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        return cls(state["spot"], stored_estimate(state), state["seat"])

    def _view(self) -> View:
        from pokeq.views.combos import combos_view

        seat, estimate = self._seat, self._estimate
        overall = estimate.equity[seat], estimate.margin[seat]
        return combos_view(self._setting(), self._count(), seat, self._holdings(), *overall)


def _checked_bound(name: str, bound: float) -> float:
    if isinstance(bound, bool) or not isinstance(bound, Real):
        raise TypeError(f"{name} must be a number, not {type(bound).__name__}")
    if not 0 <= float(bound) <= 1:
        raise PokeqError(f"{name} is an equity from 0 to 1, not {bound}: 0.6 means 60%")
    return float(bound)


def combo_equity(
    spot: SpotLike,
    seat: int = 0,
    *,
    board: Cards | None = None,
    second_board: Cards | None = None,
    dead: Cards | None = None,
    game: str | None = None,
    order: str | None = None,
    method: Method = "auto",
    margin: float | None = None,
    hand_margin: float | None = None,
    samples: int | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> ComboEquity:
    """The probability and the equity of each hand that a seat can hold. Seats count from 0.

    The other arguments are those of `equity`. `margin` bounds the overall equities, so a
    hand's own interval is wider. `hand_margin` goes on until the median hand's 95% half-width is
    at most that; if both are given, both must hold. With no limit given at all, the median hand
    comes within 0.02 (0.05 with five or six hole cards), unless that would take minutes.
    Either way rare hands are then sampled on their own, until none is over twice that, or 0.04.
    """
    budget = Budget(method, margin, samples, time_limit, seed, threads, progress, hand_margin)
    spot = as_spot(spot, board=board, second_board=second_board, dead=dead, game=game, order=order)
    seat = checked_seat(spot, seat)

    def build(spot: Spot, estimate: Estimate) -> ComboEquity:
        return ComboEquity(spot, estimate, seat)

    return answer(spot, budget, build, Ask.HANDS, seat)
