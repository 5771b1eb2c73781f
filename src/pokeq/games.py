"""The games, each a row of data, and the categories of hands."""

import re
from enum import IntEnum
from functools import lru_cache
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
    hi_lo: bool = False  # the best low, eight or better, takes half the pot

    @property
    def deck(self) -> range:
        """The ids of the game's cards."""
        return range(4 * self.lowest_rank, 52)


def _swapped(order: tuple[Category, ...], one: Category, other: Category) -> tuple[Category, ...]:
    return tuple({one: other, other: one}.get(category, category) for category in order)


_STANDARD = tuple(Category)
_CLASSIC = _swapped(_STANDARD, Category.FLUSH, Category.FULL_HOUSE)
_TRITON = _swapped(_CLASSIC, Category.THREE_OF_A_KIND, Category.STRAIGHT)

# Users' compiled code knows a game by its place here, so new ones go last.
GAMES = (
    Game("holdem", "Hold'em", 0, 2, False, _STANDARD),
    Game("shortdeck-triton", "Short deck (trips beat a straight)", 4, 2, False, _TRITON),
    Game("shortdeck-classic", "Short deck (a straight beats trips)", 4, 2, False, _CLASSIC),
    Game("plo4", "Four-card Omaha", 0, 4, True, _STANDARD),
    Game("plo5", "Five-card Omaha", 0, 5, True, _STANDARD),
    Game("plo6", "Six-card Omaha", 0, 6, True, _STANDARD),
    Game("plo4-hilo", "Four-card Omaha hi-lo", 0, 4, True, _STANDARD, hi_lo=True),
    Game("plo5-hilo", "Five-card Omaha hi-lo", 0, 5, True, _STANDARD, hi_lo=True),
    Game("plo6-hilo", "Six-card Omaha hi-lo", 0, 6, True, _STANDARD, hi_lo=True),
)

GAME_BY_NAME = {game.name: game for game in GAMES}

# How people spell the games, in lower case and without spaces or punctuation.
_LIMIT = "(?:nl|pl|fl|nolimit|potlimit|limit)?"
_HOLDEM = rf"{_LIMIT}(?:texas)?holdem|nlhe?"
_SHORT_DECK = r"(?:shortdeck|6\+|6plus|sixplus)(?:holdem)?(triton|classic)?"
_OMAHA = (
    rf"(?:([456])c(?:ard)?)?(?:plo|{_LIMIT}omaha)(?(1)|([456])?)"
    r"(?:hi|high|(hilow?|highlow|hl|8b?|8orbetter))?"
)
_SHORT_FORMS = {"o8": "plo8", "bigo": "plo5hilo"}
_DIGITS = {"four": "4", "five": "5", "six": "6"}


def game_named(name: str) -> Game:
    """Look a game up by its name, or as people spell it: `Hold'em`, `6+`, `Omaha hi/lo`."""
    if not isinstance(name, str):
        raise TypeError(f"game must be a name such as 'holdem', not {type(name).__name__}")
    if game := GAME_BY_NAME.get(name):
        return game
    games = find_games(name)
    if len(games) > 1:
        raise PokeqError(
            f"{quoted(name)} may be either of two games: write shortdeck-classic if a straight "
            "beats trips (PokerStars, GGPoker), or shortdeck-triton if trips beat a straight"
        )
    if not games:
        names = ", ".join(GAME_BY_NAME)
        raise PokeqError(f"unknown game {quoted(name)}: choose one of {names}")
    return games[0]


def check_has_low(game: Game) -> None:
    """Refuse to rank a low in a game where lows win nothing."""
    if not game.hi_lo:
        names = ", ".join(each.name for each in GAMES if each.hi_lo)
        raise PokeqError(f"{game.name} has no low: low=True needs one of {names}")


@lru_cache(maxsize=64)
def find_games(spelling: str) -> tuple[Game, ...]:
    """The games that text may name: one or none, or both orders for a bare `short deck`."""
    word = re.sub(r"[\s'’_/-]", "", normalised(spelling).lower())
    word = re.sub("^(four|five|six)(?=card)", lambda size: _DIGITS[size[0]], word)
    word = _SHORT_FORMS.get(word, word)
    if re.fullmatch(_HOLDEM, word):
        word = "holdem"
    elif match := re.fullmatch(_SHORT_DECK, word):
        if word.startswith("shortdeck") and not match[1]:
            return GAME_BY_NAME["shortdeck-triton"], GAME_BY_NAME["shortdeck-classic"]
        word = f"shortdeck-{match[1] or 'classic'}"  # 6+ is PokerStars' name for its own game.
    elif match := re.fullmatch(_OMAHA, word):
        word = f"plo{match[1] or match[2] or 4}{'-hilo' if match[3] else ''}"
    return (GAME_BY_NAME[word],) if word in GAME_BY_NAME else ()
