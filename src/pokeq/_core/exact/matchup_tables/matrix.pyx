"""Every hand's equity against every other, as one array. A tie counts as `tie_share` of a win."""

import numpy as np

from libc.math cimport NAN
from libc.stdint cimport uint8_t, uint32_t

from pokeq._core.base.cards cimport Mask, card_mask, combo_index, list_subsets, take_lowest
from pokeq._core.base.limits cimport COMBO_COUNT, ROW_WIDTH
from pokeq._core.base.memory cimport Memory
from pokeq._core.exact.matchup_tables.layout cimport every_lane, ranks_of
from pokeq._core.exact.matchup_tables.records cimport Scorer, score, start_scorer
from pokeq._core.exact.matchup_tables.terms cimport Terms, list_terms, new_terms
from pokeq._core.exact.preflop_table cimport BOARDS, Side, side_of, wins_against
from pokeq._core.ranking.rank_patterns cimport COLUMN_COUNT, column_of
from pokeq._core.ranking.tables cimport Ruleset
from pokeq._core.simd.matchups cimport Record

cdef Mask EVERY_CARD = card_mask(52) - 1
cdef Mask HOLES[COMBO_COUNT]
cdef uint8_t RANKS[COMBO_COUNT]

for combo in range(list_subsets(EVERY_CARD, 2, 0, HOLES)):
    RANKS[combo] = ranks_of(HOLES[combo])


cdef void blank(double* row, Mask cards) noexcept nogil:
    """Rivals that hold any of these cards can't be dealt."""
    cdef int card, other
    while cards:
        card = take_lowest(&cards)
        for other in range(card):
            row[combo_index(card, other)] = NAN
        for other in range(card + 1, 52):
            row[combo_index(other, card)] = NAN


cdef inline void copy_rivals(const double** by_suit, int high, double* out) noexcept nogil:
    """The rivals with this higher card, from a row of columns for each suit of the lower."""
    cdef int pair = column_of(high, high), rank, suit
    for rank in range(high >> 2):
        for suit in range(4):
            out[4 * rank + suit] = by_suit[suit][pair + 1 + rank]
    for suit in range(high & 3):
        out[(high & ~3) + suit] = by_suit[suit][pair]


cdef inline double share_of(
    double wins, double losses, double runouts, double tie_share
) noexcept nogil:
    return (wins + tie_share * (runouts - wins - losses)) / runouts


cdef void fill_row(Scorer* scorer, Mask hole, double tie_share, double* row) noexcept nogil:
    cdef double equities[16][ROW_WIDTH]
    cdef const double* by_suits[16]
    cdef const Record* record
    cdef int runouts = scorer.terms.runouts, at, column, suits, high
    score(scorer, hole)
    for at in range(scorer.count):
        record = scorer.records[at]
        for column in range(COLUMN_COUNT):
            equities[at][column] = share_of(
                record.wins[column], record.losses[column], runouts, tie_share
            )
        for suits in range(16):
            if scorer.rivals_suits[at] >> suits & 1:
                by_suits[suits] = equities[at]
    for high in range(52):
        copy_rivals(by_suits + 4 * (high & 3), high, row + combo_index(high, 0))
    blank(row, hole | EVERY_CARD & ~scorer.terms.stub)


cdef class Matrix:
    """`equities` is whole once `fill` has had every one of the `units`."""

    cdef Memory memory
    cdef Ruleset ruleset
    cdef Terms* terms
    cdef double tie_share
    cdef double[:, ::1] rows
    cdef readonly object equities
    cdef readonly int units

    def __cinit__(
        self, Ruleset ruleset not None, Mask board, Mask dead, int to_come, double tie_share
    ):
        self.tie_share = tie_share
        self.memory, self.ruleset, self.units = Memory(), ruleset, COLUMN_COUNT
        self.rows = self.equities = np.empty((COMBO_COUNT, COMBO_COUNT))
        self.terms = new_terms(self.memory, ruleset.rules, every_lane(), to_come)
        list_terms(self.terms, board, dead)

    def fill(self, int start, int stop) -> None:
        """A unit is the rows of the hands with one pair of ranks."""
        cdef Memory memory = Memory()
        cdef Scorer* scorer = <Scorer*>memory.take(sizeof(Scorer))
        cdef int column, hand, rival
        with nogil:
            start_scorer(scorer, self.terms)
            for column in range(start, stop):
                for hand in range(COMBO_COUNT):
                    if RANKS[hand] != column:
                        continue
                    if HOLES[hand] & ~self.terms.stub:
                        for rival in range(COMBO_COUNT):
                            self.rows[hand, rival] = NAN
                    else:
                        fill_row(scorer, HOLES[hand], self.tie_share, &self.rows[hand, 0])


def preflop_matrix(const uint32_t[:, ::1] wins not None, double tie_share) -> np.ndarray:
    """Hold'em with no known card, from the stored table."""
    cdef double[:, ::1] rows = np.empty((COMBO_COUNT, COMBO_COUNT))
    cdef Side sides[COMBO_COUNT]
    cdef int hand, rival
    with nogil:
        for hand in range(COMBO_COUNT):
            sides[hand] = side_of(&wins[0, 0], HOLES[hand])
        for hand in range(COMBO_COUNT):
            for rival in range(COMBO_COUNT):
                rows[hand, rival] = share_of(
                    wins_against(sides[hand], sides[rival]),
                    wins_against(sides[rival], sides[hand]), BOARDS, tie_share,
                )
            blank(&rows[hand, 0], HOLES[hand])
    return rows.base
