"""The walks of two ranges and of three, hand by hand."""

from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask
from pokeq._core.exact.sweep.hand_order cimport (
    cards_of, high_card, low_card, rank_of, weights_of,
)


# Both seats of a two-range walk side by side, which compilers add as one vector.
cdef struct SeatPair:
    double first, second


cdef struct PairByCard:
    SeatPair total
    SeatPair card[52]


cdef inline SeatPair plus(SeatPair one, SeatPair other) noexcept nogil:
    return SeatPair(one.first + other.first, one.second + other.second)


cdef inline SeatPair clear_of(const PairByCard* sums, Entry entry) noexcept nogil:
    cdef SeatPair high = sums.card[high_card(entry)], low = sums.card[low_card(entry)]
    return SeatPair(
        sums.total.first - high.first - low.first, sums.total.second - high.second - low.second
    )


cdef inline SeatPair weights_of_pair(const HandOrder* order, Entry entry) noexcept nogil:
    return (<const SeatPair*>weights_of(order, entry))[0]


cdef inline void pass_two(
    const HandOrder* order, const Entry* line, int start, int stop, PairByCard* sums
) noexcept nogil:
    cdef SeatPair total = sums.total, weights
    cdef Entry entry
    cdef int at
    for at in range(start, stop):
        entry = line[at]
        weights = weights_of_pair(order, entry)
        total = plus(total, weights)
        sums.card[high_card(entry)] = plus(sums.card[high_card(entry)], weights)
        sums.card[low_card(entry)] = plus(sums.card[low_card(entry)], weights)
    sums.total = total


cdef inline int end_of_ties(const Entry* line, int start) noexcept nogil:
    cdef int stop = start + 1
    while rank_of(line[stop]) == rank_of(line[start]):
        stop += 1
    return stop


cdef void count_directly(
    const HandOrder* order, Entry entry, int other, RivalWeights* odds
) noexcept nogil:
    cdef double weight
    cdef int at
    memset(odds, 0, sizeof(RivalWeights))
    for at in range(order.count):
        if not cards_of(order.line[at]) & cards_of(entry):
            weight = weights_of(order, order.line[at])[other]
            odds.live += weight
            if rank_of(order.line[at]) <= rank_of(entry):
                odds.on_top[rank_of(order.line[at]) == rank_of(entry)] += weight


cdef void odds_of_two(const HandOrder* order, Workspace* workspace) noexcept nogil:
    cdef const Entry* line = &order.line[0]
    cdef PairByCard sums
    cdef SeatPair weight
    cdef RivalWeights* odds
    cdef int start = 0, stop, at
    memset(&sums, 0, sizeof(sums))
    while start < order.count:
        stop = start
        while rank_of(line[stop]) == rank_of(line[start]):
            weight, odds = clear_of(&sums, line[stop]), workspace.odds[stop]
            odds[0].on_top[0], odds[1].on_top[0] = weight.second, weight.first
            stop += 1
        pass_two(order, line, start, stop, &sums)
        for at in range(start, stop):
            # The hand itself was taken out twice, once for each card.
            weight = plus(clear_of(&sums, line[at]), weights_of_pair(order, line[at]))
            odds = workspace.odds[at]
            odds[0].on_top[1] = weight.second - odds[0].on_top[0]
            odds[1].on_top[1] = weight.first - odds[1].on_top[0]
        start = stop
    for at in range(order.count):
        weight = plus(clear_of(&sums, line[at]), weights_of_pair(order, line[at]))
        odds = workspace.odds[at]
        odds[0].live, odds[1].live = weight.second, weight.first
        if needs_recount(weight.second, sums.total.second):
            count_directly(order, line[at], 1, &odds[0])
        if needs_recount(weight.first, sums.total.first):
            count_directly(order, line[at], 0, &odds[1])


cdef inline void pass_hand(Passed* sums, Entry entry, const double* weights) noexcept nogil:
    cdef int high = high_card(entry), low = low_card(entry), seat
    cdef double weight, product
    for seat in range(3):
        weight, product = weights[seat], weights[(seat + 1) % 3] * weights[(seat + 2) % 3]
        sums.by_card.pair[high][seat][low] = sums.by_card.pair[low][seat][high] = weight
        sums.by_card.card[seat][high] += weight
        sums.by_card.card[seat][low] += weight
        sums.total[seat] += weight
        sums.alike[high][seat] += product
        sums.alike[low][seat] += product
        sums.alike_total[seat] += product


cdef inline void clear_hand(Passed* sums, Entry entry) noexcept nogil:
    """Clearing each of the hands that were passed clears all."""
    cdef int high = high_card(entry), low = low_card(entry), seat
    for seat in range(3):
        sums.by_card.pair[high][seat][low] = sums.by_card.pair[low][seat][high] = 0
        sums.by_card.card[seat][high] = sums.by_card.card[seat][low] = sums.total[seat] = 0
        sums.alike[high][seat] = sums.alike[low][seat] = sums.alike_total[seat] = 0


# By seat, what one hand leaves of some passed hands.
cdef struct Unblocked:
    double total[MOST_SWEPT]
    double alike[MOST_SWEPT]


cdef inline Unblocked unblocked_by(const Passed* sums, Entry entry) noexcept nogil:
    cdef int high = high_card(entry), low = low_card(entry), seat
    cdef const ThreeByCard* cards = &sums.by_card
    cdef Unblocked left
    for seat in range(3):
        left.total[seat] = (
            sums.total[seat] - cards.card[seat][high] - cards.card[seat][low]
            + cards.pair[high][seat][low]
        )
        left.alike[seat] = (
            sums.alike_total[seat] - sums.alike[high][seat] - sums.alike[low][seat]
            + cards.pair[high][(seat + 1) % 3][low] * cards.pair[high][(seat + 2) % 3][low]
        )
    return left


cdef inline void odds_of_hand(
    const HandOrder* order, const Passed* lower, const Passed* equal, Mask equal_cards, Entry entry,
    RivalWeights* odds,
) noexcept nogil:
    """Each seat's two rivals' disjoint hands, by inclusion-exclusion over their cards."""
    cdef Unblocked below = unblocked_by(lower, entry), level = unblocked_by(equal, entry)
    cdef double sharing[3][MOST_SWEPT]
    cdef int seat, one, other
    order.rules.kernels.rivals_sharing(
        &lower.by_card, &equal.by_card, equal_cards, high_card(entry), low_card(entry), sharing
    )
    for seat in range(3):
        one, other = (seat + 1) % 3, (seat + 2) % 3
        odds[seat].on_top[0] = (
            below.total[one] * below.total[other] - sharing[0][seat] + below.alike[seat]
        )
        odds[seat].on_top[1] = (
            below.total[one] * level.total[other] + level.total[one] * below.total[other]
            - sharing[1][seat]
        )
        odds[seat].on_top[2] = (
            level.total[one] * level.total[other] - sharing[2][seat] + level.alike[seat]
        )


cdef inline double counted(
    const HandOrder* order, Entry entry, int seat, bint unweighted
) noexcept nogil:
    cdef double weight = weights_of(order, entry)[seat]
    return <int>(weight > 0) if unweighted else weight


cdef void find_live(
    const HandOrder* order, const Entry* hands, int count, bint unweighted, Workspace* workspace
) noexcept nogil:
    """What each hand leaves is what it would beat, if all hands were weaker."""
    cdef RivalWeights odds[MOST_SWEPT]
    cdef double weights[MOST_SWEPT]
    cdef int at, seat
    memset(&workspace.every, 0, sizeof(Passed))
    for at in range(count):
        for seat in range(3):
            weights[seat] = counted(order, hands[at], seat, unweighted)
        pass_hand(&workspace.every, hands[at], weights)
    for at in range(count):
        odds_of_hand(order, &workspace.every, &workspace.every, 0, hands[at], odds)
        for seat in range(3):
            workspace.odds[at][seat].live = odds[seat].on_top[0]


cdef void odds_of_three(
    const HandOrder* order, Workspace* workspace, bint with_live
) noexcept nogil:
    cdef const Entry* line = &order.line[0]
    cdef Mask cards
    cdef int start = 0, stop, at
    if with_live:
        find_live(order, line, order.count, False, workspace)
    memset(&workspace.below, 0, sizeof(Passed))
    while start < order.count:
        stop, cards = end_of_ties(line, start), 0
        for at in range(start, stop):
            pass_hand(&workspace.level, line[at], weights_of(order, line[at]))
            cards |= cards_of(line[at])
        for at in range(start, stop):
            odds_of_hand(
                order, &workspace.below, &workspace.level, cards, line[at], workspace.odds[at]
            )
        for at in range(start, stop):
            pass_hand(&workspace.below, line[at], weights_of(order, line[at]))
            clear_hand(&workspace.level, line[at])
        start = stop


cdef inline void sum_odds(
    const HandOrder* order, const Workspace* workspace, int seats, int known_rank,
    Standings* standings,
) noexcept nogil:
    cdef double sums[MOST_SWEPT][MOST_SWEPT]
    cdef int at = 0, zone, seat, ties
    for zone in range(3):
        memset(sums, 0, sizeof(sums))
        while at < order.count and standing(rank_of(order.line[at]), known_rank) == zone:
            for seat in range(seats):
                for ties in range(seats):
                    sums[seat][ties] += (
                        weights_of(order, order.line[at])[seat]
                        * workspace.odds[at][seat].on_top[ties]
                    )
            at += 1
        standings.of[zone] = sums


cdef void walk_with_odds(
    const HandOrder* order, int known_rank, bint with_live, Workspace* workspace,
    Standings* standings,
) noexcept nogil:
    if order.seats == 2:
        odds_of_two(order, workspace)
        sum_odds(order, workspace, 2, known_rank, standings)
    else:
        odds_of_three(order, workspace, with_live)
        sum_odds(order, workspace, 3, known_rank, standings)


cdef double joint_weight(
    const HandOrder* order, Workspace* workspace, bint unweighted
) noexcept nogil:
    cdef double total = 0
    cdef int at
    find_live(order, order.hands, order.size, unweighted, workspace)
    for at in range(order.size):
        total += counted(order, order.hands[at], 0, unweighted) * workspace.odds[at][0].live
    return total


cdef double count_deals(const HandOrder* order, Workspace* workspace) noexcept nogil:
    """Two seats' are all pairs of their hands, less those that collide."""
    cdef uint32_t by_card[52]  # with the second seat's count in the upper half
    cdef uint32_t total = 0, holders
    cdef int pairs = 0, at, card
    cdef const double* weights
    if order.seats == 3:
        return joint_weight(order, workspace, True)
    memset(by_card, 0, sizeof(by_card))
    for at in range(order.size):
        weights = weights_of(order, order.hands[at])
        holders = (weights[0] > 0) | (weights[1] > 0) << 16
        by_card[high_card(order.hands[at])] += holders
        by_card[low_card(order.hands[at])] += holders
        total += holders
        pairs += holders & holders >> 16
    for card in range(52):
        pairs -= <uint16_t>by_card[card] * <uint16_t>(by_card[card] >> 16)
    return pairs + <uint16_t>total * <uint16_t>(total >> 16)
