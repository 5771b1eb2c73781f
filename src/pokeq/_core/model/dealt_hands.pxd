# cython: cdivision=True
# One deal of hole cards, made ready to be shown down on many boards.

from libc.stdint cimport uint8_t

from pokeq._core.base.cards cimport Mask
from pokeq._core.base.limits cimport MAX_PAIRS, MAX_SEATS
from pokeq._core.model.question cimport CATEGORIES
from pokeq._core.model.seating cimport Table
from pokeq._core.model.showdown cimport Outcomes, count_ranks
from pokeq._core.ranking.tables cimport (
    Board, Rules, best_of_columns, board_of, list_columns, low_of_hand, with_flush,
)


cdef struct DealtHands:
    const Mask* holes
    uint8_t columns[MAX_SEATS * MAX_PAIRS]


cdef inline void take_hands(
    const Table* table, const Mask* holes, DealtHands* hands
) noexcept nogil:
    cdef int seat
    hands.holes = holes
    for seat in range(min(table.seats, <int>MAX_SEATS)):  # or GCC warns of an eleventh
        list_columns(table.rules, holes[seat], hands.columns + seat * MAX_PAIRS)


cdef inline void show_down(
    const Table* table, const DealtHands* hands, Mask cards, Outcomes* out
) noexcept nogil:
    """Add one complete board."""
    cdef const Rules* rules = table.rules
    cdef Board board = board_of(rules, cards)
    cdef int ranks[MAX_SEATS]
    cdef int lows[MAX_SEATS]
    cdef int seat
    for seat in range(table.seats):
        ranks[seat] = best_of_columns(board.row, hands.columns + seat * MAX_PAIRS, rules.pair_count)
        ranks[seat] = with_flush(rules, &board, hands.holes[seat], ranks[seat])
        if rules.hi_lo:
            lows[seat] = low_of_hand(rules, hands.holes[seat], cards)
    count_ranks(rules, table.seats, ranks, lows, table.ask == CATEGORIES, out)
