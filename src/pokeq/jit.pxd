# What pokeq.numba's machine code calls. Users' caches outlive releases, and know each by name
# alone: give its symbol a new name when its signature or its meaning changes.

from libc.stdint cimport uint8_t, uint64_t

# The rank of a good hand. For a bad one: -1 if the caller is to raise, or 0 if that is arranged.
cdef int jit_rank(
    int game, const uint8_t* cards, Py_ssize_t size, const uint8_t* board, Py_ssize_t board_size
) noexcept nogil
cdef int jit_rank_wide(
    int game, const uint64_t* cards, Py_ssize_t size, const uint64_t* board, Py_ssize_t board_size
) noexcept nogil
