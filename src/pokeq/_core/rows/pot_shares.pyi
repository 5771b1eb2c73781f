import numpy as np
from numpy.typing import NDArray

from pokeq._core.ranking.tables import Ruleset

def settle_rows(
    ruleset: Ruleset, holes: NDArray[np.uint8], boards: NDArray[np.uint8], out: NDArray[np.float64]
) -> int: ...
