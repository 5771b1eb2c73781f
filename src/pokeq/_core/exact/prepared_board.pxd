# A board that is ready to give every hand's value against any reach.

from libc.math cimport fabs
from libc.stdint cimport int64_t

from pokeq._core.base.faults cimport BAD_PAYOFF, BAD_REACH, NO_FAULT, Fault
from pokeq._core.model.seating cimport Seating
from pokeq._core.simd.reach cimport (
    LARGEST_FACTOR, Payoffs, PreparedBoard, weigh_doubles, weigh_floats,
)

ctypedef fused Real:
    double
    float


cdef class Prepared:
    cdef Seating seating
    cdef PreparedBoard board


cdef inline Fault weigh(
    const PreparedBoard* board, const Real* reach, int64_t count, Payoffs payoffs, Real* values,
    int64_t* good,
) noexcept nogil:
    """`values` may be `reach` itself. `good` counts the vectors that got theirs."""
    good[0] = 0
    if not (
        fabs(payoffs.win) <= LARGEST_FACTOR and fabs(payoffs.tie) <= LARGEST_FACTOR
        and fabs(payoffs.lose) <= LARGEST_FACTOR
    ):
        return BAD_PAYOFF
    if Real is double:
        good[0] = weigh_doubles(board, reach, count, payoffs, values)
    else:
        good[0] = weigh_floats(board, reach, count, payoffs, values)
    return NO_FAULT if good[0] == count else BAD_REACH
