from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from pokeq._core.model.seating import Seating

@final
class EquityRows:
    def __new__(
        cls,
        versus: Seating,
        opponents: int,
        margin: float,
        seed: int,
        preflop_wins: NDArray[np.generic] | None,
    ) -> Self: ...
    def fill(
        self,
        holes: NDArray[np.uint64],
        boards: NDArray[np.uint64],
        equity: NDArray[np.float64],
        margin: NDArray[np.float64],
        start: int,
        stop: int,
    ) -> None: ...
