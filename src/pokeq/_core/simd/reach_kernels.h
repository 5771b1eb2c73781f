/* reach_loops.h for doubles and for floats, one vector at a time and 32 bytes of them at once, and
 * the loops of hand strength, which use its walk. */

#include "simd/reach.h"

#define REAL double
#define VECTORS 1
#define R(name) V(name##_double)
#include "simd/reach_loops.h"
#define VECTORS 4
#define R(name) V(name##_doubles)
#define SINGLY(name) V(name##_double)
#include "simd/reach_loops.h"
#undef REAL

#define REAL float
#define VECTORS 1
#define R(name) V(name##_float)
#include "simd/reach_loops.h"
#define VECTORS 8
#define R(name) V(name##_floats)
#define SINGLY(name) V(name##_float)
#include "simd/reach_loops.h"
#undef REAL

KERNEL void V(clear_holders)(double *by_combo, uint64_t cards) {
    for (; cards; cards &= cards - 1) {
        const int card = lowest_bit(cards);
        memset(by_combo + card * (card - 1) / 2, 0, card * sizeof *by_combo);
        for (int high = card + 1; high < 52; high++) by_combo[high * (high - 1) / 2 + card] = 0;
    }
}

KERNEL void V(river_odds)(const Lineup *lineup, const double *weights, uint64_t runout,
                          double *__restrict live, double *__restrict share) {
    V(Passed_double) all;
    memcpy(live, weights, COMBO_COUNT * sizeof *live);
    V(clear_holders)(live, runout);
    for (int hand = 0; hand < COMBO_COUNT; hand++) share[hand] = 0.5 * live[hand];
    V(walk_double)(lineup, (V(Lanes_double) *)live, 0.5, 0.5, &all, (V(Lanes_double) *)share);
    for (int high = 1, first = 0; high < 52; first += high++) {
        const double left = all.total[0] - all.card[high].of[0];
        for (int low = 0; low < high; low++) live[first + low] += left - all.card[low].of[0];
    }
    V(clear_holders)(live, runout);
    V(clear_holders)(share, runout);
}

KERNEL void V(add_strengths)(const double *__restrict live, const double *__restrict share,
                             double copies, int bins, double *__restrict sums) {
    /* Keeps an equity that is exactly on a bin's edge from falling a rounding error short. */
    const double nudge = 1e-9;
    int32_t places[COMBO_COUNT];
    for (int hand = 0; hand < COMBO_COUNT; hand++) {
        const double equity = share[hand] / (live[hand] + (live[hand] == 0 ? 1.0 : 0.0));
        const int32_t bin = (int32_t)(equity * bins + nudge);
        places[hand] = (FIRST_BIN + (bin < bins ? bin : bins - 1)) * COMBO_COUNT + hand;
        sums[hand] += copies * share[hand];
        sums[COMBO_COUNT + hand] += copies * share[hand] * equity;
    }
    for (int hand = 0; hand < COMBO_COUNT; hand++) sums[places[hand]] += copies * live[hand];
}

static const ReachKernels V(reach_kernels) = {
    V(weigh_doubles), V(weigh_floats), V(river_odds), V(add_strengths),
};
