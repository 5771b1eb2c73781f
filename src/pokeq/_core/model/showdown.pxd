# cython: cdivision=True
# How a pot is split. Every engine settles through this file, or its twin simd/showdown.h.

from libc.stdint cimport int64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask
from pokeq._core.base.limits cimport CATEGORY_COUNT, HAS_LOW, MAX_SEATS, POT
from pokeq._core.ranking.tables cimport Board, Rules, board_of, low_of_hand, rank_on
from pokeq._core.simd.kernels cimport SeatSums


# The best hand at a showdown, and how many seats hold it.
cdef struct Split:
    int best, winners


# Sums over showdowns.
cdef struct Outcomes:
    SeatSums seats[MAX_SEATS]
    int64_t categories[MAX_SEATS][CATEGORY_COUNT]


cdef inline Split with_rival(Split split, int rank) noexcept nogil:
    return Split(max(split.best, rank), split.winners * (rank <= split.best) + (rank >= split.best))


cdef inline Split split_pot(const int* ranks, int seats) noexcept nogil:
    """In one pass. Two passes would be vectorised, and stall on the ranks just stored."""
    cdef Split split = Split(0, 0)
    cdef int seat
    for seat in range(seats):
        split = with_rival(split, ranks[seat])
    return split


cdef inline SeatSums winners_part(int winners) noexcept nogil:
    """What one showdown adds for each of this many winners."""
    return SeatSums(POT // winners, winners == 1, 1, 0)


cdef inline double fraction_won(Split split, int rank) noexcept nogil:
    """For tables of any size, where POT may not divide."""
    return (rank == split.best) / <double>split.winners


cdef inline SeatSums heads_up(int64_t wins, int64_t wins_and_ties) noexcept nogil:
    """The sums of many showdowns between two seats."""
    return SeatSums((wins + wins_and_ties) * winners_part(2).share, wins, wins_and_ties, 0)


cdef inline void clear_outcomes(Outcomes* out, int seats, bint with_categories) noexcept nogil:
    memset(out.seats, 0, seats * sizeof(SeatSums))
    if with_categories:
        memset(out.categories, 0, seats * sizeof(out.categories[0]))


cdef inline void pay_halves(
    int seats, const int* ranks, Split high, const int* lows, Split low, SeatSums* sums
) noexcept nogil:
    cdef int high_part = POT // 2 // high.winners, low_part = POT // 2 // low.winners
    cdef int seat, share, low_share
    for seat in range(seats):
        low_share = (lows[seat] == low.best) * low_part
        share = (ranks[seat] == high.best) * high_part + low_share
        sums[seat].share += share
        sums[seat].win += share == POT
        sums[seat].top += share != 0
        sums[seat].low += low_share


cdef inline void pay_whole(int seats, const int* ranks, Split split, SeatSums* sums) noexcept nogil:
    cdef SeatSums part = winners_part(split.winners)
    cdef int seat
    cdef bint on_top
    for seat in range(seats):
        on_top = ranks[seat] == split.best
        sums[seat].share += on_top * part.share
        sums[seat].win += on_top * part.win
        sums[seat].top += on_top


cdef inline void count_ranks(
    const Rules* rules, int seats, const int* ranks, const int* lows, bint with_categories,
    Outcomes* out,
) noexcept nogil:
    """Add one showdown between hands of these ranks. Only hi-lo reads `lows`."""
    cdef Split high = split_pot(ranks, seats), low = split_pot(lows, seats if rules.hi_lo else 0)
    cdef int seat
    if low.best:
        pay_halves(seats, ranks, high, lows, low, out.seats)
    else:
        pay_whole(seats, ranks, high, out.seats)
    if with_categories:
        for seat in range(seats):
            out.categories[seat][rules.category_by_rank[ranks[seat]]] += 1
            out.categories[seat][<int>HAS_LOW] += low.best != 0 and lows[seat] != 0


cdef inline void count_showdown(
    const Rules* rules, int seats, const Mask* holes, Mask cards, bint with_categories,
    Outcomes* out,
) noexcept nogil:
    """Add one complete board."""
    cdef Board board = board_of(rules, cards)
    cdef int ranks[MAX_SEATS]
    cdef int lows[MAX_SEATS]
    cdef int seat
    for seat in range(seats):
        ranks[seat] = rank_on(rules, &board, holes[seat])
        lows[seat] = low_of_hand(rules, holes[seat], cards) if rules.hi_lo else 0
    count_ranks(rules, seats, ranks, lows, with_categories, out)
