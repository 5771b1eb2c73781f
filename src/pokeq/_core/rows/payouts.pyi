from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pokeq._core.ranking.tables import Ruleset

_Ids = tuple[int, ...]
_Pot = TypeVar("_Pot")

def pay_rows(
    ruleset: Ruleset,
    holes: NDArray[np.int8],
    boards: NDArray[np.int8],
    contributions: NDArray[np.float64],
    folded: NDArray[np.uint8] | None,
    out: NDArray[np.float64],
) -> tuple[int, int]: ...
def contest_pots(
    ruleset: Ruleset,
    hands: tuple[object, ...],
    board: _Ids,
    dead: _Ids,
    stakes: tuple[float, ...],
    kind: type[_Pot],
    preflop_wins: NDArray[np.generic] | None,
) -> tuple[int, int, list[_Pot]]: ...
def is_covered(amount: float, by: float) -> bool: ...
def plain_amounts(given: object) -> tuple[float, ...] | None: ...
