# cython: cdivision=True
# One board allows few ranks, so each gets a level that fits a byte. Level 0 is rank 0: no hand.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport take_lowest
from pokeq._core.base.limits cimport MAX_RANKS
from pokeq._core.ranking.rank_patterns cimport COLUMN_COUNT
from pokeq._core.ranking.tables cimport Board


cdef inline void mark_rank(uint64_t* present, int rank) noexcept nogil:
    present[rank >> 6] |= <uint64_t>1 << (rank & 63)


cdef inline int number_levels(const Board* board, int* ranks, uint8_t* level_of) noexcept nogil:
    """Write each level's rank and each such rank's level, and return how many there are."""
    cdef uint64_t present[(MAX_RANKS >> 6) + 1]
    cdef int count = 0, column, word
    memset(present, 0, sizeof(present))
    mark_rank(present, 0)
    for column in range(COLUMN_COUNT):
        mark_rank(present, board.row[column])
        mark_rank(present, board.flush_row[column])
    for word in range((MAX_RANKS >> 6) + 1):
        while present[word]:
            ranks[count] = 64 * word + take_lowest(&present[word])
            level_of[ranks[count]] = count
            count += 1
    return count
