"""The heatmap of turn or river cards."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import CARD_NAMES, RANKS, SUITS
from pokeq.views.figures import heat_about, percent, share_tile, tile_precision
from pokeq.views.model import Block, Grid, Line, Span, Tile, View, cards, counted, strong
from pokeq.views.setting import Count, Setting


class Outlook(NamedTuple):
    """One seat's equity now and after each of the 52 cards.

    Only a known hand that is behind has `outs`, each with the part of the pot that it takes. Only
    a seat that trails in equity has cards that make it `favourite`, or with `may_be_level` at least
    as good as any. `first_alike` is the first seat with the same hands.
    """

    seat: int
    equity: float
    margin: float
    after: NDArray[np.float64]
    after_margin: NDArray[np.float64]
    outs: Mapping[int, Fraction] | None
    favourite: Sequence[int] | None
    may_be_level: bool
    first_alike: int


def next_cards_view(setting: Setting, count: Count, outlooks: Sequence[Outlook]) -> View:
    street = "turn" if len(setting.board) == 3 else "river"
    blocks: list[Block] = []
    for index, outlook in enumerate(outlooks):
        if index and outlook.first_alike != outlook.seat:
            first = setting.subject(outlook.first_alike).lower()
            alike = f" stands as {first} {'do' if setting.is_you(outlook.first_alike) else 'does'}."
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
    line = [*setting.seat_has(outlook.seat), *now, Span(" now")]
    if outlook.outs is not None:
        line += Span(", and "), *outs_line(outlook.outs, setting.hi_lo)
    outs = None if outlook.outs is None else tuple(outlook.outs)
    if outlook.favourite is not None and outlook.favourite != outs:
        standing, is_you = _favourite(count, outlook), setting.is_you(outlook.seat)
        if outlook.favourite:
            line.append(Span(f". {'You are' if is_you else 'It is'} {standing} after "))
            line += _listed(outlook.favourite, "card")
        else:
            line.append(Span(f". No card makes {'you' if is_you else 'it'} {standing}"))
    return [*line, Span(".")]


def outs_line(outs: Mapping[int, Fraction], hi_lo: bool) -> Line:
    """The outs that win the whole pot, and apart from them those that take only a part."""
    winning = [card for card in outs if outs[card] == 1]
    sharing = [card for card in outs if outs[card] < 1]
    if not sharing:
        return _listed(winning, "out") if winning else [Span("no outs")]
    to_share = " to a larger part of the pot" if hi_lo else " to split the pot"
    if not winning:
        return _listed(sharing, "out", to_share)
    to_win = " to the whole pot" if hi_lo else " to win"
    return [*_listed(winning, "out", to_win), Span("; "), *_listed(sharing, "out", to_share)]


def _favourite(count: Count, outlook: Outlook) -> str:
    clear = "" if count.exact else "clear "
    return f"the {clear}favourite" + " or level" * outlook.may_be_level


def _listed(ids: Sequence[int], noun: str, purpose: str = "") -> Line:
    return [*strong(counted(len(ids), noun)), Span(f"{purpose}: "), *cards(ids[::-1])]


def _marks(setting: Setting, count: Count, outlook: Outlook) -> tuple[dict[int, str], str]:
    """By card, the sign on its tile, and what the signs mean."""
    if outlook.outs is None:
        whom = "you" if setting.is_you(outlook.seat) else "it"
        marks = dict.fromkeys(outlook.favourite or (), "*")
        meanings = {"*": f"makes {whom} {_favourite(count, outlook)}"}
    else:
        marks = {card: "*" if part == 1 else "=" for card, part in outlook.outs.items()}
        sharing = "wins a larger part of the pot" if setting.hi_lo else "splits the pot"
        meanings = {"*": "is an out" + " to the whole pot" * setting.hi_lo, "=": sharing}
    return marks, "".join(f"; {sign} {meanings[sign]}" for sign in sorted({*marks.values()}))


def _heatmap(setting: Setting, count: Count, outlook: Outlook, street: str) -> Grid:
    live = ~np.isnan(outlook.after) if count.deals else ~np.isin(range(52), setting.board)
    marks, meanings = _marks(setting, count, outlook)
    own_margins, precision = tile_precision(map(count.margin, outlook.after_margin[live]))

    def tile(card: int) -> Tile:
        if not live[card]:
            return Tile(CARD_NAMES[card])
        equity, margin = float(outlook.after[card]), count.margin(outlook.after_margin[card])
        heat = heat_about(equity, outlook.equity)
        found = share_tile(CARD_NAMES[card], equity, margin, heat, own_margins)
        return found._replace(mark=marks.get(card, ""))

    ranks, suits = range(12, setting.lowest_rank - 1, -1), range(3, -1, -1)
    whose = setting.whose(outlook.seat)
    return Grid(
        [SUITS[suit] for suit in suits],
        [RANKS[rank] for rank in ranks],
        [[tile(4 * rank + suit) for rank in ranks] for suit in suits],
        f"{whose} equity in % after each {street} card{meanings}.{precision}",
        cards=True,
        key=("Worse", "As now", "Better"),
    )
