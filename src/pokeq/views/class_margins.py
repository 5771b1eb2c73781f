"""How sure a class's sampled equity is, worked out from the figures of its hands.

Hands alike but for suits are sampled as one pool. Pools err apart, but for the boards that they
share. That part is taken at its largest, as if those boards caused all of a pool's error.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokeq.views.classes import Sums, class_means

Figures = NDArray[np.float64]

_Z = 1.96
_SUIT_ORDERS = 24
# The most that meet one board: RECORDED_WINDOW in tile_rows.pxd, and HANDS_A_DEAL times WORD in
# shared_boards.pyx.
_MOST_DEALS_A_WINDOW = 32
_MOST_POOLS_A_SLICE = 512


class SampledHands(NamedTuple):
    """`share_draws` is true where one sampled board served many hands.

    Otherwise a few deals share each sampled board. That matters only with three or more cards
    `to_come`: from the flop on, every block meets every run-out.
    """

    combos: NDArray[np.uint8]
    probability: Figures
    equity: Figures
    margin: Figures
    share_draws: bool
    to_come: int


def class_margins(sums: Sums, hands: SampledHands, overall_margin: float) -> dict[str, float]:
    """The margin of each class's equity, NaN where it was never drawn."""
    probability = hands.probability
    equity = np.where(probability > 0, hands.equity, 0)
    sizes = _pool_sizes(hands.combos, probability + equity)
    pool = sizes * probability
    totals = sums(probability)
    total = np.array([each or np.nan for each in totals.values()])

    def mean(values: Figures) -> Figures:
        return np.array(list(class_means(sums, values, probability).values()))

    # A pool's count in a window has mean c and mean square c + c², of which c² is common to all.
    # So two pools' errors are correlated by at most the root of the product of their shares.
    copies = _MOST_DEALS_A_WINDOW * pool * (hands.to_come > 2)
    shared = copies / (1 + copies)
    if hands.share_draws:
        shared = np.maximum(shared, min(_MOST_POOLS_A_SLICE / (1 / sizes).sum(), 1))
    together = mean(hands.margin * np.sqrt(shared))

    # First bound on the rest: the pools' margins add as squares.
    of_hands = np.sqrt(mean(pool * (1 - shared) * hands.margin**2) / total)
    # How often each hand was drawn is sampled too, which matters as far as a class's hands differ.
    # That error is at most the overall one times the class's part of the spread between all hands.
    centre = mean(equity)
    whole_spread = float(probability @ (equity - probability @ equity) ** 2) or 1.0
    spread = np.maximum(mean(equity**2) - centre**2, 0) / whole_spread / total
    # Rare hands are sampled apart, so a tiny class needs another bound: a pool's margin is at least
    # Z² over its draws, which is the square of its share's margin as a part of that share.
    doubt = pool * hands.margin
    about = mean(doubt * equity**2) - 2 * centre * mean(doubt * equity) + centre**2 * mean(doubt)
    of_draws = np.minimum(min(overall_margin, 1) ** 2 * spread, about.clip(0) / total)
    by_errors = np.hypot(of_hands, np.sqrt(of_draws))

    # Second bound, for many pools of a draw or two: their scatter holds all of their error.
    # As in Wilson's interval, it allows for outcomes that none of them met.
    weight = mean(pool)
    scatter = mean(pool * equity**2) - 2 * centre * mean(pool * equity) + centre**2 * weight
    by_scatter = _Z * np.hypot(np.sqrt(scatter.clip(0) / total), _Z * weight / total)

    margins = np.hypot(np.minimum(by_errors, by_scatter), together)
    return dict(zip(totals, margins.tolist(), strict=True))


def _pool_sizes(combos: NDArray[np.uint8], figure: Figures) -> NDArray[np.intp]:
    """A pool's hands have the same ranks and figures. A chance match only widens a margin."""
    ranks = (combos >> 2) @ 13.0 ** np.arange(combos.shape[1])
    _, pools, sizes = np.unique(ranks + figure, return_inverse=True, return_counts=True)
    return np.minimum(sizes[pools], _SUIT_ORDERS)
