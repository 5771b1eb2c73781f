from .memory cimport Memory
from .seating cimport Table
from .simd cimport MAX_SEATS


# Card prices that make rival ranges leave each other room, and each hand's odds of being drawn.
cdef struct Prices:
    double card[52]
    const double* odds[MAX_SEATS]  # by ranged seat: each weight times its cards' prices


cdef int set_prices(Memory memory, const Table* table, Prices* prices) except -1
