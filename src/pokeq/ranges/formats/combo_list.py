"""A solver's plain list, such as `AA:0.5,AcKd: 0.43` or `KsQs@80`, read in bulk.

The grammar reads the same text alike, only slower. Tokens that overlap are left to it.
"""

from functools import cache
from itertools import chain

import numpy as np

from pokeq.cards import ACE, COMBOS
from pokeq.games import Game
from pokeq.ranges.doubts import AT_WEIGHT, fractions
from pokeq.ranges.holdem.tokens import HandClass, class_rows, combo_bits
from pokeq.ranges.universe import Hands, held
from pokeq.ranges.weights import check_decimal_commas, tidy_fractions

_LONGEST = 40 * len(COMBOS)  # Longer text must repeat hands.


def read(text: str, game: Game, order: str, doubts: list[str]) -> Hands | None:
    """Read tidy classes and combos that don't overlap, each with at most one weight."""
    if game.hole_count != 2 or len(text) > _LONGEST or "+" in text:
        return None
    sign, full, scale = ("@", "100", "e-2") if "@" in text else (":", "1", "")
    text = text.replace(sign + " ", sign)
    items = text.replace(",", " ").split()
    if not items:
        return None
    hands, signs, numbers = zip(*[item.partition(sign) for item in items], strict=True)
    table = _rows_by_name(game.lowest_rank)
    if not all(map(table.__contains__, hands)):
        return None
    check_decimal_commas(text)
    weights = tidy_fractions(
        [(n if s else full) + scale for s, n in zip(signs, numbers, strict=True)]
    )
    groups = list(map(table.__getitem__, hands))
    rows = np.fromiter(chain.from_iterable(groups), np.intp)
    if weights is None or np.bincount(rows).max() > 1:
        return None
    if sign == "@":
        doubts += fractions(text, AT_WEIGHT, "@{}", "@{}%")
    vector = np.zeros(len(COMBOS))
    vector[rows] = weights.repeat(list(map(len, groups)))
    return held(vector, game)


@cache
def _rows_by_name(lowest_rank: int) -> dict[str, tuple[int, ...]]:
    classes = [
        HandClass(high, low, suits)
        for high in range(lowest_rank, ACE + 1)
        for low in range(lowest_rank, high + 1)
        for suits in (("", "s", "o") if low < high else ("",))
    ]
    combos = {name: (bits.bit_length() - 1,) for name, bits in combo_bits(lowest_rank).items()}
    return {str(each): class_rows(each) for each in classes} | combos
