"""The base of results that answer a question about one spot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from pokeq.cards import format_cards
from pokeq.engine.estimate import Detail, Estimate, Stopped
from pokeq.ranges.universe import frozen
from pokeq.results.result import Result, json_numbers
from pokeq.spot import Spot, record_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from pokeq.views.setting import Count, Setting

# Exact figures that differ by less than this count as equal.
ROUNDING = 1e-9

# The names in stored pickles, for good. A figure added later needs a default in `Estimate`.
_STORED_FIGURES = (
    "equity", "win", "tie", "stderr", "margin", "win_margin", "tie_margin", "deals", "seed",
    "stopped", "low_equity", "low_margin", "class_margins", "board_equity", "board_margin",
)  # fmt: skip
_STORED_DETAIL = ("probability", "value", "stderr", "margin", "masks")


class SpotResult(Result):
    """A spot with the engine's answer."""

    __slots__ = ("_estimate", "_spot")

    def __init__(self, spot: Spot, estimate: Estimate) -> None:
        self._spot = spot
        self._estimate = estimate

    @property
    def spot(self) -> Spot:
        """The spot that was asked about."""
        return self._spot

    @property
    def exact(self) -> bool:
        """Whether every deal was counted."""
        return self._estimate.stopped == "exact"

    @property
    def stopped(self) -> Stopped:
        """What ended the run: `"exact"`, `"margin"`, `"samples"` or `"time"`."""
        return self._estimate.stopped

    @property
    def seed(self) -> int | None:
        """The seed that, with `samples=result.deals`, replays a sample whose set-up finished."""
        return self._estimate.seed

    @property
    def deals(self) -> int:
        """The deals counted (unweighted), or the showdowns sampled."""
        return self._estimate.deals

    def _json(self) -> dict[str, Any]:
        spot, second = self._spot, self._spot.second_board
        return {
            "spot": str(spot),
            "game": spot.game,
            "rules": record_of(spot).game.title,
            "board": format_cards(spot.board),
            "second_board": None if second is None else format_cards(second),
            "dead": format_cards(spot.dead),
            "exact": self.exact,
            "stopped": self.stopped,
            "deals": self.deals,
            "seed": self.seed,
        }

    def _state(self) -> dict[str, Any]:
        figures = {name: getattr(self._estimate, name) for name in _STORED_FIGURES}
        return {"spot": self._spot, **figures}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        return cls(state["spot"], stored_estimate(state))

    def _seats(self) -> range:
        return range(len(self._spot.players))

    def _setting(self) -> Setting:
        from pokeq.views.setting import setting_of

        return setting_of(record_of(self._spot))

    def _count(self) -> Count:
        from pokeq.views.setting import Count

        return Count(self.stopped, self.deals, self.seed)


class DetailedResult(SpotResult):
    """A result with a figure for each category, card or hand."""

    __slots__ = ()

    @property
    def _detail(self) -> Detail:
        detail = self._estimate.worked_detail()
        if detail is not self._estimate.detail:
            self._estimate = self._estimate._replace(detail=detail)
        return Detail._make(map(frozen, detail))

    @property
    def stderr(self) -> NDArray[np.float64]:
        """The standard error of each figure: 0 when exact, NaN where there is no figure."""
        return self._detail.stderr

    @property
    def margin(self) -> NDArray[np.float64]:
        """The 95% half-width of each figure."""
        return self._detail.margin

    def _json(self) -> dict[str, Any]:
        errors = {"stderr": json_numbers(self.stderr), "margin": json_numbers(self.margin)}
        return {**super()._json(), **errors}

    def _state(self) -> dict[str, Any]:
        detail = {name: getattr(self._detail, name) for name in _STORED_DETAIL}
        return {**super()._state(), "detail": detail}


def stored_estimate(state: dict[str, Any]) -> Estimate:
    """Rebuild the engine's answer from a pickle's data."""
    if "win_and_tie_margin" in state:  # release 0.1 stored only the widest of them
        widest = (state["win_and_tie_margin"],) * len(state["equity"])
        state = {**state, "win_margin": widest, "tie_margin": widest}
    detail = None
    if "detail" in state:
        detail = Detail(**{name: state["detail"][name] for name in _STORED_DETAIL})
    figures = {name: state[name] for name in _STORED_FIGURES if name in state}
    return Estimate(**figures, detail=detail)
