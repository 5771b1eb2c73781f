from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from pokeq._core.model.seating import Seating

@final
class LoneHands:
    def __new__(
        cls,
        versus: Seating,
        opponents: int = 1,
        margin: float = 0,
        seed: int = 0,
        preflop_wins: NDArray[np.generic] | None = None,
        counts: NDArray[np.uint8] | None = None,
    ) -> Self: ...
    def run(
        self, holes: NDArray[np.uint64], boards: NDArray[np.uint64], start: int, stop: int
    ) -> NDArray[np.float64]: ...
