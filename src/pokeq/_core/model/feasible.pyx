"""Whether ranges can all be dealt a hand at once."""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport sqrt
from libc.stdint cimport int64_t

from pokeq._core.base.cards cimport Mask, take_lowest
from pokeq._core.base.limits cimport MAX_SEATS

# Hands looked at, in each stage.
cdef int64_t QUICK_WORK = 200_000
cdef int64_t PRICING_WORK = 40_000_000
cdef int64_t THOROUGH_WORK = 100_000_000
cdef int64_t MEMO_WORK = 200  # what one remembered dead end is charged, to bound memory too
cdef int PRICING_ROUNDS = 4000
cdef double ROUNDING = 1e-9


cdef class Search:
    """Backtracking, with a counting bound.

    Put any price on each card. The hands of a deal cost no more than the whole deck, so if the
    seats' cheapest hands already do, there is no deal; and if they nearly do, no seat can afford
    a dear one.
    """

    cdef int seats
    cdef const Mask* masks[MAX_SEATS]
    cdef Py_ssize_t counts[MAX_SEATS]
    cdef Mask blocked, dealt
    cdef double price[52]
    cdef double cheapest[MAX_SEATS]
    cdef int64_t work_left
    cdef set dead_ends

    def __cinit__(self, list ranges, Mask blocked):
        cdef const Mask[::1] masks
        self.blocked = blocked
        self.dead_ends = set()
        for masks in sorted(ranges, key=len):
            self.masks[self.seats] = &masks[0]
            self.counts[self.seats] = masks.shape[0]
            self.seats += 1

    cdef inline double price_of(self, Mask cards) noexcept:
        cdef double total = 0
        while cards:
            total += self.price[take_lowest(&cards)]
        return total

    cdef bint seat_from(self, int seat, Mask used, double budget) except -1:
        cdef Py_ssize_t at
        cdef double left
        cdef Mask hand
        if seat == self.seats:
            self.dealt = used & ~self.blocked
            return True
        if self.work_left < 0 or used in self.dead_ends:
            return False
        PyErr_CheckSignals()
        for at in range(self.counts[seat]):
            hand = self.masks[seat][at]
            if not hand & used:
                left = budget - self.price_of(hand) + self.cheapest[seat]
                if left >= 0 and self.seat_from(seat + 1, used | hand, left):
                    return True
                self.work_left -= 10
        self.work_left -= self.counts[seat] + MEMO_WORK
        if self.work_left >= 0:
            self.dead_ends.add(used)
        return False

    cdef Mask cheapest_hand(self, int seat) noexcept:
        cdef Mask best = 0, hand
        cdef Py_ssize_t at
        self.cheapest[seat] = 2
        for at in range(self.counts[seat]):
            hand = self.masks[seat][at]
            if not hand & self.blocked and self.price_of(hand) < self.cheapest[seat]:
                best, self.cheapest[seat] = hand, self.price_of(hand)
        return best

    cdef inline bint repeats(self, int seat) noexcept:
        return seat > 0 and self.masks[seat] == self.masks[seat - 1]

    cdef double raise_prices(self) except? -1:
        """Make the cards in demand dearer. Returns what the deck is worth beyond the cheapest."""
        cdef Mask wanted[MAX_SEATS]
        cdef Mask live = ((<Mask>1 << 52) - 1) & ~self.blocked
        cdef int64_t hands = 0
        cdef int seat, card, rounds = 0
        cdef double budget, total
        for seat in range(self.seats):
            hands += 0 if self.repeats(seat) else self.counts[seat]
        for card in range(52):
            self.price[card] = 1
        while True:
            PyErr_CheckSignals()
            total = self.price_of(live)
            for card in range(52):
                self.price[card] /= total
            budget = 1 + ROUNDING
            for seat in range(self.seats):
                if self.repeats(seat):
                    wanted[seat], self.cheapest[seat] = wanted[seat - 1], self.cheapest[seat - 1]
                else:
                    wanted[seat] = self.cheapest_hand(seat)
                budget -= self.cheapest[seat]
            rounds += 1
            if budget < 0 or rounds >= min(PRICING_ROUNDS, PRICING_WORK // hands):
                return budget
            # Large steps find the scarce cards, and small ones then level their prices.
            for seat in range(self.seats):
                self.mark_up(wanted[seat], 1 + 2 / (self.seats * sqrt(rounds)))

    cdef void mark_up(self, Mask cards, double factor) noexcept:
        while cards:
            self.price[take_lowest(&cards)] *= factor

    cdef object within(self, int64_t work, double budget):
        self.work_left = work
        if self.seat_from(0, self.blocked, budget):
            return self.dealt
        return None if self.work_left < 0 else 0


def find_deal(list ranges, Mask blocked) -> int | None:
    """The cards of a hand from each non-empty mask array, clear of `blocked`; 0 if there are none.

    None if the search reached its limit first.
    """
    cdef Search search = Search(ranges, blocked)
    cdef double budget
    found = search.within(QUICK_WORK, 0)
    if found is not None:
        return found
    budget = search.raise_prices()
    return 0 if budget < 0 else search.within(THOROUGH_WORK, budget)
