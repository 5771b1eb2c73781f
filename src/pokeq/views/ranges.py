"""A range by itself: its size, its chart, its text and what it makes on a board."""

from collections.abc import Mapping, Sequence
from math import comb
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import ACE, COMBOS, combo_rows
from pokeq.cards.chart import class_means, class_sums
from pokeq.games import Game
from pokeq.views.classes import class_grid
from pokeq.views.figures import percent, percent_and_bar, share_tile
from pokeq.views.hits import breakdown_table, flop_hits
from pokeq.views.model import (
    Block,
    Column,
    Grid,
    Line,
    Row,
    Span,
    Table,
    View,
    counted,
    muted,
    plain,
    strong,
)
from pokeq.views.setting import context_line

# Enough for any chart of two-card classes.
_MOST_TOKENS = 200
_SHARE_COLUMNS = Column("Share", "number"), Column(kind="bar")


class RangeData(Protocol):
    """What views read of a `Range`, which prints through them and so can't be imported."""

    @property
    def combos(self) -> NDArray[np.uint8]: ...
    @property
    def weights(self) -> NDArray[np.float64]: ...
    @property
    def total_weight(self) -> float: ...
    def __len__(self) -> int: ...
    def without(self, cards: Sequence[int]) -> Self: ...
    def breakdown(self, board: Sequence[int], *, dead: Sequence[int]) -> dict[str, float]: ...


class HandListData(Protocol):
    """And of its `HandList`."""

    game: Game

    def text_within(self, most_tokens: int) -> str: ...
    def by_class(self, out: Sequence[int]) -> tuple[NDArray[np.uint8], NDArray[np.float64]]: ...


def range_view(
    hands: RangeData,
    listed: HandListData,
    board: Sequence[int] = (),
    dead: Sequence[int] = (),
    title: str = "",
    flop_shares: Mapping[str, float] | None = None,
) -> View:
    game, out = listed.game, (*board, *dead)
    live = hands.without(out)
    text = listed.text_within(_MOST_TOKENS)
    blocks: list[Block] = [
        size_line(hands, game, len(live) if out else None),
        plain(text)
        if text
        else muted(f"Its text has over {_MOST_TOKENS} items, too many to show."),
    ]
    if game.hole_count > 2:
        blocks.append(shapes_table(*listed.by_class(out)))
    else:
        blocks.append(_weight_grid(live, game, out))
    if len(board) >= 3 and len(live):
        blocks.append(breakdown_table(live.breakdown(board, dead=dead), live.total_weight))
    if flop_shares:
        blocks += flop_hits(flop_shares, live.total_weight, game, dead)
    return View(title, context_line(game.title, board, dead), blocks)


def size_line(hands: RangeData, game: Game, live: int | None = None) -> Line:
    count, weight = len(hands), hands.total_weight
    line = strong(counted(count, "combo"))
    if weight != count:
        line.append(Span(f" with a total weight of {weight:,.7g}"))
    line += Span(", "), *percent(weight / comb(len(game.deck), game.hole_count))
    return [*line, Span(" of all hands." if live is None else f" of all hands; {live:,} live.")]


def _weight_grid(live: RangeData, game: Game, out: Sequence[int]) -> Grid:
    weights = np.zeros(len(COMBOS))
    weights[combo_rows(live.combos)] = live.weights
    possible = np.where(np.isin(COMBOS, out).any(axis=1), 0.0, 1.0)
    means = class_means(class_sums(COMBOS), weights, possible)
    tiles = {
        name: share_tile(name, mean, None, mean, own=False)
        for name, mean in means.items()
        if mean > 0
    }
    caption = f"The % of each class's {'live ' if out else ''}combos in the range."
    return class_grid(tiles, game.lowest_rank, caption)


def shapes_table(combos: NDArray[np.uint8], weights: NDArray[np.float64]) -> Table:
    """The shares of an Omaha range's suits and pairs."""
    # A row for each place in a hand, since numpy is slow along short rows.
    places = np.ascontiguousarray(combos.T)
    ranks, suits = places >> 2, places & 3
    suited = sum(((suits == suit).sum(0, np.uint8) > 1).view(np.uint8) for suit in range(4))
    pairs = (ranks[1:] == ranks[:-1]).sum(0, np.uint8)
    trips = (ranks[2:] == ranks[:-2]).any(axis=0)
    shapes = {
        **({"Triple-suited": suited == 3} if combos.shape[1] == 6 else {}),
        "Double-suited": suited == 2,
        "Single-suited": suited == 1,
        "Rainbow": suited == 0,
        "Unpaired": pairs == 0,
        "One pair": pairs == 1,
        "Two pairs": (pairs == 2) & ~trips,
        **({"Three pairs": (pairs == 3) & ~trips} if combos.shape[1] == 6 else {}),
        "Three of a rank or more": trips,
        "With an ace": ranks[0] == ACE,
    }
    total = weights.sum() or 1.0
    shares = {name: float(weights[flags].sum() / total) for name, flags in shapes.items()}
    rows = [Row([plain(name), *percent_and_bar(share)]) for name, share in shares.items()]
    return Table([Column("Shape"), *_SHARE_COLUMNS], rows)
