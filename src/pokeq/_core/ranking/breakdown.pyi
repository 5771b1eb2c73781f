from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from pokeq._core.ranking.tables import Ruleset

class HandClass(IntEnum):
    STRAIGHT_FLUSH = 0
    QUADS = 1
    FULL_HOUSE = 2
    FLUSH = 3
    STRAIGHT = 4
    SET = 5
    TRIPS = 6
    TWO_PAIR = 7
    OVERPAIR = 8
    TOP_PAIR = 9
    SECOND_PAIR = 10
    WEAK_PAIR = 11
    ACE_HIGH = 12
    NO_PAIR = 13
    FLUSH_DRAW = 14
    NUT_FLUSH_DRAW = 15
    BACKDOOR_FLUSH_DRAW = 16
    WRAP = 17
    OPEN_ENDED = 18
    GUTSHOT = 19
    OVERCARDS = 20
    NUTS = 21
    TOP_SET = 22
    TOP_TWO_PAIR = 23
    NUT_FLUSH_BLOCKER = 24
    LOW = 25
    NUT_LOW = 26
    LOW_DRAW = 27
    NUT_LOW_DRAW = 28

def classify_rows(
    ruleset: Ruleset,
    hands: NDArray[np.uint64],
    boards: NDArray[np.uint64],
    dead: int,
    with_lows: bool,
    classes: NDArray[np.uint32],
) -> None: ...
def add_by_class(
    classes: NDArray[np.uint32], values: NDArray[np.float64], sums: NDArray[np.float64]
) -> None: ...
def add_by_board(
    ruleset: Ruleset,
    hands: NDArray[np.uint64],
    weights: NDArray[np.float64],
    boards: NDArray[np.uint64],
    with_lows: bool,
    sums: NDArray[np.float64],
) -> None: ...
