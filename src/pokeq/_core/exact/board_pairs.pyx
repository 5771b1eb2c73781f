"""Two boards: how often each seat takes all of both, and how often any of either.

Each board's run-outs are settled once. The pairs that share no card are then counted by inclusion
and exclusion: each set of cards adds or takes away the pairs in which both run-outs hold it.
"""

from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask, card_count, card_mask, choose, lowest_card, take_lowest
from pokeq._core.base.limits cimport MAX_SEATS
from pokeq._core.base.memory cimport Memory
from pokeq._core.model.costs cimport ns
from pokeq._core.model.dealt_hands cimport DealtHands, show_down, take_hands
from pokeq._core.model.seating cimport Hands, Seating, Table, varies
from pokeq._core.model.showdown cimport Outcomes, clear_outcomes
from pokeq._core.model.tally cimport Sums, Tally, add_showdowns
from pokeq._core.ranking.tables cimport BOARD_KEY, FLUSH_BITS, Key, key_of
from pokeq._core.simd.kernels cimport SeatSums

cdef enum:
    SETTLED = 1 << 2 * MAX_SEATS  # a mark that every run-out has
    LONG_RUNOUT = 4  # cards, from which a deal takes long enough to pause in

cdef int32_t SETS[53][6]  # the ways to choose
for cards in range(53):
    for size in range(6):
        SETS[cards][size] = choose(cards, size)


# One of the boards. Sets of the stub's cards go in ascending order of mask.
cdef struct Runouts:
    Mask board
    int to_come
    int count  # settled so far
    uint32_t* class_marks  # by the run-out's ranks, and by which of its cards can make a flush
    uint32_t* marks  # by run-out, two bits a seat: whether it takes all, and whether nothing
    int32_t* holding[6]  # by a set's size and place: the marked run-outs that hold the set


# The higher cards of a run-out, with the board.
cdef struct Start:
    Mask cards
    Key suits
    int ranks  # their term in the number of the run-out's ranks
    uint32_t places  # a byte for each suit: which of the run-out's cards have it


cdef inline int class_count(int to_come) noexcept nogil:
    return SETS[12 + to_come][to_come] * (4 << to_come)


cdef inline int stub_size(const Table* table) noexcept nogil:
    cdef int size = card_count(table.free), seat
    for seat in range(table.seats):
        size -= table.rules.hole_count - card_count(table.seat[seat].known)
    return size


cdef int make_room(Memory memory, Runouts* runouts, Mask board, int stub) except -1:
    cdef int to_come = 5 - card_count(board), size
    runouts.board, runouts.to_come = board, to_come
    runouts.class_marks = <uint32_t*>memory.take(class_count(to_come) * sizeof(uint32_t))
    runouts.marks = <uint32_t*>memory.take(SETS[stub][to_come] * sizeof(uint32_t))
    for size in range(to_come + 1):
        runouts.holding[size] = <int32_t*>memory.take(SETS[stub][size] * sizeof(int32_t))
    return 0


cdef uint32_t marks_on(const Table* table, const DealtHands* hands, Mask board) noexcept nogil:
    cdef uint32_t marks = SETTLED
    cdef Outcomes out
    cdef int seat
    clear_outcomes(&out, table.seats, False)
    show_down(table, hands, board, &out)
    for seat in range(table.seats):
        marks |= <uint32_t>(out.seats[seat].win + 2 * (1 - out.seats[seat].top)) << 2 * seat
    return marks


cdef inline void mark_runout(
    const Table* table, const DealtHands* hands, Runouts* runouts, Start whole
) noexcept nogil:
    """Only the first of each class is shown down."""
    cdef uint32_t* marks = runouts.class_marks + whole.ranks * (4 << runouts.to_come)
    cdef int suit
    if whole.suits & FLUSH_BITS:
        suit = lowest_card(whole.suits & FLUSH_BITS) >> 2
        marks += suit << runouts.to_come | whole.places >> 8 * suit & 0xFF
    if not marks[0]:
        marks[0] = marks_on(table, hands, whole.cards)
    runouts.marks[runouts.count] = marks[0]
    runouts.count += 1


cdef inline Start with_card(const Table* table, Start start, int card, int place) noexcept nogil:
    """`place` counts from the run-out's lowest card."""
    return Start(
        start.cards | card_mask(card), start.suits + table.rules.card_keys[card],
        start.ranks + SETS[(card >> 2) + place][place + 1],
        start.places | <uint32_t>1 << 8 * (card & 3) + place,
    )


cdef void mark_runouts(
    const Table* table, const DealtHands* hands, Runouts* runouts, Start start, Mask stub, int size
) noexcept nogil:
    """Those that go on from the start with `size` cards of the stub."""
    cdef Mask lower = 0
    cdef Start longer
    cdef int card
    if not size:
        mark_runout(table, hands, runouts, start)
    while size == 1 and stub:
        mark_runout(table, hands, runouts, with_card(table, start, take_lowest(&stub), 0))
    while size > 1 and stub:
        card = take_lowest(&stub)
        longer = with_card(table, start, card, size - 1)
        mark_runouts(table, hands, runouts, longer, lower, size - 1)
        lower |= card_mask(card)


cdef void settle(
    const Table* table, const DealtHands* hands, Mask stub, Runouts* runouts
) noexcept nogil:
    cdef Start start = Start(runouts.board, BOARD_KEY + key_of(table.rules, runouts.board), 0, 0)
    runouts.count = 0
    memset(runouts.class_marks, 0, class_count(runouts.to_come) * sizeof(uint32_t))
    mark_runouts(table, hands, runouts, start, stub, runouts.to_come)


cdef void add_to_subsets(const int32_t* counts, int cards, int size, int32_t* out) noexcept nogil:
    """Add each set's count to every set that has one card less."""
    cdef const int32_t* under_top
    cdef int32_t total = 0
    cdef int top, at
    if size == 1:
        for at in range(cards):
            total += counts[at]
        out[0] += total
        return
    for top in range(size - 1, cards):
        under_top = counts + SETS[top][size]  # the sets whose highest card this is
        for at in range(SETS[top][size - 1]):
            out[at] += under_top[at]
        add_to_subsets(under_top, top, size - 1, out + SETS[top][size - 1])


cdef void count_holding(Runouts* runouts, int stub, int mark) noexcept nogil:
    cdef int32_t* counts = runouts.holding[runouts.to_come]
    cdef int size, others, at
    for at in range(SETS[stub][runouts.to_come]):
        counts[at] = runouts.marks[at] >> mark & 1
    for size in range(runouts.to_come - 1, -1, -1):
        counts = runouts.holding[size]
        memset(counts, 0, SETS[stub][size] * sizeof(int32_t))
        add_to_subsets(runouts.holding[size + 1], stub, size + 1, counts)
        others = runouts.to_come - size  # a run-out came in once for each of these cards
        for at in range(SETS[stub][size] if others > 1 else 0):
            counts[at] //= others


cdef int64_t pairs_apart(Runouts* one, Runouts* other, int stub, int mark) noexcept nogil:
    """The pairs of run-outs that both have the mark, and share no card."""
    cdef int64_t pairs = 0, sharing
    cdef int size, at
    count_holding(one, stub, mark)
    if other != one:
        count_holding(other, stub, mark)
    for size in range(min(one.to_come, other.to_come) + 1):
        sharing = 0
        for at in range(SETS[stub][size]):
            sharing += <int64_t>one.holding[size][at] * other.holding[size][at]
        pairs += -sharing if size & 1 else sharing
    return pairs


cdef double deal_cost(const Table* table, int to_come) except -1:
    """Flushes make a few classes of each set of ranks."""
    cdef double runouts = SETS[stub_size(table)][to_come]
    cdef double classes = min(runouts, SETS[12 + to_come][to_come] * (1 + to_come * to_come / 2.0))
    cdef double showdown = ns("pairs.class") + table.seats * (
        ns("pairs.class_seat") + ns("pairs.column") * table.rules.pair_count
    )
    return ns("pairs.board") + classes * showdown + runouts * (
        ns("pairs.runout") + ns("pairs.runout_seat") * table.seats
    )


def board_pairs_cost(Seating seating not None, Mask second_board) -> float:
    cdef const Table* table = &seating.table
    cdef int seat
    cdef double deals = 1, cost = deal_cost(table, table.to_come)
    if second_board != table.board:
        cost += deal_cost(table, 5 - card_count(second_board))
    for seat in range(table.seats):
        deals *= table.seat[seat].hands.count
    return deals * cost


cdef class BoardPairs:
    """A unit is one choice of a hand for each seat. Its tallies have only wins and ties.

    The seating is that of the first board, with the second's own cards dead.
    """

    cdef Seating seating
    cdef Mask second_board
    cdef const Hands* choices[MAX_SEATS]  # NULL for a known hand
    cdef int stub
    cdef readonly int64_t units
    cdef public object pause

    def __cinit__(self, Seating seating not None, Mask second_board):
        cdef int seat
        self.seating, self.second_board, self.units = seating, second_board, 1
        self.stub = stub_size(&seating.table)
        for seat in range(seating.table.seats):
            if varies(&seating.table.seat[seat]):
                self.choices[seat] = seating.listed(seat)
                self.units = <object>self.units * self.choices[seat].count  # checks for overflow

    cdef int rest(self) except -1 with gil:
        if self.pause is not None:
            self.pause()
        return 0

    cdef int count_unit(
        self, int64_t unit, Runouts* one, Runouts* other, Sums* sums
    ) except -1 nogil:
        cdef const Table* table = &self.seating.table
        cdef const Hands* choices
        cdef Mask holes[MAX_SEATS]
        cdef SeatSums seats[MAX_SEATS]
        cdef DealtHands hands
        cdef Mask stub = table.free
        cdef double weight = 1
        cdef int64_t pairs = SETS[self.stub][one.to_come]
        cdef int64_t marked[2 * MAX_SEATS]
        cdef int seat, mark
        for seat in range(table.seats):
            holes[seat], choices = table.seat[seat].known, self.choices[seat]
            if choices:
                holes[seat] = choices.masks[unit % choices.count]
                weight *= choices.weights[unit % choices.count]
                unit //= choices.count
                if holes[seat] & table.free & ~stub:
                    return 0
                stub &= ~holes[seat]
        take_hands(table, holes, &hands)
        settle(table, &hands, stub, one)
        if other != one:
            settle(table, &hands, stub, other)
        pairs *= SETS[self.stub - one.to_come][other.to_come]
        for mark in range(2 * table.seats):
            if max(one.to_come, other.to_come) >= LONG_RUNOUT:
                self.rest()
            marked[mark] = pairs_apart(one, other, self.stub, mark)
        for seat in range(table.seats):
            seats[seat] = SeatSums(0, marked[2 * seat], pairs - marked[2 * seat + 1], 0)
        sums.deals += pairs
        add_showdowns(sums, weight, pairs, seats)
        return 0

    def run(self, int64_t start, int64_t stop) -> Tally:
        cdef Memory memory = Memory.__new__(Memory)
        cdef Tally tally = self.seating.tally(False)
        cdef Runouts first, second
        cdef Runouts* other = &first
        cdef int64_t unit
        make_room(memory, &first, self.seating.table.board, self.stub)
        if self.second_board != first.board:
            other = &second
            make_room(memory, other, self.second_board, self.stub)
        with nogil:
            for unit in range(start, stop):
                self.count_unit(unit, &first, other, &tally.sums)
        return tally
