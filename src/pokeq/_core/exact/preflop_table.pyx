"""Heads-up hold'em before the flop, from the table of every match-up's wins.

The table has a row for each of the 169 classes and a column for each opposing combo. A row is for
the class's hand whose higher card is a club, and whose other is a club or else a diamond.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint16_t, uint32_t

from pokeq._core.base.cards cimport Mask, combo_index, combo_of, highest_card, lowest_card
from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.exact.standing cimport add_standing
from pokeq._core.model.costs cimport ns
from pokeq._core.model.seating cimport Hands, Seating, Table
from pokeq._core.model.tally cimport Sums, Tally
from pokeq._core.simd.matchups cimport Standing

# [suit of the higher card][suit of the lower][opposing combo]: its column once those are renamed.
cdef uint16_t RELABELLED[4][4][COMBO_COUNT]


cdef void relabel(int high_suit, int low_suit) noexcept:
    cdef int renamed[4]
    cdef int suit, high, low, one, other, named = 1 + (low_suit != high_suit)
    renamed[low_suit] = 1
    renamed[high_suit] = 0
    for suit in range(4):
        if suit != high_suit and suit != low_suit:
            renamed[suit] = named
            named += 1
    for high in range(52):
        for low in range(high):
            one, other = (high & ~3) + renamed[high & 3], (low & ~3) + renamed[low & 3]
            RELABELLED[high_suit][low_suit][combo_index(high, low)] = combo_index(
                max(one, other), min(one, other)
            )


for suits in range(16):
    relabel(suits // 4, suits % 4)


cdef Side side_of(const uint32_t* wins, Mask hole) noexcept nogil:
    cdef int high = highest_card(hole), low = lowest_card(hole)
    cdef int row = high // 4 * 13 + low // 4 if high % 4 == low % 4 else low // 4 * 13 + high // 4
    return Side(wins + row * COMBO_COUNT, &RELABELLED[high % 4][low % 4][0], combo_of(hole))


def preflop_table_cost(Seating seating not None) -> float:
    """Nanoseconds, or infinity if the table doesn't hold the spot."""
    cdef const Table* table = &seating.table
    if table.rules.rank_count != 13 or table.seats != 2 or table.board | table.dead:
        return INFINITY
    return ns("preflop.start") + (
        ns("preflop.matchup") * table.seat[0].hands.count * table.seat[1].hands.count
    )


cdef class PreflopTable:
    cdef Seating seating
    cdef const uint32_t[:, ::1] wins
    cdef const Hands* own
    cdef const Hands* rival
    cdef Side* rival_sides
    cdef readonly int64_t units

    def __cinit__(self, Seating seating not None, const uint32_t[:, ::1] wins not None):
        cdef int at
        self.seating, self.wins = seating, wins
        self.own = seating.listed(seating.table.asked_seat)
        self.rival = seating.listed(1 - seating.table.asked_seat)
        self.units = self.own.count
        self.rival_sides = <Side*>seating.memory.take(self.rival.count * sizeof(Side))
        for at in range(self.rival.count):
            self.rival_sides[at] = side_of(&wins[0, 0], self.rival.masks[at])

    cdef void count_hand(self, int hand, Sums* sums) noexcept nogil:
        cdef Side own = side_of(&self.wins[0, 0], self.own.masks[hand]), rival
        cdef Standing standing = Standing(0, 0, 0)
        cdef int64_t wins, losses, rivals = 0
        cdef double weight
        cdef int at
        for at in range(self.rival.count):
            if self.rival.masks[at] & self.own.masks[hand]:
                continue
            rival, weight = self.rival_sides[at], self.rival.weights[at]
            wins, losses = wins_against(own, rival), wins_against(rival, own)
            standing.wins += weight * wins
            standing.ties += weight * (BOARDS - wins - losses)
            standing.losses += weight * losses
            rivals += 1
        sums.deals += rivals * BOARDS
        add_standing(sums, self.seating.table.asked_seat, hand, self.own.weights[hand], standing)

    def run(self, int start, int stop) -> Tally:
        """A unit is one of the asked seat's hands."""
        cdef Tally tally = self.seating.tally(False)
        cdef int hand
        with nogil:
            for hand in range(start, stop):
                self.count_hand(hand, &tally.sums)
        return tally
