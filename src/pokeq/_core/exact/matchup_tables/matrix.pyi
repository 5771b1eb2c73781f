from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from pokeq._core.ranking.tables import Ruleset

@final
class Matrix:
    def __new__(
        cls, ruleset: Ruleset, board: int, dead: int, to_come: int, tie_share: float
    ) -> Self: ...
    @property
    def equities(self) -> NDArray[np.float64]: ...
    @property
    def units(self) -> int: ...
    def fill(self, start: int, stop: int) -> None: ...

def preflop_matrix(wins: NDArray[np.generic], tie_share: float) -> NDArray[np.float64]: ...
