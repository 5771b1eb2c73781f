import numpy as np
from numpy.typing import NDArray

LEAST_STACK: float
MOST_STACK: float

def value_rows(
    stacks: NDArray[np.float64], prizes: NDArray[np.float64], out: NDArray[np.float64]
) -> int: ...
def row_cost(players: int, places: int) -> int: ...
