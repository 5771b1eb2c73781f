/* What the vector loops take, and the table through which they are called. */
#ifndef POKEQ_KERNEL_TABLE_H
#define POKEQ_KERNEL_TABLE_H

#include <stdint.h>

#include "base/sizes.h"

/* By seat: its share in POT units, the showdowns where it took all of the pot, those where it
 * took any, and the part of its share that lows won. */
typedef struct { int64_t share, win, top, low; } SeatSums;

/* Boards side by side: a column holds one pair of ranks' value on each of them. */
typedef struct {
    uint16_t plain[ROW_WIDTH][TILE_BOARDS];
    uint16_t flush[ROW_WIDTH][TILE_BOARDS];
    uint16_t cards[4][TILE_BOARDS]; /* each board's mask, in four pieces */
    uint16_t low[LOW_SETS][TILE_BOARDS]; /* by a hand's low ranks, in hi-lo only */
} Tile;

/* Deals to meet a tile. Their hands are numbered deal by deal, and each reads `width` columns.
 * `flush` is NULL if no board allows one. `low` has one column a hand, and is NULL but in hi-lo. */
typedef struct {
    const uint64_t *cards;
    const uint8_t *plain, *flush; /* [width][WINDOW_HANDS] */
    const uint8_t *low;
    const uint8_t *ids; /* [hole cards][WINDOW_HANDS] */
    int count, seats, width;
} TileDeals;

/* A known hand against random ones, where one shuffled deck gives several deals in a row. */
typedef struct {
    int known_seat, hole_count, deals_a_deck;
    /* [hands that it beats][hands that it ties]: its sums over every way to seat such hands */
    SeatSums seatings[MOST_RIVAL_HANDS + 1][MOST_RIVAL_HANDS + 1];
} RandomRivals;

/* For a window of a two-card game whose seats might have held each other's hands. */
typedef struct {
    double wins[MAX_SEATS][WIDEST_WINDOW]; /* by deal; weighted, over the tiles so far */
    double gained[MAX_SEATS]; /* over all the deals, by sharing those wins */
    const double *weights; /* [combo][seat] */
    double *scratch; /* 3 * SWAPS_ABREAST for each set of seats */
    int seats;
} SeatSwaps;

/* By place among seven ascending ranks, and by rank: the bytes of C(rank + place, place + 1).
 * A hand's terms add up to a number of its own, below C(19, 7). */
typedef struct { uint8_t low[7][16], high[7][16]; } SevenTerms;

/* The numbers of a block's even and odd rows, and a bit for each row that is a flush or is bad. */
typedef struct {
    uint16_t even[SEVENS_BLOCK / 2], odd[SEVENS_BLOCK / 2];
    uint64_t set_aside[SEVENS_BLOCK / 64];
} Sevens;

/* One deal's showdowns on a tile. Every lane of a board that the deal blocks is 0. */
typedef struct { uint16_t share[TILE_BOARDS], rank[TILE_BOARDS], low[TILE_BOARDS]; } PlayedSeat;
typedef struct {
    uint16_t count[TILE_BOARDS];
    PlayedSeat seat[MAX_SEATS];
} Played;

/* For equity by hand. The asked seat's hand in each deal meets the other seats of one or more
 * deals, whose `cards` leave that seat out. */
typedef struct {
    uint16_t ranks[WINDOW_HANDS][TILE_BOARDS], clear[WIDEST_WINDOW][TILE_BOARDS]; /* scratch */
    uint64_t holes[WIDEST_WINDOW];
    uint32_t rivals[WIDEST_WINDOW]; /* bit k: it meets those of the deal k places on, in a ring */
    double showdowns[WIDEST_WINDOW], shares[WIDEST_WINDOW]; /* weighted, over the tiles so far */
    int seat;
} AskedHands;

/* Two seats' weights of the hands with one pair of ranks, by seat and by the suit of each card. */
typedef struct {
    double high[2][4], low[2][4], total[2];
    double same_hand; /* deals that give both seats one hand */
    int32_t high_club, low_club;
} ColumnWeights;

/* The same for all the hands that a walk has passed, and the deals that each seat won so far. */
typedef struct { double card[2][52], total[2], same_hand, wins[2]; } TwoByCard;

/* Three seats' weights of some hands: by seat and card, and by card, seat and other card. */
typedef struct { double card[3][52], pair[52][3][52]; } ThreeByCard;

typedef struct {
    const char *name;
    void (*tally)(const uint16_t *values, const uint16_t *lows, int stride, const uint16_t *ways,
                  int count, int seats, int sign, SeatSums *sums);
    void (*transpose)(const uint16_t **rows, int width, uint16_t *columns);
    int64_t (*meet)(const Tile *tile, const TileDeals *deals, SeatSums *sums);
    int64_t (*record)(const Tile *tile, const TileDeals *deals, SeatSums *sums, Played *played);
    int64_t (*count_rivals)(const Tile *tile, const TileDeals *deals, const RandomRivals *rivals,
                            SeatSums *sums);
    void (*sum_by_board)(const uint16_t *lanes, int deals, int32_t *sums);
    void (*count_above)(const uint16_t *lanes, int deals, const uint16_t *bounds, int32_t *counts);
    int (*count_clear)(const uint64_t **bitsets, int count, int offset);
    const uint64_t *(*pass_columns)(const ColumnWeights *columns, const uint64_t *order, int bound,
                                    TwoByCard *passed);
    void (*rivals_sharing)(const ThreeByCard *below, const ThreeByCard *level, uint64_t level_cards,
                           int high, int low, double (*out)[3]);
    /* NULL where the instruction set has no quicker way than row by row. */
    int (*can_number_sevens)(void);
    void (*number_sevens)(const uint8_t *ids, int count, int lowest, const SevenTerms *terms,
                          Sevens *out);
    const struct MatchupKernels *matchups; /* see matchups.h */
    int64_t (*meet_hands)(const Tile *tile, const TileDeals *deals, AskedHands *asked,
                          double weight, SeatSums *sums);
    const struct ReachKernels *reach; /* see reach.h */
    int64_t (*meet_by_deal)(const Tile *tile, const TileDeals *deals, SeatSwaps *swaps,
                            double weight, SeatSums *sums);
    void (*swap_seats)(SeatSwaps *swaps, const uint8_t *ids, int deals);
} Kernels;

#endif
