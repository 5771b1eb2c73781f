"""What two hole cards make on a board, and what they draw to.

A hole card must take part: a straight or better counts only as the hand's best five cards, and only
if those beat the board's own. Sets of ranks are ints with one bit a rank.
"""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import ACE
from pokeq.errors import RangeError
from pokeq.games import Category, Game
from pokeq.hands import category, evaluate
from pokeq.ranges.universe import Flags
from pokeq.text import quoted

MADE_HANDS = (
    *("straight_flush", "quads", "full_house", "flush", "straight", "set", "trips", "two_pair"),
    *("overpair", "top_pair", "second_pair", "weak_pair", "ace_high", "no_pair"),
)
DRAWS = (
    *("flush_draw", "nut_flush_draw", "backdoor_flush_draw"),
    *("open_ended", "gutshot", "overcards"),
)
CLASSES = MADE_HANDS + DRAWS

_FIVE_CARD_CLASSES = {
    Category.STRAIGHT_FLUSH: "straight_flush",
    Category.FULL_HOUSE: "full_house",
    Category.FLUSH: "flush",
    Category.STRAIGHT: "straight",
}


def class_columns(names: str | Iterable[str]) -> list[int]:
    """Where named classes stand in `CLASSES`. Text may name several, parted by commas."""
    if not isinstance(names, Iterable):
        raise TypeError(f"classes must be names such as 'top_pair', not {type(names).__name__}")
    columns = []
    for name in names.split(",") if isinstance(names, str) else names:
        if not isinstance(name, str):
            raise TypeError(f"a class is a name such as 'top_pair', not {type(name).__name__}")
        # Tables print top_pair as "Top pair".
        words = name.lower().replace("-", " ").split()
        for each in ["_".join(words)] if "_".join(words) in CLASSES else words:
            if each not in CLASSES:
                choices = ", ".join(CLASSES)
                raise RangeError(f"unknown class {quoted(name.strip())}: choose from {choices}")
            columns.append(CLASSES.index(each))
    return columns


def classify(combos: NDArray[np.uint8], board: tuple[int, ...], game: Game) -> Flags:
    """For each hand, a flag for each of `CLASSES`."""
    table = _Board(board, game)
    suits = [card & 3 for card in board]
    useful_suits = {suit for suit in suits if suits.count(suit) >= len(board) - 2}
    known: dict[tuple[int, ...], list[bool]] = {}
    rows = []
    for hole in combos.tolist():
        # Suits that can't make a flush by the river are all alike.
        kind = tuple(card if card & 3 in useful_suits else -1 - (card >> 2) for card in hole)
        if kind not in known:
            names = table.classes(hole)
            known[kind] = [name in names for name in CLASSES]
        rows.append(known[kind])
    return np.array(rows, bool).reshape(-1, len(CLASSES))


class _Board:
    def __init__(self, cards: tuple[int, ...], game: Game) -> None:
        self.cards, self.lowest = list(cards), game.lowest_rank
        self.ranks = sorted((card >> 2 for card in cards), reverse=True)
        self.game = game.name
        self.own_rank = evaluate(cards, game=game.name) if len(cards) == 5 else 0

    def classes(self, hole: list[int]) -> set[str]:
        made = self._made(hole)
        names = {made}
        if len(self.cards) < 5:
            names.update(self._flush_draws(hole), self._straight_draws(hole))
            if made in ("ace_high", "no_pair") and min(hole) >> 2 > self.ranks[0]:
                names.add("overcards")
        return names

    def _made(self, hole: list[int]) -> str:
        best = evaluate(hole, self.cards, game=self.game)
        name = _FIVE_CARD_CLASSES.get(category(best, game=self.game))
        if name and best > self.own_rank:
            return name
        ranks = [card >> 2 for card in hole]
        most = max(self.ranks.count(rank) + ranks.count(rank) for rank in ranks)
        if most == 4:
            return "quads"
        if most == 3:
            return "set" if ranks[0] == ranks[1] else "trips"
        return self._pairs(ranks)

    def _pairs(self, ranks: list[int]) -> str:
        paired = [rank for rank in ranks if rank in self.ranks]
        if len(paired) == 2:
            return "two_pair"
        if not paired and ranks[0] != ranks[1]:
            return "ace_high" if ACE in ranks else "no_pair"
        pair = (paired or ranks)[0]
        if pair >= self.ranks[0]:
            return "top_pair" if paired else "overpair"
        above = {rank for rank in self.ranks if rank > pair}
        return "second_pair" if len(above) == 1 else "weak_pair"

    def _improves_straight(self, board: int, own: int) -> bool:
        return _straight(board | own, self.lowest) > _straight(board, self.lowest)

    def _flush_draws(self, hole: list[int]) -> Iterator[str]:
        for suit in {card & 3 for card in hole}:
            board, own = _ranks(self.cards, suit), _ranks(hole, suit)
            count = (board | own).bit_count()
            if count == 4:
                yield "flush_draw"
                if own.bit_length() == (~board & 0x1FFF).bit_length():
                    yield "nut_flush_draw"
            elif count == 3 and len(self.cards) == 3:
                yield "backdoor_flush_draw"

    def _straight_draws(self, hole: list[int]) -> Iterator[str]:
        board, own = _ranks(self.cards), _ranks(hole)
        if not _straight(board | own, self.lowest):
            ranks = range(self.lowest, ACE + 1)
            outs = sum(self._improves_straight(board | 1 << rank, own) for rank in ranks)
            if outs:
                yield "open_ended" if outs > 1 else "gutshot"


def _ranks(cards: list[int], suit: int | None = None) -> int:
    """The set of ranks of these cards, or of those of one suit."""
    return sum({1 << (card >> 2) for card in cards if suit in (None, card & 3)})


@cache
def _straight(ranks: int, lowest: int) -> int:
    """A number that grows with the best straight's top card; 0 for none."""
    line = ranks << 1 | (ranks >> ACE) << lowest  # The ace also stands below the lowest rank.
    return (line & line >> 1 & line >> 2 & line >> 3 & line >> 4).bit_length()
