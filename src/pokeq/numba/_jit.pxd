# What pokeq.numba's machine code uses.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t


# A game's `rank_of_key` as data, for the code that _shortcut.py writes into the caller.
# One that is all zeros fits no hand, and sends each to the functions below.
cdef struct Shortcut:
    uint64_t cards[256][2]  # a byte's key and its mask, which is 0 for no card of the deck
    const uint16_t* offsets
    const uint16_t* ranks


# For bad input, each of these returns a `Fault` with a minus sign.

# The rank of a hand.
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

# The functions of capi.pxd, on wide ids whose number is still to be checked.
cdef int64_t jit_category(int64_t game, int64_t rank) noexcept nogil
cdef int64_t jit_payouts(
    int64_t game, const int64_t* holes, int64_t seats, int64_t hole_count, const int64_t* board,
    Py_ssize_t board_size, const double* contributions, int64_t amounts, const uint8_t* folded,
    int64_t flags, double* collected,
) noexcept nogil
cdef int64_t jit_equity(
    int64_t game, const int64_t* hole, Py_ssize_t size, const int64_t* board,
    Py_ssize_t board_size, int64_t opponents, double margin, uint64_t seed, double* equity,
) noexcept nogil
cdef int64_t jit_values(
    const void* prepared, const void* reach, int64_t item_size, int64_t count, int64_t shapes_fit,
    double win, double tie, double lose, void* values,
) noexcept nogil
cdef int64_t jit_index(const void* indexer, const int64_t* cards, Py_ssize_t size) noexcept nogil
