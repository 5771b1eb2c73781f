# cython: cdivision=True
# Random deals of hole cards, in proportion to the product of their weights.

from pokeq._core.model.seating cimport Seating
from pokeq._core.sampling.draws cimport Shoe, Stream, deal_the_rest, try_ranges
from pokeq._core.sampling.seat_by_seat cimport deal_in_turn
from pokeq._core.sampling.seat_graph cimport try_graph


cdef class Dealer:
    cdef Seating seating
    cdef Shoe shoe
    cdef readonly double deal_cost  # nanoseconds; infinite if trials found no deal
    cdef readonly double deals_per_unweighted  # over 1 where deals count with unequal weights


cdef inline double try_deal(const Shoe* shoe, Stream* stream) noexcept nogil:
    """Seat the ranges, and return the deal's weight, or 0 if they don't fit."""
    if not shoe.crowded:
        return try_ranges(shoe, stream) == shoe.source_count
    if shoe.in_turn:
        return deal_in_turn(shoe, stream)
    return try_graph(shoe, stream)


cdef inline double deal_holes(const Shoe* shoe, Stream* stream) noexcept nogil:
    """Give every seat a hand, and return the weight that the deal must count with."""
    cdef double weight = 0
    while weight == 0:
        # After a collision everybody redraws: redrawing one seat alone would be biased.
        weight = try_deal(shoe, stream)
    deal_the_rest(shoe.table, stream)
    return weight
