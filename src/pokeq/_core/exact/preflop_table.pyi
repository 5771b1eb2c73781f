from collections.abc import Callable
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally

def summed_by_class(wins: NDArray[np.generic]) -> NDArray[np.int32]: ...
def preflop_table_cost(seating: Seating) -> float: ...

@final
class PreflopTable:
    def __new__(
        cls, seating: Seating, wins: NDArray[np.generic], by_class: Callable[[], NDArray[np.int32]]
    ) -> Self: ...
    @property
    def units(self) -> int: ...
    def run(self, start: int, stop: int) -> Tally: ...
