from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

def read_rows(
    holes: NDArray[np.float32], boards: NDArray[np.float32], deck: int
) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]: ...
def cards_of(mask: int) -> tuple[int, ...]: ...
def mark_impossible(
    ranges: list[NDArray[np.uint64]],
    blocked: NDArray[np.uint64],
    impossible: NDArray[np.uint8],
    pause: Callable[[], object],
) -> None: ...
def row_seed(seed: int, row: int) -> int: ...
