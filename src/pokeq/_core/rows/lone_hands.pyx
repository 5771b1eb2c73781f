"""The equity of each row of an array of hands and boards, against the same opponents."""

from libc.math cimport NAN
from libc.stdint cimport uint32_t, uint64_t

from pokeq._core.base.cards cimport Mask, card_count, choose
from pokeq._core.base.memory cimport Memory
from pokeq._core.base.random cimport generator_for
from pokeq._core.exact.matchup_tables.layout cimport Rivals, every_lane, lay_out
from pokeq._core.exact.matchup_tables.records cimport Scorer, standing_of, start_scorer
from pokeq._core.exact.matchup_tables.terms cimport Terms, list_terms, new_terms
from pokeq._core.exact.preflop_table cimport Side, equity_against, side_of
from pokeq._core.model.seating cimport Hands, Seating
from pokeq._core.sampling.dealer cimport Dealer
from pokeq._core.sampling.draws cimport Source
from pokeq._core.rows.rounds cimport Opponents, sample_in_rounds
from pokeq._core.sampling.standard_error cimport Figure
from pokeq._core.simd.matchups cimport Standing


# What a shard needs to count rows from the match-up tables.
cdef struct Counter:
    Terms* terms
    Scorer scorer
    Rivals rivals


cdef double from_tables(Counter* counter, Mask hole, Mask board) noexcept nogil:
    cdef Standing standing
    list_terms(counter.terms, board, 0)
    start_scorer(&counter.scorer, counter.terms)
    standing = standing_of(&counter.scorer, hole, &counter.rivals, hole | board)
    return (standing.wins + standing.ties / 2) / (standing.wins + standing.ties + standing.losses)


cdef class EquityRows:
    """`versus` seats one player, who holds what each opponent does. `preflop_wins` is hold'em's
    stored table, for one opponent."""

    cdef Dealer dealer
    cdef Opponents opponents
    cdef Source even_source
    cdef const Hands* hands
    cdef bint has_tables
    cdef const uint32_t[:, ::1] preflop_wins
    cdef Side* sides
    cdef double margin
    cdef uint64_t seed

    def __cinit__(
        self, Seating versus not None, int opponents, double margin, uint64_t seed,
        const uint32_t[:, ::1] preflop_wins,
    ):
        cdef Py_ssize_t at
        self.dealer, self.margin, self.seed = Dealer(versus), margin, seed
        self.opponents = Opponents(versus.table.rules, opponents, NULL)
        self.has_tables = opponents == 1 and not versus.table.rules.two_plus_three
        self.hands = &versus.table.seat[0].hands
        if self.has_tables or versus.table.seat[0].known:
            versus.listed(0)
        if versus.table.seat[0].ranged:
            self.opponents.source = self.dealer.shoe.sources
        elif versus.table.seat[0].known:
            self.even_source.count, self.even_source.masks = self.hands.count, self.hands.masks
            self.opponents.source = &self.even_source
        if preflop_wins is not None:
            self.preflop_wins = preflop_wins
            self.sides = <Side*>versus.memory.take(self.hands.count * sizeof(Side))
            for at in range(self.hands.count):
                self.sides[at] = side_of(&preflop_wins[0, 0], self.hands.masks[at])

    cdef double from_preflop_table(self, Mask hole) noexcept nogil:
        cdef Side own = side_of(&self.preflop_wins[0, 0], hole)
        cdef double mass = 0, share = 0
        cdef Py_ssize_t at
        for at in range(self.hands.count):
            if not self.hands.masks[at] & hole:
                mass += self.hands.weights[at]
                share += self.hands.weights[at] * equity_against(own, self.sides[at])
        return share / mass

    cdef bint has_few_deals(self, Mask hole, Mask board) noexcept nogil:
        """Fewer than a sample would take."""
        cdef int unseen = card_count(self.opponents.rules.deck & ~hole & ~board)
        cdef double deals = (<double>self.hands.count) ** self.opponents.count
        return deals * choose(unseen, 5 - card_count(board)) * self.margin * self.margin < 1

    cdef Figure figure(self, Counter* counter, uint64_t row, Mask hole, Mask board) noexcept nogil:
        if self.has_tables and card_count(board) >= 3:
            return Figure(from_tables(counter, hole, board), 0, 0)
        if self.sides and not board:
            return Figure(self.from_preflop_table(hole), 0, 0)
        if self.has_few_deals(hole, board):
            return Figure(NAN, NAN, NAN)
        return sample_in_rounds(
            &self.opponents, hole, board, self.margin, generator_for(self.seed, row)
        )

    def fill(
        self, const Mask[::1] holes, const Mask[::1] boards, double[::1] equity, double[::1] margin,
        Py_ssize_t start, Py_ssize_t stop,
    ) -> None:
        """Answer checked rows. An equity is left NaN where the planner should take the row: if it
        needs a long sample, has few deals, or may have none."""
        cdef Memory memory = Memory()
        cdef Counter* counter = NULL
        cdef Figure figure
        cdef Py_ssize_t row
        if self.has_tables:
            counter = <Counter*>memory.take(sizeof(Counter))
            counter.terms = new_terms(memory, self.opponents.rules, every_lane(), 2)
        with nogil:
            if counter:
                lay_out(&counter.rivals, every_lane(), self.hands)
            for row in range(start, stop):
                figure = self.figure(counter, row, holes[row], boards[row])
                equity[row], margin[row] = figure.value, figure.margin
