# The figures by category, next card or hand of one block of tiles.

from libc.stdint cimport int32_t, uint16_t

from pokeq._core.base.limits cimport CATEGORY_COUNT, HAS_LOW, MAX_SEATS
from pokeq._core.base.memory cimport Memory
from pokeq._core.model.seating cimport Table
from pokeq._core.model.tally cimport Tally
from pokeq._core.sampling.class_sums cimport ClassSums
from pokeq._core.sampling.hand_rows cimport HandRows
from pokeq._core.sampling.tile_boards cimport BoardTile
from pokeq._core.sampling.window cimport Window
from pokeq._core.simd.kernels cimport AskedHands, Played

cdef enum:
    RECORDED_WINDOW = 32  # deals whose lanes still fit the first-level cache


cdef class BlockRows:
    cdef Memory memory
    cdef const Table* table
    cdef Tally tally
    cdef Played* played
    # The nine categories in the game's order, and the best rank of each.
    cdef int order[HAS_LOW]
    cdef uint16_t bounds[HAS_LOW]
    cdef double categories[1 + MAX_SEATS * CATEGORY_COUNT]  # the mass, then the values
    cdef double cards[52][1 + MAX_SEATS]
    # A block's hands get rows of the tally from `first` to `used`, found by a hash table.
    cdef const HandRows* hand_rows
    cdef AskedHands* asked
    cdef ClassSums classes
    cdef int32_t* slots
    cdef int slot_bits, first, used

    cdef int prepare(
        self, const Table* table, const HandRows* hand_rows, Tally tally, int block_hands
    ) except -1
    cdef void add(
        self, const BoardTile* boards, const Window* window, double weight, int showdowns
    ) noexcept nogil
    cdef void add_hands(self, const Window* window) noexcept nogil
    cdef void close_block(self) noexcept nogil
