"""Omaha on the flop, a known hand against a range: one bit for each turn and river.

Each pair of cards has two sets of run-outs: those that it blocks or where it at least ties the
known hand, and those that it blocks or where it wins. A hand's sets are the union of its pairs'.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t

from pokeq._core.base.cards cimport (
    Mask, card_count, choose, combo_index, list_subsets, lowest_card, take_lowest,
)
from pokeq._core.base.limits cimport COMBO_COUNT, MAX_PAIRS, RUNOUT_WORDS
from pokeq._core.base.memory cimport Memory
from pokeq._core.model.costs cimport ns
from pokeq._core.model.question cimport HANDS
from pokeq._core.model.seating cimport Hands, Seating, Table, varies
from pokeq._core.model.showdown cimport heads_up
from pokeq._core.model.tally cimport Sums, Tally, add_hand, add_showdowns
from pokeq._core.ranking.rank_patterns cimport COLUMN_COUNT, column_of
from pokeq._core.ranking.tables cimport Board, board_of, rank_on
from pokeq._core.simd.kernels cimport SeatSums


cdef struct Runouts:
    uint64_t ties_or_wins[RUNOUT_WORDS]
    uint64_t wins[RUNOUT_WORDS]


cdef struct RunoutsByColumn:
    Runouts plain[COLUMN_COUNT]
    Runouts flush[4][COLUMN_COUNT]
    uint64_t holding[52][RUNOUT_WORDS]
    uint64_t unused[RUNOUT_WORDS]  # bits past the last run-out


cdef inline void mark_columns(
    Runouts* columns, const uint16_t* row, int known_rank, int runout
) noexcept nogil:
    cdef int column, word = runout // 64, bit = runout % 64
    for column in range(COLUMN_COUNT):
        columns[column].ties_or_wins[word] |= <uint64_t>(row[column] >= known_rank) << bit
        columns[column].wins[word] |= <uint64_t>(row[column] > known_rank) << bit


cdef void gather(const Table* table, Mask known, RunoutsByColumn* out) noexcept nogil:
    cdef Mask runouts[64 * RUNOUT_WORDS]
    cdef int count = list_subsets(table.free, 2, 0, runouts), runout, known_rank, suit
    cdef Board board
    for runout in range(count):
        board = board_of(table.rules, table.board | runouts[runout])
        known_rank = rank_on(table.rules, &board, known)
        mark_columns(out.plain, board.row, known_rank, runout)
        if board.flush_suit:
            suit = lowest_card(board.flush_suit)
            mark_columns(out.flush[suit], board.flush_row, known_rank, runout)
        while runouts[runout]:
            out.holding[take_lowest(&runouts[runout])][runout // 64] |= (<uint64_t>1) << runout % 64
    for runout in range(count, 64 * RUNOUT_WORDS):
        out.unused[runout // 64] |= (<uint64_t>1) << runout % 64


cdef void combine(const RunoutsByColumn* parts, int high, int low, Runouts* out) noexcept nogil:
    cdef const Runouts* plain = &parts.plain[column_of(high, low)]
    cdef const Runouts* flush = &parts.flush[high % 4][column_of(high, low) * (high % 4 == low % 4)]
    cdef uint64_t blocked
    cdef int word
    for word in range(RUNOUT_WORDS):
        blocked = parts.holding[high][word] | parts.holding[low][word] | parts.unused[word]
        out.ties_or_wins[word] = blocked | plain.ties_or_wins[word] | flush.ties_or_wins[word]
        out.wins[word] = blocked | plain.wins[word] | flush.wins[word]


def bitsets_cost(Seating seating not None) -> float:
    """Nanoseconds, or infinity if bitsets can't take the spot."""
    cdef const Table* table = &seating.table
    if table.to_come != 2 or table.seats != 2 or table.varying != 1:
        return INFINITY
    return ns("bitsets.start") + table.seat[0].hands.count * table.seat[1].hands.count * (
        ns("bitsets.hand") + ns("bitsets.pair") * table.rules.pair_count
    )


cdef class Bitsets:
    cdef Seating seating
    cdef int ranged
    cdef const Hands* hands
    cdef Runouts* pairs
    cdef int64_t runouts  # that each hand leaves
    cdef readonly int64_t units

    def __cinit__(self, Seating seating not None):
        cdef const Table* table = &seating.table
        cdef Memory scratch = Memory.__new__(Memory)
        cdef RunoutsByColumn* parts = <RunoutsByColumn*>scratch.zeroed(sizeof(RunoutsByColumn))
        cdef int high, low
        self.seating = seating
        self.ranged = varies(&table.seat[1])
        self.hands = seating.listed(self.ranged)
        self.units = self.hands.count
        self.runouts = choose(card_count(table.free & ~self.hands.masks[0]), 2)
        self.pairs = <Runouts*>seating.memory.take(COMBO_COUNT * sizeof(Runouts))
        with nogil:
            gather(table, table.seat[1 - self.ranged].known, parts)
            for high in range(52):
                for low in range(high):
                    combine(parts, high, low, &self.pairs[combo_index(high, low)])

    cdef void count_hand(self, Mask hole, SeatSums* seats) noexcept nogil:
        cdef const Table* table = &self.seating.table
        cdef const uint64_t* bitsets[MAX_PAIRS]
        cdef int count = 0, low
        cdef int64_t losses, losses_and_ties
        cdef Mask higher
        while hole:
            low = take_lowest(&hole)
            higher = hole
            while higher:
                bitsets[count] = self.pairs[combo_index(take_lowest(&higher), low)].ties_or_wins
                count += 1
        losses = table.rules.kernels.count_clear(bitsets, count, 0)
        losses_and_ties = table.rules.kernels.count_clear(bitsets, count, RUNOUT_WORDS)
        seats[1 - self.ranged] = heads_up(losses, losses_and_ties)
        seats[self.ranged] = heads_up(self.runouts - losses_and_ties, self.runouts - losses)

    def run(self, int64_t start, int64_t stop) -> Tally:
        """A unit is one of the range's hands."""
        cdef Tally tally = self.seating.tally(False, stop - start)
        cdef Sums* sums = &tally.sums
        cdef int32_t* place = NULL
        cdef SeatSums seats[2]
        cdef int64_t at
        cdef double weight
        if self.seating.table.ask == HANDS:
            place = tally.scatter()
        with nogil:
            for at in range(start, stop):
                self.count_hand(self.hands.masks[at], seats)
                weight = self.hands.weights[at]
                add_showdowns(sums, weight, self.runouts, seats)
                if place:
                    place[at - start] = at
                    add_hand(sums, at - start, weight, self.runouts, seats[self.ranged].share)
        sums.deals = (stop - start) * self.runouts
        return tally
