"""Sum a tile's recorded lanes by category, by board or by deal."""

from libc.stdint cimport int32_t, uint16_t, uint32_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask, take_lowest
from pokeq._core.base.limits cimport POT, TILE_BOARDS, WIDEST_WINDOW
from pokeq._core.model.question cimport CATEGORIES, HANDS, NEXT_CARDS
from pokeq._core.model.tally cimport add_detail, add_row, detail_row
from pokeq._core.sampling.hand_rows cimport row_of_hand

cdef uint16_t NO_LOW[8]


cdef int find_bounds(BlockRows rows) except -1:
    cdef int rank, place = -1, category
    for rank in range(1, rows.table.rules.best_rank + 1):
        category = rows.table.rules.category_by_rank[rank]
        place += place < 0 or category != rows.order[place]
        rows.order[place], rows.bounds[place] = category, rank
    return 0


cdef void add_by_category(BlockRows rows, int deals, double weight, int showdowns) noexcept nogil:
    cdef int32_t above[HAS_LOW + 1]  # how many hands are in each category or a better one
    cdef double* counts
    cdef int seat, place
    above[0], above[<int>HAS_LOW] = showdowns, 0
    rows.categories[0] += weight * showdowns
    for seat in range(rows.table.seats):
        counts = rows.categories + 1 + seat * CATEGORY_COUNT
        rows.table.rules.kernels.count_above(
            rows.played.seat[seat].rank, deals, rows.bounds, above + 1
        )
        for place in range(HAS_LOW):
            counts[rows.order[place]] += weight * (above[place] - above[place + 1])
        if rows.table.rules.hi_lo:
            rows.table.rules.kernels.count_above(
                rows.played.seat[seat].low, deals, NO_LOW, above + 1
            )
            counts[<int>HAS_LOW] += weight * above[1]


cdef void add_by_card(
    BlockRows rows, const BoardTile* boards, int deals, double weight
) noexcept nogil:
    cdef const Table* table = rows.table
    cdef int32_t sums[1 + MAX_SEATS][TILE_BOARDS]
    cdef double shares[MAX_SEATS]
    cdef int seat, lane
    cdef Mask runout
    table.rules.kernels.sum_by_board(rows.played.count, deals, sums[0])
    for seat in range(table.seats):
        table.rules.kernels.sum_by_board(rows.played.seat[seat].share, deals, sums[1 + seat])
    for lane in range(boards.count):
        for seat in range(table.seats):
            shares[seat] = weight * sums[1 + seat][lane]
        runout = boards.boards[lane] & ~table.board
        while runout:  # any of its cards could have come first
            add_row(
                rows.cards[take_lowest(&runout)], table.seats, weight * POT * sums[0][lane], shares
            )


cdef double* block_row(BlockRows rows, int32_t place) noexcept nogil:
    """Slots that name a row before `first` are left from earlier blocks, and so are free."""
    cdef uint32_t slot = (<uint32_t>place * 0x9E3779B1U) >> (32 - rows.slot_bits)
    while rows.slots[slot] >= rows.first and rows.tally.place[rows.slots[slot]] != place:
        slot = (slot + 1) & ((1u << rows.slot_bits) - 1)
    if rows.slots[slot] < rows.first:
        rows.slots[slot], rows.tally.place[rows.used] = rows.used, place
        rows.used += 1
    return detail_row(&rows.tally.sums, rows.slots[slot])


cdef class BlockRows:
    cdef int prepare(
        self, const Table* table, const HandRows* hand_rows, Tally tally, int block_hands
    ) except -1:
        """`block_hands` bounds the asked seat's different hands in one block."""
        self.memory = Memory.__new__(Memory)
        self.table, self.hand_rows, self.tally = table, hand_rows, tally
        self.played = <Played*>self.memory.take(RECORDED_WINDOW * sizeof(Played))
        if table.ask == CATEGORIES:
            find_bounds(self)
        elif table.ask == HANDS:
            tally.scatter()
            self.asked = <AskedHands*>self.memory.take(sizeof(AskedHands))
            self.slot_bits = (4 * block_hands).bit_length()
            self.slots = <int32_t*>self.memory.take(sizeof(int32_t) << self.slot_bits)
            memset(self.slots, -1, sizeof(int32_t) << self.slot_bits)
        return 0

    cdef void add(
        self, const BoardTile* boards, const Window* window, double weight, int showdowns
    ) noexcept nogil:
        """Count the lanes that were just recorded in `played`."""
        if self.table.ask == CATEGORIES:
            add_by_category(self, window.count, weight, showdowns)
        else:
            add_by_card(self, boards, window.count, weight)

    cdef void add_hands(self, const Window* window) noexcept nogil:
        """Count what the window's hands won on all the tiles that they met."""
        cdef const AskedHands* asked = self.asked
        cdef int32_t places[WIDEST_WINDOW]
        cdef double mass
        cdef int deal
        for deal in range(window.count):  # on its own, so that the reads from memory overlap
            places[deal] = row_of_hand(self.hand_rows, asked.holes[deal], window.asked_hands[deal])
        for deal in range(window.count):
            mass = POT * asked.showdowns[deal]
            add_row(block_row(self, places[deal]), 1, mass, &asked.shares[deal])
            self.classes.add(places[deal], asked.holes[deal], mass, asked.shares[deal])

    cdef void close_block(self) noexcept nogil:
        """The block's sums are one independent unit of each row."""
        cdef double* row
        cdef double mass, share
        cdef int at
        if self.table.ask == CATEGORIES:
            add_detail(&self.tally.sums, 0, self.categories[0], self.categories + 1)
            memset(self.categories, 0, sizeof(self.categories))
        elif self.table.ask == NEXT_CARDS:
            for at in range(52):
                add_detail(&self.tally.sums, at, self.cards[at][0], self.cards[at] + 1)
            memset(self.cards, 0, sizeof(self.cards))
        else:
            self.classes.close_unit()
        for at in range(self.first, self.used):
            row = detail_row(&self.tally.sums, at)
            mass, share, row[0], row[1] = row[0], row[1], 0, 0
            add_detail(&self.tally.sums, at, mass, &share)
        self.first = self.used
