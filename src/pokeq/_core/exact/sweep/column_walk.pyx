"""Walk two ranges a column at a time, and their flushes one by one."""

from libc.string cimport memcpy, memset

from pokeq._core.base.cards cimport card_mask, take_lowest
from pokeq._core.exact.sweep.hand_order cimport (
    ABOVE_ALL, cards_of, high_card, list_flushes, low_card, rank_of, weights_of,
)
from pokeq._core.exact.sweep.running_sums cimport AHEAD, needs_recount
from pokeq._core.ranking.rank_patterns cimport column_of
from pokeq._core.simd.kernels cimport TwoByCard


cdef inline void add_hand(
    ColumnWeights* column, const HandOrder* order, Entry entry, double sign
) noexcept nogil:
    cdef double first = sign * weights_of(order, entry)[0]
    cdef double second = sign * weights_of(order, entry)[1]
    column.high[0][high_card(entry) & 3] += first
    column.high[1][high_card(entry) & 3] += second
    column.low[0][low_card(entry) & 3] += first
    column.low[1][low_card(entry) & 3] += second
    column.total[0] += first
    column.total[1] += second
    column.same_hand += sign * first * second


cdef inline void take_out(ColumnWalk* walk, const HandOrder* order, Entry entry) noexcept nogil:
    add_hand(&walk.left[walk.place[column_of(high_card(entry), low_card(entry))]], order, entry, -1)


cdef void sum_columns(ColumnWalk* walk, const HandOrder* order, bint with_runouts) noexcept nogil:
    cdef double first = 0, second = 0
    cdef ColumnWeights* weights
    cdef Mask cards
    cdef int place, column, at, card
    memset(walk.whole, 0, order.column_count * sizeof(ColumnWeights))
    for place in range(order.column_count):
        column, weights = <uint8_t>order.columns[place], &walk.whole[place]
        walk.place[column] = place
        weights.high_club = high_card(order.hands[order.column_start[column]]) & ~3
        weights.low_club = low_card(order.hands[order.column_start[column]]) & ~3
        for at in range(order.column_start[column], order.column_start[column + 1]):
            add_hand(weights, order, order.hands[at], 1)
        first, second = first + weights.total[0], second + weights.total[1]
    walk.product = first * second
    memset(walk.holder_count, 0, sizeof(walk.holder_count))
    for at in range(order.size if with_runouts else 0):
        cards = cards_of(order.hands[at])
        while cards:
            card = take_lowest(&cards)
            walk.holders[card][walk.holder_count[card]] = order.hands[at]
            walk.holder_count[card] += 1


cdef void leave_plain_hands(
    ColumnWalk* walk, HandOrder* order, Mask board, Mask runout
) noexcept nogil:
    cdef Mask seen = 0
    cdef int card, at
    memcpy(walk.left, walk.whole, order.column_count * sizeof(ColumnWeights))
    while runout:
        card = take_lowest(&runout)
        for at in range(walk.holder_count[card]):
            if not cards_of(walk.holders[card][at]) & seen:
                take_out(walk, order, walk.holders[card][at])
        seen |= card_mask(card)
    for at in range(list_flushes(order, board)):
        take_out(walk, order, order.flushes[at])


cdef const Entry* pass_flushes(
    const HandOrder* order, const Entry* flush, int bound, TwoByCard* passed
) noexcept nogil:
    """As the kernel `pass_columns` does."""
    cdef const Entry* equal
    cdef const double* weights
    cdef const double* rival
    cdef int seat
    while rank_of(flush[0]) < bound:
        equal = flush
        while rank_of(flush[0]) == rank_of(equal[0]):
            for seat in range(2):
                rival = passed.card[1 - seat]
                passed.wins[seat] += weights_of(order, flush[0])[seat] * (
                    passed.total[1 - seat] - rival[high_card(flush[0])] - rival[low_card(flush[0])]
                )
            flush += 1
        while equal < flush:
            weights = weights_of(order, equal[0])
            for seat in range(2):
                passed.card[seat][high_card(equal[0])] += weights[seat]
                passed.card[seat][low_card(equal[0])] += weights[seat]
                passed.total[seat] += weights[seat]
            passed.same_hand += weights[0] * weights[1]
            equal += 1
    return flush


cdef double disjoint_pairs(const TwoByCard* sums) noexcept nogil:
    cdef double colliding[4]
    cdef int card
    memset(colliding, 0, sizeof(colliding))
    for card in range(52):
        colliding[card & 3] += sums.card[0][card] * sums.card[1][card]
    return sums.total[0] * sums.total[1] + sums.same_hand - (
        (colliding[0] + colliding[2]) + (colliding[1] + colliding[3])
    )


cdef bint walk_columns(
    ColumnWalk* walk, HandOrder* order, Mask board, Mask runout, int known_rank,
    Standings* standings,
) noexcept nogil:
    cdef const Entry* column = &order.columns[0]
    cdef const Entry* flush = &order.flushes[0]
    cdef TwoByCard passed
    cdef double deals = 0, before
    cdef int zone, bound, seat
    leave_plain_hands(walk, order, board, runout)
    memset(&passed, 0, sizeof(passed))
    memset(standings, 0, sizeof(Standings))
    for zone in range(AHEAD + 1):
        bound = ABOVE_ALL if zone == AHEAD else known_rank + zone
        if rank_of(min(column[0], flush[0])) >= bound:
            continue
        passed.wins[0] = passed.wins[1] = 0
        while rank_of(min(column[0], flush[0])) < bound:  # no flush ties with a column
            column = order.rules.kernels.pass_columns(
                walk.left, column, min(bound, rank_of(flush[0])), &passed
            )
            flush = pass_flushes(order, flush, min(bound, rank_of(column[0])), &passed)
        # Ties are the deals of this zone that neither seat won.
        before, deals = deals, disjoint_pairs(&passed)
        for seat in range(2):
            standings.of[zone][seat][0] = passed.wins[seat]
            standings.of[zone][seat][1] = deals - before - passed.wins[0] - passed.wins[1]
    return not needs_recount(deals, walk.product)
