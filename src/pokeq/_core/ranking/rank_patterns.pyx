"""The numbering of rank patterns, columns and flush rows, which no game changes."""

from pokeq._core.base.cards cimport (
    ACE, card_count, choose, count_of_rank, low_ranks, lowest_card, rank_counts,
)


cdef void count_ways(Mask cards, int rank_count, int largest, Ways* ways) noexcept nogil:
    # Each lower rank extends every list: its copies beside the patterns of the ranks above it.
    cdef uint64_t counts = rank_counts(cards)
    cdef int above, size, copies, pattern, count
    cdef uint16_t factor
    cdef uint16_t* out
    cdef const uint16_t* rest
    ways.of[0][0] = 1
    for size in range(1, largest + 1):
        out = ways.of[size]
        for above in range(rank_count):
            for copies in range(1, size + 1):
                factor = BINOMIAL[count_of_rank(counts, ACE - above)][copies]
                rest = ways.of[size - copies]
                count = PATTERN_COUNT[above][size - copies]
                for pattern in range(count):
                    out[pattern] = factor * rest[pattern]
                out += count


cdef int pattern_of_counts(uint64_t counts, int size) noexcept:
    cdef int pattern = 0, higher, rank
    for higher in range(size - 1, -1, -1):
        rank = lowest_card(counts) >> 2
        counts -= (<uint64_t>1) << 4 * rank
        pattern += PATTERN_TERM[higher][rank]
    return pattern


cdef void number_patterns() noexcept:
    cdef int size, ranks, rank, pattern
    cdef uint64_t counts
    for ranks in range(14):
        PATTERN_COUNT[ranks][0] = 1
        for size in range(1, MAX_HOLE_CARDS + 1):
            PATTERN_COUNT[ranks][size] = choose(ranks + size - 1, size)
    for size in range(1, MAX_HOLE_CARDS + 1):
        for rank in range(13):
            PATTERN_TERM[size - 1][rank] = PATTERN_COUNT[ACE - rank][size]
    for size in range(1, 6):
        for rank in range(13):
            for pattern in range(PATTERN_COUNT[13 - rank][size - 1]):
                counts = PATTERN_RANKS[size - 1][pattern] + ((<uint64_t>1) << 4 * rank)
                PATTERN_RANKS[size][PATTERN_TERM[size - 1][rank] + pattern] = counts
    for pattern in range(BOARD_PATTERNS):
        LOW_RANKS[pattern] = low_ranks(PATTERN_RANKS[5][pattern])


cdef uint16_t* sort_by_top_rank(
    uint16_t* out, int size, int higher, int highest, int pattern
) noexcept:
    cdef int rank
    if higher == size:
        out[0] = pattern
        return out + 1
    for rank in range(highest, -1, -1):
        out = sort_by_top_rank(out, size, higher + 1, rank, pattern + PATTERN_TERM[higher][rank])
    return out


cdef void join_patterns(int size, uint16_t* boards, int width) noexcept:
    cdef int known, rest
    for known in range(PATTERN_COUNT[13][size]):
        for rest in range(PATTERN_COUNT[13][5 - size]):
            boards[known * width + rest] = pattern_of_counts(
                PATTERN_RANKS[size][known] + PATTERN_RANKS[5 - size][rest], 5
            )


cdef void number_columns_and_flush_rows() noexcept:
    cdef int high, low, suited, number = 0
    for high in range(13):
        for low in range(high + 1):
            COLUMN[high][low] = COLUMN[low][high] = column_of_ranks(high, low)
    for suited in range(8192):
        if 3 <= card_count(suited) <= 5:
            number += 1
            FLUSH_ROW[suited] = number


cdef void fill_tables() noexcept:
    cdef int count, picks
    for count in range(52):
        for picks in range(MAX_HOLE_CARDS + 1):
            BINOMIAL[count][picks] = choose(count, picks)
    number_patterns()
    for count in range(6):
        sort_by_top_rank(BY_TOP_RANK[count], count, 0, ACE, 0)
    join_patterns(0, EVERY_BOARD, BOARD_PATTERNS)
    join_patterns(1, BOARDS_AFTER_ONE[0], 1824)
    join_patterns(2, BOARDS_AFTER_TWO[0], 464)
    join_patterns(3, BOARDS_AFTER_THREE[0], 96)
    join_patterns(4, BOARDS_AFTER_FOUR[0], 16)
    number_columns_and_flush_rows()


fill_tables()
