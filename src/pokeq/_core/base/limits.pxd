cdef extern from "base/sizes.h" nogil:
    enum:
        MAX_SEATS
        MAX_HOLE_CARDS
        MAX_PAIRS
        MAX_RANKS
        MAX_RANGE_HANDS
        HAS_LOW
        CATEGORY_COUNT
        LOW_SETS
        COMBO_COUNT
        MOST_RIVAL_HANDS
        POT
        LANES
        BATCH
        ROW_WIDTH
        SEVENS_BLOCK
        TILE_BOARDS
        WIDEST_WINDOW
        WINDOW_HANDS
        SWAPS_ABREAST
        RUNOUT_WORDS


cdef int check_game(int rank_count, int hole_count, bint two_plus_three, bint hi_lo) except -1
