"""Sort hands on a board. Columns keep one order on all boards of a pattern; only flushes move."""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from pokeq._core.base.cards cimport combo_index, combo_of, suit_mask
from pokeq._core.ranking.rank_patterns cimport COLUMN
from pokeq._core.ranking.tables cimport column_of_ends, flush_row_of, flush_suit_of, row_of

cdef Entry LAST = (<Entry>0x7FFFFFFF) << 32


cdef inline Entry with_rank(Entry entry, int rank) noexcept nogil:
    return (<Entry>rank) << 32 | <uint32_t>entry


cdef void add_column(
    HandOrder* order, const Weights* by_combo, int high_rank, int low_rank
) noexcept nogil:
    cdef int high, low, combo, suit
    cdef const double* weights
    for high in range(4 * high_rank, 4 * high_rank + 4):
        for low in range(4 * low_rank, min(4 * low_rank + 4, high)):
            combo = combo_index(high, low)
            weights = &by_combo[combo].of[0]
            if weights[0] + weights[1] + weights[2] == 0:
                continue
            order.hands[order.size] = order.size << 16 | high << 8 | low
            order.weights[order.size] = by_combo[combo]
            order.index_of_combo[combo] = order.size
            order.places[order.size] = Place(combo, high, low)
            for suit in range(4):
                order.flush_column[suit][order.size] = column_of_ends(
                    cards_of(order.hands[order.size]) & suit_mask(suit)
                )
            order.size += 1
    order.column_start[COLUMN[high_rank][low_rank] + 1] = order.size


cdef void list_hands(
    HandOrder* order, const Rules* rules, const WeightBand* bands, int seats, bint unweighted
) noexcept nogil:
    cdef Weights by_combo[COMBO_COUNT]
    cdef int seat, at, high, low
    cdef double weight
    memset(by_combo, 0, sizeof(by_combo))
    for seat in range(seats):
        for at in range(bands[seat].hands.count):
            weight = bands[seat].hands.weights[at]
            if bands[seat].above < weight <= bands[seat].up_to:
                by_combo[combo_of(bands[seat].hands.masks[at])].of[seat] = (
                    1 if unweighted else weight
                )
    order.rules, order.seats, order.size = rules, seats, 0
    order.column_start[0] = order.column_start[1] = 0
    for high in range(13):
        add_column(order, by_combo, high, high)
        for low in range(high):
            add_column(order, by_combo, high, low)
    for at in range(COLUMN_COUNT):
        order.columns[at] = at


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
    cdef const uint16_t* row = row_of(order.rules, pattern)
    cdef Entry* out = order.by_pattern
    cdef int at, column, hand
    # The last pattern's order is a near-sorted start.
    for at in range(COLUMN_COUNT):
        order.columns[at] = with_rank(order.columns[at], row[<uint8_t>order.columns[at]])
    insertion_sort(order.columns, COLUMN_COUNT)
    for at in range(COLUMN_COUNT):
        column = <uint8_t>order.columns[at]
        for hand in range(order.column_start[column], order.column_start[column + 1]):
            out[0] = with_rank(order.hands[hand], row[column])
            out += 1


cdef inline bint is_live(Entry entry, Mask board) noexcept nogil:
    return ~(board >> high_card(entry) | board >> low_card(entry)) & 1


cdef void sort_flushes(HandOrder* order, const Entry* unsorted, int count, int suit) noexcept nogil:
    """A counting sort by column leaves only straight flushes out of place."""
    cdef const uint8_t* columns = order.flush_column[suit]
    cdef uint16_t starts[COLUMN_COUNT + 1]
    cdef int at, column
    memset(starts, 0, sizeof(starts))
    for at in range(count):
        starts[columns[index_of(unsorted[at])] + 1] += 1
    for column in range(COLUMN_COUNT):
        starts[column + 1] += starts[column]
    for at in range(count):
        column = columns[index_of(unsorted[at])]
        order.flushes[starts[column]] = unsorted[at]
        starts[column] += 1
    insertion_sort(order.flushes, count)


cdef void line_up_with_flushes(HandOrder* order, Mask board, int suit) noexcept nogil:
    cdef const uint16_t* flush_row = flush_row_of(order.rules, board, suit)
    cdef const uint8_t* columns = order.flush_column[suit]
    cdef Entry* other = order.others
    cdef Entry* flush = order.line  # until they are sorted
    cdef Entry entry
    cdef int at, flush_rank, flush_count
    cdef bint live, improves
    for at in range(order.size):
        entry = order.by_pattern[at]
        flush_rank = flush_row[columns[index_of(entry)]]
        live, improves = is_live(entry, board), flush_rank > rank_of(entry)
        other[0], flush[0] = entry, with_rank(entry, flush_rank)
        other += live & (1 - improves)
        flush += live & improves
    flush_count = flush - &order.line[0]
    order.count = flush_count + (other - &order.others[0])
    sort_flushes(order, order.line, flush_count, suit)
    other[0] = order.flushes[flush_count] = LAST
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
    if suit >= 0:
        line_up_with_flushes(order, board, suit)
    else:
        for at in range(order.size):
            order.line[count] = order.by_pattern[at]
            count += is_live(order.by_pattern[at], board)
        order.count = count
    order.line[order.count] = LAST


cdef void copy_line(
    const HandOrder* order, const Entry* line, int count, Lineup* lineup
) noexcept nogil:
    cdef int groups = 0, at
    for at in range(count):
        groups += rank_of(line[at]) != rank_of(line[max(at - 1, 0)])
        lineup.hands[at] = order.places[index_of(line[at])]
        lineup.ends[groups] = at + 1
    lineup.groups = groups + (count > 0)
