from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from pokeq.cards import Cards
from pokeq.cards.hand_names import BestHand
from pokeq.games import Category

def evaluate(
    cards: Cards, board: Cards = (), *, game: str = "holdem", low: bool = False
) -> int: ...
def best_hand(cards: Cards, board: Cards = (), *, game: str = "holdem") -> BestHand: ...
@overload
def category(rank: int | np.integer[Any], *, game: str = "holdem") -> Category: ...
@overload
def category(
    rank: Sequence[int] | NDArray[np.integer[Any]], *, game: str = "holdem"
) -> NDArray[np.uint8]: ...
