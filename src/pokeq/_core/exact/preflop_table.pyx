"""Heads-up hold'em before the flop, from the table of every match-up's wins.

The table has a row for each of the 169 classes and a column for each opposing combo. A row is for
the class's hand whose higher card is a club, and whose other is a club or else a diamond.
"""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from pokeq._core.base.cards cimport (
    Mask, card_mask, combo_index, combo_of, highest_card, lowest_card,
)
from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.exact.standing cimport add_standing
from pokeq._core.model.costs cimport ns
from pokeq._core.model.seating cimport Hands, Seating, Table
from pokeq._core.model.tally cimport Tally
from pokeq._core.simd.matchups cimport Standing

cdef enum:
    CLASSES = 169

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


cdef inline int class_of(Mask hole) noexcept nogil:
    cdef int high = highest_card(hole), low = lowest_card(hole)
    return high // 4 * 13 + low // 4 if high % 4 == low % 4 else low // 4 * 13 + high // 4


cdef Side side_of(const uint32_t* wins, Mask hole) noexcept nogil:
    return Side(
        wins + class_of(hole) * COMBO_COUNT,
        &RELABELLED[highest_card(hole) % 4][lowest_card(hole) % 4][0], combo_of(hole),
    )


def summed_by_class(const uint32_t[:, ::1] wins not None) -> np.ndarray:
    """For one hand of each class against all of another: its wins, its losses, and the rivals."""
    cdef int32_t[:, :, ::1] sums = np.zeros((CLASSES, CLASSES, 3), np.int32)
    cdef int32_t* cell
    cdef Mask hole, rival
    cdef Side own_side, rival_side
    cdef int own, row, column, high, low
    for own in range(CLASSES):
        row, column = own // 13, own % 13
        hole = card_mask(4 * row) | card_mask(4 * column + (row <= column))
        own_side = side_of(&wins[0, 0], hole)
        for high in range(52):
            for low in range(high):
                rival = card_mask(high) | card_mask(low)
                if not rival & hole:
                    cell, rival_side = &sums[own, class_of(rival), 0], side_of(&wins[0, 0], rival)
                    cell[0] += wins_against(own_side, rival_side)
                    cell[1] += wins_against(rival_side, own_side)
                    cell[2] += 1
    return sums.base


# A range whose classes are each whole, and of one weight.
cdef struct WholeClasses:
    int count
    uint8_t classes[CLASSES]
    double weights[CLASSES]  # by class


cdef bint find_whole_classes(const Hands* hands, WholeClasses* found) noexcept nogil:
    cdef int at, each, combos = 0
    found.count = 0
    memset(found.weights, 0, sizeof(found.weights))
    for at in range(hands.count):
        each = class_of(hands.masks[at])
        if not found.weights[each]:
            found.weights[each], found.classes[found.count] = hands.weights[at], each
            found.count += 1
            combos += 6 if each % 14 == 0 else 4 if each // 13 > each % 13 else 12
        elif found.weights[each] != hands.weights[at]:
            return False
    return combos == hands.count


def preflop_table_cost(Seating seating not None) -> float:
    """Nanoseconds, or infinity if the table doesn't hold the spot."""
    cdef const Table* table = &seating.table
    if table.rules.rank_count != 13 or table.seats != 2 or table.board | table.dead:
        return INFINITY
    cdef double own = table.seat[table.asked_seat].hands.count
    cdef const Hands* rival = seating.listed(1 - table.asked_seat)
    cdef WholeClasses whole
    if find_whole_classes(rival, &whole):
        return ns("preflop.start") + ns("preflop.hand") * (own + rival.count)
    return ns("preflop.start") + ns("preflop.matchup") * own * rival.count


# One hand's boards against the rivals that it can meet.
cdef struct Meetings:
    Standing standing
    int64_t rivals


cdef inline void meet(
    Meetings* sums, double weight, int64_t wins, int64_t losses, int64_t rivals
) noexcept nogil:
    sums.standing.wins += weight * wins
    sums.standing.ties += weight * (rivals * BOARDS - wins - losses)
    sums.standing.losses += weight * losses
    sums.rivals += rivals


cdef class PreflopTable:
    cdef Seating seating
    cdef const uint32_t[:, ::1] wins
    cdef const Hands* own
    cdef const Hands* rival
    cdef WholeClasses rival_classes
    cdef const int32_t[:, :, ::1] by_class
    # NULL against whole classes.
    cdef Side* rival_sides
    cdef readonly int64_t units

    def __cinit__(self, Seating seating not None, const uint32_t[:, ::1] wins not None, by_class):
        """`by_class` is called for `summed_by_class(wins)`, only if that is needed."""
        cdef int at
        self.seating, self.wins = seating, wins
        self.own = seating.listed(seating.table.asked_seat)
        self.rival = seating.listed(1 - seating.table.asked_seat)
        self.units = self.own.count
        if find_whole_classes(self.rival, &self.rival_classes):
            self.by_class = by_class()
            return
        self.rival_sides = <Side*>seating.memory.take(self.rival.count * sizeof(Side))
        for at in range(self.rival.count):
            self.rival_sides[at] = side_of(&wins[0, 0], self.rival.masks[at])

    cdef Meetings against_hands(self, Mask hole) noexcept nogil:
        cdef Side own = side_of(&self.wins[0, 0], hole), rival
        cdef Meetings sums = Meetings(Standing(0, 0, 0), 0)
        cdef int at
        for at in range(self.rival.count):
            if not self.rival.masks[at] & hole:
                rival = self.rival_sides[at]
                meet(
                    &sums, self.rival.weights[at], wins_against(own, rival),
                    wins_against(rival, own), 1,
                )
        return sums

    cdef Meetings against_classes(self, int own) noexcept nogil:
        cdef Meetings sums = Meetings(Standing(0, 0, 0), 0)
        cdef const int32_t* cell
        cdef int at, rival
        for at in range(self.rival_classes.count):
            rival = self.rival_classes.classes[at]
            cell = &self.by_class[own, rival, 0]
            meet(&sums, self.rival_classes.weights[rival], cell[0], cell[1], cell[2])
        return sums

    def run(self, int start, int stop) -> Tally:
        """A unit is one of the asked seat's hands. Against whole classes, any suits will do."""
        cdef Tally tally = self.seating.tally(False)
        cdef Meetings of_class[CLASSES]
        cdef Meetings* sums
        cdef bint known[CLASSES]
        cdef int seat = self.seating.table.asked_seat, hand, own
        memset(known, 0, sizeof(known))
        with nogil:
            for hand in range(start, stop):
                own = class_of(self.own.masks[hand])
                sums = &of_class[own]
                if self.rival_sides:
                    sums[0] = self.against_hands(self.own.masks[hand])
                elif not known[own]:
                    sums[0], known[own] = self.against_classes(own), True
                tally.sums.deals += sums.rivals * BOARDS
                add_standing(&tally.sums, seat, hand, self.own.weights[hand], sums.standing)
        return tally
