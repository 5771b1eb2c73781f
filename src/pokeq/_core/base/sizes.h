/* Every size and bound of the core. `check_game` holds each game to them. */
#ifndef POKEQ_SIZES_H
#define POKEQ_SIZES_H

enum {
    MAX_SEATS = 10,
    MAX_HOLE_CARDS = 6,
    MAX_PAIRS = MAX_HOLE_CARDS * (MAX_HOLE_CARDS - 1) / 2,
    MAX_RANKS = 7462,  /* of five cards, in the full deck */
    MAX_RANGE_HANDS = 1 << 22,
    HAS_LOW = 9,       /* tallied after the nine categories of high hands, as one more */
    CATEGORY_COUNT = HAS_LOW + 1,
    LOW_SETS = 1 << 8, /* sets of the ranks from ace to eight */
    COMBO_COUNT = 1326,
    MOST_RIVAL_HANDS = 25, /* that a deck holds beside a known one */
    POT = 5040,        /* each half divides evenly among any number of winners */

    LANES = 16,        /* of sixteen bits, in the widest vector */
    BATCH = 512,       /* lanes tallied at once: few enough for the first-level cache */
    ROW_WIDTH = 96,    /* a board row's 92 columns, padded to whole vectors */
    TILE_BOARDS = 32,
    WIDEST_WINDOW = 128, /* deals that meet a tile together */
    WINDOW_HANDS = WIDEST_WINDOW * MAX_SEATS,
    SWAPS_ABREAST = 8, /* deals whose seats are swapped side by side */
    SEVENS_BLOCK = 512, /* rows of seven cards numbered at once */
    RUNOUT_WORDS = 16  /* a bit for each turn and river that two Omaha hands leave */
};

#endif
