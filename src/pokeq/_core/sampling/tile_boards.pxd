# cython: cdivision=True
# Boards of one stratum, loaded side by side into a tile.

from libc.stdint cimport uint16_t

from pokeq._core.base.cards cimport Mask, card_count, choose, list_subsets
from pokeq._core.base.limits cimport LOW_SETS, ROW_WIDTH, TILE_BOARDS
from pokeq._core.base.memory cimport Memory, prefetch
from pokeq._core.model.question cimport HANDS
from pokeq._core.model.seating cimport Table
from pokeq._core.ranking.rank_patterns cimport pattern_of
from pokeq._core.ranking.tables cimport Rules, flush_row_of, flush_suit_of, low_row_of, row_of
from pokeq._core.sampling.strata cimport NO_FLUSH, STRATUM_COUNT
from pokeq._core.simd.kernels cimport Tile


cdef struct BoardTile:
    int stratum, count
    Mask boards[TILE_BOARDS]
    Tile tile


cdef inline void load_tile(
    const Rules* rules, int stratum, const Mask* boards, int count, int stride, BoardTile* out
) noexcept nogil:
    """Take every `stride`th board, so that the tile is a cross-section of a sorted list."""
    cdef const uint16_t* rows[TILE_BOARDS]
    cdef int lane, piece
    cdef Mask cards
    out.stratum, out.count = stratum, count
    for lane in range(TILE_BOARDS):
        out.boards[lane] = boards[min(lane, count - 1) * stride]
        rows[lane] = row_of(rules, pattern_of(out.boards[lane], 5))
        for piece in range(0, ROW_WIDTH, 32):  # a cache line each
            prefetch(rows[lane] + piece)
        cards = out.boards[lane] if lane < count else rules.deck  # which every deal blocks
        for piece in range(4):
            out.tile.cards[piece][lane] = <uint16_t>(cards >> 16 * piece)
    rules.kernels.transpose(rows, ROW_WIDTH, out.tile.plain[0])
    if stratum != NO_FLUSH:
        for lane in range(TILE_BOARDS):
            rows[lane] = flush_row_of(rules, out.boards[lane], stratum)
        rules.kernels.transpose(rows, ROW_WIDTH, out.tile.flush[0])
    if rules.hi_lo:
        for lane in range(TILE_BOARDS):
            rows[lane] = low_row_of(rules, out.boards[lane])
        rules.kernels.transpose(rows, LOW_SETS, out.tile.low[0])


cdef inline BoardTile* tile_every_runout(Memory memory, const Table* table, int* made) except NULL:
    """From the flop on: every board, each in one lane of one tile.

    One hand meets few tiles, so by hand the boards with no flush are spread among the others.
    """
    cdef int total = choose(card_count(table.free), table.to_come), stratum, count, tiles, at
    cdef Mask* boards = <Mask*>memory.take(2 * total * sizeof(Mask))
    cdef Mask* chosen = boards + total
    cdef BoardTile* out = <BoardTile*>memory.take(
        (total // TILE_BOARDS + STRATUM_COUNT) * sizeof(BoardTile)
    )
    cdef int* strata = <int*>memory.take(2 * total * sizeof(int))
    cdef int* flush_suits = strata + total
    with nogil:
        list_subsets(table.free, table.to_come, table.board, boards)
        made[0] = count = 0
        for at in range(total):
            strata[at] = flush_suits[count] = flush_suit_of(table.rules, boards[at])
            count += strata[at] >= 0
        for at in range(total):
            if strata[at] < 0:
                strata[at] = flush_suits[at % count] if count and table.ask == HANDS else NO_FLUSH
        for stratum in range(<int>STRATUM_COUNT):
            count = 0
            for at in range(total):
                chosen[count] = boards[at]
                count += strata[at] == stratum
            tiles = (count + TILE_BOARDS - 1) // TILE_BOARDS
            for at in range(tiles):
                load_tile(
                    table.rules, stratum, chosen + at, (count - at + tiles - 1) // tiles, tiles,
                    out + made[0] + at,
                )
            made[0] += tiles
    return out
