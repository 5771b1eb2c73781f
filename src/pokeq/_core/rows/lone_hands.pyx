"""One known hand after another, each on its own board, against the same opponents."""

import numpy as np

from libc.math cimport NAN
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from pokeq._core.base.cards cimport Mask, card_count, choose
from pokeq._core.base.memory cimport Memory
from pokeq._core.base.random cimport generator_for
from pokeq._core.exact.matchup_tables.layout cimport Rivals, every_lane, lay_out
from pokeq._core.exact.matchup_tables.records cimport Scorer, standing_of, start_scorer
from pokeq._core.exact.matchup_tables.terms cimport Terms, list_terms, new_terms
from pokeq._core.exact.preflop_table cimport Side, equity_against, side_of
from pokeq._core.model.seating cimport Hands, Seating
from pokeq._core.rows.rounds cimport Opponents, sample_in_rounds
from pokeq._core.sampling.dealer cimport Dealer
from pokeq._core.sampling.draws cimport Source
from pokeq._core.sampling.standard_error cimport Figure
from pokeq._core.simd.matchups cimport Standing

cdef enum:  # a row's figures; a sample has only the first two
    EQUITY, MARGIN, RIVAL_EQUITY, WIN, TIE, LOSS, DEALS, FIGURE_COUNT


# What a shard needs to count rows from the match-up tables.
cdef struct Counter:
    Terms* terms
    Scorer scorer
    Rivals rivals


cdef void count_row(Counter* counter, Mask hole, Mask board, Mask dead, double* row) noexcept nogil:
    cdef Standing found
    cdef double mass
    list_terms(counter.terms, board, dead)
    start_scorer(&counter.scorer, counter.terms)
    found = standing_of(&counter.scorer, hole, &counter.rivals, hole | board)
    mass = found.wins + found.ties + found.losses
    row[<int>EQUITY], row[<int>MARGIN] = (found.wins + found.ties / 2) / mass, 0
    row[<int>RIVAL_EQUITY] = (found.losses + found.ties / 2) / mass
    row[<int>WIN], row[<int>TIE] = found.wins / mass, found.ties / mass
    row[<int>LOSS] = found.losses / mass
    row[<int>DEALS] = <double>counter.terms.runouts * counter.scorer.rivals_left


cdef class LoneHands:
    """`versus` seats one player, who holds what each opponent does.

    One opponent is counted in two-card games from the flop on, and with no board if hold'em's
    `preflop_wins` are given. Other rows are sampled, if there is a `margin`. Given `counts`, each
    row has its own number of opponents, and `opponents` is the least of them.
    """

    cdef Seating versus
    cdef Dealer dealer
    cdef Opponents opponents
    cdef const uint8_t[::1] counts
    cdef Source even_source
    cdef const Hands* hands
    cdef bint has_tables
    cdef const uint32_t[:, ::1] preflop_wins
    cdef Side* sides
    cdef double margin
    cdef uint64_t seed

    def __cinit__(
        self, Seating versus not None, int opponents=1, double margin=0, uint64_t seed=0,
        object preflop_wins=None, const uint8_t[::1] counts=None,
    ):
        cdef Py_ssize_t at
        self.versus, self.margin, self.seed, self.counts = versus, margin, seed, counts
        self.opponents = Opponents(versus.table.rules, opponents, NULL)
        self.has_tables = opponents == 1 and not versus.table.rules.two_plus_three
        self.hands = &versus.table.seat[0].hands
        if self.has_tables or versus.table.seat[0].known:
            versus.listed(0)
        if versus.table.seat[0].ranged and margin:
            self.dealer = Dealer(versus)
            self.opponents.source = self.dealer.shoe.sources
        elif versus.table.seat[0].known:
            self.even_source.count, self.even_source.masks = self.hands.count, self.hands.masks
            self.opponents.source = &self.even_source
        if preflop_wins is not None:
            self.preflop_wins = preflop_wins
            self.sides = <Side*>versus.memory.take(self.hands.count * sizeof(Side))
            for at in range(self.hands.count):
                self.sides[at] = side_of(&self.preflop_wins[0, 0], self.hands.masks[at])

    cdef double from_preflop_table(self, Mask hole) noexcept nogil:
        cdef Side own = side_of(&self.preflop_wins[0, 0], hole)
        cdef double mass = 0, share = 0
        cdef Py_ssize_t at
        for at in range(self.hands.count):
            if not self.hands.masks[at] & hole:
                mass += self.hands.weights[at]
                share += self.hands.weights[at] * equity_against(own, self.sides[at])
        return share / mass

    cdef Figure without_tables(self, uint64_t row, Mask hole, Mask board, int count) noexcept nogil:
        cdef Opponents opponents = Opponents(self.opponents.rules, count, self.opponents.source)
        cdef int unseen = card_count(opponents.rules.deck & ~hole & ~board)
        cdef double deals = (<double>self.hands.count) ** count
        if self.sides and count == 1 and not board:
            return Figure(self.from_preflop_table(hole), 0, 0)
        if deals * choose(unseen, 5 - card_count(board)) * self.margin * self.margin < 1:
            return Figure(NAN, NAN, NAN)  # there are fewer deals than a sample would take
        return sample_in_rounds(
            &opponents, hole, board, self.margin, generator_for(self.seed, row), True
        )

    def run(
        self, const Mask[:] holes, const Mask[:] boards, Py_ssize_t start, Py_ssize_t stop
    ) -> np.ndarray:
        """The figures of these rows, which must each have a deal.

        A row that has few deals, or needs a long sample, is left NaN for the planner.
        """
        cdef double[:, ::1] rows
        cdef Memory memory = Memory.__new__(Memory)
        cdef Mask dead = self.versus.table.dead
        cdef Counter* counter = NULL
        cdef Figure figure
        cdef Py_ssize_t at
        cdef int count
        rows = figures = np.empty((stop - start, <int>FIGURE_COUNT))
        if self.has_tables:
            counter = <Counter*>memory.take(sizeof(Counter))
            counter.terms = new_terms(memory, self.opponents.rules, every_lane(), 2)
        with nogil:
            if counter:
                lay_out(&counter.rivals, every_lane(), self.hands, ~(<Mask>0))
            for at in range(start, stop):
                count = self.opponents.count if self.counts is None else self.counts[at]
                if counter and count == 1 and card_count(boards[at]) >= 3:
                    count_row(counter, holes[at], boards[at], dead, &rows[at - start, 0])
                else:
                    figure = self.without_tables(at, holes[at], boards[at], count)
                    rows[at - start, <int>EQUITY] = figure.value
                    rows[at - start, <int>MARGIN] = figure.margin
        return figures
