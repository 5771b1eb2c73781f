/* What the loops that weigh an opponent's reach take. A vector has an entry for each combo. */
#ifndef POKEQ_REACH_H
#define POKEQ_REACH_H

#include "simd/kernel_table.h"

typedef struct { uint16_t combo; uint8_t high, low; } Place;

/* The hands on a whole board from weakest to strongest, and where each group of equals ends. */
typedef struct {
    int groups;
    uint16_t ends[COMBO_COUNT];
    Place hands[COMBO_COUNT];
} Lineup;

typedef struct { double win, tie, lose; } Payoffs;

/* From the turn on, a board has a line-up for each run-out. Before it, it has the matrices. */
typedef struct {
    const Kernels *kernels;
    float is_live[COMBO_COUNT];
    double runouts; /* of any match-up */
    const Lineup *lineups;
    int lineup_count, lineups_a_hand;
    /* [the opponent's hand][own hand]: the run-outs won less those lost, and those tied */
    const float *leads, *ties;
} PreparedBoard;

/* The sums of hand strength are rows by combo: the equity, its square, and from here the bins. */
#define FIRST_BIN 2

typedef struct ReachKernels {
    /* Each weighs `count` vectors, and returns how many came before the first bad one. */
    int64_t (*doubles)(const PreparedBoard *board, const double *reach, int64_t count,
                       Payoffs payoffs, double *values);
    int64_t (*floats)(const PreparedBoard *board, const float *reach, int64_t count,
                      Payoffs payoffs, float *values);
    /* The reach that each hand leaves on one river, and its share of that. The line-up may hold
     * hands that the run-out blocks, which get 0 for both. One that it lacks gets no share. */
    void (*river_odds)(const Lineup *lineup, const double *reach, uint64_t runout, double *live,
                       double *share);
    void (*add_strengths)(const double *live, const double *share, double copies, int bins,
                          double *sums);
} ReachKernels;

/* Of a reach or a payoff, so that no value can overflow a float. */
#define LARGEST_FACTOR 1e17

#define weigh_doubles(board, ...) (board)->kernels->reach->doubles(board, __VA_ARGS__)
#define weigh_floats(board, ...) (board)->kernels->reach->floats(board, __VA_ARGS__)
#define river_odds_by(kernels, ...) (kernels)->reach->river_odds(__VA_ARGS__)
#define add_strengths_by(kernels, ...) (kernels)->reach->add_strengths(__VA_ARGS__)

#endif
