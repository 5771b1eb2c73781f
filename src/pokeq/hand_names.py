"""A made hand, and how players say it."""

from collections import Counter
from typing import NamedTuple

from pokeq.cards import ACE
from pokeq.games import Category

_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905


class BestHand(NamedTuple):
    """The best five cards, most telling first. Prints as "Two pair, aces and kings"."""

    rank: int
    category: Category
    cards: tuple[int, ...]

    def __str__(self) -> str:
        first, fourth = self.cards[0] // 4, self.cards[3] // 4
        match self.category:
            case Category.HIGH_CARD:
                return f"High card, {_WORDS[first]}"
            case Category.ONE_PAIR | Category.THREE_OF_A_KIND | Category.FOUR_OF_A_KIND:
                return f"{self.category}, {_plural(first)}"
            case Category.TWO_PAIR:
                return f"Two pair, {_plural(first)} and {_plural(fourth)}"
            case Category.FULL_HOUSE:
                return f"Full house, {_plural(first)} full of {_plural(fourth)}"
            case Category.STRAIGHT_FLUSH if first == ACE:
                return "Royal flush"
            case _:
                return f"{self.category}, {_WORDS[first]} high"


# Pickles name a class by this path, so it is the public one.
BestHand.__module__ = "pokeq"


def in_speaking_order(cards: tuple[int, ...], category: Category) -> tuple[int, ...]:
    """Larger groups first, then higher cards; an ace that plays low goes last."""
    copies = Counter(card // 4 for card in cards)
    top, *rest = sorted(cards, key=lambda card: (copies[card // 4], card), reverse=True)
    is_straight = category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH)
    return (*rest, top) if is_straight and top // 4 != rest[0] // 4 + 1 else (top, *rest)


def _plural(rank: int) -> str:
    return _WORDS[rank] + ("es" if _WORDS[rank] == "six" else "s")
