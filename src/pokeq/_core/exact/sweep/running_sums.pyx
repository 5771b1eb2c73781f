"""The two-range and three-range walks."""

from libc.string cimport memset

from pokeq._core.exact.sweep.hand_order cimport (
    cards_of, high_card, low_card, rank_of, weights_of,
)
from pokeq._core.simd.kernels cimport Kernels

cdef enum:  # which of a seat's hands are summed, by rank against the current hand
    BELOW
    UP_TO
    ALL


# Both seats of a two-range walk side by side, which compilers add as one vector.
cdef struct SeatPair:
    double first, second


cdef struct PairByCard:
    SeatPair total
    SeatPair card[52]
    double same_hand  # deals that give both seats one hand, which the cards' sums remove twice


cdef inline int end_of_ties(const Entry* line, int start) noexcept nogil:
    cdef int stop = start + 1
    while rank_of(line[stop]) == rank_of(line[start]):
        stop += 1
    return stop


cdef inline SeatPair clear_of(const SeatPair* cards, SeatPair total, Entry entry) noexcept nogil:
    cdef SeatPair high = cards[high_card(entry)], low = cards[low_card(entry)]
    return SeatPair(total.first - high.first - low.first, total.second - high.second - low.second)


cdef inline SeatPair plus(SeatPair one, SeatPair other) noexcept nogil:
    return SeatPair(one.first + other.first, one.second + other.second)


cdef inline SeatPair weights_of_pair(const HandOrder* order, Entry entry) noexcept nogil:
    return (<const SeatPair*>weights_of(order, entry))[0]


cdef inline void pass_two(
    const HandOrder* order, const Entry* line, int start, int stop, PairByCard* sums
) noexcept nogil:
    cdef SeatPair total = sums.total, weights
    cdef double same_hand = sums.same_hand
    cdef Entry entry
    cdef int at
    for at in range(start, stop):
        entry = line[at]
        weights = weights_of_pair(order, entry)
        total = plus(total, weights)
        same_hand += weights.first * weights.second
        sums.card[high_card(entry)] = plus(sums.card[high_card(entry)], weights)
        sums.card[low_card(entry)] = plus(sums.card[low_card(entry)], weights)
    sums.total, sums.same_hand = total, same_hand


cdef double disjoint_pairs(const PairByCard* sums) noexcept nogil:
    cdef double colliding = 0
    cdef int card
    for card in range(52):
        colliding += sums.card[card].first * sums.card[card].second
    return sums.total.first * sums.total.second - colliding + sums.same_hand


cdef bint walk_two(const HandOrder* order, int known_rank, Standings* standings) noexcept nogil:
    cdef const Entry* line = &order.line[0]
    cdef PairByCard sums
    cdef SeatPair beaten, weights, wins
    cdef double passed = 0, before
    cdef int at = 0, start, zone, rank
    memset(&sums, 0, sizeof(sums))
    memset(standings, 0, sizeof(Standings))
    while at < order.count:
        zone = standing(rank_of(line[at]), known_rank)
        wins = SeatPair(0, 0)
        while at < order.count and standing(rank_of(line[at]), known_rank) == zone:
            start, rank = at, rank_of(line[at])
            while rank_of(line[at]) == rank:
                beaten = clear_of(sums.card, sums.total, line[at])
                weights = weights_of_pair(order, line[at])
                wins.first += weights.first * beaten.second
                wins.second += weights.second * beaten.first
                at += 1
            pass_two(order, line, start, at, &sums)
        # Ties are the deals of this zone that neither seat won.
        before, passed = passed, disjoint_pairs(&sums)
        standings.of[zone][0][0], standings.of[zone][1][0] = wins.first, wins.second
        standings.of[zone][0][1] = passed - before - wins.first - wins.second
        standings.of[zone][1][1] = standings.of[zone][0][1]
    return not needs_recount(passed, sums.total.first * sums.total.second)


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
            weight, odds = clear_of(sums.card, sums.total, line[stop]), workspace.odds[stop]
            odds[0].on_top[0], odds[1].on_top[0] = weight.second, weight.first
            stop += 1
        pass_two(order, line, start, stop, &sums)
        for at in range(start, stop):
            # The hand itself was taken out twice, once for each card.
            weight = plus(
                clear_of(sums.card, sums.total, line[at]), weights_of_pair(order, line[at])
            )
            odds = workspace.odds[at]
            odds[0].on_top[1] = weight.second - odds[0].on_top[0]
            odds[1].on_top[1] = weight.first - odds[1].on_top[0]
        start = stop
    for at in range(order.count):
        weight = plus(clear_of(sums.card, sums.total, line[at]), weights_of_pair(order, line[at]))
        odds = workspace.odds[at]
        odds[0].live, odds[1].live = weight.second, weight.first
        if needs_recount(weight.second, sums.total.second):
            count_directly(order, line[at], 1, &odds[0])
        if needs_recount(weight.first, sums.total.first):
            count_directly(order, line[at], 0, &odds[1])


cdef inline void add_by_card(WeightByCard* by_card, Entry entry, double weight) noexcept nogil:
    by_card.total += weight
    by_card.card[high_card(entry)] += weight
    by_card.card[low_card(entry)] += weight


cdef inline double unblocked_weight(
    const WeightByCard* by_card, Entry entry, double own
) noexcept nogil:
    return by_card.total - by_card.card[high_card(entry)] - by_card.card[low_card(entry)] + own


cdef void pass_three(
    const HandOrder* order, const Entry* entries, int count, WeightByPair* by_pair
) noexcept nogil:
    cdef const double* weights
    cdef double product
    cdef int at, seat, high, low
    for at in range(count):
        weights = weights_of(order, entries[at])
        high, low = high_card(entries[at]), low_card(entries[at])
        for seat in range(3):
            by_pair[seat].pair[high][low] = by_pair[seat].pair[low][high] = weights[seat]
            add_by_card(&by_pair[seat].by_card, entries[at], weights[seat])
            product = weights[(seat + 1) % 3] * weights[(seat + 2) % 3]
            add_by_card(&by_pair[seat].rivals_alike, entries[at], product)


# The three seats' weights that one hand does not block.
cdef struct Unblocked:
    WeightByCard by_card[MOST_SWEPT]
    double rivals_alike[MOST_SWEPT]


cdef inline void remove_hand(
    const Kernels* kernels, const WeightByPair* by_pair, Entry entry, Unblocked* out
) noexcept nogil:
    cdef int high = high_card(entry), low = low_card(entry), seat
    cdef const WeightByPair* own
    for seat in range(3):
        own = &by_pair[seat]
        kernels.subtract_two(
            own.by_card.card, own.pair[high], own.pair[low], out.by_card[seat].card
        )
        out.by_card[seat].card[high] = out.by_card[seat].card[low] = 0
        out.by_card[seat].total = unblocked_weight(&own.by_card, entry, own.pair[high][low])
        out.rivals_alike[seat] = unblocked_weight(
            &own.rivals_alike, entry,
            by_pair[(seat + 1) % 3].pair[high][low] * by_pair[(seat + 2) % 3].pair[high][low],
        )


cdef inline double other_two(
    const Kernels* kernels, int seat, const Unblocked* next, const Unblocked* last,
    const Unblocked* lower,
) noexcept nogil:
    """The weight of the seat's two rivals' disjoint hands, by inclusion-exclusion over their cards.

    `lower` is the smaller of the two sums: only a hand in it can be in both.
    """
    cdef const WeightByCard* one = &next.by_card[(seat + 1) % 3]
    cdef const WeightByCard* other = &last.by_card[(seat + 2) % 3]
    return one.total * other.total - kernels.dot(one.card, other.card) + lower.rivals_alike[seat]


cdef void odds_of_hand(
    const HandOrder* order, Workspace* workspace, int at, bint with_live
) noexcept nogil:
    cdef const Kernels* kernels = order.rules.kernels
    cdef Unblocked below, up_to, every
    cdef double beats_both, ties_one
    cdef RivalWeights* odds
    cdef int seat
    remove_hand(kernels, workspace.by_pair[BELOW], order.line[at], &below)
    remove_hand(kernels, workspace.by_pair[UP_TO], order.line[at], &up_to)
    if with_live:
        remove_hand(kernels, workspace.by_pair[ALL], order.line[at], &every)
    memset(workspace.odds[at], 0, sizeof(workspace.odds[at]))
    for seat in range(3):
        if weights_of(order, order.line[at])[seat] == 0:
            continue
        odds = &workspace.odds[at][seat]
        beats_both = other_two(kernels, seat, &below, &below, &below)
        ties_one = (
            (other_two(kernels, seat, &below, &up_to, &below) - beats_both)
            + (other_two(kernels, seat, &up_to, &below, &below) - beats_both)
        )
        odds.on_top[0], odds.on_top[1] = beats_both, ties_one
        odds.on_top[2] = other_two(kernels, seat, &up_to, &up_to, &up_to) - beats_both - ties_one
        if with_live:
            odds.live = other_two(kernels, seat, &every, &every, &every)


cdef void odds_of_three(
    const HandOrder* order, Workspace* workspace, bint with_live
) noexcept nogil:
    cdef int start = 0, stop, at
    memset(workspace.by_pair, 0, (2 + with_live) * sizeof(workspace.by_pair[0]))
    if with_live:
        pass_three(order, order.line, order.count, workspace.by_pair[ALL])
    while start < order.count:
        stop = end_of_ties(order.line, start)
        pass_three(order, order.line + start, stop - start, workspace.by_pair[UP_TO])
        for at in range(start, stop):
            odds_of_hand(order, workspace, at, with_live)
        pass_three(order, order.line + start, stop - start, workspace.by_pair[BELOW])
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


cdef double joint_weight(const HandOrder* order, Workspace* workspace) noexcept nogil:
    cdef PairByCard sums
    cdef Unblocked every
    cdef double total = 0, weight
    cdef int at
    if order.seats == 2:
        memset(&sums, 0, sizeof(sums))
        pass_two(order, order.hands, 0, order.size, &sums)
        return disjoint_pairs(&sums)
    memset(workspace.by_pair[ALL], 0, sizeof(workspace.by_pair[ALL]))
    pass_three(order, order.hands, order.size, workspace.by_pair[ALL])
    for at in range(order.size):
        weight = weights_of(order, order.hands[at])[0]
        if weight:
            remove_hand(order.rules.kernels, workspace.by_pair[ALL], order.hands[at], &every)
            total += weight * other_two(order.rules.kernels, 0, &every, &every, &every)
    return total
