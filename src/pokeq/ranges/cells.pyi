import numpy as np
from numpy.typing import NDArray

def hand_places(ranks: NDArray[np.uint8], rows: list[tuple[int, int]]) -> NDArray[np.intp]: ...
def marked_masks(
    marks: NDArray[np.uint8 | np.int32], tops: NDArray[np.uint64], lows: NDArray[np.uint64]
) -> NDArray[np.uint64]: ...
def class_numbers(
    masks: NDArray[np.uint64],
    first: NDArray[np.int32],
    shapes: NDArray[np.uint8],
    within: NDArray[np.uint8],
) -> NDArray[np.int32]: ...
