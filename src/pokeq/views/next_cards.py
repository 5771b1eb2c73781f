"""The heatmap of turn or river cards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import CARD_NAMES, RANKS, SUITS
from pokeq.views.figures import heat_about, percent, share_tile, tile_precision
from pokeq.views.model import Block, Grid, Line, Span, Tile, View, cards, counted, strong
from pokeq.views.setting import Count, Setting


class Outlook(NamedTuple):
    """One seat's equity now and after each of the 52 cards.

    Only a known hand that is behind has `outs`, and only a seat that trails in equity has cards
    that make it `favourite`, or with `may_be_level` at least as good as any. `first_alike` is the
    first seat with the same hands.
    """

    seat: int
    equity: float
    margin: float
    after: NDArray[np.float64]
    after_margin: NDArray[np.float64]
    outs: Sequence[int] | None
    favourite: Sequence[int] | None
    may_be_level: bool
    first_alike: int


def next_cards_view(setting: Setting, count: Count, outlooks: Sequence[Outlook]) -> View:
    street = "turn" if len(setting.board) == 3 else "river"
    blocks: list[Block] = []
    for index, outlook in enumerate(outlooks):
        if index and outlook.first_alike != outlook.seat:
            alike = f" stands as player {outlook.first_alike + 1} does."
            blocks.append([*setting.seat_name(outlook.seat), Span(alike)])
            continue
        # Heads-up, the second heatmap would be the first one's negative.
        mirrored = len(setting.players) == 2 and index == 1
        if not mirrored or outlook.outs is not None or outlook.favourite is not None:
            blocks.append(_standing(setting, count, outlook))
        if not mirrored:
            blocks.append(_heatmap(setting, count, outlook, street))
    return View(f"The {street} card", setting.context, blocks, count.footer(setting))


def _standing(setting: Setting, count: Count, outlook: Outlook) -> Line:
    now = percent(outlook.equity, count.margin(outlook.margin))
    line = [*setting.seat_name(outlook.seat), Span(" has "), *now, Span(" now")]
    if outlook.outs is not None:
        line += Span(", and "), *_listed(outlook.outs, "out")
    if outlook.favourite is not None and outlook.favourite != outlook.outs:
        standing = _favourite(count, outlook)
        line += Span(f". It is {standing} after "), *_listed(outlook.favourite, "card")
    return [*line, Span(".")]


def _favourite(count: Count, outlook: Outlook) -> str:
    clear = "" if count.exact else "clear "
    return f"the {clear}favourite" + " or level" * outlook.may_be_level


def _listed(ids: Sequence[int], noun: str) -> Line:
    if not ids:
        return [Span(f"no {noun}s")]
    return [*strong(counted(len(ids), noun)), Span(": "), *cards(ids[::-1])]


def _heatmap(setting: Setting, count: Count, outlook: Outlook, street: str) -> Grid:
    live = ~np.isnan(outlook.after) if count.deals else ~np.isin(range(52), setting.board)
    marked, meaning = outlook.outs, "is an out" + ", which wins more of the pot" * setting.hi_lo
    if marked is None:
        marked, meaning = outlook.favourite, f"makes it {_favourite(count, outlook)}"
    own_margins, precision = tile_precision(map(count.margin, outlook.after_margin[live]))

    def tile(card: int) -> Tile:
        if not live[card]:
            return Tile(CARD_NAMES[card])
        equity, margin = float(outlook.after[card]), count.margin(outlook.after_margin[card])
        heat = heat_about(equity, outlook.equity)
        found = share_tile(CARD_NAMES[card], equity, margin, heat, own_margins)
        return found._replace(marked=card in (marked or ()))

    ranks, suits = range(12, setting.lowest_rank - 1, -1), range(3, -1, -1)
    marks = f"; * {meaning}" if marked else ""
    return Grid(
        [SUITS[suit] for suit in suits],
        [RANKS[rank] for rank in ranks],
        [[tile(4 * rank + suit) for rank in ranks] for suit in suits],
        f"Player {outlook.seat + 1}'s equity in % after each {street} card{marks}.{precision}",
        cards=True,
    )
