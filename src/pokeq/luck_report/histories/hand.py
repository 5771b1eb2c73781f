"""A hand as it was played, whatever the room."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from pokeq.errors import PokeqError

# Amounts are whole numbers of this decimal place, so that they add up exactly.
PLACES = 8


class HistoryError(PokeqError):
    """Why a hand or a file can't be counted."""


class Skipped(NamedTuple):
    """What was not counted: its file, its first line (from 1) and the cause."""

    file: str
    line: int
    reason: str


class Heading(NamedTuple):
    """What a hand says of itself. `number` and `stakes` are as written; `game` is pokeq's name."""

    room: str
    number: str
    time: datetime
    game: str
    currency: str
    stakes: str


class AllIn(NamedTuple):
    """A showdown whose betting ended before the river. `cards` and `stakes` go by player."""

    board: str
    cards: dict[str, str]
    stakes: dict[str, int]
    folded_chips: list[int]
    dead_money: int
    fees: int
    runs: int


class Unadjusted(NamedTuple):
    """A showdown with an all-in before the river, and why no equity can stand for its result."""

    players: list[str]
    reason: str


class Hand(NamedTuple):
    """A balanced hand. `paid` and `won` (which is net) have every player who was dealt in.

    `heroes` are those whose cards it shows as dealt. `hedgers` cashed out or took insurance.
    """

    heading: Heading
    big_blind: int
    heroes: list[str]
    paid: dict[str, int]
    won: dict[str, int]
    hedgers: set[str]
    all_in: AllIn | Unadjusted | None


def as_float(amount: int) -> float:
    """An amount in the table's money or chips."""
    return float(amount / 10**PLACES)


def as_text(amount: int) -> str:
    """An amount with all its digits, for a message."""
    return f"{Decimal(f'{amount}e-{PLACES}'):,f}".rstrip("0").rstrip(".")
