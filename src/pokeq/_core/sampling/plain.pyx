"""The plain sampler, which serves every spot and question. Each deal is an independent unit."""

from libc.math cimport sqrt
from libc.stdint cimport uint64_t

from pokeq._core.base.cards cimport Mask, card_count
from pokeq._core.model.costs cimport ns
from pokeq._core.model.dealt_hands cimport DealtHands, show_down, take_hands
from pokeq._core.model.question cimport CATEGORIES, HANDS, NEXT_CARDS
from pokeq._core.model.seating cimport Table
from pokeq._core.model.showdown cimport Outcomes, clear_outcomes
from pokeq._core.model.tally cimport SHARES, Sums, Tally, add_categories, add_detail, add_runout
from pokeq._core.sampling.class_sums cimport ClassSums, new_class_sums
from pokeq._core.sampling.dealer cimport Dealer, deal_holes
from pokeq._core.sampling.draws cimport Stream, draw_cards, open_stream
from pokeq._core.sampling.hand_rows cimport HandRows, hand_rows_of, row_of_hand
from pokeq._core.sampling.observation cimport (
    Unit, add_to_unit, close_unit, hole_cards_share, start_unit,
)
from pokeq._core.simd.kernels cimport SeatSums

cdef int FEWEST_DEALS = 4
# Among weighted deals the rarest are the heaviest. The error allows for one of this many times the
# weight of those that make up the sample, which is far over the mean if most count for nothing.
cdef double UNSEEN_WEIGHT = 16
cdef int MOST_BOARDS = 32


cdef inline Mask cut_boards(
    const Table* table, Stream* stream, int count, Outcomes* out
) noexcept nogil:
    """Play the current deal on this many boards, and return the last run-out."""
    cdef int after_holes = stream.top, _board
    cdef Mask runout = 0
    cdef DealtHands hands
    clear_outcomes(out, table.seats, table.ask == CATEGORIES)
    take_hands(table, stream.holes, &hands)
    for _board in range(count):
        stream.top = after_holes
        runout = draw_cards(stream, table.to_come)
        show_down(table, &hands, table.board | runout, out)
    return runout


cdef inline void cut_pairs(
    const Table* table, Mask second_board, Stream* stream, int count, Outcomes* out
) noexcept nogil:
    """Cut this many of each board from one deck, and count wins and ties over every pair."""
    cdef int to_come = 5 - card_count(second_board), seat, _board
    cdef Outcomes second
    cdef DealtHands hands
    clear_outcomes(out, table.seats, False)
    clear_outcomes(&second, table.seats, False)
    take_hands(table, stream.holes, &hands)
    for _board in range(count):
        show_down(table, &hands, table.board | draw_cards(stream, table.to_come), out)
        show_down(table, &hands, second_board | draw_cards(stream, to_come), &second)
    for seat in range(table.seats):
        out.seats[seat] = SeatSums(
            0, out.seats[seat].win * second.seats[seat].win,
            count * count - (count - out.seats[seat].top) * (count - second.seats[seat].top), 0,
        )


cdef int pairs_in_stub(const Table* table, Mask second_board) noexcept:
    cdef int stub = card_count(table.rules.deck & ~table.dead & ~table.board)
    stub -= table.seats * table.rules.hole_count
    return max(stub // max(table.to_come + 5 - card_count(second_board), 1), 1)


cdef double even_units(const Sums* sums) noexcept:
    """How many units of equal weight would tell as much."""
    cdef const double* row = sums.overall[SHARES]
    return row[0] * row[0] / row[1 + sums.seats]


cdef class PlainSampler:
    """Given a second board, whose own cards the seating has as dead, it tallies only wins and ties
    over both."""

    cdef Dealer dealer
    cdef int boards  # cut for each deal: more where deals are dear
    cdef bint has_second_board
    cdef Mask second_board
    cdef double unit_cost
    cdef HandRows hand_rows
    cdef readonly double cost, hand_cost

    def __cinit__(self, Dealer dealer not None, second_board=None):
        cdef const Table* table = dealer.shoe.table
        cdef double hole_share = hole_cards_share(table)
        cdef double board_cost = (
            ns("plain.board") + ns("plain.board_card") * table.to_come
            + table.seats * (ns("plain.seat") + ns("plain.column") * table.rules.pair_count)
        )
        cdef double deal_cost = dealer.deal_cost + ns("plain.seat_sums") * table.seats
        if table.ask == CATEGORIES:
            deal_cost += ns("plain.seat_categories") * table.seats
        self.dealer = dealer
        self.boards = 1
        # Rows by card or by hand want as many different deals as they can get.
        if table.to_come and table.ask != NEXT_CARDS and (table.ask != HANDS or deal_cost > 500):
            self.boards = <int>min(
                0.9 + sqrt(deal_cost / board_cost * (1 - hole_share) / hole_share), MOST_BOARDS
            )
            self.boards = max(self.boards, 1)
        if second_board is not None:
            self.has_second_board, self.second_board = True, second_board
            self.boards = min(self.boards, pairs_in_stub(table, self.second_board))
            board_cost *= 2
        self.unit_cost = deal_cost + self.boards * board_cost
        self.cost = self.unit_cost * (hole_share + (1 - hole_share) / self.boards)
        self.hand_cost = self.cost = self.cost * dealer.deals_per_unweighted
        if table.ask == HANDS:
            self.hand_rows = hand_rows_of(dealer.seating)

    cdef void sample(self, Stream* stream, Tally tally, ClassSums classes, int row) noexcept nogil:
        cdef Sums* sums = &tally.sums
        cdef const Table* table = self.dealer.shoe.table
        cdef double weight = deal_holes(&self.dealer.shoe, stream)
        cdef Unit unit
        cdef const double* shares = unit.figures[SHARES]
        cdef Outcomes out
        cdef Mask runout = 0, hole
        start_unit(&unit)
        if self.has_second_board:
            cut_pairs(table, self.second_board, stream, self.boards, &out)
            add_to_unit(table, &unit, weight, self.boards * self.boards, out.seats)
        else:
            runout = cut_boards(table, stream, self.boards, &out)
            add_to_unit(table, &unit, weight, self.boards, out.seats)
        close_unit(table, &unit, sums)
        if table.ask == CATEGORIES:
            add_categories(sums, weight, self.boards, &out)
        elif table.ask == NEXT_CARDS:
            add_runout(sums, runout, unit.mass, shares)
        elif table.ask == HANDS:
            hole = stream.holes[table.asked_seat]
            tally.place[row] = row_of_hand(&self.hand_rows, hole, stream.hand[table.asked_seat])
            add_detail(sums, row, unit.mass, shares + table.asked_seat)
            classes.add(tally.place[row], hole, unit.mass, shares[table.asked_seat])
            classes.close_unit()

    def run(self, uint64_t seed, uint64_t shard, double work) -> Tally:
        """Sample about `work` nanoseconds' worth."""
        cdef const Table* table = self.dealer.shoe.table
        cdef int units = max(<int>(work / self.unit_cost), FEWEST_DEALS), unit
        cdef Tally tally = self.dealer.seating.tally(True, units)
        cdef ClassSums classes = None
        cdef Stream stream
        if table.ask == HANDS:
            tally.scatter()
            classes = new_class_sums(table, tally)
        with nogil:
            open_stream(table, seed, shard, &stream)
            for unit in range(units):
                self.sample(&stream, tally, classes, unit)
        tally.sums.deals = units * self.boards
        if self.dealer.shoe.in_turn:
            tally.deal_draws = even_units(&tally.sums) / UNSEEN_WEIGHT
        return tally
