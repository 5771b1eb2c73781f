"""The figures of two boards, from an estimate for each."""

from functools import partial
from math import hypot

import numpy as np

from pokeq.engine.estimate import Detail, Estimate


def mean_of_boards(first: Estimate, second: Estimate, scoops: Estimate, deals: int) -> Estimate:
    """The boards' estimates are one object, or else independent. `scoops` has wins and ties."""
    error = _error if first is not second else max
    found = Estimate(
        equity=tuple(map(_mean, first.equity, second.equity)),
        win=scoops.win,
        tie=scoops.tie,
        stderr=tuple(map(error, first.stderr, second.stderr)),
        margin=tuple(map(error, first.margin, second.margin)),
        win_margin=scoops.win_margin,
        tie_margin=scoops.tie_margin,
        deals=deals,
        seed=scoops.seed,
        stopped=scoops.stopped,
        detail=first.detail,
        low_equity=tuple(map(_mean, first.low_equity, second.low_equity)),
        low_margin=tuple(map(error, first.low_margin, second.low_margin)),
        class_margins=first.class_margins,
        board_equity=tuple(zip(first.equity, second.equity, strict=True)),
        board_margin=tuple(zip(first.margin, second.margin, strict=True)),
    )
    if first.detail is None or first is second:
        return found
    if first.stopped == "exact":
        return found._replace(detail=_mean_by_hand(first, second))
    one, other = first.class_margins or {}, second.class_margins or {}
    classes = {name: _error(one[name], other[name]) for name in one if name in other}
    return found._replace(detail=partial(_mean_by_hand, first, second), class_margins=classes)


def _mean(one: float, other: float) -> float:
    return (one + other) / 2


def _error(one: float, other: float) -> float:
    return hypot(one, other) / 2


def _mean_by_hand(first: Estimate, second: Estimate) -> Detail:
    """A hand has figures once it was drawn on both boards."""
    one, other = first.worked_detail(), second.worked_detail()
    value = (one.value + other.value) / 2
    chances = np.where(np.isnan(value), 0, one.probability + other.probability)
    stderr = np.sqrt(one.stderr**2 + other.stderr**2) / 2
    margin = np.sqrt(one.margin**2 + other.margin**2) / 2
    return Detail(chances / (chances.sum() or 1), value, stderr, margin, one.masks)
