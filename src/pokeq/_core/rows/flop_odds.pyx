"""How likely each flop is: as likely as the ranges are to hold none of its cards.

Hands dealt at random favour no flop, so they play no part.
"""

import numpy as np

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport uint64_t

from pokeq._core.base.cards cimport (
    Mask, card_count, choose, combo_index, list_subsets, take_lowest
)
from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.base.memory cimport Memory
from pokeq._core.model.costs cimport ns
from pokeq._core.model.seating cimport Hands, Seating, Table
from pokeq._core.model.symmetry cimport Symmetry, canonical
from pokeq._core.ranking.rank_patterns cimport BINOMIAL
from pokeq._core.sampling.dealer cimport Dealer, deal_holes
from pokeq._core.sampling.draws cimport Stream, open_stream

cdef enum:
    FLOP_COUNT = 22100


# The weight of all deals, and of those that hold each set of cards, in order of mask.
cdef struct Held:
    double total
    double cards[52]
    double pairs[COMBO_COUNT]
    double triples[FLOP_COUNT]


cdef void add_deal(Held* held, Mask dealt, double weight) noexcept nogil:
    cdef int cards[52]
    cdef int count = 0, high, middle, low
    cdef double* triples
    held.total += weight
    while dealt:
        cards[count] = take_lowest(&dealt)
        count += 1
    for high in range(count):
        held.cards[cards[high]] += weight
        for middle in range(high):
            held.pairs[combo_index(cards[high], cards[middle])] += weight
            triples = held.triples + BINOMIAL[cards[high]][3] + BINOMIAL[cards[middle]][2]
            for low in range(middle):
                triples[cards[low]] += weight


cdef int next_range(const Table* table, int seat) noexcept nogil:
    while seat < table.seats and not table.seat[seat].ranged:
        seat += 1
    return seat


cdef void add_deals(
    Held* held, const Table* table, int seat, Mask dealt, double weight, Py_ssize_t start,
    Py_ssize_t stop,
) noexcept nogil:
    """Give the seat each of these hands that fits, and the later ranges each of theirs."""
    cdef const Hands* hands
    cdef Py_ssize_t at
    if seat == table.seats:
        add_deal(held, dealt, weight)
        return
    hands = &table.seat[seat].hands
    seat = next_range(table, seat + 1)
    for at in range(start, min(stop, hands.count)):
        if not hands.masks[at] & dealt:
            add_deals(
                held, table, seat, dealt | hands.masks[at], weight * hands.weights[at], 0,
                PY_SSIZE_T_MAX,
            )


cdef object clear_of_flops(const Held* held, Mask free):
    cdef double[::1] clear = np.zeros(FLOP_COUNT)
    cdef int high, middle, low, flop = 0
    for high in range(52):
        for middle in range(high):
            for low in range(middle):
                clear[flop] = (free >> high & free >> middle & free >> low & 1) * (
                    held.total - held.cards[high] - held.cards[middle] - held.cards[low]
                    + held.pairs[combo_index(high, middle)] + held.pairs[combo_index(high, low)]
                    + held.pairs[combo_index(middle, low)] - held.triples[flop]
                )
                flop += 1
    return clear.base


def canonical_flops(Seating seating not None) -> np.ndarray:
    """For each flop that the known cards allow, the least of those that are alike to it."""
    cdef Mask[::1] flops = np.empty(choose(card_count(seating.table.free), 3), np.uint64)
    cdef int at
    cdef const Symmetry* symmetry = seating.symmetry()
    with nogil:
        for at in range(list_subsets(seating.table.free, 3, 0, &flops[0])):
            flops[at] = canonical(symmetry, flops[at])
    return flops.base


cdef class FlopOdds:
    """Shards that give, for each flop in order of mask, the weight of the deals that allow it."""

    cdef Seating seating
    cdef readonly Py_ssize_t units  # the first range's hands
    cdef readonly double deal_cost
    cdef readonly double deals  # at most

    def __cinit__(self, Seating seating not None):
        cdef const Table* table = &seating.table
        cdef int seat, cards = 0
        self.seating, self.units, self.deals = seating, 1, 1
        for seat in reversed(range(table.seats)):
            if table.seat[seat].ranged:
                self.units = table.seat[seat].hands.count
                self.deals *= self.units
                cards += table.rules.hole_count
        self.deal_cost = ns("flop_odds.deal") + ns("flop_odds.triple") * choose(cards + 1, 3)

    def count(self, Py_ssize_t start, Py_ssize_t stop) -> np.ndarray:
        cdef const Table* table = &self.seating.table
        cdef Memory memory = Memory()
        cdef Held* held = <Held*>memory.zeroed(sizeof(Held))
        with nogil:
            add_deals(held, table, next_range(table, 0), 0, 1, start, stop)
        return clear_of_flops(held, table.free)

    def sample(self, Dealer dealer not None, uint64_t seed, uint64_t shard, int deals):
        cdef const Table* table = &self.seating.table
        cdef Memory memory = Memory()
        cdef Held* held = <Held*>memory.zeroed(sizeof(Held))
        cdef Stream stream
        cdef double weight
        cdef int _deal
        with nogil:
            open_stream(table, seed, shard, &stream)
            for _deal in range(deals):
                weight = deal_holes(&dealer.shoe, &stream)
                add_deal(held, stream.taken, weight)
        return clear_of_flops(held, table.free)
