# cython: cdivision=True
# Known hands over every board, a class of boards at a time.
#
# The sum over boards is one term that ignores flushes, plus a correction for each suit.
# The first depends on ranks alone, and each of the others on the ranks and that suit's cards.
# Lows ignore suits, so they are the same in a correction as in the term that it corrects.

from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask, card_count, suit_mask
from pokeq._core.base.limits cimport BATCH, MAX_PAIRS, MAX_SEATS
from pokeq._core.model.showdown cimport Outcomes
from pokeq._core.ranking.rank_patterns cimport PADDED_PATTERNS, Ways
from pokeq._core.ranking.tables cimport Rules


cdef struct Deal:
    Mask holes[MAX_SEATS]
    Mask board
    Mask stub  # the cards that can still come
    int to_come


# Working space, too large for the stack.
cdef struct ClassCounter:
    const Rules* rules
    int seats
    bint with_categories
    uint8_t columns[MAX_SEATS][MAX_PAIRS]
    # Before the flop: each seat's rank on every board pattern, and the ranks that was read for.
    uint16_t by_pattern[MAX_SEATS][PADDED_PATTERNS]
    Mask pattern_ranks[MAX_SEATS]
    uint16_t lows_by_pattern[MAX_SEATS][PADDED_PATTERNS]  # in hi-lo
    # And the best of those ranks, with the boards of each pattern on which a flush has beaten it.
    uint16_t best_plain[PADDED_PATTERNS]
    uint16_t overturned[PADDED_PATTERNS]
    Ways ways
    int filled
    uint16_t lane_patterns[BATCH]
    uint16_t lane_ways[BATCH]
    uint16_t plain[MAX_SEATS][BATCH]
    uint16_t with_flush[MAX_SEATS][BATCH]
    uint16_t lows[MAX_SEATS][BATCH]


cdef void start_counter(
    ClassCounter* counter, const Rules* rules, int seats, bint with_categories
) noexcept nogil
# Adds the term without flushes. Call it before `count_flushes` whenever the ranks have changed.
# Both need a card to come.
cdef void count_plain(ClassCounter* counter, const Deal* deal, Outcomes* out) noexcept nogil
cdef void count_flushes(
    ClassCounter* counter, const Deal* deal, int suit, Outcomes* out
) noexcept nogil
# Adds every term.
cdef void count_boards(ClassCounter* counter, const Deal* deal, Outcomes* out) noexcept nogil


cdef inline int suited_cards_needed(
    const Rules* rules, int seats, const Deal* deal, int suit
) noexcept nogil:
    """How many more of the suit must come before anybody has a flush."""
    cdef int most = 0, seat
    for seat in range(seats):
        most = max(most, card_count(deal.holes[seat] & suit_mask(suit)))
    if rules.two_plus_three and most < 2:
        return 6
    return max(5 - min(most, 2) - card_count(deal.board & suit_mask(suit)), 0)
