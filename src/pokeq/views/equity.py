"""The equity table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pokeq.views.figures import (
    percent,
    percent_and_bar,
    places_for,
    points,
)
from pokeq.views.model import Bar, Column, Line, Row, Table, View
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
    if not count.exact and not any(shares.margin):
        footer += ". Equities are exact"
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
