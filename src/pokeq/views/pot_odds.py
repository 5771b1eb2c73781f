"""Whether a call pays, in chips or in a tournament's prizes."""

from collections.abc import Sequence
from typing import NamedTuple

from pokeq.views.figures import (
    WIDEST_MARGIN,
    percent_and_bar,
    places_for,
    places_for_chips,
    with_margin,
)
from pokeq.views.model import Block, Column, Line, Row, Span, Table, View, muted, plain, strong
from pokeq.views.setting import Count, Setting

_MOST_LISTED = 10


class InPrizes(NamedTuple):
    stacks: Sequence[float]
    prizes: Sequence[float]
    required: float
    fold_worth: float


class Decision(NamedTuple):
    """`required` is in chips. `stake` is what a win is worth over a loss, in the unit of `ev`."""

    seat: int
    pot: float
    call: float
    required: float
    equity: float
    margin: float
    ev: float
    ev_margin: float
    stake: float
    verdict: str
    in_prizes: InPrizes | None


def pot_odds_view(setting: Setting, count: Count, decision: Decision) -> View:
    doubt, prizes = count.margin(decision.margin), decision.in_prizes
    most = places_for([doubt])
    calls = "call" if setting.is_you(decision.seat) else "calls"
    bet = Span(f" {calls} {decision.call:,.12g} to win {decision.pot:,.12g}.")
    needed = {"Needed": decision.required}
    if prizes:
        needed = {"Needed in prizes": prizes.required, "Needed in chips": decision.required}
    rows = [Row([plain("Equity"), *percent_and_bar(decision.equity, doubt, most)])]
    rows += [Row([plain(name), *percent_and_bar(at, None, most)]) for name, at in needed.items()]
    blocks: list[Block] = [
        [*setting.seat_name(decision.seat), bet],
        Table([Column(), Column(kind="number"), Column(kind="bar")], rows),
    ]
    answer = [*strong(decision.verdict.capitalize()), Span(": the EV of calling is ")]
    answer += _worth(decision.ev, decision, doubt, "+")
    if not prizes:
        terms = "This counts chips, not tournament prizes, and no betting after the call."
        blocks += answer, muted(terms)
    else:
        worths = [Span("A fold is worth "), *_worth(prizes.fold_worth, decision, None)]
        worths += Span(", and a call "), *_worth(prizes.fold_worth + decision.ev, decision, doubt)
        terms = (
            f"By the Independent Chip Model, with {_listed(prizes.stacks)} behind and prizes of "
            f"{_listed(prizes.prizes)}. It counts no bounties, and no betting after the call."
        )
        blocks += [*answer, Span(" in prizes")], worths, muted(terms)
    return View("Pot odds", setting.context, blocks, count.footer(setting))


def _worth(amount: float, decision: Decision, margin: float | None, sign: str = "") -> Line:
    """`margin` is that of the equity."""
    most = places_for_chips(decision.stake / (10_000 if decision.in_prizes else 100))
    if margin is None:
        return strong(f"{amount:{sign}z,.{most}f}")
    if not margin <= WIDEST_MARGIN:
        return strong("unknown")
    figure, doubt = with_margin(amount, decision.ev_margin, most, sign)
    return [*strong(figure), *muted(f" ± {doubt}")]


def _listed(amounts: Sequence[float]) -> str:
    listed = " / ".join(f"{amount:,.12g}" for amount in amounts[:_MOST_LISTED])
    more = len(amounts) - _MOST_LISTED
    return f"{listed} and {more:,} more" if more > 0 else listed
