"""Which hands carry a range: its classes, its best and worst hands, and its curve."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.cards.chart import Sums, class_means, class_sums
from pokeq.views.classes import class_grid
from pokeq.views.figures import heat_about, percent, percent_and_bar, share_tile, tile_precision
from pokeq.views.hits import combo_count, hits_table
from pokeq.views.model import (
    Bar,
    Block,
    Column,
    Curve,
    Grid,
    Line,
    Row,
    Span,
    Table,
    View,
    cards,
    counted,
    muted,
    plain,
    text_of,
)
from pokeq.views.setting import Count, Setting

# Equities this close differ only by the order of their sums.
_ROUNDING = 1e-12
_CURVE_STEPS = 400
# A curve with more hands than steps sorts them into this many levels of equity.
_CURVE_LEVELS = 4000
SOME_RARE = muted("Some hands were drawn too seldom to rank: they may be better or worse.")


class Holdings(NamedTuple):
    """A seat's hands.

    From the flop on, `hits` sums over their made hands and draws. `too_rough` says why they
    can't be ranked, if they can't, and `some_rare` that just a few can't. `class_margins` has
    those that a sample gave.
    """

    combos: NDArray[np.uint8]
    weights: NDArray[np.float64]
    probability: NDArray[np.float64]
    equity: NDArray[np.float64]
    margin: NDArray[np.float64]
    hits: Sums | None
    too_rough: str
    some_rare: bool
    class_margins: Mapping[str, float]


def combos_view(
    setting: Setting, count: Count, seat: int, holdings: Holdings, equity: float, margin: float
) -> View:
    hands = counted(len(holdings.combos), "hand")
    overall = percent(equity, count.margin(margin))
    blocks: list[Block] = [[*setting.seat_has(seat), *overall, Span(f" over {hands}.")]]
    two_cards = holdings.combos.shape[1] == 2
    if two_cards:
        blocks.append(_grid(setting, count, seat, holdings))
    if holdings.hits and len(holdings.combos) > 1:
        blocks.append(_hits(count, holdings.hits, holdings))
    blocks.append(_best_and_worst(count, holdings, 5 if two_cards else 10))
    if holdings.some_rare and not holdings.too_rough:
        blocks.append(SOME_RARE)
    legend = f"{text_of(setting.seat_name(seat))}: {text_of(overall)}"
    blocks.append(_curve(count, setting.whose(seat), holdings, equity, legend))
    return View("Equity by hand", setting.context, blocks, count.footer(setting))


def class_figures(
    count: Count, sums: Sums, holdings: Holdings
) -> dict[str, tuple[float, float | None]]:
    """Each class's equity and margin."""
    means = class_means(sums, holdings.equity, holdings.probability)
    if count.exact:
        return {name: (mean, None) for name, mean in means.items()}
    # Old pickles have no margins of classes. At worst, all of a class's hands err together.
    margins = {**class_means(sums, holdings.margin, holdings.probability), **holdings.class_margins}
    return {name: (mean, margins[name]) for name, mean in means.items()}


def _grid(setting: Setting, count: Count, seat: int, holdings: Holdings) -> Grid:
    figures = class_figures(count, class_sums(holdings.combos), holdings)
    own_margins, precision = tile_precision(doubt for _, doubt in figures.values())
    fair_share = 1 / len(setting.players)
    tiles = {
        name: share_tile(name, mean, doubt, heat_about(mean, fair_share), own_margins)
        for name, (mean, doubt) in figures.items()
    }
    caption = f"{setting.whose(seat)} equity in % by class.{precision}"
    return class_grid(tiles, setting.lowest_rank, caption)


def _hits(count: Count, sums: Sums, holdings: Holdings) -> Table:
    figures = class_figures(count, sums, holdings)
    total = np.cumsum(holdings.weights)[-1]  # added in a class's order, so that all is just 100%
    cells: dict[str, list[Line | Bar]] = {
        name: [
            plain(combo_count(weight)),
            percent(weight / total),
            *percent_and_bar(*figures[name]),
        ]
        for name, weight in sums(holdings.weights).items()
        if weight
    }
    columns = [
        *(Column(title, "number") for title in ("Combos", "Share", "Equity")),
        Column(kind="bar"),
    ]
    return hits_table(list(figures), columns, cells)


def _best_and_worst(count: Count, holdings: Holdings, shown: int) -> Block:
    equity, margin = holdings.equity, holdings.margin

    def rows(alike_by_index: dict[int, int]) -> Iterator[Row]:
        for index in sorted(alike_by_index, key=lambda index: np.nan_to_num(-equity[index], nan=1)):
            name = cards(holdings.combos[index].tolist())
            if alike := alike_by_index[index]:
                name += muted(f" and {alike:,} alike")
            yield Row([name, *percent_and_bar(float(equity[index]), count.margin(margin[index]))])

    if holdings.too_rough:
        return muted(holdings.too_rough)
    figures = [Column("Equity", "number"), Column(kind="bar")]
    if len(equity) <= 2 * shown:
        every = dict.fromkeys(reversed(range(len(equity))), 0)
        return Table([Column("Hand"), *figures], list(rows(every)))
    # Going by the near end of each interval keeps a lucky draw or two from topping the list.
    left = np.isfinite(margin)
    best = _take_largest(equity - margin, holdings.combos, left, shown)
    worst = _take_largest(-equity - margin, holdings.combos, left, shown)
    more = len(equity) - sum(1 + alike for alike in (best | worst).values())
    gap = [Row([muted(f"{more:,} more"), [], []])] if more else []
    return Table([Column("Best and worst"), *figures], [*rows(best), *gap, *rows(worst)])


def _take_largest(
    values: NDArray[np.float64], combos: NDArray[np.uint8], left: NDArray[np.bool_], most: int
) -> dict[int, int]:
    """Take hands out of `left`, each with how many others have its ranks and its value."""
    values, taken = np.where(left, values, -np.inf), {}
    for _ in range(most):
        if not left.any():
            break
        level = np.flatnonzero(values >= values.max() - _ROUNDING)
        # High cards win a tie.
        alike = level[(combos[level] >> 2 == combos[level[-1]] >> 2).all(axis=1)]
        values[alike], left[alike] = -np.inf, False
        taken[int(level[-1])] = len(alike) - 1
    return taken


def _curve(count: Count, whose: str, holdings: Holdings, mean: float, legend: str) -> Curve:
    if holdings.too_rough:
        return Curve([], [], mean, holdings.too_rough, legend)
    drawn = holdings.probability > 0
    probability, equity = holdings.probability[drawn], holdings.equity[drawn]
    if len(equity) > _CURVE_STEPS:
        levels = np.rint((1 - equity) * _CURVE_LEVELS).astype(np.intp)
        ends = np.arange(1, _CURVE_STEPS + 1) / _CURVE_STEPS
        passed = np.cumsum(np.bincount(levels, probability))
        equity = 1 - np.searchsorted(passed, ends - 0.5 / _CURVE_STEPS) / _CURVE_LEVELS
    else:
        best_first = np.argsort(-equity, kind="stable")
        ends, equity = np.cumsum(probability[best_first]), equity[best_first]
    caption = f"{whose} equity along the range, best hands first."
    if not count.exact:
        caption += " Sampling error makes it a little steeper than it is."
    return Curve([0.0, *ends.tolist()], equity.tolist(), mean, caption, legend)
