# cython: cdivision=True
# Lows on a board that may have cards to come: made or one card away, the nuts or not.
# A set of low ranks is a byte, with the ace as bit 0. Of two lows, the smaller byte is better.

from libc.stdint cimport uint8_t

from pokeq._core.base.cards cimport Mask, card_count, list_subsets, low_ranks

cdef enum:
    LOW_RANKS = 8
    NO_LOW = 255


cdef struct LowDraws:
    Mask unseen
    bint has_cards_to_come
    # By the low ranks held: the best low now, and after a card of each low rank.
    const uint8_t* now
    const uint8_t* after[LOW_RANKS]
    # Those lists by the board's low ranks, kept from one board to the next.
    uint8_t lists[256][256]


cdef struct LowStanding:
    bint is_made
    bint is_drawn_to
    bint is_nut  # the low that is made, or else one that is drawn to


cdef inline const uint8_t* lows_on(LowDraws* draws, uint8_t board) noexcept nogil:
    cdef uint8_t* lows = draws.lists[board]
    cdef Mask threes[10]
    cdef int held, rank
    if lows[0] == NO_LOW:
        return lows
    for held in range(256):
        lows[held] = NO_LOW
        if card_count(held) == 2 and list_subsets(board & ~held, 3, held, threes):
            lows[held] = threes[0]
        for rank in range(LOW_RANKS):
            lows[held] = min(lows[held], lows[held & ~(1 << rank)])
    return lows


cdef inline void start_low_draws(LowDraws* lows, Mask board, Mask unseen) noexcept nogil:
    cdef int rank
    lows.unseen, lows.has_cards_to_come = unseen, card_count(board) < 5
    lows.now = lows_on(lows, low_ranks(board))
    for rank in range(LOW_RANKS * lows.has_cards_to_come):
        lows.after[rank] = lows_on(lows, low_ranks(board) | 1 << rank)


cdef inline LowStanding low_standing(const LowDraws* lows, Mask hand) noexcept nogil:
    """The nut low is that of a rival who could choose among all the ranks that are left."""
    cdef uint8_t own = low_ranks(hand), left = low_ranks(lows.unseen & ~hand)
    cdef LowStanding low = LowStanding(lows.now[own] != NO_LOW, False, False)
    cdef int rank
    if low.is_made:
        low.is_nut = lows.now[own] <= lows.now[left]
    elif lows.has_cards_to_come:
        for rank in range(LOW_RANKS):
            if left >> rank & 1 and lows.after[rank][own] != NO_LOW:
                low.is_drawn_to = True
                low.is_nut |= lows.after[rank][own] <= lows.after[rank][left]
    return low
