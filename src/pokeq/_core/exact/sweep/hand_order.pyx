"""Sort hands on a board. Columns keep one order on all boards of a pattern; only flushes move."""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from pokeq._core.base.cards cimport card_count, combo_index, combo_of, suit_mask
from pokeq._core.ranking.rank_patterns cimport COLUMN, column_of
from pokeq._core.ranking.tables cimport column_of_ends, flush_row_of, flush_suit_of, row_of
from pokeq._core.simd.reach cimport Place

cdef Entry LAST = (<Entry>ABOVE_ALL) << 32
cdef Entry BY_COLUMN[COMBO_COUNT]
cdef int COLUMN_START[COLUMN_COUNT + 1]
cdef uint8_t FLUSH_COLUMN[4][COMBO_COUNT]  # by suit and combo


cdef int add_column(int size, int high_rank, int low_rank) noexcept:
    cdef int high, low, suit
    for high in range(4 * high_rank, 4 * high_rank + 4):
        for low in range(4 * low_rank, min(4 * low_rank + 4, high)):
            BY_COLUMN[size] = combo_index(high, low) << 16 | high << 8 | low
            for suit in range(4):
                FLUSH_COLUMN[suit][combo_index(high, low)] = column_of_ends(
                    cards_of(BY_COLUMN[size]) & suit_mask(suit)
                )
            size += 1
    COLUMN_START[COLUMN[high_rank][low_rank] + 1] = size
    return size


cdef void list_combos() noexcept:
    cdef int size = 0, high, low
    for high in range(13):
        size = add_column(size, high, high)
        for low in range(high):
            size = add_column(size, high, low)


list_combos()


cdef inline Entry with_rank(Entry entry, int rank) noexcept nogil:
    return (<Entry>rank) << 32 | <uint32_t>entry


cdef void list_hands(
    HandOrder* order, const Rules* rules, const WeightBand* bands, int seats
) noexcept nogil:
    cdef uint8_t held[COMBO_COUNT]
    cdef int size = 0, seat, at, combo, column
    cdef double weight
    memset(order.weights, 0, sizeof(order.weights))
    memset(held, 0, sizeof(held))
    for seat in range(seats):
        for at in range(bands[seat].hands.count):
            weight = bands[seat].hands.weights[at]
            if bands[seat].above < weight <= bands[seat].up_to:
                combo = combo_of(bands[seat].hands.masks[at])
                order.weights[combo][seat], held[combo] = weight, 1
    order.column_count = order.column_start[0] = 0
    for column in range(COLUMN_COUNT):
        for at in range(COLUMN_START[column], COLUMN_START[column + 1]):
            order.hands[size] = BY_COLUMN[at]
            size += held[combo_in(BY_COLUMN[at])]
        order.column_start[column + 1] = size
        order.columns[order.column_count] = order.column_count << 8 | column
        order.column_count += size > order.column_start[column]
    order.columns[order.column_count] = LAST
    order.rules, order.seats, order.size = rules, seats, size
    memset(order.suited_count, -1, sizeof(order.suited_count))


cdef void insertion_sort(Entry* entries, int count) noexcept nogil:
    cdef int done, at
    cdef Entry entry
    for done in range(1, count):
        entry, at = entries[done], done
        while at and entries[at - 1] > entry:
            entries[at] = entries[at - 1]
            at -= 1
        entries[at] = entry


cdef void order_by_pattern(HandOrder* order, int pattern) noexcept nogil:
    cdef int at
    order.row, order.by_pattern_known = row_of(order.rules, pattern), False
    # The last pattern's order is a near-sorted start.
    for at in range(order.column_count):
        order.columns[at] = with_rank(order.columns[at], order.row[<uint8_t>order.columns[at]])
    insertion_sort(order.columns, order.column_count)


cdef void spread_columns(HandOrder* order) noexcept nogil:
    cdef Entry* out = order.by_pattern
    cdef int at, column, hand
    for at in range(order.column_count):
        column = <uint8_t>order.columns[at]
        for hand in range(order.column_start[column], order.column_start[column + 1]):
            out[0] = with_rank(order.hands[hand], order.row[column])
            out += 1
    order.by_pattern_known = True


cdef inline bint is_live(Entry entry, Mask board) noexcept nogil:
    return ~(board >> high_card(entry) | board >> low_card(entry)) & 1


cdef void list_suited(HandOrder* order, int suit, int least) noexcept nogil:
    """A counting sort by flush column, which takes the place of each entry's rank."""
    cdef Entry* unsorted = order.flushes
    cdef uint16_t starts[COLUMN_COUNT + 1]
    cdef int count = 0, at, column
    cdef Entry entry
    for at in range(order.size):
        entry = order.hands[at]
        unsorted[count] = with_rank(entry, FLUSH_COLUMN[suit][combo_in(entry)])
        count += (high_card(entry) & 3 == suit) + (low_card(entry) & 3 == suit) >= least
    memset(starts, 0, sizeof(starts))
    for at in range(count):
        starts[rank_of(unsorted[at]) + 1] += 1
    for column in range(COLUMN_COUNT):
        starts[column + 1] += starts[column]
    for at in range(count):
        order.suited[suit][least][starts[rank_of(unsorted[at])]] = unsorted[at]
        starts[rank_of(unsorted[at])] += 1
    order.suited_count[suit][least] = count


cdef int list_flushes(HandOrder* order, Mask board) noexcept nogil:
    cdef int suit = flush_suit_of(order.rules, board), count = 0, least, at, rank
    cdef const uint16_t* flush_row
    cdef Entry entry
    if suit >= 0:
        least = 5 - card_count(board & suit_mask(suit))
        flush_row = flush_row_of(order.rules, board, suit)
        if order.suited_count[suit][least] < 0:
            list_suited(order, suit, least)
        for at in range(order.suited_count[suit][least]):
            entry = order.suited[suit][least][at]
            rank = flush_row[rank_of(entry)]
            order.flushes[count] = with_rank(entry, rank)
            count += is_live(entry, board) & (
                rank > order.row[column_of(high_card(entry), low_card(entry))]
            )
        insertion_sort(order.flushes, count)  # only straight flushes are out of place
    order.flushes[count] = LAST
    return count


cdef void line_up_with_flushes(HandOrder* order, Mask board, int suit) noexcept nogil:
    cdef const uint16_t* flush_row = flush_row_of(order.rules, board, suit)
    cdef Entry* other = order.others
    cdef Entry* flush
    cdef Entry entry
    cdef int at
    for at in range(order.size):
        other[0] = entry = order.by_pattern[at]
        other += is_live(entry, board) & (
            flush_row[FLUSH_COLUMN[suit][combo_in(entry)]] <= rank_of(entry)
        )
    other[0] = LAST
    order.count = list_flushes(order, board) + (other - &order.others[0])
    other, flush = order.others, order.flushes
    for at in range(order.count):
        if other[0] < flush[0]:
            order.line[at] = other[0]
            other += 1
        else:
            order.line[at] = flush[0]
            flush += 1


cdef void line_up(HandOrder* order, Mask board) noexcept nogil:
    cdef int suit = flush_suit_of(order.rules, board), count = 0, at
    if not order.by_pattern_known:
        spread_columns(order)
    if suit >= 0:
        line_up_with_flushes(order, board, suit)
    else:
        for at in range(order.size):
            order.line[count] = order.by_pattern[at]
            count += is_live(order.by_pattern[at], board)
        order.count = count
    order.line[order.count] = LAST


cdef void copy_line(const Entry* line, int count, Lineup* lineup) noexcept nogil:
    cdef int groups = 0, at
    for at in range(count):
        groups += rank_of(line[at]) != rank_of(line[max(at - 1, 0)])
        lineup.hands[at] = Place(combo_in(line[at]), high_card(line[at]), low_card(line[at]))
        lineup.ends[groups] = at + 1
    lineup.groups = groups + (count > 0)
