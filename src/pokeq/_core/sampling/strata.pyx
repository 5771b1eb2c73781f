"""Stratified run-outs."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport (
    card_count, card_mask, choose, list_subsets, lowest_card, suit_mask,
)
from pokeq._core.base.limits cimport TILE_BOARDS
from pokeq._core.base.random cimport random_below, random_bits, random_fraction
from pokeq._core.model.seating cimport first_like_suit
from pokeq._core.model.symmetry cimport swapped
from pokeq._core.ranking.rank_patterns cimport (
    BOARD_PATTERNS, BY_TOP_RANK, PATTERN_COUNT, PATTERN_RANKS, Ways, boards_after, count_ways,
)

# By the size of a run-out: its rank patterns, and their rank counts, with like ones side by side.
cdef uint16_t IN_ORDER[6][BOARD_PATTERNS]
cdef uint64_t RANKS_IN_ORDER[6][BOARD_PATTERNS]


cdef void order_patterns(int size) noexcept:
    """Pairs on the board decide the most, and then its high cards."""
    cdef int place = 0, different, at
    cdef uint64_t counts
    for different in range(1, size + 1):
        for at in range(PATTERN_COUNT[13][size]):
            counts = PATTERN_RANKS[size][BY_TOP_RANK[size][at]]
            if card_count((counts | counts >> 1 | counts >> 2) & suit_mask(0)) == different:
                IN_ORDER[size][place], RANKS_IN_ORDER[size][place] = BY_TOP_RANK[size][at], counts
                place += 1


for _size in range(3, 6):
    order_patterns(_size)


cdef void list_suitings(Strata* strata) noexcept:
    cdef int counts[4]
    cdef int suiting, suit, at, segment
    cdef Stratum* stratum
    for at in range(<int>STRATUM_COUNT):
        memset(strata.of[at].suiting_count, 0, sizeof(strata.of[at].suiting_count))
    for suiting in range(1 << 2 * strata.table.to_come):
        for suit in range(4):
            counts[suit] = card_count(strata.table.board & suit_mask(suit))
        for at in range(strata.table.to_come):
            counts[suiting >> 2 * at & 3] += 1
        stratum, segment = &strata.of[<int>NO_FLUSH], 0
        for suit in range(4):
            if counts[suit] >= 3:
                stratum, segment = &strata.of[suit], counts[suit] - 3
        stratum.suitings[segment][stratum.suiting_count[segment]] = suiting
        stratum.suiting_count[segment] += 1


cdef int count_by_board(
    const Table* table, Mask suited, int rest, const Ways* rest_ways, int32_t* by_board
) except -1:
    """The run-outs that are all of `suited` but for `rest` cards, by the board's rank pattern."""
    cdef Memory scratch = Memory.__new__(Memory)
    cdef int size = table.to_come - rest, at, pattern
    cdef Mask* sets = <Mask*>scratch.take(choose(card_count(suited), size) * sizeof(Mask))
    cdef const uint16_t* patterns
    for at in range(list_subsets(suited, size, table.board, sets)):
        patterns = boards_after(sets[at], 5 - rest)
        for pattern in range(PATTERN_COUNT[table.rules.rank_count][rest]):
            by_board[patterns[pattern]] += rest_ways.of[rest][pattern]
    return 0


cdef int32_t add_up(
    const Table* table, const int32_t* by_board, int32_t so_far, int32_t* out
) noexcept:
    cdef const uint16_t* boards = boards_after(table.board, 5 - table.to_come)
    cdef int at
    for at in range(PATTERN_COUNT[13][table.to_come]):
        so_far += by_board[boards[IN_ORDER[table.to_come][at]]]
        out[at] = so_far
    return so_far


cdef Strata* divide_runouts(Memory memory, const Table* table) except NULL:
    cdef Memory scratch = Memory.__new__(Memory)
    cdef Strata* strata = <Strata*>memory.take(sizeof(Strata))
    cdef Ways* ways = <Ways*>scratch.take(sizeof(Ways))
    cdef int32_t* by_board = <int32_t*>scratch.take(BOARD_PATTERNS * sizeof(int32_t))
    cdef int32_t* flushless = <int32_t*>scratch.zeroed(BOARD_PATTERNS * sizeof(int32_t))
    cdef int patterns = PATTERN_COUNT[13][table.to_come], suit, segment, rest, at, alike
    cdef int32_t so_far
    cdef Stratum* stratum
    strata.table = table
    list_suitings(strata)
    count_ways(table.free, table.rules.rank_count, table.to_come, ways)
    count_by_board(table, 0, table.to_come, ways, flushless)
    for suit in range(4):
        strata.of[suit].like = first_like_suit(table, table.board, suit)
    for suit in range(4):
        stratum, so_far, alike = &strata.of[suit], 0, 0
        if stratum.like != suit:
            strata.runouts[suit] = strata.runouts[stratum.like]
            continue
        for at in range(4):
            alike += strata.of[at].like == suit
        stratum.runouts_so_far = <int32_t*>memory.take(SEGMENTS * patterns * sizeof(int32_t))
        count_ways(table.free & ~suit_mask(suit), table.rules.rank_count, 2, ways)
        for segment in range(<int>SEGMENTS):
            memset(by_board, 0, BOARD_PATTERNS * sizeof(int32_t))
            rest = card_count(table.board & suit_mask(suit)) + table.to_come - 3 - segment
            if rest >= 0:
                count_by_board(table, table.free & suit_mask(suit), rest, ways, by_board)
            so_far = add_up(table, by_board, so_far, stratum.runouts_so_far + segment * patterns)
            for at in range(<int>BOARD_PATTERNS):
                flushless[at] -= alike * by_board[at]
        strata.runouts[suit] = so_far
    stratum = &strata.of[<int>NO_FLUSH]
    stratum.like = NO_FLUSH
    stratum.runouts_so_far = <int32_t*>memory.take(patterns * sizeof(int32_t))
    strata.runouts[<int>NO_FLUSH] = add_up(table, flushless, 0, stratum.runouts_so_far)
    return strata


cdef inline Mask with_random_suits(
    const Table* table, const Stratum* stratum, int place, Generator* generator
) noexcept nogil:
    """A run-out, uniform among those at this place of the stratum's list."""
    cdef int patterns = PATTERN_COUNT[13][table.to_come], at
    cdef int segment = (place >= patterns) + (place >= 2 * patterns)
    cdef uint64_t counts = RANKS_IN_ORDER[table.to_come][place - segment * patterns], suiting
    cdef int clubs[5]
    cdef Mask cards, clash, card
    for at in range(table.to_come):
        clubs[at] = lowest_card(counts) & ~3
        counts -= card_mask(clubs[at])
    while True:
        suiting = stratum.suitings[segment][
            (random_bits(generator) >> 11) * stratum.suiting_count[segment] >> 53
        ]
        cards, clash = ~table.free, 0
        for at in range(table.to_come):
            card = card_mask(clubs[at] + (suiting >> 2 * at & 3))
            clash |= cards & card
            cards |= card
        if not clash:
            return cards & table.free


cdef inline void find_places(
    const int32_t* so_far, int first, int count, const int32_t* positions, int* places
) noexcept nogil:
    """A tile's ascending positions, by binary searches side by side, from the place `first` on."""
    cdef int span = 1, half, at
    while first + span < count and so_far[first + span - 1] <= positions[TILE_BOARDS - 1]:
        span *= 2
    span = min(span, count - first)
    for at in range(TILE_BOARDS):
        places[at] = first
    while span > 1:
        half = span >> 1
        for at in range(TILE_BOARDS):
            places[at] += half * (so_far[places[at] + half - 1] <= positions[at])
        span -= half


cdef void draw_alike(
    const Strata* strata, const int* alike, int count, const int* start, Generator* shared,
    Mask* boards,
) noexcept nogil:
    """Like strata are sliced as one, and each run of `count` slices is shared out among them."""
    cdef const Table* table = strata.table
    cdef const Stratum* stratum = &strata.of[alike[0]]
    cdef Generator generator = shared[0]  # a copy that stores of boards can't alias
    cdef int total = count * TILE_BOARDS * (start[alike[0] + 1] - start[alike[0]])
    cdef int listed = PATTERN_COUNT[13][table.to_come] * (1 if alike[0] == NO_FLUSH else SEGMENTS)
    cdef double runouts = strata.runouts[alike[0]], stride = runouts / max(total, 1)
    cdef int32_t positions[TILE_BOARDS]
    cdef int places[TILE_BOARDS]
    cdef int first = 0, run = -1, left = 0, turn = 0, at
    cdef Mask cards
    places[TILE_BOARDS - 1] = 0
    while first < total:
        # Each slice draws for itself. With one offset for all, a block would have few outcomes.
        for at in range(TILE_BOARDS):
            positions[at] = <int32_t>min(
                (first + at + random_fraction(&generator)) * stride, runouts - 1
            )
        find_places(stratum.runouts_so_far, places[TILE_BOARDS - 1], listed, positions, places)
        for at in range(TILE_BOARDS):
            cards = table.board | with_random_suits(table, stratum, places[at], &generator)
            if not left:
                run, left = run + 1, count
                turn = random_below(&generator, count) if count > 1 else 0
            left, turn = left - 1, turn + 1 if turn + 1 < count else 0
            boards[start[alike[turn]] * TILE_BOARDS + run] = swapped(cards, alike[0], alike[turn])
        first += TILE_BOARDS
    shared[0] = generator


cdef void draw_boards(
    const Strata* strata, const int* start, Generator* generator, Mask* boards
) noexcept nogil:
    cdef int alike[STRATUM_COUNT]
    cdef int first, other, count
    for first in range(<int>STRATUM_COUNT):
        count = 0
        for other in range(first, <int>STRATUM_COUNT):
            alike[count] = other
            count += strata.of[other].like == first
        if count:
            draw_alike(strata, alike, count, start, generator, boards)
