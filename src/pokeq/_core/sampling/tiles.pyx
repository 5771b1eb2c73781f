"""The boards x deals sampler: a tile of boards meets a window of deals, in vector lanes.

Boards and deals are drawn apart, and a lane where they share a card counts for nothing. A block
of tiles is the independent unit. From the flop on it holds every run-out, so that only its deals
are random; before that it holds a stratified sample of them.
"""

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask, card_count, choose
from pokeq._core.base.limits cimport MAX_SEATS, TILE_BOARDS, WIDEST_WINDOW
from pokeq._core.base.memory cimport Memory
from pokeq._core.model.costs cimport ns
from pokeq._core.model.question cimport EQUITY, HANDS, NEXT_CARDS
from pokeq._core.model.seating cimport Table, runouts_a_deal
from pokeq._core.model.symmetry cimport Symmetry
from pokeq._core.model.tally cimport Tally
from pokeq._core.sampling.class_sums cimport new_class_sums
from pokeq._core.sampling.dealer cimport Dealer, deal_holes
from pokeq._core.sampling.draws cimport Shoe, Stream, open_stream
from pokeq._core.sampling.hand_rows cimport HandRows, hand_rows_of
from pokeq._core.sampling.lattice cimport Lattice, pairings_for, start_lattice
from pokeq._core.sampling.observation cimport (
    Unit, add_to_unit, close_unit, hole_cards_share, start_unit,
)
from pokeq._core.sampling.random_rivals cimport add_counted, deals_a_deck, new_random_rivals
from pokeq._core.sampling.seat_swaps cimport (
    can_swap, new_seat_swaps, share_wins, variance_after_swaps, weights_by_combo,
)
from pokeq._core.sampling.strata cimport STRATUM_COUNT, Strata, divide_runouts, draw_boards
from pokeq._core.sampling.tile_boards cimport BoardTile, load_tile, tile_every_runout
from pokeq._core.sampling.tile_rows cimport RECORDED_WINDOW, BlockRows
from pokeq._core.sampling.window cimport (
    Window, deal_window, deals_for, is_round_robin, match_rivals,
)
from pokeq._core.simd.kernels cimport Kernels, RandomRivals, SeatSums, SeatSwaps, TileDeals

cdef enum:
    # Blocks are the degrees of freedom of an error, so the first shards have many. Later ones have
    # fewer, since a larger block spreads its deals and boards more evenly. They grow by small
    # steps, or the few newest would outweigh all the rest.
    FIRST_BLOCKS = 32
    FEWER_A_SHARD = 3
    FEWEST_BLOCKS = 8
    FEWEST_SAMPLED_TILES = 6  # in a block, for its five strata
    NARROWEST_WINDOW = 2
    MOST_RIVALS = 32  # that a hand meets: a bit for each
    TRIAL_DEALS = 128

# Below this the plain sampler does about as well, and its first shard is shorter.
cdef double FEWEST_POSSIBLE_LANES = 0.03
# A hand's margin is usually forty times its seat's, so this many pools need as long as the seats.
cdef double POOLS_AS_DEAR = 40 * 40
# Of a showdown's variance: the part that goes by the suit that can make a flush.
cdef double STRATUM_SHARE = 0.1
# What a round robin of random rivals leaves of the variance from deals and from lanes, as measured.
cdef double ROUND_ROBIN_DEALS = 0.02
cdef double ROUND_ROBIN_LANES = 0.4


cdef double possible_lanes(const Table* table) noexcept:
    cdef double drawn_from = choose(card_count(table.free), table.to_come)
    return runouts_a_deal(table, table.board) / drawn_from


cdef double most_deals(const Table* table) noexcept:
    cdef double deals = 1
    cdef int seat
    for seat in range(table.seats):
        deals *= table.seat[seat].hands.count
    return deals


cdef double fit_apart(const Shoe* shoe) noexcept:
    """How often the asked seat's hand in one deal fits the other seats of the next."""
    cdef int asked = shoe.table.asked_seat, fits = 0, seat, _deal
    cdef Mask hole, others
    cdef Stream stream
    open_stream(shoe.table, 0, 0, &stream)
    deal_holes(shoe, &stream)
    for _deal in range(TRIAL_DEALS):
        hole, others = stream.holes[asked], 0
        deal_holes(shoe, &stream)
        for seat in range(shoe.table.seats):
            others |= stream.holes[seat] if seat != asked else 0
        fits += not hole & others
    return <double>fits / <int>TRIAL_DEALS


cdef class Blocks:
    """The blocks of one shard."""

    cdef const Shoe* shoe
    cdef const RandomRivals* rivals
    cdef SeatSwaps* swaps
    cdef Tally tally
    cdef BlockRows rows
    cdef Stream stream
    cdef Lattice lattice
    cdef Unit unit
    cdef Window* window
    cdef int tiles_a_window, tiles_met

    cdef void start_block(self) noexcept nogil:
        start_unit(&self.unit)
        self.window.round = 0
        start_lattice(self.shoe, &self.lattice, &self.stream.generator)

    cdef void deal(self) noexcept nogil:
        deal_window(self.shoe, &self.lattice, &self.stream, self.window)
        if self.shoe.table.ask != HANDS:
            self.tally.deal_draws += self.window.count
            return
        cdef double matches = match_rivals(self.shoe.table, self.window, self.rows.asked)
        self.tally.deal_draws += matches / self.window.rivals_a_hand
        self.tally.crossings += matches

    cdef void close_window(self) noexcept nogil:
        if self.shoe.table.ask == HANDS:
            self.rows.add_hands(self.window)
        elif self.swaps:
            share_wins(self.shoe.table, self.swaps, self.window, &self.unit)

    cdef void meet(self, const BoardTile* boards, double weight) noexcept nogil:
        cdef const Table* table = self.shoe.table
        cdef const Kernels* kernels = table.rules.kernels
        cdef SeatSums seats[MAX_SEATS]
        cdef TileDeals deals
        cdef int64_t showdowns
        deals = deals_for(table, self.window, boards.stratum)
        if self.rivals:
            self.tiles_met += 1
            self.tally.sums.deals += add_counted(
                table, self.rivals, &boards.tile, &deals, self.tiles_met, self.tiles_a_window,
                weight, &self.unit,
            )
            return
        memset(seats, 0, table.seats * sizeof(SeatSums))
        if self.swaps:
            showdowns = kernels.meet_by_deal(&boards.tile, &deals, self.swaps, weight, seats)
        elif table.ask == EQUITY:
            showdowns = kernels.meet(&boards.tile, &deals, seats)
        elif table.ask == HANDS:
            showdowns = kernels.meet_hands(&boards.tile, &deals, self.rows.asked, weight, seats)
        else:
            showdowns = kernels.record(&boards.tile, &deals, seats, self.rows.played)
            self.rows.add(boards, self.window, weight, showdowns)
        # A hand and a board count once, or `samples` would buy ever fewer hands.
        self.tally.sums.deals += showdowns // self.window.rivals_a_hand
        add_to_unit(table, &self.unit, weight, showdowns, seats)

    cdef void meet_sampled_boards(
        self, const Strata* strata, int tiles, Mask* boards, BoardTile* loaded
    ) noexcept nogil:
        """About this many tiles, shared among the strata by size."""
        cdef const Table* table = self.shoe.table
        cdef double runouts = choose(card_count(table.free), table.to_come)
        cdef double due[STRATUM_COUNT]
        cdef int start[STRATUM_COUNT + 1]  # of each stratum's tiles
        cdef int stratum, count, windows, window, tile
        start[0] = 0
        for stratum in range(<int>STRATUM_COUNT):
            due[stratum] = tiles * strata.runouts[stratum] / runouts
            count = max(<int>(due[stratum] + 0.5), 1) if due[stratum] else 0
            start[stratum + 1] = start[stratum] + count
        draw_boards(strata, start, &self.stream.generator, boards)
        tiles = start[<int>STRATUM_COUNT]
        self.tally.board_draws += tiles * TILE_BOARDS
        # A window's tiles lie far apart, so that its luck in one suit doesn't count twice.
        windows = (tiles + self.tiles_a_window - 1) // self.tiles_a_window
        for window in range(windows):
            self.deal()
            stratum, tile = 0, window
            while tile < tiles:
                while tile >= start[stratum + 1]:
                    stratum += 1
                count = start[stratum + 1] - start[stratum]
                load_tile(
                    table.rules, stratum, boards + start[stratum] * (TILE_BOARDS - 1) + tile,
                    TILE_BOARDS, count, loaded,
                )
                self.meet(loaded, due[stratum] / count)
                tile += windows
            self.close_window()

    cdef void close_block(self) noexcept nogil:
        close_unit(self.shoe.table, &self.unit, &self.tally.sums)
        if self.shoe.table.ask != EQUITY:
            self.rows.close_block()


cdef class TileSampler:
    cdef Dealer dealer
    cdef HandRows hand_rows
    cdef Strata* strata  # before the flop
    cdef BoardTile* runouts  # from the flop on
    cdef int deals_a_deck
    cdef RandomRivals* rivals  # if a deck gives several deals
    cdef const double* swap_weights  # if sharing wins among the seats pays
    cdef int fewest_tiles  # in a block
    cdef int widest_window, tiles_a_window, rivals_a_hand
    cdef double tile_cost, meeting_cost  # the second is for one deal on one tile, with its dealing
    cdef readonly double cost, hand_cost

    def __cinit__(self, Dealer dealer not None):
        cdef const Table* table = dealer.shoe.table
        cdef Memory memory = dealer.seating.memory
        self.dealer, self.rivals_a_hand = dealer, 1
        self.cost = self.hand_cost = INFINITY
        if (
            not table.varying or dealer.shoe.crowded
            or possible_lanes(table) < FEWEST_POSSIBLE_LANES
        ):
            return
        if table.ask == HANDS:
            self.hand_rows = hand_rows_of(dealer.seating)
        self.deals_a_deck = deals_a_deck(table)
        if self.deals_a_deck > 1:
            self.rivals = new_random_rivals(memory, table)
        if table.to_come > 2:
            self.strata = divide_runouts(memory, table)
            self.fewest_tiles = FEWEST_SAMPLED_TILES
        else:
            self.runouts = tile_every_runout(memory, table, &self.fewest_tiles)
        self.plan(table, 1)
        if can_swap(table):
            without, self.swap_weights = self.cost, weights_by_combo(memory, table)
            self.plan(table, variance_after_swaps(&dealer.shoe, self.swap_weights))
            if self.cost >= without:
                self.swap_weights = NULL
                self.plan(table, 1)

    cdef int plan(self, const Table* table, double left) except -1:
        """Each kind of draw gets time by the square root of its share of variance over its cost.

        `left` is how much swaps leave of the variance from deals and lanes.
        """
        cdef int width = table.rules.pair_count + table.rules.hi_lo
        cdef bint is_recorded = table.ask not in (EQUITY, HANDS)
        cdef double deal_cost = ns("tiles.column") * table.seats * (1 + width)
        cdef double lanes_cost = TILE_BOARDS * (ns("tiles.lane") + table.seats * (
            ns("tiles.lane_seat") + ns("tiles.lane_column") * width
            + ns("tiles.lane_recorded") * is_recorded
        ))
        cdef double lanes = min(
            TILE_BOARDS * (1 if self.rivals else possible_lanes(table)),
            runouts_a_deal(table, table.board),
        )
        cdef double from_deals = left * hole_cards_share(table)
        cdef double from_lanes = (left - from_deals) / lanes, from_tile = 0
        if is_round_robin(table, self.deals_a_deck):
            from_deals *= ROUND_ROBIN_DEALS
            from_lanes *= ROUND_ROBIN_LANES
        else:
            deal_cost += self.dealer.deal_cost * ns("tiles.dealing_factor")
        if self.rivals:  # a deal is counted on each of its tiles, and played on one
            deal_cost += lanes_cost
            lanes_cost *= ns("tiles.counted_factor")
        if self.swap_weights:
            lanes_cost *= ns("tiles.by_deal_factor")
            deal_cost += table.seats * (
                ns("tiles.swap_weight") * table.seats + ns("tiles.swap_set") * (1 << table.seats)
            )
        self.widest_window = <int>RECORDED_WINDOW if is_recorded else WIDEST_WINDOW
        self.tile_cost = ns("tiles.tile")
        if self.strata:
            # Measured shares, of what the strata leave.
            from_tile = (0.004 if self.dealer.shoe.source_count else 0.012) / TILE_BOARDS
            self.tile_cost += TILE_BOARDS * ns("tiles.board") * (1 + table.rules.hi_lo)
            self.widest_window = <int>min(
                sqrt(from_lanes / lanes_cost * self.tile_cost / from_tile), self.widest_window,
                # A repeated deal tells nothing new of a tile, but would add to the tile's weight.
                max(most_deals(table), NARROWEST_WINDOW),
            )
            from_lanes += from_tile * self.widest_window
        if table.ask == HANDS:
            return self.plan_by_hand(
                table, deal_cost + ns("tiles.hand_row"), lanes_cost + ns("tiles.hand_sums"),
                lanes, from_tile * self.widest_window,
            )
        lanes_cost += self.tile_cost / self.widest_window
        self.tiles_a_window = max(
            <int>(sqrt(from_lanes / lanes_cost * deal_cost / from_deals) + 0.5), 1
        )
        if table.to_come < 2:
            self.tiles_a_window = self.fewest_tiles
        self.hand_cost = self.cost = (deal_cost + self.tiles_a_window * lanes_cost) * (
            from_deals + from_lanes / self.tiles_a_window
        )
        self.meeting_cost = (
            deal_cost / self.tiles_a_window + lanes_cost - self.tile_cost / self.widest_window
        )
        return 0

    cdef int plan_by_hand(
        self, const Table* table, double deal_cost, double ranking_cost, double lanes,
        double from_tiles,
    ) except -1:
        """Drawing and ranking a hand is dear, and settling it against more rivals is cheap. That
        helps its own figure far more than its seat's, so it pays where the hands are many."""
        cdef const Symmetry* symmetry = self.dealer.seating.symmetry()
        cdef double pools = table.seat[table.asked_seat].hands.count / (1.0 + symmetry.swap_count)
        cdef double from_deals = hole_cards_share(table), from_lanes = (1 - from_deals) / lanes
        cdef double from_strata = STRATUM_SHARE if self.strata else 0
        cdef double fit = fit_apart(&self.dealer.shoe), least = INFINITY
        cdef double met, meeting, spent, from_boards, cost, hand_cost
        cdef int most_tiles = 16 if self.strata else self.fewest_tiles, rivals, tiles
        for rivals in range(1, 1 + (MOST_RIVALS if table.varying > 1 and fit else 1)):
            met = rivals * fit if rivals > 1 else 1
            meeting = ranking_cost + (met - 1) * table.seats * ns("tiles.hand_seat")
            for tiles in range(1, 1 + most_tiles):
                spent = deal_cost + tiles * (meeting + self.tile_cost / self.widest_window)
                from_boards = (from_lanes * (1 + 1 / met) / 2 + from_strata) / tiles
                cost = spent * (from_deals / min(met, 1) + from_boards + from_tiles / tiles)
                hand_cost = spent * (from_deals / met + from_boards)
                if cost + hand_cost * pools / POOLS_AS_DEAR < least:
                    least = cost + hand_cost * pools / POOLS_AS_DEAR
                    self.cost, self.hand_cost = cost, hand_cost
                    self.rivals_a_hand, self.tiles_a_window = rivals, tiles
                    self.meeting_cost = deal_cost / tiles + meeting
        return 0

    cdef inline int tiles_within(self, double work, int window) noexcept:
        return <int>(work / (self.tile_cost + window * self.meeting_cost))

    cdef inline int in_whole_decks(self, int window) noexcept:
        return max(window // self.deals_a_deck, 1) * self.deals_a_deck

    cdef (int, int) block_within(self, double work) noexcept:
        """How many tiles a block has, and how many deals a window."""
        cdef int tiles, window = <int>min(
            max((work / self.fewest_tiles - self.tile_cost) / self.meeting_cost, NARROWEST_WINDOW),
            self.widest_window,
        )
        if self.strata:
            # Few boards are stratified poorly, so a small block spends its time on them.
            while window > NARROWEST_WINDOW and window > 3 * self.tiles_within(work, window):
                window -= 1
            window = self.in_whole_decks(window)
            return max(self.tiles_within(work, window), self.fewest_tiles), window
        # Whole rounds of the run-outs, with windows that make up for the rounding.
        tiles = max(self.tiles_within(work, window), 1)
        tiles = (tiles + self.fewest_tiles - 1) // self.fewest_tiles * self.fewest_tiles
        window = <int>min(
            max((work / tiles - self.tile_cost) / self.meeting_cost, NARROWEST_WINDOW), window
        )
        return tiles, self.in_whole_decks(window)

    def run(self, uint64_t seed, uint64_t shard, double work) -> Tally:
        """Sample about `work` nanoseconds' worth."""
        cdef const Table* table = self.dealer.shoe.table
        cdef Memory memory = Memory.__new__(Memory)
        cdef Blocks blocks = Blocks.__new__(Blocks)
        cdef int count = FIRST_BLOCKS, tiles, window, tile, _block
        if table.ask != NEXT_CARDS:
            count = max(count - FEWER_A_SHARD * <int>min(shard, FIRST_BLOCKS), FEWEST_BLOCKS)
        tiles, window = self.block_within(work / count)
        cdef Mask* boards = <Mask*>memory.take((tiles + STRATUM_COUNT) * TILE_BOARDS * sizeof(Mask))
        cdef BoardTile* loaded = <BoardTile*>memory.take(sizeof(BoardTile))
        cdef int deals = window * ((tiles + STRATUM_COUNT) // self.tiles_a_window + 1)  # at most
        cdef int hands = min(deals, table.seat[table.asked_seat].hands.count)
        blocks.shoe, blocks.tiles_a_window = &self.dealer.shoe, self.tiles_a_window
        blocks.tally = self.dealer.seating.tally(True, count * hands)
        blocks.window = <Window*>memory.take(sizeof(Window))
        blocks.rivals, blocks.window.count = self.rivals, window
        blocks.window.deals_a_deck = self.deals_a_deck
        blocks.window.rivals_a_hand = min(self.rivals_a_hand, window)
        blocks.lattice.apart = table.asked_seat if self.rivals_a_hand > 1 else -1
        blocks.lattice.pairings = pairings_for(blocks.shoe, deals)
        if self.swap_weights:
            blocks.swaps = new_seat_swaps(memory, table.seats, self.swap_weights)
        if table.ask != EQUITY:
            blocks.rows = BlockRows.__new__(BlockRows)
            blocks.rows.prepare(table, &self.hand_rows, blocks.tally, hands)
        if table.ask == HANDS:
            blocks.rows.classes = new_class_sums(table, blocks.tally)
        with nogil:
            open_stream(table, seed, shard, &blocks.stream)
            for _block in range(count):
                blocks.start_block()
                if self.strata:
                    blocks.meet_sampled_boards(self.strata, tiles, boards, loaded)
                else:
                    for tile in range(tiles):
                        if tile % self.tiles_a_window == 0:
                            blocks.deal()
                        blocks.meet(self.runouts + tile % self.fewest_tiles, 1)
                        if (tile + 1) % self.tiles_a_window == 0 or tile + 1 == tiles:
                            blocks.close_window()
                blocks.close_block()
        if table.ask == HANDS:
            blocks.tally.rows = blocks.tally.rows[:blocks.rows.used]
        return blocks.tally
