# cython: cdivision=True
# Random deals of hole cards, in proportion to the product of their weights.

from pokeq._core.model.seating cimport Seating
from pokeq._core.sampling.draws cimport Shoe, Stream, deal_the_rest, guess_ranges, try_ranges
from pokeq._core.sampling.seat_by_seat cimport deal_in_turn


cdef class Dealer:
    cdef Seating seating
    cdef Shoe shoe
    cdef readonly double deal_cost  # nanoseconds; infinite if trials found no deal
    cdef readonly double deals_per_unweighted  # over 1 where deals count with unequal weights


cdef inline double deal_holes(const Shoe* shoe, Stream* stream) noexcept nogil:
    """Give every seat a hand, and return the weight that the deal must count with."""
    cdef double weight = 0
    if shoe.guessing:
        weight = guess_ranges(shoe, stream)
    while weight == 0:
        # After a collision everybody redraws: redrawing one seat alone would be biased.
        weight = (
            deal_in_turn(shoe, stream) if shoe.in_turn
            else <double>(try_ranges(shoe, stream) == shoe.source_count)
        )
    deal_the_rest(shoe.table, stream)
    return weight
