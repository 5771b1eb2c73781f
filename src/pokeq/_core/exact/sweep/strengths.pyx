"""Every hand's river equity against one opponent, summed over the run-outs of any board."""

import numpy as np

from libc.math cimport INFINITY

from pokeq._core.base.cards cimport (
    Mask, card_count, choose, combo_of, count_of_rank, list_subsets, lowest_card,
)
from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.base.memory cimport Memory
from pokeq._core.exact.sweep.hand_order cimport (
    HandOrder, WeightBand, combo_in, copy_line, line_up, list_hands, order_by_pattern,
    spread_columns,
)
from pokeq._core.exact.sweep.running_sums cimport RivalWeights, count_directly, needs_recount
from pokeq._core.model.seating cimport Hands, Seating, Table
from pokeq._core.model.symmetry cimport Symmetry, canonical, image_count
from pokeq._core.ranking.rank_patterns cimport PATTERN_COUNT, PATTERN_RANKS, boards_after
from pokeq._core.ranking.tables cimport flush_suit_of
from pokeq._core.simd.reach cimport FIRST_BIN, Lineup, add_strengths_by, river_odds_by


cdef struct River:
    HandOrder order
    Lineup by_pattern  # which serves all of the pattern's boards that allow no flush
    Lineup with_flushes
    # By combo: the opponent's weight that the hand leaves, and its share of that.
    double live[COMBO_COUNT]
    double share[COMBO_COUNT]


cdef class Strengths:
    """For a random hand and its opponent. A unit is one rank pattern of the run-out.

    Of the run-outs that differ only in like suits, one is played and counts for all.
    """

    cdef Seating seating
    cdef const Symmetry* symmetry
    cdef WeightBand seats[2]
    cdef double reach[COMBO_COUNT]
    cdef double heaviest, total
    cdef int bins
    cdef readonly int units
    cdef readonly double boards  # about how many are played

    def __cinit__(self, Seating seating not None, int bins):
        cdef const Table* table = &seating.table
        cdef const Hands* rivals = seating.listed(1)
        cdef Py_ssize_t at
        self.seating, self.symmetry, self.bins = seating, seating.symmetry(), bins
        self.seats[0] = WeightBand(seating.listed(0), 0, INFINITY)
        self.seats[1] = WeightBand(rivals, 0, INFINITY)
        for at in range(rivals.count):
            self.heaviest = max(self.heaviest, rivals.weights[at])
        for at in range(rivals.count):
            self.reach[combo_of(rivals.masks[at])] = rivals.weights[at] / self.heaviest
            self.total += rivals.weights[at] / self.heaviest
        self.units = PATTERN_COUNT[table.rules.rank_count][table.to_come]
        self.boards = <double>choose(card_count(table.free), table.to_come) / image_count(
            self.symmetry, 0x8421  # no two suits are the same in these cards
        )

    cdef void recount_blockers(self, River* river) noexcept nogil:
        cdef RivalWeights odds
        cdef int at, hand
        for at in range(river.order.count):
            hand = combo_in(river.order.line[at])
            if needs_recount(river.live[hand], self.total):
                count_directly(&river.order, river.order.line[at], 1, &odds)
                river.live[hand] = odds.live / self.heaviest
                river.share[hand] = (odds.on_top[0] + 0.5 * odds.on_top[1]) / self.heaviest

    cdef void play(self, River* river, Mask runout, double* sums) noexcept nogil:
        cdef const Table* table = &self.seating.table
        cdef double copies = image_count(self.symmetry, runout)
        cdef bint has_flushes = flush_suit_of(table.rules, table.board | runout) >= 0
        cdef bint is_exact = self.seats[1].hands.uniform  # then all sums are of whole numbers
        cdef Lineup* lineup = &river.with_flushes if has_flushes else &river.by_pattern
        if has_flushes or not is_exact:
            line_up(&river.order, table.board | runout)
        if has_flushes:
            copy_line(river.order.line, river.order.count, lineup)
        river_odds_by(table.rules.kernels, lineup, self.reach, runout, river.live, river.share)
        if not is_exact:
            self.recount_blockers(river)
        add_strengths_by(table.rules.kernels, river.live, river.share, copies, self.bins, sums)

    cdef void play_each(self, River* river, Mask runout, Mask ranks, double* sums) noexcept nogil:
        """Add cards of these rank counts to the run-out, in every way."""
        cdef Mask longer[6]
        cdef Mask of_rank
        cdef int rank, at
        if not ranks:
            if runout == canonical(self.symmetry, runout):
                self.play(river, runout, sums)
            return
        rank = lowest_card(ranks) >> 2
        of_rank = (<Mask>15) << 4 * rank
        for at in range(
            list_subsets(
                self.seating.table.free & of_rank, count_of_rank(ranks, rank), runout, longer
            )
        ):
            self.play_each(river, longer[at], ranks & ~of_rank, sums)

    def run(self, int start, int stop) -> np.ndarray:
        cdef const Table* table = &self.seating.table
        cdef Memory memory = Memory()
        cdef River* river = <River*>memory.take(sizeof(River))
        cdef double[:, ::1] sums = np.zeros((FIRST_BIN + self.bins, COMBO_COUNT))
        cdef int pattern
        with nogil:
            list_hands(&river.order, table.rules, self.seats, 2)
            for pattern in range(start, stop):
                order_by_pattern(
                    &river.order, boards_after(table.board, 5 - table.to_come)[pattern]
                )
                spread_columns(&river.order)
                copy_line(river.order.by_pattern, river.order.size, &river.by_pattern)
                self.play_each(river, 0, PATTERN_RANKS[table.to_come][pattern], &sums[0, 0])
        return sums.base

    def figures(self, double[:, ::1] sums not None) -> tuple:
        """From all units' sums, which it spoils: by combo the mean, mean square and histogram."""
        cdef const Hands* hands = self.seats[0].hands
        cdef double[:, ::1] means = np.full((FIRST_BIN, COMBO_COUNT), np.nan)
        cdef double[:, ::1] histogram = np.full((COMBO_COUNT, self.bins), np.nan)
        cdef Py_ssize_t at, row, hand, pool
        cdef double live
        # A run-out that counted for its images credited only its own hands, so like hands pool.
        for at in range(hands.count):
            hand = combo_of(hands.masks[at])
            pool = combo_of(canonical(self.symmetry, hands.masks[at]))
            for row in range(sums.shape[0] if pool != hand else 0):
                sums[row, pool] += sums[row, hand]
        for at in range(hands.count):
            hand = combo_of(hands.masks[at])
            pool, live = combo_of(canonical(self.symmetry, hands.masks[at])), 0
            for row in range(self.bins):
                live += sums[FIRST_BIN + row, pool]
            if live:
                for row in range(FIRST_BIN):
                    means[row, hand] = min(max(sums[row, pool] / live, 0), 1)
                for row in range(self.bins):
                    histogram[hand, row] = sums[FIRST_BIN + row, pool] / live
        return *means.base, histogram.base
