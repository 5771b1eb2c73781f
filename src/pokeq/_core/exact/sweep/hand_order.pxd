# cython: cdivision=True
# The two-card hands of two or three seats, lined up from weakest to strongest on a board.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from pokeq._core.base.cards cimport Mask
from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.model.seating cimport Hands
from pokeq._core.ranking.rank_patterns cimport COLUMN_COUNT
from pokeq._core.ranking.tables cimport Rules
from pokeq._core.simd.reach cimport Lineup

# From the top down: rank (32 bits), the hand's combo (16), its two cards (8 each).
ctypedef uint64_t Entry

cdef enum:
    MOST_SWEPT = 3
    ABOVE_ALL = 0x7FFFFFFF  # the rank of the entry that ends a sorted list


cdef struct HandOrder:
    const Rules* rules
    int seats
    double weights[COMBO_COUNT][MOST_SWEPT]  # by combo and swept seat
    # Every hand that some seat can hold, by column.
    int size
    Entry hands[COMBO_COUNT]
    int column_start[COLUMN_COUNT + 1]
    # By suit, those with at least none, one and two of it, from the lowest flush up.
    int suited_count[4][3]  # -1 until they are needed
    Entry suited[4][3][COMBO_COUNT]
    # The order on the current rank pattern, flushes and blocked hands aside.
    const uint16_t* row
    int column_count
    Entry columns[COLUMN_COUNT + 1]  # each with a hand: its rank, its place at first, its number
    bint by_pattern_known
    Entry by_pattern[COMBO_COUNT]
    # The order on the current board.
    int count
    Entry line[COMBO_COUNT + 1]
    Entry others[COMBO_COUNT + 1]
    Entry flushes[COMBO_COUNT + 1]


# A seat's hands whose weight is in (above, up_to].
cdef struct WeightBand:
    const Hands* hands
    double above, up_to


cdef void list_hands(
    HandOrder* order, const Rules* rules, const WeightBand* bands, int seats
) noexcept nogil
cdef void order_by_pattern(HandOrder* order, int pattern) noexcept nogil
# Fills `by_pattern`.
cdef void spread_columns(HandOrder* order) noexcept nogil
# For these two, the board must have the pattern that was ordered last.
cdef int list_flushes(HandOrder* order, Mask board) noexcept nogil
cdef void line_up(HandOrder* order, Mask board) noexcept nogil
# The order's `line` or its `by_pattern`, as the reach kernels take it.
cdef void copy_line(const Entry* line, int count, Lineup* lineup) noexcept nogil


cdef inline int rank_of(Entry entry) noexcept nogil:
    return entry >> 32


cdef inline int combo_in(Entry entry) noexcept nogil:
    return <uint16_t>(entry >> 16)


cdef inline int high_card(Entry entry) noexcept nogil:
    return <uint8_t>(entry >> 8)


cdef inline int low_card(Entry entry) noexcept nogil:
    return <uint8_t>entry


cdef inline Mask cards_of(Entry entry) noexcept nogil:
    return (<Mask>1) << high_card(entry) | (<Mask>1) << low_card(entry)


cdef inline const double* weights_of(const HandOrder* order, Entry entry) noexcept nogil:
    return &order.weights[combo_in(entry)][0]
