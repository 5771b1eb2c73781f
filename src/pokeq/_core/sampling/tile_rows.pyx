"""Sum a tile's recorded lanes by category, by board or by deal."""

from libc.stdint cimport int32_t, uint16_t, uint32_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask, take_lowest
from pokeq._core.base.limits cimport POT, TILE_BOARDS
from pokeq._core.model.question cimport CATEGORIES, HANDS, NEXT_CARDS
from pokeq._core.model.tally cimport add_detail, add_row, detail_row
from pokeq._core.sampling.hand_rows cimport row_of_hand
from pokeq._core.sampling.window cimport hole_of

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


cdef inline int lane_total(const uint16_t* lanes) noexcept nogil:
    cdef int total = 0, lane
    for lane in range(TILE_BOARDS):
        total += lanes[lane]
    return total


cdef double* block_row(BlockRows rows, int32_t place) noexcept nogil:
    """Slots that name a row before `first` are left from earlier blocks, and so are free."""
    cdef uint32_t slot = (<uint32_t>place * 0x9E3779B1U) >> (32 - rows.slot_bits)
    while rows.slots[slot] >= rows.first and rows.tally.place[rows.slots[slot]] != place:
        slot = (slot + 1) & ((1u << rows.slot_bits) - 1)
    if rows.slots[slot] < rows.first:
        rows.slots[slot], rows.tally.place[rows.used] = rows.used, place
        rows.used += 1
    return detail_row(&rows.tally.sums, rows.slots[slot])


cdef void add_by_hand(BlockRows rows, const Window* window, double weight) noexcept nogil:
    cdef int seat = rows.table.asked_seat, deal
    cdef double share
    cdef Mask hole
    for deal in range(window.count):
        hole = hole_of(rows.table.rules, window, deal * rows.table.seats + seat)
        share = weight * lane_total(rows.played[deal].seat[seat].share)
        add_row(
            block_row(rows, row_of_hand(rows.hand_rows, hole, window.asked_hands[deal])),
            1, weight * POT * lane_total(rows.played[deal].count), &share,
        )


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
        elif self.table.ask == NEXT_CARDS:
            add_by_card(self, boards, window.count, weight)
        else:
            add_by_hand(self, window, weight)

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
        for at in range(self.first, self.used):
            row = detail_row(&self.tally.sums, at)
            mass, share, row[0], row[1] = row[0], row[1], 0, 0
            add_detail(&self.tally.sums, at, mass, &share)
        self.first = self.used
