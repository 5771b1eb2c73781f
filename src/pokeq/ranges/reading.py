"""From range text to hands and weights: clean it, tell its format, and remember the result."""

import re

from pokeq.cards import SYMBOLS_TO_LETTERS
from pokeq.games import Game
from pokeq.ranges import holdem
from pokeq.ranges.universe import Masks, Weights, held
from pokeq.text import plain, warn


def read_text(text: str, game: Game, order: str) -> tuple[Masks, Weights]:
    """The hands that text names, with their weights."""
    notes: list[str] = []
    cleaned = re.sub(r"[ \t]+", " ", plain(text).translate(SYMBOLS_TO_LETTERS))
    weights = holdem.read(cleaned, game, order, notes)
    for note in notes:
        warn(note)
    return held(weights, game)
