"""Import this module to call pokeq inside `@numba.njit`.

`evaluate`, `category`, `payouts` of one hand, `Showdown.values`, `HandIndexer.index` and this
module's `equity_against_random` compile. Cards are ids there, and `game` and `low` are literals.
"""

from pokeq.numba import _objects, _parallel, _ranking  # noqa: F401 (each teaches Numba something)
from pokeq.numba._one_hand import equity_against_random

__all__ = ["equity_against_random"]
