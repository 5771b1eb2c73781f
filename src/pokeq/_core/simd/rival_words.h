/* A block of boards, each with its own deals of every seat but one. A deal is a bit of a word, so
 * any hand of that seat meets all of a board's deals in a few steps. */
#ifndef POKEQ_RIVAL_WORDS_H
#define POKEQ_RIVAL_WORDS_H

#include "simd/kernel_table.h"

enum { BLOCK_BOARDS = 16 };

/* The deals in which the same seats hold the best hand. */
typedef struct {
    int leaders;   /* a bit for each such seat */
    int tie_share; /* of a hand that ties with them */
    uint64_t deals[BLOCK_BOARDS];
    double met, beaten, reached; /* their weight so far; a tie reaches, as a win does */
} LeaderGroup;

typedef struct RivalWords {
    uint64_t holders[52][BLOCK_BOARDS]; /* the deals that hold it, or all if the board does */
    uint64_t below[BLOCK_BOARDS][2 * ROW_WIDTH]; /* those whose best hand is under each level */
    int group_count;
    LeaderGroup groups[1 << MAX_SEATS]; /* last, since each is cleared only on first use */
} RivalWords;

static inline void meet_words(const Kernels *kernels, RivalWords *words, uint64_t hole,
                              const uint8_t *levels, double weight, double *row) {
    kernels->meet_words(words, hole, levels, weight, row);
}

#endif
