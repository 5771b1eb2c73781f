from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from pokeq._core.model.seating import Seating

LARGEST_REACH: float

@final
class Prepared:
    def __new__(cls, seating: Seating, wins: NDArray[np.float64] | None) -> Self: ...
    def weigh(
        self, reach: object, win: float, tie: float, lose: float, out: object
    ) -> NDArray[Any] | tuple[int, int]: ...
