# What pokeq.numba's machine code uses.

from libc.stdint cimport uint8_t, uint16_t, uint64_t


# A game's `rank_of_key` as data, for the code that _shortcut.py writes into the caller.
# One that is all zeros fits no hand, and sends each to the functions below.
cdef struct Shortcut:
    uint64_t cards[256][2]  # a byte's key and its mask, which is 0 for no card of the deck
    const uint16_t* offsets
    const uint16_t* ranks


# The rank of a good hand. For a bad one: -1 if the caller is to raise, or 0 if that is arranged.
cdef int jit_rank(
    int game, const uint8_t* cards, Py_ssize_t size, const uint8_t* board, Py_ssize_t board_size
) noexcept nogil
cdef int jit_rank_wide(
    int game, const uint64_t* cards, Py_ssize_t size, const uint64_t* board, Py_ssize_t board_size
) noexcept nogil
# Likewise for its low, in a hi-lo game.
cdef int jit_low(
    int game, const uint64_t* cards, Py_ssize_t size, const uint64_t* board, Py_ssize_t board_size
) noexcept nogil
