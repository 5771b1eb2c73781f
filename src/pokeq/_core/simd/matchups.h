/* What the loops of the match-up tables take. A lane is a rival's pair of ranks. */
#ifndef POKEQ_MATCHUPS_H
#define POKEQ_MATCHUPS_H

#include "simd/kernel_table.h"

enum { GROUPS = 26 };

/* Run-outs that take the same number of cards from each group. */
typedef struct {
    const uint16_t *pretended; /* the ranks that earlier terms have counted */
    const uint16_t *made[4];   /* by kind of hand: the ranks that may beat those */
    uint8_t draws[5];          /* by group that it takes from: a place in the contest's `draws` */
} RunoutClass;

/* One hand against every rival of one kind. */
typedef struct {
    const RunoutClass *classes;
    /* By number of cards, then by group: a row of the ways to draw them beside both hands. */
    const uint16_t *draws[5 * GROUPS];
    int width; /* lanes to play, in whole vectors */
    int count, to_come, lane, own_kind, rival_kind;
} Contest;

/* The run-outs that a hand wins and loses against each rival. */
typedef struct { int32_t wins[ROW_WIDTH], losses[ROW_WIDTH]; } Record;

/* The same, summed over rivals by their weights. */
typedef struct { double wins, ties, losses; } Standing;

typedef struct MatchupKernels {
    void (*play_classes)(const Contest *contest, Record *out);
    void (*add_record)(const Record *one, const Record *other, int width, Record *out);
    Standing (*weigh_records)(const Record *const *records, const unsigned *row_sets, int count,
                              int width, int32_t runouts, const double *weights);
} MatchupKernels;

static inline const MatchupKernels *matchup_kernels(const Kernels *kernels) {
    return kernels->matchups;
}

#endif
