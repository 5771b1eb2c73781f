"""The table of final categories."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokeq.views.figures import percent_and_bar, places_for
from pokeq.views.model import Bar, Column, Line, Row, Table, View, muted, plain, text_of
from pokeq.views.setting import Count, Setting


def chances_view(
    setting: Setting,
    count: Count,
    categories: Sequence[str],
    chances: NDArray[np.float64],
    margin: NDArray[np.float64],
    hands_now: Sequence[str],
) -> View:
    """`chances` and `margin` are `[seats, categories]`."""
    seats = range(len(setting.players))
    most = places_for(map(count.margin, margin.flat))
    columns = [Column("By the river")]
    for seat in seats:
        bars = Column(kind="bar", legend=text_of(setting.seat_name(seat)))
        columns += Column(setting.subject(seat), "number"), bars
    rows = []
    for row, category in enumerate(categories):
        cells: list[Line | Bar] = [plain(category)]
        for seat in seats:
            chance, doubt = float(chances[seat, row]), count.margin(margin[seat, row])
            figure, bar = percent_and_bar(chance, doubt, most)
            cells += muted("-") if count.exact and chance == 0 else figure, bar
        rows.append(Row(cells))
    players = Table(
        [Column("Player"), Column("Now" if any(hands_now) else "")],
        [Row([setting.numbered(seat), plain(hands_now[seat])]) for seat in seats],
    )
    blocks = [players, Table(columns, rows)]
    return View("Hand chances", setting.context, blocks, count.footer(setting))
