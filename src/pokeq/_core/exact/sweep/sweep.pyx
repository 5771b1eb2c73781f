"""Two or three ranges from the flop on, beside any known hands: one walk for each board."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.string cimport memset

from pokeq._core.base.cards cimport (
    Mask, card_count, card_mask, choose, combo_of, list_subsets, lowest_card, rank_counts,
    suit_mask,
)
from pokeq._core.base.limits cimport CATEGORY_COUNT, COMBO_COUNT, MAX_SEATS, POT
from pokeq._core.base.memory cimport Memory
from pokeq._core.exact.sweep.column_walk cimport ColumnWalk, sum_columns, walk_columns
from pokeq._core.exact.sweep.hand_order cimport (
    MOST_SWEPT, HandOrder, WeightBand, combo_in, line_up, list_hands, order_by_pattern, rank_of,
    weights_of,
)
from pokeq._core.exact.sweep.running_sums cimport (
    AHEAD, BEHIND, LEVEL, RivalWeights, Standings, Workspace, count_deals, joint_weight, standing,
    walk_with_odds,
)
from pokeq._core.exact.sweep.suit_symmetry cimport Mirror, find_mirror, mirrored, share_with_image
from pokeq._core.model.costs cimport ns
from pokeq._core.model.question cimport CATEGORIES, HANDS, NEXT_CARDS
from pokeq._core.model.seating cimport Hands, Seating, Table, runouts_a_deal, varies
from pokeq._core.model.showdown cimport Split, split_pot, winners_part
from pokeq._core.model.tally cimport (
    SHARES, TIES, WINS, Sums, Tally, add_row, add_runout, detail_row,
)
from pokeq._core.ranking.rank_patterns cimport PATTERN_COUNT, PATTERN_RANKS, boards_after
from pokeq._core.ranking.tables cimport Board, board_of, rank_on
from pokeq._core.simd.kernels cimport SeatSums

# Ranges share more hands than chance would have them: this scales their union down.
cdef double OVERLAP = 0.7


cdef struct Bands:
    WeightBand of[MOST_SWEPT]


cdef struct BoardSweep:
    Workspace workspace
    ColumnWalk columns
    const Table* table
    const int* swept  # the table's seat for each swept one
    Sums* sums
    int asked  # among the swept seats
    uint16_t row[COMBO_COUNT]  # by combo: the asked seat's row
    int known_ranks[MAX_SEATS]  # 0 for swept seats
    Split known  # among the known hands alone
    Mirror mirror
    double copies  # of the current board: 2 if it stands for its mirror image too
    HandOrder order


cdef inline bint needs_each_hand(const Table* table) noexcept nogil:
    """Whether the question needs each hand's odds, and not only each board's sums."""
    return table.ask in (CATEGORIES, HANDS)


cdef inline bint goes_by_column(const Table* table) noexcept nogil:
    return table.varying == 2 and not needs_each_hand(table)


cdef void rank_known_hands(BoardSweep* state, Mask cards) noexcept nogil:
    cdef const Table* table = state.table
    cdef Board board = board_of(table.rules, cards)
    cdef int seat
    for seat in range(table.seats):
        state.known_ranks[seat] = 0
        if not varies(&table.seat[seat]):
            state.known_ranks[seat] = rank_on(table.rules, &board, table.seat[seat].known)
    state.known = split_pot(state.known_ranks, table.seats * (table.varying < table.seats))


cdef void pay(Sums* sums, double* shares, int seat, double weight, int winners) noexcept nogil:
    cdef SeatSums part = winners_part(winners)
    shares[seat] += weight * part.share
    sums.overall[<int>WINS if part.win else <int>TIES][1 + seat] += weight * POT


cdef double pay_out(BoardSweep* state, const Standings* standings, double* shares) noexcept nogil:
    """Share out one board's pots, and return the weight of its deals."""
    cdef double mass = 0, weight, deals
    cdef int zone, ties, winners, seat
    for zone in range(BEHIND if state.known.best else AHEAD, AHEAD + 1):
        for ties in range(state.order.seats):
            winners = (zone != BEHIND) * (1 + ties) + (zone != AHEAD) * state.known.winners
            deals = 0
            for seat in range(state.order.seats):
                weight = state.copies * standings.of[zone][seat][ties]
                deals += weight
                if zone != BEHIND:
                    pay(state.sums, shares, state.swept[seat], weight, winners)
            deals /= 1 + ties  # each seat that ties has counted the deal
            mass += deals
            if zone != AHEAD:
                for seat in range(state.table.seats):
                    if state.known_ranks[seat] == state.known.best:
                        pay(state.sums, shares, seat, deals, winners)
    return mass


cdef void sum_categories(BoardSweep* state, double mass) noexcept nogil:
    cdef const HandOrder* order = &state.order
    cdef const uint8_t* category_of = &order.rules.category_by_rank[0]
    cdef double* chances = state.sums.rows + 1
    cdef const double* weights
    cdef int seat, at = 0, category
    cdef double total[MOST_SWEPT]
    state.sums.rows[0] += mass
    for seat in range(state.table.seats):
        if state.known_ranks[seat]:
            chances[seat * CATEGORY_COUNT + category_of[state.known_ranks[seat]]] += mass
    while at < order.count:
        category = category_of[rank_of(order.line[at])]
        memset(total, 0, sizeof(total))
        while at < order.count and category_of[rank_of(order.line[at])] == category:
            weights = weights_of(order, order.line[at])
            for seat in range(order.seats):
                total[seat] += weights[seat] * state.workspace.odds[at][seat].live
            at += 1
        for seat in range(order.seats):
            chances[state.swept[seat] * CATEGORY_COUNT + category] += state.copies * total[seat]


cdef void sum_hands(BoardSweep* state) noexcept nogil:
    cdef const HandOrder* order = &state.order
    cdef const RivalWeights* odds
    cdef double* row
    cdef double weight, share
    cdef double pots[3][MOST_SWEPT]  # by standing and ties
    cdef int at, ties, rank
    for ties in range(MOST_SWEPT):
        pots[BEHIND][ties] = 0
        pots[LEVEL][ties] = winners_part(1 + ties + state.known.winners).share
        pots[AHEAD][ties] = winners_part(1 + ties).share
    for at in range(order.count):
        weight = state.copies * weights_of(order, order.line[at])[state.asked]
        rank = rank_of(order.line[at])
        odds = &state.workspace.odds[at][state.asked]
        share = 0
        for ties in range(order.seats):
            share += odds.on_top[ties] * pots[standing(rank, state.known.best)][ties]
        row = detail_row(state.sums, state.row[combo_in(order.line[at])])
        row[0] += weight * odds.live * POT
        row[1] += weight * share


cdef void sweep_board(BoardSweep* state, Mask runout) noexcept nogil:
    cdef const Table* table = state.table
    cdef Standings standings
    cdef double shares[MAX_SEATS]
    cdef double mass
    rank_known_hands(state, table.board | runout)
    if not goes_by_column(table) or not walk_columns(
        &state.columns, &state.order, table.board | runout, runout, state.known.best, &standings
    ):
        line_up(&state.order, table.board | runout)
        walk_with_odds(
            &state.order, state.known.best, needs_each_hand(table), &state.workspace, &standings
        )
    memset(shares, 0, sizeof(shares))
    mass = pay_out(state, &standings, shares)
    add_row(state.sums.overall[SHARES], table.seats, mass * POT, shares)
    if table.ask == NEXT_CARDS:
        add_runout(state.sums, runout, mass * POT, shares)
    elif table.ask == CATEGORIES:
        sum_categories(state, mass)
    elif table.ask == HANDS:
        sum_hands(state)


cdef void sweep_pattern(BoardSweep* state, int pattern) noexcept nogil:
    """Sweep every run-out with this rank pattern."""
    cdef const Table* table = state.table
    cdef Mask counts = PATTERN_RANKS[table.to_come][pattern]
    cdef Mask of_those_ranks = ((counts | counts >> 1) & 0x1111111111111ULL) * 15
    cdef Mask runouts[28]  # two of eight cards
    cdef Mask image
    cdef int at
    order_by_pattern(&state.order, boards_after(table.board, 5 - table.to_come)[pattern])
    for at in range(list_subsets(table.free & of_those_ranks, table.to_come, 0, runouts)):
        image = mirrored(state.mirror, runouts[at])
        if rank_counts(runouts[at]) == counts and runouts[at] <= image:
            state.copies = 1 + (runouts[at] < image)
            sweep_board(state, runouts[at])


cdef void number_rows(BoardSweep* state, const Hands* hands) noexcept nogil:
    """Hands that only other seats hold have no weight here, so any row will do for them."""
    cdef int at
    memset(state.row, 0, sizeof(state.row))
    for at in range(hands.count):
        state.row[combo_of(hands.masks[at])] = at


cdef void unfold_rows(BoardSweep* state) noexcept nogil:
    """A board that counted twice credited only its own cards and hands: share with their images."""
    cdef const Hands* hands = &state.table.seat[state.table.asked_seat].hands
    cdef int at, image
    if state.table.ask == NEXT_CARDS:
        for at in range(52):
            share_with_image(state.sums, at, lowest_card(mirrored(state.mirror, card_mask(at))))
    elif state.table.ask == HANDS:
        for at in range(hands.count):
            image = combo_of(mirrored(state.mirror, hands.masks[at]))
            share_with_image(state.sums, at, state.row[image])


cdef double share_with_flushes(const Table* table) noexcept:
    """Of all hands, over the run-outs."""
    cdef double[6] by_suited = [0, 0, 0, 0.04, 0.35, 1]
    cdef double share = 0
    cdef int free = card_count(table.free), suit, stock, more
    for suit in range(4):
        stock = card_count(table.free & suit_mask(suit))
        for more in range(table.to_come + 1):
            share += by_suited[card_count(table.board & suit_mask(suit)) + more] * (
                choose(stock, more) * choose(free - stock, table.to_come - more)
            )
    return share / choose(free, table.to_come)


def sweep_cost(Seating seating not None) -> float:
    """Nanoseconds, or infinity for a street or a number of ranges that it can't take."""
    cdef const Table* table = &seating.table
    cdef double every = choose(card_count(table.free), 2), absent = 1, hands, set_up, board, hand
    cdef int seat
    if table.to_come > 2 or not 2 <= table.varying <= MOST_SWEPT:
        return INFINITY
    for seat in range(table.seats):
        if varies(&table.seat[seat]) and table.seat[seat].like == seat:
            absent *= 1 - OVERLAP * table.seat[seat].hands.count / every
    hands = every * min((1 - absent) / OVERLAP, 1)
    if table.varying == 2:
        set_up = ns("sweep2.start") + ns("sweep2.start_hand") * hands
        hand = ns("sweep2.hand_odds")
        if goes_by_column(table):
            hand = ns("sweep2.hand") + ns("sweep2.flush") * share_with_flushes(table)
        board = ns("sweep2.board") + hand * hands
    else:
        set_up = ns("sweep3.start") + ns("sweep3.start_hand") * hands
        hand = ns("sweep3.hand_odds") if needs_each_hand(table) else ns("sweep3.hand")
        board = ns("sweep3.board") + hand * hands
    if find_mirror(seating).higher:
        board *= ns("sweep.mirrored_factor")
    return set_up + choose(card_count(table.free), table.to_come) * board


cdef class Sweep:
    """`parts` divides the deals by weight: in each, an (above, up to] pair for each swept seat."""

    cdef Seating seating
    cdef int swept[MOST_SWEPT]
    cdef int patterns
    cdef Mirror mirror
    cdef public list parts

    def __cinit__(self, Seating seating not None):
        self.seating = seating
        self.patterns = PATTERN_COUNT[seating.table.rules.rank_count][seating.table.to_come]
        self.parts = [((0, INFINITY),) * seating.table.varying]
        for at, seat in enumerate(seating.varying_seats):
            self.swept[at] = seat
            seating.listed(seat)
        self.mirror = find_mirror(seating)

    @property
    def units(self) -> int:
        return len(self.parts) * self.patterns

    cdef Bands bands_of(self, tuple part):
        cdef Bands bands
        cdef int at
        for at in range(self.seating.table.varying):
            bands.of[at].hands = &self.seating.table.seat[self.swept[at]].hands
            bands.of[at].above, bands.of[at].up_to = part[at] if part else (0, INFINITY)
        return bands

    def joint_weight(self, tuple part not None, bint unweighted=False) -> float:
        """The weight of the part's deals of three seats, give or take rounding."""
        cdef const Table* table = &self.seating.table
        cdef Memory memory = Memory.__new__(Memory)
        cdef BoardSweep* state = <BoardSweep*>memory.take(sizeof(BoardSweep))
        cdef Bands bands = self.bands_of(part)
        list_hands(&state.order, table.rules, bands.of, table.varying)
        return joint_weight(&state.order, &state.workspace, unweighted)

    def run(self, int64_t start, int64_t stop) -> Tally:
        """A unit is one rank pattern of the run-out, in one part."""
        cdef const Table* table = &self.seating.table
        cdef Tally tally = self.seating.tally(False)
        cdef Memory memory = Memory.__new__(Memory)
        cdef BoardSweep* state = <BoardSweep*>memory.take(sizeof(BoardSweep))
        cdef Bands whole = self.bands_of(()), bands
        cdef bint is_split = self.parts != [((0, INFINITY),) * table.varying]
        cdef int part, pattern, at
        state.table, state.swept, state.sums = table, self.swept, &tally.sums
        state.mirror = self.mirror
        if table.varying == 3:
            memset(&state.workspace.level, 0, sizeof(state.workspace.level))
        for part in range(start // self.patterns, (stop - 1) // self.patterns + 1):
            bands = self.bands_of(self.parts[part])
            with nogil:
                if start == part == 0:
                    list_hands(&state.order, table.rules, whole.of, table.varying)
                    state.sums.deals = runouts_a_deal(table, table.board) * <int64_t>count_deals(
                        &state.order, &state.workspace
                    )
                if start or is_split:
                    list_hands(&state.order, table.rules, bands.of, table.varying)
                if goes_by_column(table):
                    sum_columns(&state.columns, &state.order, table.to_come)
                for at in range(table.varying):
                    if self.swept[at] == table.asked_seat and table.ask == HANDS:
                        state.asked = at
                        number_rows(state, &table.seat[table.asked_seat].hands)
                for pattern in range(self.patterns):
                    if start <= part * self.patterns + pattern < stop:
                        sweep_pattern(state, pattern)
        unfold_rows(state)
        return tally
