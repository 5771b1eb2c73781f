"""Whether a call pays, in chips or in a tournament's prizes."""

from collections.abc import Iterator, Sequence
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
    """`stake` is what a win is worth over a loss, in the unit of `ev`."""

    seat: int
    pot: float
    call: float
    required_in_chips: float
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
    needed = {"Needed": decision.required_in_chips}
    if prizes:
        needed = {
            "Needed in prizes": prizes.required,
            "Needed in chips": decision.required_in_chips,
        }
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
        blocks += [*answer, Span(" in prizes")], *_prize_lines(decision, prizes, doubt)
    return View("Pot odds", setting.context, blocks, count.footer(setting))


def _prize_lines(decision: Decision, terms: InPrizes, margin: float | None) -> Iterator[Line]:
    fold, call = terms.fold_worth, terms.fold_worth + decision.ev
    yield [
        *(Span("A fold is worth "), *_worth(fold, decision, None)),
        *(Span(", and a call "), *_worth(call, decision, margin)),
    ]
    if decision.ev > 0 and decision.equity < terms.required:
        yield plain("A tie risks nothing, so with this many ties the call needs less equity.")
    left = 2 + sum(map(bool, terms.stacks[2:]))
    if len(terms.prizes) > left:
        yield plain(
            f"With {left} players left, only {left} prizes remain. "
            "If more players are left, add their stacks."
        )
    yield muted(
        f"By the Independent Chip Model, with {_listed(terms.stacks)} behind and prizes of "
        f"{_listed(terms.prizes[:left])}. It counts no bounties, and no betting after the call."
    )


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
