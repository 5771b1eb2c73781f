import numpy as np
from numpy.typing import NDArray

def find_deal(ranges: list[NDArray[np.uint64]], blocked: int) -> int | None: ...
