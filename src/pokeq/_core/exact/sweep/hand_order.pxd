# cython: cdivision=True
# The two-card hands of two or three seats, lined up from weakest to strongest on a board.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from pokeq._core.base.cards cimport Mask
from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.model.seating cimport Hands
from pokeq._core.ranking.rank_patterns cimport COLUMN_COUNT
from pokeq._core.ranking.tables cimport Rules
from pokeq._core.simd.reach cimport Lineup, Place

# From the top down: rank (32 bits), the hand's index (16), its two cards (8 each).
ctypedef uint64_t Entry

cdef enum:
    MOST_SWEPT = 3


cdef struct Weights:
    double of[4]  # by swept seat


cdef struct HandOrder:
    const Rules* rules
    int seats
    int size
    # Every hand that some seat can hold, by column.
    Entry hands[COMBO_COUNT]
    Weights weights[COMBO_COUNT]
    uint8_t flush_column[4][COMBO_COUNT]
    int column_start[COLUMN_COUNT + 1]
    uint16_t index_of_combo[COMBO_COUNT]
    Place places[COMBO_COUNT]
    # The order on the current rank pattern, flushes and blocked hands aside.
    Entry columns[COLUMN_COUNT]
    Entry by_pattern[COMBO_COUNT]
    # The order on the current board. An entry above all others follows the last.
    int count
    Entry line[COMBO_COUNT + 1]
    Entry others[COMBO_COUNT + 1]
    Entry flushes[COMBO_COUNT + 1]


# A seat's hands whose weight is in (above, up_to].
cdef struct WeightBand:
    const Hands* hands
    double above, up_to


# With `unweighted`, each hand counts 1.
cdef void list_hands(
    HandOrder* order, const Rules* rules, const WeightBand* bands, int seats, bint unweighted
) noexcept nogil
cdef void order_by_pattern(HandOrder* order, int pattern) noexcept nogil
# The board must have the pattern that was ordered last.
cdef void line_up(HandOrder* order, Mask board) noexcept nogil
# The order's `line` or its `by_pattern`, as the reach kernels take it.
cdef void copy_line(
    const HandOrder* order, const Entry* line, int count, Lineup* lineup
) noexcept nogil


cdef inline int rank_of(Entry entry) noexcept nogil:
    return entry >> 32


cdef inline int index_of(Entry entry) noexcept nogil:
    return <uint16_t>(entry >> 16)


cdef inline int high_card(Entry entry) noexcept nogil:
    return <uint8_t>(entry >> 8)


cdef inline int low_card(Entry entry) noexcept nogil:
    return <uint8_t>entry


cdef inline Mask cards_of(Entry entry) noexcept nogil:
    return (<Mask>1) << high_card(entry) | (<Mask>1) << low_card(entry)


cdef inline const double* weights_of(const HandOrder* order, Entry entry) noexcept nogil:
    return order.weights[index_of(entry)].of
