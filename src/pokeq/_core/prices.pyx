"""Steer seat-by-seat dealing towards the deals that matter.

A seat that drew by weight alone would always take the hand that later seats need too, and might
never find the deals where it gives way, however much they weigh. So cards are marked down until
none is wanted by more than one seat on average, and a deal's weight undoes the mark-down.
"""

from libc.math cimport pow

from .cards cimport Mask, take_lowest
from .seating cimport Hands

cdef double TOLERANCE = 1.02
cdef double LOWEST_PRICE = 1e-160
cdef Py_ssize_t MOST_HANDS_READ = 20_000_000


cdef void reprice(const Hands* hands, const double* price, double* odds) noexcept nogil:
    cdef Py_ssize_t at
    cdef Mask cards
    for at in range(hands.count):
        odds[at] = hands.weights[at]
        cards = hands.masks[at]
        while cards:
            odds[at] *= price[take_lowest(&cards)]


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


cdef bint adjust(const Table* table, Prices* prices, const int* holders) noexcept nogil:
    """Move each price against its card's demand, unless all have settled."""
    cdef double demand[52]
    cdef bint settled = True
    cdef int card, seat
    for card in range(52):
        demand[card] = 0
    for seat in range(table.seats):
        if holders[seat]:
            add_demand(&table.seat[seat].hands, prices.odds[seat], holders[seat], demand)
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
    cdef int holders[MAX_SEATS]  # of each range, at its first seat
    cdef double* own_odds[MAX_SEATS]
    cdef Py_ssize_t hands_read = 0
    cdef int seat, card
    for card in range(52):
        prices.card[card] = 1
    for seat in range(table.seats):
        holders[seat], own_odds[seat] = 0, NULL
        holders[table.seat[seat].like] += table.seat[seat].ranged
        prices.odds[seat] = table.seat[seat].hands.weights
    while hands_read < MOST_HANDS_READ and adjust(table, prices, holders):
        hands_read += 200  # a round's fixed cost
        for seat in range(table.seats):
            if holders[seat]:
                if own_odds[seat] == NULL:
                    own_odds[seat] = <double*>memory.take(
                        table.seat[seat].hands.count * sizeof(double)
                    )
                reprice(&table.seat[seat].hands, prices.card, own_odds[seat])
                hands_read += table.seat[seat].hands.count
            if table.seat[seat].ranged:
                prices.odds[seat] = own_odds[table.seat[seat].like]
    return 0
