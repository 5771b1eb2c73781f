"""Turn summed tallies into estimates."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally
from pokeq._core.ranking.breakdown import HandClass
from pokeq._core.sampling.standard_error import (
    class_margins,
    detail_figures,
    low_margins,
    overall_errors,
    row_margins,
    win_and_tie_margins,
)
from pokeq.cards.chart import class_name
from pokeq.engine.estimate import Detail, Estimate, Stopped
from pokeq.games import Category

# Below this, sums have lost digits to underflow.
LEAST_MASS = 1e-290


def exact_detail(seating: Seating, seat: int, tally: Tally) -> Detail:
    value = exact_ratios(tally).clip(0, 1)
    return _detail(seating, seat, tally.rows[:, 0], np.stack([value, value * 0, value * 0]))


def exact_ratios(tally: Tally) -> NDArray[np.float64]:
    """Each detail row's values over its mass, or NaN where it has none."""
    mass = tally.rows[:, :1]
    return tally.rows[:, 1:] / np.where(mass >= LEAST_MASS, mass, np.nan)


def sampled_estimate(
    seating: Seating, seat: int, tally: Tally, seed: int | None, stopped: Stopped
) -> Estimate:
    """The tally must not change afterwards. If it is empty, every figure is NaN."""
    detail = partial(_sampled_detail, seating, seat, tally) if seating.ask else None
    errors = (*overall_errors(tally), *win_and_tie_margins(tally))
    lows = (tally.low_shares(), low_margins(tally)) if seating.kind[1] else ((), ())
    classes = _class_margins(tally) if seating.ask == Ask.HANDS else None
    return Estimate(*tally.shares(), *errors, tally.deals, seed, stopped, detail, *lows, classes)


def _class_margins(tally: Tally) -> dict[str, float]:
    by_bit, by_cell = class_margins(tally)
    hits = {HandClass(bit).name.lower(): margin for bit, margin in by_bit.items()}
    return hits | {class_name(*divmod(cell, 13)): margin for cell, margin in by_cell.items()}


def _sampled_detail(seating: Seating, seat: int, tally: Tally) -> Detail:
    mass, figures = tally.rows[:, 0], detail_figures(tally)
    if seating.ask == Ask.HANDS:
        pools, sizes = seating.pools()
        mass, figures = mass[pools] / sizes, figures.take(pools, axis=1)
    return _detail(seating, seat, mass, figures)


def widest_margin(seating: Seating, tally: Tally) -> float:
    """What the `margin` option is compared with."""
    if seating.ask == Ask.CATEGORIES:
        return float(detail_figures(tally)[2].max())
    return max(overall_errors(tally)[1])


def typical_hand_margin(seating: Seating, tally: Tally) -> float:
    """The median hand's margin, or where many hands are rare, one that most of the others meet.

    Rare hands must not hold a sample up, since `rare_hands.py` reaches them far sooner.
    """
    pools, sizes = seating.pools()
    mass = tally.rows[pools, 0] / sizes
    common = int(np.count_nonzero(mass >= mass.mean() / 4))
    place = min(len(mass) // 2, 3 * common // 4)
    return float(np.fmin(np.partition(row_margins(tally)[pools], place)[place], 1))


def with_only_hand(estimate: Estimate, seat: int, mask: int) -> Estimate:
    """A known hand's one row of `Ask.HANDS`, which is its seat's overall figures."""
    value, stderr, margin = (
        np.array([by_seat[seat]]) for by_seat in (estimate.equity, estimate.stderr, estimate.margin)
    )
    detail = Detail(np.ones(1), value, stderr, margin, np.array([mask], np.uint64))
    return estimate._replace(detail=detail)


def _detail(
    seating: Seating, seat: int, mass: NDArray[np.float64], figures: NDArray[np.float64]
) -> Detail:
    mass = np.where(mass >= LEAST_MASS, mass, 0)
    # What can happen keeps a probability above 0, even where the quotient underflows.
    probability = np.maximum(mass / (mass.sum() or np.nan), (mass > 0) * np.finfo(float).tiny)
    masks = np.empty(0, np.uint64)
    if seating.ask == Ask.CATEGORIES:
        _, hi_lo, _ = seating.kind
        by_seat = figures.reshape(3, -1, len(Category) + 1)
        probability, figures = np.empty(0), by_seat[:, :, : len(Category) + hi_lo].copy()
    elif seating.ask == Ask.HANDS:
        masks, figures = seating.masks(seat), figures[:, :, 0]
    return Detail(probability, figures[0], figures[1], figures[2], masks)
