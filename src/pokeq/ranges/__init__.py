"""Weighted sets of hands, and the notations that describe them."""

from pokeq.ranges.percentile import percentile
from pokeq.ranges.value import Range

__all__ = ["Range", "percentile"]
