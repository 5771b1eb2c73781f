"""Which hands carry a range: the grid of classes, the best and worst hands, and the curve."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.views.classes import class_grid, class_means
from pokeq.views.figures import heat_about, percent, share_tile, tile_precision
from pokeq.views.model import (
    Bar,
    Block,
    Column,
    Curve,
    Grid,
    Row,
    Span,
    Table,
    View,
    cards,
    counted,
    muted,
)
from pokeq.views.setting import Count, Setting

_CURVE_STEPS = 400


class Holdings(NamedTuple):
    combos: NDArray[np.uint8]
    probability: NDArray[np.float64]
    equity: NDArray[np.float64]
    margin: NDArray[np.float64]


def combos_view(
    setting: Setting, count: Count, seat: int, holdings: Holdings, equity: float, margin: float
) -> View:
    hands = counted(len(holdings.combos), "hand")
    overall = percent(equity, count.margin(margin))
    blocks: list[Block] = [
        [*setting.seat_name(seat), Span(" has "), *overall, Span(f" over {hands}.")]
    ]
    two_cards = holdings.combos.shape[1] == 2
    if two_cards:
        blocks.append(_grid(setting, count, seat, holdings))
    blocks += _best_and_worst(count, holdings, 5 if two_cards else 10)
    blocks.append(_curve(count, seat, holdings, equity))
    return View("Equity by hand", setting.context, blocks, count.footer(setting))


def _grid(setting: Setting, count: Count, seat: int, holdings: Holdings) -> Grid:
    combos, probability, equity, margin = holdings
    means = class_means(combos, equity, probability)
    # Hands share their boards, so their errors may add up: the mean margin allows for that.
    margins = class_means(combos, margin, probability)
    own_margins, precision = tile_precision(map(count.margin, margins.values()))
    fair_share = 1 / len(setting.players)
    tiles = {
        name: share_tile(
            name, mean, count.margin(margins[name]), heat_about(mean, fair_share), own_margins
        )
        for name, mean in means.items()
    }
    caption = f"Player {seat + 1}'s equity in % by class.{precision}"
    return class_grid(tiles, setting.lowest_rank, caption)


def _best_and_worst(count: Count, holdings: Holdings, shown: int) -> list[Block]:
    equity, margin = holdings.equity, holdings.margin
    known = np.flatnonzero(margin <= 0.5)
    if not len(known):
        return [muted("No hand was drawn often enough to rank it: ask for more samples.")]
    if len(equity) <= 2 * shown:
        return [_hand_table("Hand", count, holdings, np.argsort(-equity, kind="stable"))]
    # Going by the near end of each interval keeps a lucky draw or two from topping the list.
    best = known[np.argsort((margin - equity)[known], kind="stable")[:shown]]
    others = known[~np.isin(known, best)]
    worst = others[np.argsort((equity + margin)[others], kind="stable")[:shown]]
    lists = (("Best hands", best), ("Worst hands", worst))
    return [_hand_table(title, count, holdings, rows) for title, rows in lists if len(rows)]


def _hand_table(title: str, count: Count, holdings: Holdings, rows: NDArray[np.intp]) -> Table:
    def row(index: int) -> Row:
        equity = float(holdings.equity[index])
        figure = percent(equity, count.margin(holdings.margin[index]))
        return Row([cards(holdings.combos[index].tolist()), figure, Bar(np.nan_to_num(equity))])

    columns = [Column(title), Column("Equity", "number"), Column(kind="bar")]
    return Table(columns, [row(index) for index in rows.tolist()])


def _curve(count: Count, seat: int, holdings: Holdings, mean: float) -> Curve:
    drawn = np.flatnonzero(holdings.probability > 0)
    best_first = drawn[np.argsort(-holdings.equity[drawn], kind="stable")]
    ends, equity = np.cumsum(holdings.probability[best_first]), holdings.equity[best_first]
    if len(ends) > _CURVE_STEPS:
        even_ends = np.arange(1, _CURVE_STEPS + 1) / _CURVE_STEPS
        ends, equity = even_ends, equity[np.searchsorted(ends, even_ends - 0.5 / _CURVE_STEPS)]
    caption = f"Player {seat + 1}'s equity along the range, best hands first."
    if not count.exact:
        caption += " Sampling error makes it steeper than it is."
    return Curve([0.0, *ends.tolist()], equity.tolist(), mean, caption)
