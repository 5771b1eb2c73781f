from pokeq._core.base.memory cimport Memory
from pokeq._core.base.pacer cimport Pacer
from pokeq._core.sampling.draws cimport Layer, Shoe, Stream


# A layer for each of the shoe's sources, made in about `budget` nanoseconds, or NULL if too wide.
cdef const Layer* count_seatings(
    Memory memory, Pacer pacer, const Shoe* shoe, double budget
) except? NULL
# Seats the ranges by one walk through `shoe.graph`. False if two of them collide.
cdef bint try_graph(const Shoe* shoe, Stream* stream) noexcept nogil
