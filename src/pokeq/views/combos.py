"""Which hands carry a range: the grid of classes, the best and worst hands, and the curve."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.views.classes import class_grid, class_margins, class_means
from pokeq.views.figures import WIDEST_MARGIN, heat_about, percent, share_tile, tile_precision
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
    text_of,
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
        blocks.append(_grid(setting, count, seat, holdings, margin))
    blocks.append(_best_and_worst(count, holdings, 5 if two_cards else 10))
    legend = f"{text_of(setting.seat_name(seat))}: {text_of(overall)}"
    blocks.append(_curve(count, seat, holdings, equity, legend))
    return View("Equity by hand", setting.context, blocks, count.footer(setting))


def _grid(setting: Setting, count: Count, seat: int, holdings: Holdings, margin: float) -> Grid:
    means = class_means(holdings.combos, holdings.equity, holdings.probability)
    margins = class_margins(*holdings, margin)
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


def _best_and_worst(count: Count, holdings: Holdings, shown: int) -> Block:
    equity, margin = holdings.equity, holdings.margin

    def rows(indexes: NDArray[np.intp]) -> Iterator[Row]:
        for index in indexes[np.argsort(-equity[indexes], kind="stable")]:
            figure = percent(float(equity[index]), count.margin(margin[index]))
            hand = cards(holdings.combos[index].tolist())
            yield Row([hand, figure, Bar(float(np.nan_to_num(equity[index])))])

    figures = [Column("Equity", "number"), Column(kind="bar")]
    if len(equity) <= 2 * shown:
        return Table([Column("Hand"), *figures], list(rows(np.arange(len(equity))[::-1])))
    known = np.flatnonzero(margin <= WIDEST_MARGIN)[::-1]
    if len(known) < 2 * shown:
        return muted("Too few hands were drawn often enough to rank them: ask for more samples.")
    # Going by the near end of each interval keeps a lucky draw or two from topping the list.
    ranked = known[np.argsort((margin - equity)[known], kind="stable")]
    best, others = ranked[:shown], ranked[shown:]
    worst = others[np.argsort(-(equity + margin)[others], kind="stable")[-shown:]]
    gap = Row([muted(f"{len(equity) - 2 * shown:,} more"), [], []])
    return Table([Column("Best and worst"), *figures], [*rows(best), gap, *rows(worst)])


def _curve(count: Count, seat: int, holdings: Holdings, mean: float, legend: str) -> Curve:
    drawn = np.flatnonzero(holdings.probability > 0)
    best_first = drawn[np.argsort(-holdings.equity[drawn], kind="stable")]
    ends, equity = np.cumsum(holdings.probability[best_first]), holdings.equity[best_first]
    if len(ends) > _CURVE_STEPS:
        even_ends = np.arange(1, _CURVE_STEPS + 1) / _CURVE_STEPS
        ends, equity = even_ends, equity[np.searchsorted(ends, even_ends - 0.5 / _CURVE_STEPS)]
    caption = f"Player {seat + 1}'s equity along the range, best hands first."
    if not count.exact:
        caption += " Sampling error makes it steeper than it is."
    return Curve([0.0, *ends.tolist()], equity.tolist(), mean, caption, legend)
