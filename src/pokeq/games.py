"""The games, each a row of data, and the categories of hands."""

import re
from enum import IntEnum
from typing import NamedTuple

from pokeq.errors import PokeqError
from pokeq.text import normalised, quoted


class Category(IntEnum):
    """The kind of a five-card hand. The number is a column index: compare strength by rank."""

    # Stored pickles name this class by this module, so it can never move.
    HIGH_CARD = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    def __str__(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else str(self), spec)


class Game(NamedTuple):
    """The rules of one game."""

    name: str
    title: str
    lowest_rank: int
    hole_count: int
    two_plus_three: bool
    weakest_first: tuple[Category, ...]

    @property
    def deck(self) -> range:
        """The ids of the game's cards."""
        return range(4 * self.lowest_rank, 52)


def _swapped(order: tuple[Category, ...], one: Category, other: Category) -> tuple[Category, ...]:
    return tuple({one: other, other: one}.get(category, category) for category in order)


_STANDARD = tuple(Category)
_CLASSIC = _swapped(_STANDARD, Category.FLUSH, Category.FULL_HOUSE)
_TRITON = _swapped(_CLASSIC, Category.THREE_OF_A_KIND, Category.STRAIGHT)

GAMES = (
    Game("holdem", "Hold'em", 0, 2, False, _STANDARD),
    Game("shortdeck-triton", "Short deck (trips beat a straight)", 4, 2, False, _TRITON),
    Game("shortdeck-classic", "Short deck (a straight beats trips)", 4, 2, False, _CLASSIC),
    Game("plo4", "Four-card Omaha", 0, 4, True, _STANDARD),
    Game("plo5", "Five-card Omaha", 0, 5, True, _STANDARD),
)

GAME_BY_NAME = {game.name: game for game in GAMES}
GAME_BY_NAME |= {"shortdeck": GAME_BY_NAME["shortdeck-triton"], "plo": GAME_BY_NAME["plo4"]}


def game_named(name: str) -> Game:
    """Look a game up by its name or its alias, in any case, and spaced as in `short deck`."""
    if not isinstance(name, str):
        raise TypeError(f"game must be a name such as 'holdem', not {type(name).__name__}")
    game = GAME_BY_NAME.get(name) or GAME_BY_NAME.get(_closed_up(name))
    if game is None:
        names = ", ".join(game.name for game in GAMES)
        raise PokeqError(f"unknown game {quoted(name)}: choose one of {names}")
    return game


def _closed_up(name: str) -> str:
    words = "-".join(normalised(name).lower().split())
    return re.sub("^(hold|short|plo)['’-]+", r"\1", words)
