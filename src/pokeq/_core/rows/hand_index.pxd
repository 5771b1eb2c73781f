# Hands numbered up to a renaming of the suits. Users store tables by these numbers, for good.
#
# A suit's *shape* is how many cards it has in each round, and its *holding* which ranks those are:
# a number from 0 for each shape. A class of hands is four (shape, holding) pairs in any order. So
# the suits are sorted, the four shapes pick an *arrangement*, which is a block of numbers, and the
# holdings pick a number within it.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from pokeq._core.base.memory cimport Memory


cpdef enum:
    MOST_ROUNDS = 4
    MOST_CARDS = 11

cdef enum:
    MOST_SHAPES = 192  # of the rounds (3, 3, 3, 2)


cdef struct Arrangement:
    int64_t first
    # By place among the sorted suits: what a holding adds, as a polynomial in it, times 24.
    int64_t terms[4][4]
    uint8_t shapes[4]


cdef struct Numbering:
    int rounds, cards, lowest_rank, shape_count, arrangement_count
    int64_t size
    int sizes[MOST_ROUNDS]
    int strides[MOST_ROUNDS]  # what a card of each round adds to a shape
    uint64_t bits[256]  # by id: its rank's bit among its suit's sixteen, or 0 for no card
    uint32_t holdings[MOST_SHAPES]  # how many each shape has
    int32_t* pair_rows  # by the first two shapes: where their row of `by_third` starts
    uint16_t* by_third  # by the third shape: the arrangement
    Arrangement* arrangements


cdef class Indexer:
    cdef Memory memory
    cdef Numbering numbering


# -1 for a bad or a repeated id.
cdef int64_t index_of(const Numbering* numbering, const uint8_t* ids) noexcept nogil
