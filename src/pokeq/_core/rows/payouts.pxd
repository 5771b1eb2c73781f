# What each seat collects from one hand, with its folds and side pots.

from libc.stdint cimport int8_t, uint8_t

from pokeq._core.base.faults cimport Fault
from pokeq._core.exact.board_classes cimport ClassCounter
from pokeq._core.ranking.tables cimport Rules


# One hand, unchecked. An id of -1 pads the board's end, or is a folded seat's unknown card.
cdef struct PlayedHand:
    int seats, board_size
    const int8_t* holes
    const int8_t* board
    const double* contributions
    const uint8_t* folded  # or NULL if nobody did


# A short board needs a counter. If this points to NULL one is made, which the caller frees.
cdef Fault pay_hand(
    const Rules* rules, const PlayedHand* hand, ClassCounter** counter, double* collected
) noexcept nogil
