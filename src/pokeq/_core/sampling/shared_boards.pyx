"""Equity by hand from sampled boards, each of which informs hundreds of the seat's hands at once.

The hands are cut into slices, each a cross-section of the range. One slice meets one block of
boards, and that is one independent unit of the seats' equities.
"""

from libc.math cimport INFINITY, ldexp
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask, card_count
from pokeq._core.base.limits cimport MAX_SEATS, POT
from pokeq._core.base.memory cimport Memory, prefetch
from pokeq._core.base.random cimport golden_step, random_bits, split_mix
from pokeq._core.model.costs cimport ns
from pokeq._core.model.seating cimport Hands, Seating, Table
from pokeq._core.model.showdown cimport winners_part
from pokeq._core.model.symmetry cimport Symmetry, swapped
from pokeq._core.model.tally cimport Sums, Tally, detail_row
from pokeq._core.sampling.dealer cimport Dealer
from pokeq._core.sampling.draws cimport Shoe, Stream, open_stream
from pokeq._core.sampling.observation cimport Unit, add_to_unit, close_unit, start_unit
from pokeq._core.sampling.rival_words cimport (
    BLOCK_BOARDS, WORD, Block, LeaderGroup, clear_block, deal_board, meet_block,
)
from pokeq._core.simd.kernels cimport SeatSums

from pokeq._core.sampling.standard_error import overall_errors

cdef int HANDS_A_DEAL = 8  # on a board: meeting them costs about as much as dealing it
cdef int FEWEST_BLOCKS = 4
cdef int AHEAD = 4  # hands of a slice lie far apart, so memory is asked for this many early
# A trial of single boards, and the hands that meet each.
cdef int TRIAL_BOARDS = 32
cdef int TRIAL_SLICE = 32
# Below these, too much of the answer rests on what a unit seldom meets.
cdef double FEWEST_SHOWDOWNS = 2  # of a hand on a board
cdef double LEAST_SLICE_WEIGHT = 16  # in heaviest pools
# A typical showdown's variance, and the share that stays when a hand meets every deal on a board.
cdef double SHOWDOWN_VARIANCE = 0.2
cdef double BOARD_SHARE = 0.4
cdef double LEAST_VARIANCE = 0.002  # between boards, in showdowns: a short trial tells no less


# The first hand of each pool, which plays for them all.
cdef struct Pool:
    Mask hole
    double weight
    int32_t row


cdef struct Plan:
    int boards  # to a block
    int deals  # to a board
    int slices


cdef inline int slices_of(int hands, int most) noexcept nogil:
    return (hands + most - 1) // most


cdef Shoe shoe_without(const Shoe* shoe, int seat) noexcept:
    cdef Shoe rest = shoe[0]
    cdef int at
    rest.source_count = 0
    for at in range(shoe.source_count):
        if shoe.sources[at].seat != seat:
            rest.sources[rest.source_count] = shoe.sources[at]
            rest.source_count += 1
    return rest


cdef inline Mask any_image(const Symmetry* symmetry, Mask hole, uint64_t coins) noexcept nogil:
    """First hands lean to the low suits, so that a board's suits would sway them all one way."""
    cdef int swap
    for swap in range(symmetry.swap_count):
        if coins >> swap & 1:
            hole = swapped(hole, symmetry.lower[swap], symmetry.higher[swap])
    return hole


cdef void pay(const Table* table, Unit* unit, int winners, double weight) noexcept nogil:
    """`winners` has a bit for each seat that shares the pot."""
    cdef SeatSums seats[MAX_SEATS]
    cdef int seat
    memset(seats, 0, sizeof(seats))
    for seat in range(table.seats):
        if winners >> seat & 1:
            seats[seat] = winners_part(card_count(winners))
    add_to_unit(table, unit, weight, 1, seats)


cdef void settle_block(const Table* table, const Block* block, Sums* sums) noexcept nogil:
    cdef const LeaderGroup* group
    cdef int asked = 1 << table.asked_seat, at
    cdef Unit unit
    start_unit(&unit)
    for at in range(block.words.group_count):
        group = block.words.groups + at
        pay(table, &unit, asked, group.beaten)
        pay(table, &unit, asked | group.leaders, group.reached - group.beaten)
        pay(table, &unit, group.leaders, group.met - group.reached)
    close_unit(table, &unit, sums)


cdef class SharedBoards:
    cdef Seating seating
    cdef Shoe shoe
    cdef const Symmetry* symmetry
    cdef Pool* pools
    cdef int pool_count
    cdef Plan plan
    cdef double total_weight, block_cost
    cdef readonly double cost, hand_cost

    def __cinit__(self, Dealer dealer not None):
        self.seating = dealer.seating
        self.cost = self.hand_cost = INFINITY
        if dealer.shoe.crowded:
            return
        self.shoe = shoe_without(&dealer.shoe, dealer.shoe.table.asked_seat)
        self.symmetry = self.seating.symmetry()
        self.choose_plan(dealer.deal_cost, self.list_pools())

    cdef double list_pools(self) except -1:
        """Returns the weight of the heaviest."""
        cdef const Hands* hands = self.seating.listed(self.shoe.table.asked_seat)
        cdef const int32_t[::1] firsts = self.seating.pools()[0]
        cdef const uint8_t[::1] sizes = self.seating.pools()[1]
        cdef double heaviest = 0, scale
        cdef int32_t at
        cdef Pool* pool
        for at in range(hands.count):
            self.pool_count += firsts[at] == at
            heaviest = max(heaviest, hands.weights[at] * sizes[at])
        # Errors need the weights' squares, which must neither overflow nor vanish.
        scale = ldexp(1, 400) / heaviest
        self.pools = pool = <Pool*>self.seating.memory.take(self.pool_count * sizeof(Pool))
        for at in range(hands.count):
            if firsts[at] == at:
                pool[0] = Pool(hands.masks[at], hands.weights[at] * sizes[at] * scale, at)
                self.total_weight += pool.weight
                pool += 1
        return heaviest * scale

    cdef int choose_plan(self, double deal_cost, double heaviest) except -1:
        """Where the seats like different boards, it pays to draw more boards and do less on each.

        A trial shows how far they do.
        """
        cdef const Table* table = self.shoe.table
        cdef Plan plan = Plan(1, WORD, slices_of(self.pool_count, TRIAL_SLICE))
        cdef Tally trial = self.play(0, 0, TRIAL_BOARDS, plan)
        cdef double fit = trial.mass / POT / (TRIAL_BOARDS * WORD) * plan.slices / self.total_weight
        cdef double trial_variance, noise, hands, board_cost, cost, hand_cost
        if fit * WORD < FEWEST_SHOWDOWNS:
            return 0
        trial.deal_draws = INFINITY  # the spread alone, with no allowance for what was never met
        trial_variance = max(overall_errors(trial)[0]) ** 2 * TRIAL_BOARDS / SHOWDOWN_VARIANCE
        noise = (1 - BOARD_SHARE) / fit * (table.varying > 1)
        for deals in (WORD, WORD // 2, WORD // 4, WORD // 8):
            plan = Plan(BLOCK_BOARDS, deals, slices_of(self.pool_count, HANDS_A_DEAL * deals))
            if fit * deals < FEWEST_SHOWDOWNS:
                break
            if plan.slices > 1 and self.total_weight < LEAST_SLICE_WEIGHT * plan.slices * heaviest:
                break
            hands = <double>self.pool_count / plan.slices
            board_cost = (
                ns("boards.board")
                + deals * (deal_cost + ns("boards.card") * table.rules.hole_count * table.seats)
                + hands * (ns("boards.hand") + ns("boards.hand_group") * (2 * table.seats - 3))
            )
            cost = board_cost * (max(trial_variance - noise / WORD, LEAST_VARIANCE) + noise / deals)
            hand_cost = board_cost / hands * (BOARD_SHARE + noise / deals)
            if cost * hand_cost < self.cost * self.hand_cost:
                self.plan, self.block_cost = plan, BLOCK_BOARDS * board_cost
                self.cost, self.hand_cost = cost, hand_cost
        return 0

    cdef int meet_slice(
        self, Block* block, int first, int slices, Stream* stream, double* rows, int32_t* place
    ) noexcept nogil:
        """Play every `slices`th pool, and return how many."""
        cdef int count = 0
        cdef Pool* pool = self.pools + first
        cdef Mask hole
        for count in range(slices_of(self.pool_count - first, slices)):
            pool = self.pools + first + count * slices
            hole = any_image(self.symmetry, pool.hole, random_bits(&stream.generator))
            prefetch(pool + AHEAD * slices)
            meet_block(self.shoe.table.rules, block, hole, pool.weight, rows + 5 * count)
            place[count] = pool.row
        return count + 1

    cdef Tally play(self, uint64_t seed, uint64_t shard, int blocks, Plan plan):
        cdef const Table* table = self.shoe.table
        cdef Memory memory = Memory.__new__(Memory)
        cdef Block* block = <Block*>memory.take(sizeof(Block))
        cdef int most_rows = blocks * slices_of(self.pool_count, plan.slices)
        cdef Tally tally = self.seating.tally(True, most_rows)
        cdef int32_t* place = tally.scatter()
        cdef uint64_t state = seed, turn = split_mix(&state) + shard * blocks * golden_step()
        cdef int row = 0, lane, _block
        cdef Stream stream
        with nogil:
            open_stream(table, seed, shard, &stream)
            for _block in range(blocks):
                clear_block(block)
                for lane in range(plan.boards):
                    tally.sums.deals += deal_board(block, lane, plan.deals, &self.shoe, &stream)
                # Slices take even turns, or the hands' probabilities would be far rougher.
                turn += golden_step()
                row += self.meet_slice(
                    block, (turn >> 32) * plan.slices >> 32, plan.slices, &stream,
                    detail_row(&tally.sums, row), place + row,
                )
                settle_block(table, block, &tally.sums)
        tally.deal_draws = blocks * plan.boards
        return tally

    def run(self, uint64_t seed, uint64_t shard, double work) -> Tally:
        """Sample about `work` nanoseconds' worth."""
        cdef int blocks = max(<int>(work / self.block_cost), FEWEST_BLOCKS)
        cdef Tally tally = self.play(seed, shard, blocks, self.plan)
        tally.work = blocks * self.block_cost
        return tally
