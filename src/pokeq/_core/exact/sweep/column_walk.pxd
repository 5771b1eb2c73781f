# The walk of two ranges when no hand needs a figure of its own. Flushes aside, the hands with one
# pair of ranks are equally strong, so it passes them in one step, by their weights on each card.

from libc.stdint cimport uint8_t

from pokeq._core.base.cards cimport Mask
from pokeq._core.exact.sweep.hand_order cimport Entry, HandOrder
from pokeq._core.exact.sweep.running_sums cimport Standings
from pokeq._core.ranking.rank_patterns cimport COLUMN_COUNT
from pokeq._core.simd.kernels cimport ColumnWeights


cdef struct ColumnWalk:
    ColumnWeights whole[COLUMN_COUNT]
    ColumnWeights left[COLUMN_COUNT]  # without the hands that are blocked or make a flush
    uint8_t place[COLUMN_COUNT]
    double product  # of the seats' whole weights
    Entry holders[52][51]  # by card
    uint8_t holder_count[52]


cdef void sum_columns(ColumnWalk* walk, const HandOrder* order, bint with_runouts) noexcept nogil
# False if rounding could show, and `walk_with_odds` must do it again.
cdef bint walk_columns(
    ColumnWalk* walk, HandOrder* order, Mask board, Mask runout, int known_rank,
    Standings* standings,
) noexcept nogil
