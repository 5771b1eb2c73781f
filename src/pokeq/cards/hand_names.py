"""A made hand, and how players say it."""

from collections import Counter
from functools import total_ordering
from itertools import combinations
from typing import Self

from pokeq.cards import ACE, format_cards
from pokeq.games import Category

_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
# From the weakest, 8-7-6-5-4, to the wheel.
_LOW_NAMES = ("No low", *map("-".join, combinations("8765432A", 5)))


@total_ordering
class BestHand:
    """A made hand. Hands of one game compare by rank, so those that split a pot are equal.

    It prints as "Two pair, aces and kings".
    """

    __module__ = "pokeq"  # Pickles name the public path.
    __slots__ = ("_cards", "_category", "_rank")

    _cards: tuple[int, ...]
    _category: Category
    _rank: int

    def __new__(cls, rank: int, category: Category, cards: tuple[int, ...]) -> Self:
        # Stored pickles pass these three alone, so any later argument needs a default.
        hand = super().__new__(cls)
        hand._rank, hand._category, hand._cards = rank, category, cards
        return hand

    @property
    def rank(self) -> int:
        """What `evaluate` gives: higher is better."""
        return self._rank

    @property
    def category(self) -> Category:
        """The kind of hand."""
        return self._category

    @property
    def cards(self) -> tuple[int, ...]:
        """The ids of the best five cards, most telling first."""
        return self._cards

    def __eq__(self, other: object) -> bool:
        return self._rank == other._rank if isinstance(other, BestHand) else NotImplemented

    def __lt__(self, other: "BestHand") -> bool:
        return self._rank < other._rank if isinstance(other, BestHand) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rank)

    def __reduce__(self) -> tuple[object, ...]:
        return BestHand, (self._rank, self._category, self._cards)

    def __repr__(self) -> str:
        return f"<BestHand {self._rank}: {self} ({format_cards(self._cards)})>"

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


def low_name(low: int) -> str:
    """What `evaluate(..., low=True)` gave, as players say it: "6-4-3-2-A"."""
    return _LOW_NAMES[low]


def in_speaking_order(cards: tuple[int, ...], category: Category) -> tuple[int, ...]:
    """Larger groups first, then higher cards; an ace that plays low goes last."""
    copies = Counter(card // 4 for card in cards)
    top, *rest = sorted(cards, key=lambda card: (copies[card // 4], card), reverse=True)
    is_straight = category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH)
    return (*rest, top) if is_straight and top // 4 != rest[0] // 4 + 1 else (top, *rest)


def _plural(rank: int) -> str:
    return _WORDS[rank] + ("es" if _WORDS[rank] == "six" else "s")
