"""Steer seat-by-seat dealing towards the deals that matter.

A seat that drew by weight alone would always take the hand that later seats need too, and might
never find the deals where it gives way, however much they weigh. Two things change its odds, and
a deal's weight undoes both.

Cards are marked down until none is wanted by more than one seat on average. That misses shortages
that averages hide: three aces and three kings hold only two pairs. So hands of every order of
magnitude also get a share of the draws.
"""

from libc.math cimport frexp, pow
from libc.string cimport memset

from .cards cimport take_lowest
from .seating cimport Hands

cdef double TOLERANCE = 1.02
cdef double LOWEST_PRICE = 1e-160
cdef Py_ssize_t MOST_HANDS_READ = 20_000_000

cdef enum:
    TIER_BITS = 5  # odds within a factor of 32 make one tier
    TIERS = 2100 // TIER_BITS


cdef double priced(const Prices* prices, Mask cards, double weight) noexcept nogil:
    while cards:
        weight *= prices.card[take_lowest(&cards)]
    return weight


cdef double* reprice(Memory memory, const Table* table, Prices* prices, int seat) except NULL:
    cdef const Hands* hands = &table.seat[seat].hands
    cdef Py_ssize_t at
    if prices.own_odds[seat] == NULL:
        prices.own_odds[seat] = <double*>memory.take(hands.count * sizeof(double))
    for at in range(hands.count):
        prices.own_odds[seat][at] = priced(prices, hands.masks[at], hands.weights[at])
    for at in range(table.seats):
        if table.seat[at].like == seat:
            prices.odds[at] = prices.own_odds[seat]
    return prices.own_odds[seat]


cdef void add_demand(
    const Hands* hands, const double* odds, int seats, double* demand
) noexcept nogil:
    cdef Py_ssize_t at
    cdef double total = 0, share
    cdef Mask cards
    for at in range(hands.count):
        total += odds[at]
    for at in range(hands.count):
        share = seats * (odds[at] / total)
        cards = hands.masks[at]
        while cards:
            demand[take_lowest(&cards)] += share


cdef bint adjust(const Table* table, Prices* prices) noexcept nogil:
    """Move each price against its card's demand, unless all have settled."""
    cdef double demand[52]
    cdef bint settled = True
    cdef int card, seat
    memset(demand, 0, sizeof(demand))
    for seat in range(table.seats):
        if prices.holders[seat]:
            add_demand(&table.seat[seat].hands, prices.odds[seat], prices.holders[seat], demand)
    for card in range(52):
        if demand[card] > TOLERANCE or prices.card[card] < 1 and demand[card] * TOLERANCE < 1:
            settled = False
    if settled:
        return False
    for card in range(52):
        prices.card[card] *= pow(max(demand[card], 1e-3), -1.0 / table.rules.hole_count)
        prices.card[card] = min(max(prices.card[card], LOWEST_PRICE), 1)
    return True


cdef int set_prices(Memory memory, const Table* table, Prices* prices) except -1:
    cdef Py_ssize_t hands_read = 0
    cdef int seat, card
    for card in range(52):
        prices.card[card] = 1
    for seat in range(table.seats):
        prices.holders[table.seat[seat].like] += table.seat[seat].ranged
        prices.odds[seat] = table.seat[seat].hands.weights
    while hands_read < MOST_HANDS_READ and adjust(table, prices):
        hands_read += 200  # a round's fixed cost
        for seat in range(table.seats):
            if prices.holders[seat]:
                reprice(memory, table, prices, seat)
                hands_read += table.seat[seat].hands.count
    return 0


cdef inline int exponent_of(double odds) noexcept nogil:
    cdef int exponent
    frexp(odds, &exponent)
    return exponent


cdef bint lift_tiers(double* odds, Py_ssize_t count, double share) noexcept nogil:
    """The k-th tier below the top gets at least share / (k (k + 1)) of the odds."""
    cdef double in_tier[TIERS]
    cdef double floors[TIERS]
    cdef double total = 0, largest = 0
    cdef Py_ssize_t at
    cdef int top, tier, below = 0
    cdef bint lifted = False
    memset(in_tier, 0, sizeof(in_tier))
    for at in range(count):
        odds[at] = max(odds[at], 1e-300)
        total += odds[at]
        largest = max(largest, odds[at])
    top = exponent_of(largest)
    for at in range(count):
        in_tier[(top - exponent_of(odds[at])) // TIER_BITS] += odds[at]
    floors[0] = 0
    for tier in range(1, TIERS):
        if in_tier[tier]:
            below += 1
            floors[tier] = total * share / (below * (below + 1))
    for at in range(count):
        tier = (top - exponent_of(odds[at])) // TIER_BITS
        if in_tier[tier] < floors[tier]:
            odds[at] = odds[at] / in_tier[tier] * floors[tier]
            lifted = True
    return lifted


cdef bint lift_long_shots(
    Memory memory, const Table* table, Prices* prices, double share
) except -1:
    cdef const Hands* hands
    cdef bint lifted = False
    cdef int seat
    for seat in range(table.seats):
        hands = &table.seat[seat].hands
        if prices.holders[seat] and not hands.uniform:
            lifted |= lift_tiers(reprice(memory, table, prices, seat), hands.count, share)
    return lifted
