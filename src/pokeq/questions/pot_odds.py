"""Whether a call pays."""

from __future__ import annotations

import re
from math import isfinite
from typing import TYPE_CHECKING, Any, Literal, Self
from unicodedata import category

from pokeq.asking.arguments import checked_chips, checked_seat
from pokeq.errors import SpotError
from pokeq.results.result import Columns, json_numbers
from pokeq.results.spot_result import ROUNDING, SpotResult, stored_estimate
from pokeq.text import normalised, quoted

if TYPE_CHECKING:
    from pokeq.engine import Estimate
    from pokeq.spot import Spot
    from pokeq.views.model import View

_FIGURES = ("required", "equity", "margin", "ev")


class PotOdds(SpotResult, kind="pot_odds"):
    """What `EquityResult.pot_odds` returns. It counts chips, and no more betting after the call."""

    __slots__ = ("_call", "_pot", "_seat")

    def __init__(self, spot: Spot, estimate: Estimate, pot: float, call: float, seat: int) -> None:
        super().__init__(spot, estimate)
        self._pot, self._call = pot, call
        self._seat = checked_seat(spot, seat)

    @property
    def required(self) -> float:
        """The equity at which the call breaks even."""
        return self._call / (self._pot + self._call)

    @property
    def equity(self) -> float:
        """The caller's equity."""
        return self._estimate.equity[self._seat]

    @property
    def margin(self) -> float:
        """The half-width of `equity`'s 95% interval: 0 when exact."""
        return self._estimate.margin[self._seat]

    @property
    def ev(self) -> float:
        """The chips that calling gains over folding, on average."""
        return self.equity * (self._pot + self._call) - self._call

    @property
    def verdict(self) -> Literal["call", "fold", "too close"]:
        """`"call"` or `"fold"` when the whole interval lies on that side, else `"too close"`."""
        edge, doubt = self.equity - self.required, self.margin + ROUNDING
        if edge > doubt or self._call == 0:
            return "call"
        return "fold" if edge < -doubt else "too close"

    def to_table(self) -> Columns:
        """One row, the caller's."""
        figures = {name: getattr(self, name) for name in (*_FIGURES, "verdict")}
        row = {"seat": self._seat, **self._bet(), **figures}
        return {name: [value] for name, value in row.items()}

    def _bet(self) -> dict[str, Any]:
        return {"pot": self._pot, "call": self._call, "seat": self._seat}

    def _json(self) -> dict[str, Any]:
        figures = {name: json_numbers(getattr(self, name)) for name in _FIGURES}
        verdict = {"verdict": self.verdict, "unit": "chips"}
        return {**super()._json(), **self._bet(), **figures, **verdict}

    def _state(self) -> dict[str, Any]:
        return {**super()._state(), **self._bet()}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        bet = state["pot"], state["call"], state["seat"]
        return cls(state["spot"], stored_estimate(state), *bet)

    def _view(self) -> View:
        from pokeq.views.equity import Decision, pot_odds_view

        figures = self.required, self.equity, self.margin, self.ev
        decision = Decision(self._seat, self._pot, self._call, *figures, self.verdict)
        return pot_odds_view(self._setting(), self._count(), decision)


def checked_bet(pot: float, call: float) -> tuple[float, float]:
    """The two amounts as floats, provided that they describe a bet."""
    pot, call = checked_chips("pot", pot), checked_chips("call", call)
    if pot == 0:
        raise SpotError("the pot is 0: it includes the bet to call, so it must be more")
    if not isfinite(pot + call):
        raise SpotError(f"a pot of {pot:g} and a call of {call:g} are too large to add")
    if pot <= call:
        raise SpotError(
            f"the pot must include the bet, but {pot:,.12g} is no more than the call of "
            f"{call:,.12g}: if {pot:,.12g} was in the middle before the bet, "
            f"the pot is {pot + call:,.12g}"
        )
    return pot, call


def read_amount(text: str) -> float:
    """Chips or money as people write it: `150`, `$1,500.50` or `20 €`."""
    signs = "".join(char for char in set(text) if category(char) == "Sc")
    digits = normalised(text).strip().strip(signs + normalised(signs)).strip()
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits):
        digits = digits.replace(",", "")
    try:
        return float(digits)
    except ValueError:
        mend = "with no comma, as in 1500 or 0.5" if "," in digits else "as in 150 or $1.50"
        raise SpotError(f"{quoted(text)} is not an amount: write it {mend}") from None
