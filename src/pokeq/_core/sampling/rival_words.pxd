# cython: cdivision=True
# Deal a block of boards into words, and play hands on it. simd/rival_words.h has the layout.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask, lowest_card, take_lowest
from pokeq._core.base.limits cimport MAX_HOLE_CARDS, MAX_RANKS, MAX_SEATS, ROW_WIDTH
from pokeq._core.model.levels cimport MOST_LEVELS, number_levels
from pokeq._core.model.seating cimport Table
from pokeq._core.model.showdown cimport Split, split_pot, winners_part
from pokeq._core.ranking.rank_patterns cimport COLUMN_COUNT, column_of
from pokeq._core.ranking.tables cimport Board, Rules, board_of, rank_on
from pokeq._core.sampling.dealer cimport deal_holes
from pokeq._core.sampling.draws cimport Shoe, Stream, draw_cards
from pokeq._core.simd.kernels cimport Kernels


cdef extern from "simd/rival_words.h" nogil:
    enum:
        BLOCK_BOARDS

    ctypedef struct LeaderGroup:
        int leaders, tie_share
        uint64_t deals[BLOCK_BOARDS]
        double met, beaten, reached

    ctypedef struct RivalWords:
        uint64_t holders[52][BLOCK_BOARDS]
        uint64_t below[BLOCK_BOARDS][2 * ROW_WIDTH]
        int group_count
        LeaderGroup* groups

    void meet_words(
        const Kernels* kernels, RivalWords* words, Mask hole, const uint8_t* levels, double weight,
        double* row,
    )


cdef enum:
    WORD = 64  # the most deals to a board


cdef struct Block:
    uint8_t levels[COLUMN_COUNT][BLOCK_BOARDS]
    uint8_t flush_levels[4][COLUMN_COUNT][BLOCK_BOARDS]
    RivalWords words  # last, so that `clear_block` can stop at its groups


cdef inline void clear_block(Block* block) noexcept nogil:
    memset(block, 0, <char*>block.words.groups - <char*>block)


cdef inline LeaderGroup* group_of(
    RivalWords* words, const int* ranks, int seats, Split split
) noexcept nogil:
    cdef LeaderGroup* group = words.groups
    cdef int leaders = 0, seat
    for seat in range(seats):
        leaders |= (ranks[seat] == split.best) << seat
    while group < words.groups + words.group_count:
        if group.leaders == leaders:
            return group
        group += 1
    words.group_count += 1
    memset(group, 0, sizeof(LeaderGroup))
    group.leaders, group.tie_share = leaders, winners_part(split.winners + 1).share
    return group


cdef inline void give_cards(RivalWords* words, int lane, Mask cards, uint64_t deals) noexcept nogil:
    while cards:
        words.holders[take_lowest(&cards)][lane] |= deals


cdef inline int deal_rivals(
    const Shoe* shoe, Stream* stream, int deals, Mask runout, Mask* holes, Mask* taken
) noexcept nogil:
    """Keep the deals that leave the run-out, and return how many."""
    cdef int seats = shoe.table.seats, fitting = 0, seat, _deal
    for _deal in range(deals):
        deal_holes(shoe, stream)
        stream.holes[shoe.table.asked_seat] = taken[fitting] = 0
        for seat in range(seats):
            holes[fitting * seats + seat] = stream.holes[seat]
            taken[fitting] |= stream.holes[seat]
        # With no branch on a hand's cards, the next needn't wait for a wide range's memory.
        fitting += not taken[fitting] & runout
    return fitting


cdef inline int deal_board(
    Block* block, int lane, int deals, const Shoe* shoe, Stream* stream
) noexcept nogil:
    """Draw a board and its deals, from a shoe without the asked seat. Returns how many fit.

    A deal that collides is not drawn again: a board counts by how many deals it leaves.
    """
    cdef const Table* table = shoe.table
    cdef RivalWords* words = &block.words
    cdef uint8_t level_of[MAX_RANKS + 1]
    cdef int ranks[MOST_LEVELS]
    cdef Mask holes[WORD * MAX_SEATS]
    cdef Mask taken[WORD]
    cdef int level_count, level, column, deal, seat
    cdef Mask runout
    cdef Board board
    cdef Split split
    stream.top = stream.taken = 0
    runout = draw_cards(stream, table.to_come)
    deals = deal_rivals(shoe, stream, deals, runout, holes, taken)
    board = board_of(table.rules, table.board | runout)
    give_cards(words, lane, runout, ~<uint64_t>0)
    level_count = number_levels(&board, ranks, level_of)
    for column in range(COLUMN_COUNT):
        # Any hand may play a flush that lies on the board.
        block.levels[column][lane] = level_of[max(board.row[column], board.flush_row[0])]
    for column in range(COLUMN_COUNT if board.flush_suit else 0):
        level = level_of[board.flush_row[column]]
        block.flush_levels[lowest_card(board.flush_suit)][column][lane] = level
    for deal in range(deals):
        for seat in range(table.seats):
            ranks[seat] = 0
            if seat != table.asked_seat:
                ranks[seat] = rank_on(table.rules, &board, holes[deal * table.seats + seat])
        split = split_pot(ranks, table.seats)
        group_of(words, ranks, table.seats, split).deals[lane] |= <uint64_t>1 << deal
        words.below[lane][level_of[split.best] + 1] |= <uint64_t>1 << deal
        give_cards(words, lane, taken[deal] & table.free, <uint64_t>1 << deal)
    for level in range(level_count):
        words.below[lane][level + 1] |= words.below[lane][level]
    return deals


cdef inline void raise_levels(uint8_t* levels, const uint8_t* others) noexcept nogil:
    cdef int lane
    for lane in range(BLOCK_BOARDS):
        levels[lane] = max(levels[lane], others[lane])


cdef inline void meet_block(
    const Rules* rules, Block* block, Mask hole, double weight, double* row
) noexcept nogil:
    """Play one hand, and write its row. Column 0 of the flushes adds nothing."""
    cdef uint8_t levels[BLOCK_BOARDS]
    cdef int cards[MAX_HOLE_CARDS]
    cdef Mask left = hole
    cdef int high, low, suit, column
    memset(levels, 0, sizeof(levels))
    for high in range(rules.hole_count):
        cards[high] = take_lowest(&left)
        suit = cards[high] & 3
        if not rules.two_plus_three:
            raise_levels(levels, block.flush_levels[suit][column_of(cards[high], cards[high])])
        for low in range(high):
            column = column_of(cards[high], cards[low])
            raise_levels(levels, block.levels[column])
            raise_levels(levels, block.flush_levels[suit][column * (cards[low] & 3 == suit)])
    meet_words(rules.kernels, &block.words, hole, levels, weight, row)
