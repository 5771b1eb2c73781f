"""Count boards by class: each lane of a batch stands for all boards that play alike."""

from libc.string cimport memcpy, memset

from pokeq._core.base.cards cimport (
    ACE, card_mask, low_ranks, rank_counts, ranks_in_suit, take_lowest,
)
from pokeq._core.base.limits cimport HAS_LOW, LANES, LOW_SETS, ROW_WIDTH
from pokeq._core.model.showdown cimport count_showdown
from pokeq._core.ranking.rank_patterns cimport (
    FLUSH_ROW, LOW_RANKS, PATTERN_COUNT, boards_after, count_ways,
)
from pokeq._core.ranking.tables cimport best_of_columns, list_columns, row_of


# One suit's correction in progress.
cdef struct FlushTerm:
    ClassCounter* counter
    const Deal* deal
    Outcomes* out
    int suit
    int needed
    unsigned suited_holes[MAX_SEATS]  # the ranks that each seat holds in the suit
    uint8_t columns[MAX_SEATS][MAX_PAIRS]
    int column_count[MAX_SEATS]


cdef void start_counter(
    ClassCounter* counter, const Rules* rules, int seats, bint with_categories
) noexcept nogil:
    cdef int seat
    counter.rules = rules
    counter.seats = seats
    counter.with_categories = with_categories
    counter.filled = 0
    for seat in range(seats):
        counter.pattern_ranks[seat] = 0


cdef void settle(
    const ClassCounter* counter, uint16_t* ranks, uint16_t* lows, int stride, uint16_t* ways,
    int count, int sign, Outcomes* out,
) noexcept nogil:
    """Add (or with a negative sign, take back) a batch of lanes. Only hi-lo reads `lows`."""
    cdef int padded = (count + LANES - 1) // LANES * LANES, seat, lane
    if not counter.rules.hi_lo:
        lows = NULL
    for lane in range(count, padded):
        ways[lane] = 0
        for seat in range(counter.seats):
            ranks[seat * stride + lane] = 0
            if lows:
                lows[seat * stride + lane] = 0
    counter.rules.kernels.tally(ranks, lows, stride, ways, padded, counter.seats, sign, out.seats)
    if counter.with_categories:
        for seat in range(counter.seats):
            for lane in range(count):
                out.categories[seat][
                    counter.rules.category_by_rank[ranks[seat * stride + lane]]
                ] += sign * ways[lane]
            for lane in range(count if lows else 0):
                out.categories[seat][<int>HAS_LOW] += (
                    sign * ways[lane] * (lows[seat * stride + lane] != 0)
                )


cdef inline void read_rows(
    const ClassCounter* counter, int seat, const uint16_t* patterns, int count, uint16_t* ranks
) noexcept nogil:
    cdef const Rules* rules = counter.rules
    cdef const uint16_t* column = rules.rows + counter.columns[seat][0]
    cdef int lane
    if rules.pair_count == 1:
        for lane in range(count):
            ranks[lane] = column[patterns[lane] * ROW_WIDTH]
    else:
        for lane in range(count):
            ranks[lane] = best_of_columns(
                row_of(rules, patterns[lane]), counter.columns[seat], rules.pair_count
            )


cdef inline void read_lows(
    const Rules* rules, Mask hole, const uint16_t* patterns, int count, uint16_t* lows
) noexcept nogil:
    cdef const uint16_t* column = rules.low_rows + low_ranks(hole)
    cdef int lane
    for lane in range(count):
        lows[lane] = column[LOW_RANKS[patterns[lane]] * LOW_SETS]


cdef inline bint only_winners_count(const ClassCounter* counter, const Deal* deal) noexcept nogil:
    """Before the flop, a correction then needs only the best flush and the best other hand."""
    return not (deal.board or counter.rules.hi_lo or counter.with_categories)


cdef void settle_patterns(
    ClassCounter* counter, uint16_t* ways, int count, int sign, Outcomes* out
) noexcept nogil:
    """Add or take back each rank pattern's result without flushes, so many times."""
    cdef int batch, first
    for batch in range((count + BATCH - 1) // BATCH):
        first = batch * BATCH
        settle(
            counter, &counter.by_pattern[0][first], &counter.lows_by_pattern[0][first],
            PADDED_PATTERNS, ways + first, min(count - first, BATCH), sign, out,
        )


cdef void count_plain(ClassCounter* counter, const Deal* deal, Outcomes* out) noexcept nogil:
    cdef int count = PATTERN_COUNT[counter.rules.rank_count][deal.to_come], seat, at
    cdef const uint16_t* patterns = boards_after(deal.board, 5 - deal.to_come)
    for seat in range(counter.seats):
        list_columns(counter.rules, deal.holes[seat], counter.columns[seat])
        if deal.board or counter.pattern_ranks[seat] != rank_counts(deal.holes[seat]):
            read_rows(counter, seat, patterns, count, counter.by_pattern[seat])
            if counter.rules.hi_lo:
                read_lows(
                    counter.rules, deal.holes[seat], patterns, count, counter.lows_by_pattern[seat]
                )
            counter.pattern_ranks[seat] = 0 if deal.board else rank_counts(deal.holes[seat])
    count_ways(deal.stub, counter.rules.rank_count, deal.to_come, &counter.ways)
    settle_patterns(counter, counter.ways.of[deal.to_come], count, 1, out)
    if only_winners_count(counter, deal):
        memset(counter.best_plain, 0, sizeof(counter.best_plain))
        for seat in range(counter.seats):
            for at in range(count):
                counter.best_plain[at] = max(
                    <short>counter.best_plain[at], <short>counter.by_pattern[seat][at]
                )


cdef void settle_correction(FlushTerm* term) noexcept nogil:
    """Count the batch with its flushes, and take back what the plain term gave it."""
    cdef ClassCounter* counter = term.counter
    cdef uint16_t* lows = counter.lows[0]
    cdef int count = counter.filled, seat, lane
    for seat in range(counter.seats):
        if term.deal.board:
            read_rows(counter, seat, counter.lane_patterns, count, counter.plain[seat])
        else:
            for lane in range(count):
                counter.plain[seat][lane] = counter.by_pattern[seat][counter.lane_patterns[lane]]
        if counter.rules.hi_lo:
            read_lows(
                counter.rules, term.deal.holes[seat], counter.lane_patterns, count,
                counter.lows[seat],
            )
        for lane in range(count):
            counter.with_flush[seat][lane] = max(
                <short>counter.with_flush[seat][lane], <short>counter.plain[seat][lane]
            )
    settle(counter, counter.with_flush[0], lows, BATCH, counter.lane_ways, count, 1, term.out)
    settle(counter, counter.plain[0], lows, BATCH, counter.lane_ways, count, -1, term.out)
    counter.filled = 0


cdef inline int best_flush(const FlushTerm* term, unsigned suited, int seat) noexcept nogil:
    """The seat's flush on a board that has the `suited` ranks in the flush suit."""
    cdef const Rules* rules = term.counter.rules
    if not rules.two_plus_three:  # a smaller table than the rows
        return rules.rank_by_suited[suited | term.suited_holes[seat]]
    return best_of_columns(
        rules.flush_rows + FLUSH_ROW[suited] * ROW_WIDTH, term.columns[seat],
        term.column_count[seat],
    )


cdef void add_rivers(FlushTerm* term, Mask board, unsigned suited, Mask stock) noexcept nogil:
    """Add a lane for each card of the suit's `stock` that completes the board."""
    cdef ClassCounter* counter = term.counter
    cdef const uint16_t* patterns = boards_after(board, 4)
    cdef unsigned suited_then[13]
    cdef int count = 0, first, rank, seat, lane
    if counter.filled + 13 > BATCH:
        settle_correction(term)
    first = counter.filled
    while stock:
        rank = take_lowest(&stock) >> 2
        counter.lane_patterns[first + count] = patterns[ACE - rank]
        counter.lane_ways[first + count] = 1
        suited_then[count] = suited | 1u << rank
        count += 1
    for seat in range(counter.seats):
        for lane in range(count):
            counter.with_flush[seat][first + lane] = best_flush(term, suited_then[lane], seat)
    counter.filled += count


cdef void add_lanes(FlushTerm* term, Mask board, unsigned suited, int rest) noexcept nogil:
    """Add a lane for each rank pattern of `rest` more cards, none of the flush suit.

    Whole vectors are written, and the next lanes overwrite what was too much.
    """
    cdef ClassCounter* counter = term.counter
    cdef int count = PATTERN_COUNT[counter.rules.rank_count][rest], at = 0, seat, lane
    cdef const uint16_t* patterns = boards_after(board, 5 - rest)
    cdef uint16_t* flushes
    cdef uint16_t flush
    if counter.filled + count + LANES > BATCH:
        settle_correction(term)
    while at < count:
        memcpy(&counter.lane_patterns[counter.filled + at], patterns + at, 2 * LANES)
        memcpy(&counter.lane_ways[counter.filled + at], &counter.ways.of[rest][at], 2 * LANES)
        at += LANES
    for seat in range(counter.seats):
        flush, at = best_flush(term, suited, seat), 0
        while at < count:
            flushes = &counter.with_flush[seat][counter.filled + at]
            for lane in range(LANES):
                flushes[lane] = flush
            at += LANES
    counter.filled += count


cdef void add_suited_boards(
    FlushTerm* term, Mask board, unsigned suited, Mask stock, int rest
) noexcept nogil:
    """Visit the board, `rest` cards short, with each further set of the suit's `stock`."""
    cdef int card
    if term.deal.to_come - rest >= term.needed:
        add_lanes(term, board, suited, rest)
    if rest == 1 and stock:
        add_rivers(term, board, suited, stock)
    while rest > 1 and stock:
        card = take_lowest(&stock)
        add_suited_boards(
            term, board | card_mask(card), suited | 1u << (card >> 2), stock, rest - 1
        )


cdef void settle_flushes(FlushTerm* term) noexcept nogil:
    cdef ClassCounter* counter = term.counter
    settle(
        counter, counter.with_flush[0], NULL, BATCH, counter.lane_ways, counter.filled, 1, term.out
    )
    counter.filled = 0


cdef inline void overturn(
    FlushTerm* term, unsigned suited, const uint16_t* patterns, int rest
) noexcept nogil:
    """Add one lane for all boards with these `suited` ranks on which a flush is the best hand."""
    cdef ClassCounter* counter = term.counter
    cdef const uint16_t* ways = counter.ways.of[rest]
    cdef int lane = counter.filled, best = 0, boards = 0, flush, won, seat, at
    for seat in range(counter.seats):
        counter.with_flush[seat][lane] = flush = best_flush(term, suited, seat)
        best = max(best, flush)
    for at in range(PATTERN_COUNT[counter.rules.rank_count][rest] if rest else 1):
        won = ways[at] & -(counter.best_plain[patterns[at]] < best)
        counter.overturned[patterns[at]] += won
        boards += won
    counter.lane_ways[lane] = boards
    counter.filled += 1


cdef void overturn_suited_boards(
    FlushTerm* term, Mask board, unsigned suited, Mask stock, int rest
) noexcept nogil:
    """The same visit as `add_suited_boards`."""
    cdef const uint16_t* patterns = boards_after(board, 5 - rest)
    cdef int card
    if term.counter.filled + 14 > BATCH:
        settle_flushes(term)
    if 5 - rest >= term.needed:
        overturn(term, suited, patterns, rest)
    while stock:
        card = take_lowest(&stock)
        if rest == 1:
            overturn(term, suited | 1u << (card >> 2), patterns + ACE - (card >> 2), 0)
        else:
            overturn_suited_boards(
                term, board | card_mask(card), suited | 1u << (card >> 2), stock, rest - 1
            )


cdef void count_flushes(
    ClassCounter* counter, const Deal* deal, int suit, Outcomes* out
) noexcept nogil:
    cdef FlushTerm term
    cdef int seat
    term.needed = suited_cards_needed(counter.rules, counter.seats, deal, suit)
    if term.needed > deal.to_come:
        return
    term.counter, term.deal, term.out, term.suit = counter, deal, out, suit
    for seat in range(counter.seats):
        term.suited_holes[seat] = ranks_in_suit(deal.holes[seat], suit)
        term.column_count[seat] = list_columns(
            counter.rules, deal.holes[seat] & suit_mask(suit), term.columns[seat]
        )
    count_ways(
        deal.stub & ~suit_mask(suit), counter.rules.rank_count, deal.to_come - term.needed,
        &counter.ways,
    )
    if only_winners_count(counter, deal):
        memset(counter.overturned, 0, sizeof(counter.overturned))
        overturn_suited_boards(&term, 0, 0, deal.stub & suit_mask(suit), 5)
        settle_flushes(&term)
        settle_patterns(
            counter, counter.overturned, PATTERN_COUNT[counter.rules.rank_count][5], -1, out
        )
        return
    add_suited_boards(
        &term, deal.board, ranks_in_suit(deal.board, suit), deal.stub & suit_mask(suit),
        deal.to_come,
    )
    settle_correction(&term)


cdef void count_boards(ClassCounter* counter, const Deal* deal, Outcomes* out) noexcept nogil:
    cdef int suit
    if deal.to_come == 0:
        count_showdown(
            counter.rules, counter.seats, deal.holes, deal.board, counter.with_categories, out
        )
        return
    count_plain(counter, deal, out)
    for suit in range(4):
        count_flushes(counter, deal, suit, out)
