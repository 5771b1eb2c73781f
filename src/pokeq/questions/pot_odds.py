"""Whether a call pays."""

from __future__ import annotations

from math import isfinite
from typing import TYPE_CHECKING, Any, Literal, Self

from pokeq.asking.arguments import checked_chips
from pokeq.errors import SpotError
from pokeq.questions.tournament import Tournament
from pokeq.results.result import Columns, json_numbers
from pokeq.results.spot_result import ROUNDING, SpotResult, stored_estimate

if TYPE_CHECKING:
    from pokeq.engine import Estimate
    from pokeq.spot import Spot
    from pokeq.views.model import View

_FIGURES = ("required", "equity", "margin", "ev")


class PotOdds(SpotResult, kind="pot_odds"):
    """What `EquityResult.pot_odds` returns. It counts chips or prizes, and no more betting."""

    __slots__ = ("_call", "_pot", "_seat", "_tournament")

    def __init__(
        self,
        spot: Spot,
        estimate: Estimate,
        pot: float,
        call: float,
        seat: int,
        tournament: Tournament | None = None,
    ) -> None:
        super().__init__(spot, estimate)
        self._pot, self._call, self._seat, self._tournament = pot, call, seat, tournament

    @property
    def required(self) -> float:
        """The equity at which the call breaks even: for prizes, if there are no ties."""
        return self._tournament.required if self._tournament else self._required_in_chips()

    def _required_in_chips(self) -> float:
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
        """The chips or the prizes that calling gains over folding, on average."""
        if self._tournament:
            return self._tournament.gain(self.equity, self._estimate.tie[self._seat])
        return self.equity * (self._pot + self._call) - self._call

    @property
    def verdict(self) -> Literal["call", "fold", "too close"]:
        """`"call"` or `"fold"` when the whole interval lies on that side, else `"too close"`."""
        doubt = self._ev_margin() + ROUNDING * self._stake()
        if self.ev > doubt or self._call == 0:
            return "call"
        return "fold" if self.ev < -doubt else "too close"

    def _stake(self) -> float:
        """What winning is worth over losing."""
        return self._tournament.stake if self._tournament else self._pot + self._call

    def _ev_margin(self) -> float:
        for_ties = abs(self._tournament.tie_premium) if self._tournament else 0
        return self.margin * self._stake() + self._estimate.tie_margin[self._seat] * for_ties

    def _in_prizes(self) -> dict[str, float]:
        if not self._tournament:
            return {}
        return {
            "required_in_chips": self._required_in_chips(),
            "fold_worth": self._tournament.fold,
            "call_worth": self._tournament.fold + self.ev,
        }

    def to_table(self) -> Columns:
        """One row, the caller's."""
        figures = {name: getattr(self, name) for name in (*_FIGURES, "verdict")}
        row = {"seat": self._seat, **self._bet(), **figures, **self._in_prizes()}
        return {name: [value] for name, value in row.items()}

    def _bet(self) -> dict[str, Any]:
        return {"pot": self._pot, "call": self._call, "seat": self._seat}

    def _json(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in _FIGURES} | self._in_prizes()
        entries = {name: json_numbers(figure) for name, figure in figures.items()}
        entries |= {"verdict": self.verdict, "unit": "prizes" if self._tournament else "chips"}
        return {**super()._json(), **self._bet(), **entries, **self._terms()}

    def _terms(self) -> dict[str, list[float]]:
        if not self._tournament:
            return {}
        return {"stacks": list(self._tournament.stacks), "prizes": list(self._tournament.prizes)}

    def _state(self) -> dict[str, Any]:
        tournament = self._tournament and self._tournament._asdict()
        return {**super()._state(), **self._bet(), "tournament": tournament}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        bet = state["pot"], state["call"], state["seat"]
        tournament = Tournament(**state["tournament"]) if state.get("tournament") else None
        return cls(state["spot"], stored_estimate(state), *bet, tournament)

    def _view(self) -> View:
        from pokeq.views.pot_odds import Decision, InPrizes, pot_odds_view

        in_prizes = None
        if terms := self._tournament:
            in_prizes = InPrizes(terms.stacks, terms.prizes, terms.required, terms.fold)
        decision = Decision(
            **self._bet(),
            required_in_chips=self._required_in_chips(),
            equity=self.equity,
            margin=self.margin,
            ev=self.ev,
            ev_margin=self._ev_margin(),
            stake=self._stake(),
            verdict=self.verdict,
            in_prizes=in_prizes,
        )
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
