import numpy as np
from numpy.typing import NDArray

SHORTCUTS_ADDRESS: int
HASHING: tuple[int, int, int, int]
MOST_IDS: int

def showdown_address(prepared: object) -> int: ...
def indexer_address(indexer: object) -> int: ...
def sampled_equity(
    game: int, cards: NDArray[np.int64], size: int, opponents: int, margin: float, seed: int
) -> float: ...
