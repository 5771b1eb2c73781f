"""Equity by the texture of the flop, and the best and worst flops."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import RANKS, joined
from pokeq.views.figures import (
    ROUGHEST_TO_RANK,
    percent,
    percent_and_bar,
    share_tile,
    tile_precision,
)
from pokeq.views.model import (
    Bar,
    Block,
    Column,
    Grid,
    Line,
    Row,
    Table,
    Tile,
    View,
    cards,
    counted,
    muted,
    plain,
    strong,
    text_of,
)
from pokeq.views.setting import Count, Setting

Flags = NDArray[np.bool_]

_FLOPS_SHOWN = 5  # at each end; a list that short needs no summary
# Smaller differences between flops don't get the heatmap's full colours.
_LEAST_SWING = 0.05


class FlopFigures(NamedTuple):
    """By flop, and then by card or by seat."""

    flops: NDArray[np.uint8]
    probability: NDArray[np.float64]
    probability_margin: NDArray[np.float64]
    equity: NDArray[np.float64]
    margin: NDArray[np.float64]

    @property
    def unknown(self) -> Flags:
        """By flop: whether time ran out before it. Old pickles mark that by margins of 1."""
        return np.asarray(~(self.margin < 1).any(axis=1))

    def mean(self, chosen: Flags) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each seat's equity over some of the flops, and its margin.

        Their samples err apart, but their probabilities come from the same deals.
        """
        total = self.probability[chosen].sum()
        weights, margin = self.probability[chosen] / total, self.margin[chosen]
        mean = weights @ np.where(margin < 1, self.equity[chosen], np.nan)
        of_weights = self.probability_margin[chosen] @ abs(self.equity[chosen] - mean) / total
        return mean, np.sqrt(weights**2 @ margin**2) + of_weights

    def share(self, chosen: Flags) -> tuple[float, float | None]:
        """Some flops' share of them all, and its margin if it has one."""
        total = self.probability.sum()
        share = float(self.probability[chosen].sum() / total)
        margin = float(self.probability_margin @ abs(chosen - share) / total)
        return share, None if chosen.all() and share == 1 else margin or None


def flops_view(
    setting: Setting,
    count: Count,
    figures: FlopFigures,
    divisions: Sequence[Mapping[str, Flags]],
    seat: int,
) -> View:
    """The heatmap, the bars and the order of the flops are the seat's."""
    players = Table(
        [Column("Player")], [Row([setting.numbered(at)]) for at in range(len(setting.players))]
    )
    blocks: list[Block] = [players]
    if len(figures.flops) > 2 * _FLOPS_SHOWN:
        blocks.append(_textures(setting, count, figures, divisions, seat))
        blocks.append(_heatmap(setting, count, figures, seat))
    of_rows = count if figures.margin.any() else count._replace(stopped="exact")
    blocks += _extremes(setting, of_rows, figures, seat)
    return View("Flops", setting.context, blocks, _footer(count, figures))


def _footer(count: Count, figures: FlopFigures) -> str:
    rows = counted(len(figures.flops), "flop")
    if unknown := int(figures.unknown.sum()):
        reached = f"Reached {len(figures.flops) - unknown:,} of {rows} by the time limit"
        return f"{reached}, seed {count.seed}: allow more"
    if count.exact:
        return f"Exact: every deal on {rows}"
    if not figures.margin.any():
        return f"Exact on {rows}, but how likely each is was sampled, seed {count.seed}"
    cut = " by the time limit" if count.stopped == "time" else ""
    return f"Sampled: {rows}{cut}, seed {count.seed}; ± is the 95% interval"


def _seat_columns(setting: Setting, seat: int) -> list[Column]:
    columns = [Column(setting.subject(at), "number") for at in range(len(setting.players))]
    columns.insert(seat + 1, Column(kind="bar", legend=text_of(setting.seat_name(seat))))
    return columns


def _seat_cells(
    count: Count, equity: NDArray[np.float64], margin: NDArray[np.float64], seat: int
) -> list[Line | Bar]:
    cells: list[Line | Bar] = []
    for at, (share, doubt) in enumerate(zip(equity.tolist(), margin, strict=True)):
        if at == seat:
            cells += percent_and_bar(share, count.margin(doubt), 1, "strong")
        else:
            cells.append(percent(share, count.margin(doubt), 1))
    return cells


def _textures(
    setting: Setting,
    count: Count,
    figures: FlopFigures,
    divisions: Sequence[Mapping[str, Flags]],
    seat: int,
) -> Table:
    def row(name: Line, chosen: Flags) -> Row:
        cells = _seat_cells(count, *figures.mean(chosen), seat)
        return Row([name, percent(*figures.share(chosen), 1), *cells])

    whole = "All flops" if np.isclose(figures.probability.sum(), 1) else "These flops"
    rows = [row(strong(whole), np.ones(len(figures.flops), bool))]
    for groups in divisions:
        rows += [row(plain(name), chosen) for name, chosen in groups.items() if chosen.any()]
    columns = [Column("Texture"), Column("Share", "number"), *_seat_columns(setting, seat)]
    return Table(columns, rows)


def _extremes(setting: Setting, count: Count, figures: FlopFigures, seat: int) -> list[Block]:
    def table(title: str, indexes: NDArray[np.intp]) -> Table:
        rows = []
        for at in indexes:
            flop = figures.flops[at].tolist()
            cells = _seat_cells(count, figures.equity[at], figures.margin[at], seat)
            rows.append(Row([cards(flop), *cells], subject=("flop", joined(flop))))
        return Table([Column(title), *_seat_columns(setting, seat)], rows)

    equity, margin = figures.equity[:, seat], figures.margin[:, seat]
    if len(equity) <= 2 * _FLOPS_SHOWN:
        ranked = np.where(figures.unknown, np.inf, -equity)
        return [table("Flop", np.argsort(ranked, kind="stable"))]
    if figures.unknown.any() or np.median(margin) > ROUGHEST_TO_RANK:
        mend = "allow more time" if count.stopped == "time" else "ask for a smaller margin"
        return [muted(f"These figures are too rough to rank flops by: {mend}.")]
    # Going by the near end of each interval keeps a lucky sample from topping the list.
    best = np.argsort(margin - equity, kind="stable")[:_FLOPS_SHOWN]
    worst = np.argsort(-margin - equity, kind="stable")[::-1][:_FLOPS_SHOWN]
    whom = setting.subject(seat).lower()
    return [
        table(f"Best for {whom}", best[np.argsort(-equity[best], kind="stable")]),
        table(f"Worst for {whom}", worst[np.argsort(equity[worst], kind="stable")]),
    ]


def _heatmap(setting: Setting, count: Count, figures: FlopFigures, seat: int) -> Grid:
    """Laid out as the chart of hands is, by the flop's two highest ranks."""
    _, second, first = np.sort(figures.flops // 4).T
    rainbow = np.diff(np.sort(figures.flops % 4)).all(axis=1)
    rows, columns = np.where(rainbow, second, first), np.where(rainbow, first, second)
    means = {}
    for row, column in set(zip(rows.tolist(), columns.tolist(), strict=True)):
        equity, margin = figures.mean((rows == row) & (columns == column))
        means[row, column] = float(equity[seat]), count.margin(margin[seat])
    known = ~figures.unknown & (figures.probability > 0)
    middle = float(figures.mean(known)[0][seat]) if known.any() else 0
    swing = np.nanmax([_LEAST_SWING, *(abs(equity - middle) for equity, _ in means.values())])
    own_margins, precision = tile_precision(margin for _, margin in means.values())

    def tile(row: int, column: int) -> Tile:
        suits = "" if row == column else "s" if row > column else "r"
        label = RANKS[max(row, column)] + RANKS[min(row, column)] + suits
        if (row, column) not in means:
            return Tile(label)
        equity, margin = means[row, column]
        return share_tile(
            label, equity, margin, float(np.nan_to_num((equity - middle) / swing)), own_margins
        )

    ranks = range(12, setting.lowest_rank - 1, -1)
    names = [RANKS[rank] for rank in ranks]
    caption = (
        f"{setting.whose(seat)} equity in % by the flop's two highest cards.{precision} "
        "Top right has two or three of a suit, and bottom left is rainbow."
    )
    tiles = [[tile(row, column) for column in ranks] for row in ranks]
    return Grid(names, names, tiles, caption, key=("Worse", "As on the average flop", "Better"))
