# cython: cdivision=True
# Rank patterns: cards with their suits forgotten.
#
# Patterns of one size are numbered so that those with high ranks only come first, which makes a
# short deck's patterns a prefix. Of the 6,188 five-card ones, 13 are five of a kind, never dealt.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from pokeq._core.base.cards cimport Mask, take_lowest
from pokeq._core.base.limits cimport MAX_HOLE_CARDS


cdef enum:
    BOARD_PATTERNS = 6188
    PADDED_PATTERNS = 6192  # whole vectors
    # Columns of a board row: 0 for no card, then for each rank itself alone or paired, and with
    # each lower rank. Flush values ascend in this order, straight flushes aside.
    COLUMN_COUNT = 92
    # Sets of three to five suited board cards, after row 0 for all smaller sets.
    FLUSH_ROWS = 2289

cdef uint16_t PATTERN_TERM[MAX_HOLE_CARDS][13]  # [cards still higher][rank]
cdef uint16_t PATTERN_COUNT[14][MAX_HOLE_CARDS + 1]  # [ranks in the deck][size]
cdef uint64_t PATTERN_RANKS[6][BOARD_PATTERNS]  # [size][pattern]: its rank counts
cdef uint16_t BY_TOP_RANK[6][BOARD_PATTERNS]  # [size]: the patterns, sorted by their higher ranks
cdef uint8_t LOW_RANKS[BOARD_PATTERNS]  # of each board pattern
cdef uint16_t BOARDS_AFTER_ONE[13][1824]  # each padded to whole vectors
cdef uint16_t BOARDS_AFTER_TWO[91][464]
cdef uint16_t BOARDS_AFTER_THREE[455][96]
cdef uint16_t BOARDS_AFTER_FOUR[1820][16]
cdef uint16_t EVERY_BOARD[BOARD_PATTERNS]
cdef uint8_t COLUMN[13][13]
cdef uint16_t FLUSH_ROW[8192]
cdef int32_t BINOMIAL[52][MAX_HOLE_CARDS + 1]


# For each size up to a limit, the ways to deal each pattern from some cards.
cdef struct Ways:
    uint16_t of[6][PADDED_PATTERNS]


cdef void count_ways(Mask cards, int rank_count, int largest, Ways* ways) noexcept nogil


cdef inline int pattern_of(Mask cards, int size) noexcept nogil:
    cdef int pattern = 0, higher
    for higher in range(size - 1, -1, -1):
        pattern += PATTERN_TERM[higher][take_lowest(&cards) >> 2]
    return pattern


cdef inline const uint16_t* boards_after(Mask known, int size) noexcept nogil:
    """The board pattern that each pattern of the remaining cards makes with the known ones."""
    cdef int pattern = pattern_of(known, size)
    if size == 3:
        return BOARDS_AFTER_THREE[pattern]
    if size == 4:
        return BOARDS_AFTER_FOUR[pattern]
    if size == 2:
        return BOARDS_AFTER_TWO[pattern]
    if size == 1:
        return BOARDS_AFTER_ONE[pattern]
    return EVERY_BOARD + pattern


cdef inline uint8_t column_of_ranks(uint8_t high, uint8_t low) noexcept nogil:
    """What `COLUMN` holds, as arithmetic that a loop can do in vectors."""
    return <uint8_t>(high * (high + 1)) // 2 + (1 if low == high else <uint8_t>(low + 2))


cdef inline int column_of(int card, int other) noexcept nogil:
    return COLUMN[card >> 2][other >> 2]


cdef inline int32_t deck_index(Mask cards) noexcept nogil:
    """The place of `cards` in the ascending list of all sets of that size."""
    cdef int32_t index = 0
    cdef int size = 0
    while cards:
        size += 1
        index += BINOMIAL[take_lowest(&cards)][size]
    return index
