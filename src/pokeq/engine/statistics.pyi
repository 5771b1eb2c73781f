import numpy as np
from numpy.typing import NDArray

from pokeq._core.tally import Tally

def overall_errors(tally: Tally) -> tuple[tuple[float, ...], tuple[float, ...]]: ...
def detail_figures(tally: Tally) -> NDArray[np.float64]: ...
