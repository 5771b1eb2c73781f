"""The equity table, and the pot odds that follow from it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pokeq.views.figures import (
    WIDEST_MARGIN,
    percent,
    percent_and_bar,
    places_for,
    places_for_chips,
    points,
    with_margin,
)
from pokeq.views.model import Bar, Block, Column, Line, Row, Span, Table, View, muted, plain, strong
from pokeq.views.setting import Count, Setting

_COLUMNS = Column("Player"), Column("Equity", "number"), Column(kind="bar")


class Shares(NamedTuple):
    """The figures by seat. `others` go by their columns' titles, and share one margin."""

    equity: Sequence[float]
    margin: Sequence[float]
    others: Mapping[str, Sequence[float]]
    others_margin: float


def equity_view(setting: Setting, count: Count, shares: Shares, now: Sequence[str]) -> View:
    margins = [count.margin(doubt) for doubt in shares.margin]
    most = places_for(margins)
    loose = count.margin(shares.others_margin)
    rows = []
    for seat, player in enumerate(setting.players):
        cells: list[Line | Bar] = [
            setting.numbered(seat),
            *percent_and_bar(shares.equity[seat], margins[seat], most, "strong"),
            *(percent(figures[seat], loose, most)[:1] for figures in shares.others.values()),
        ]
        rows.append(Row(cells, now[seat] or player.remark))
    footer = count.footer(setting)
    if loose is not None and (doubt := points(0, loose, most)[1]):
        *first, last = map(str.lower, shares.others)
        footer += f". {', '.join(first).capitalize()} and {last} are within ± {doubt}"
    columns = [*_COLUMNS, *(Column(title, "number") for title in shares.others)]
    return View("", setting.context, [Table(columns, rows)], footer)


class BoardShares(NamedTuple):
    """One of two boards, by seat."""

    equity: Sequence[float]
    margin: Sequence[float]
    now: Sequence[str]


def two_boards_view(
    setting: Setting, count: Count, shares: Shares, boards: Sequence[BoardShares]
) -> View:
    """The whole pot, and then a table for each board."""
    view = equity_view(setting, count, shares, [""] * len(setting.players))
    most = places_for(map(count.margin, shares.margin))
    blocks = list(view.blocks)
    for number, board in enumerate(boards, 1):
        rows = [
            Row([setting.numbered(seat), *percent_and_bar(share, count.margin(doubt), most)], now)
            for seat, (share, doubt, now) in enumerate(zip(*board, strict=True))
        ]
        blocks.append(Table([Column(f"On board {number}"), *_COLUMNS[1:]], rows))
    return view._replace(blocks=blocks)


class Decision(NamedTuple):
    seat: int
    pot: float
    call: float
    required: float
    equity: float
    margin: float
    ev: float
    verdict: str


def pot_odds_view(setting: Setting, count: Count, decision: Decision) -> View:
    seat, pot, call, required, equity, margin, ev, verdict = decision
    doubt = count.margin(margin)
    most = places_for([doubt])
    calls = "call" if setting.is_you(seat) else "calls"
    question = [*setting.seat_name(seat), Span(f" {calls} {call:,.12g} to win {pot:,.12g}.")]
    table = Table(
        [Column(), Column(kind="number"), Column(kind="bar")],
        [
            Row([plain("Equity"), *percent_and_bar(equity, doubt, most)]),
            Row([plain("Needed"), *percent_and_bar(required, None, most)]),
        ],
    )
    answer = [*strong(verdict.capitalize()), Span(": the EV of calling is ")]
    answer += _chips(ev, doubt, pot + call)
    terms = muted("This counts chips, not tournament prizes, and no betting after the call.")
    blocks: list[Block] = [question, table, answer, terms]
    return View("Pot odds", setting.context, blocks, count.footer(setting))


def _chips(ev: float, margin: float | None, stake: float) -> Line:
    most = places_for_chips(stake / 100)
    if margin is None:
        return strong(f"{ev:+z,.{most}f}")
    if not margin <= WIDEST_MARGIN:
        return strong("unknown")
    figure, doubt = with_margin(ev, margin * stake, most, "+")
    return [*strong(figure), *muted(f" ± {doubt}")]
