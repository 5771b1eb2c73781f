"""PioSOLVER's vector: 1,326 weights in `COMBOS` order."""

import re

import numpy as np

from pokeq.cards import COMBOS
from pokeq.errors import RangeError
from pokeq.games import Game
from pokeq.ranges.universe import Hands, held
from pokeq.ranges.weights import WEIGHT_SHAPE, fraction, tidy_fractions


def read(text: str, game: Game, order: str, doubts: list[str]) -> Hands | None:
    """Read text that opens with a weight and goes on with a number."""
    if game.hole_count != 2 or not re.match(rf"-?{WEIGHT_SHAPE}[\s,;]++[0-9.-]++(?![(%])", text):
        return None
    numbers = text.replace(",", " ").replace(";", " ").split()
    if len(numbers) != len(COMBOS):
        raise RangeError(
            f"a vector of weights needs {len(COMBOS)} numbers, one for each combo, "
            f"and this has {len(numbers)}"
        )
    weights = tidy_fractions(numbers)
    if weights is None:
        weights = np.array([fraction(each, each) for each in numbers])
    return held(weights, game)
