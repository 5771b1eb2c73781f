"""What the engine hands to a question."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Stopped = Literal["exact", "margin", "samples", "time"]


class Detail(NamedTuple):
    """The figures of one `Ask`.

    ========== ============= ====================================
    ask        `probability` `value`, `stderr`, `margin`
    ========== ============= ====================================
    CATEGORIES empty         `[seats, 9]`, chances; in hi-lo, a
                             tenth column of making a low
    NEXT_CARDS `[52]`        `[52, seats]`, equity after the card
    HANDS      `[n]`         `[n]`, equity of each of `masks`
    ========== ============= ====================================

    A card or a hand that can't come, or was never drawn, has probability 0 and NaN figures.
    """

    probability: NDArray[np.float64]
    value: NDArray[np.float64]
    stderr: NDArray[np.float64]
    margin: NDArray[np.float64]
    masks: NDArray[np.uint64]


class Estimate(NamedTuple):
    """An exact answer, or a sample so far. The tuples go by seat."""

    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    stderr: tuple[float, ...]
    margin: tuple[float, ...]
    win_margin: tuple[float, ...]
    tie_margin: tuple[float, ...]
    deals: int
    seed: int | None
    stopped: Stopped
    # A function, where a sample may have millions of hands: a deadline can't wait for them.
    detail: Detail | Callable[[], Detail] | None
    # These may be empty in a high-only game.
    low_equity: tuple[float, ...] = ()
    low_margin: tuple[float, ...] = ()
    # Of a sample by hand: by the name of each class that it drew, such as "AKs" or "top_pair".
    class_margins: dict[str, float] | None = None
    # With two boards: for each seat, a figure on each.
    board_equity: tuple[tuple[float, ...], ...] = ()
    board_margin: tuple[tuple[float, ...], ...] = ()

    def worked_detail(self) -> Detail:
        assert self.detail is not None
        return self.detail() if callable(self.detail) else self.detail
