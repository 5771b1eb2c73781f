/* The loops of the match-up tables, where a lane is a rival's pair of ranks. */

#include "simd/matchups.h"

enum { V(ROW_VECTORS) = ROW_WIDTH / V(WIDTH) };

/* Add one class of run-outs: its true result, less the pretended one. */
KERNEL ALWAYS_INLINE void V(play_class)(const Contest *contest, const RunoutClass *runouts,
                                        int to_come, int width, V(lanes) *wins, V(lanes) *losses) {
    const uint16_t *pretended = runouts->pretended, *made = runouts->made[contest->rival_kind];
    const V(lanes) own_pretended = V(all)(pretended[contest->lane]);
    const V(lanes) own =
        V(max)(own_pretended, V(all)(runouts->made[contest->own_kind][contest->lane]));
    const uint16_t *draws[5];
    for (int at = 0; at < to_come; at++) draws[at] = contest->draws[runouts->draws[at]];
    /* A constant bound lets the compiler keep the sums in registers. */
    for (int v = 0; v < V(ROW_VECTORS); v++) {
        const int lane = v * V(WIDTH);
        if (lane == width) break;
        const V(lanes) rival_pretended = V(load)(pretended + lane);
        const V(lanes) rival = V(max)(rival_pretended, V(load)(made + lane));
        V(lanes) ways = to_come ? V(load)(draws[0] + lane) : V(all)(1);
        for (int at = 1; at < to_come; at++) ways = V(times)(ways, V(load)(draws[at] + lane));
        /* A true lane is -1. */
        const V(lanes) won =
            V(minus)(V(greater)(own_pretended, rival_pretended), V(greater)(own, rival));
        const V(lanes) lost =
            V(minus)(V(greater)(rival_pretended, own_pretended), V(greater)(rival, own));
        wins[v] = V(plus)(wins[v], V(times)(ways, won));
        losses[v] = V(plus)(losses[v], V(times)(ways, lost));
    }
}

KERNEL ALWAYS_INLINE void V(play_classes_as)(const Contest *contest, int to_come, int width,
                                             Record *out) {
    /* A class has at most four ways for each card, and a batch's sums must fit a lane. */
    const int batch = INT16_MAX >> 2 * to_come, count = contest->count;
    for (int first = 0; first == 0 || first < count; first += batch) {
        V(lanes) wins[V(ROW_VECTORS)], losses[V(ROW_VECTORS)];
        int16_t won[ROW_WIDTH], lost[ROW_WIDTH];
        for (int v = 0; v < V(ROW_VECTORS); v++) wins[v] = losses[v] = V(all)(0);
        for (int at = first; at < first + batch && at < count; at++)
            V(play_class)(contest, contest->classes + at, to_come, width, wins, losses);
        for (int v = 0; v < V(ROW_VECTORS); v++) {
            V(store)((uint16_t *)won + v * V(WIDTH), wins[v]);
            V(store)((uint16_t *)lost + v * V(WIDTH), losses[v]);
        }
        for (int lane = 0; lane < ROW_WIDTH; lane++) {
            out->wins[lane] = (first ? out->wins[lane] : 0) + won[lane];
            out->losses[lane] = (first ? out->losses[lane] : 0) + lost[lane];
        }
    }
}

/* What the contest's classes add to the hand's record against each rival of the kind. */
KERNEL void V(play_classes)(const Contest *contest, Record *out) {
    const int to_come = contest->to_come, width = contest->width;
    switch (to_come == 2 ? width / LANES : 0) {
    case 1: V(play_classes_as)(contest, 2, LANES, out); break;
    case 2: V(play_classes_as)(contest, 2, 2 * LANES, out); break;
    case 3: V(play_classes_as)(contest, 2, 3 * LANES, out); break;
    case 4: V(play_classes_as)(contest, 2, 4 * LANES, out); break;
    case 5: V(play_classes_as)(contest, 2, 5 * LANES, out); break;
    case 6: V(play_classes_as)(contest, 2, 6 * LANES, out); break;
    default:
        if (to_come == 5) V(play_classes_as)(contest, 5, width, out);
        else V(play_classes_as)(contest, to_come, width, out);
    }
}

KERNEL void V(add_record)(const Record *one, const Record *other, int width, Record *out) {
    for (int first = 0; first < width; first += 8) {
        int32_t wins[8], losses[8];
        for (int at = 0; at < 8; at++) {
            wins[at] = one->wins[first + at] + other->wins[first + at];
            losses[at] = one->losses[first + at] + other->losses[first + at];
        }
        memcpy(out->wins + first, wins, sizeof wins);
        memcpy(out->losses + first, losses, sizeof losses);
    }
}

/* Four running sums, so that any vector width adds alike. */
KERNEL ALWAYS_INLINE double V(fold)(const double *terms) {
    double sums[4] = {0};
    for (int first = 0; first < ROW_WIDTH; first += 8)
        for (int at = 0; at < 4; at++) sums[at] += terms[first + at] + terms[first + 4 + at];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

/* Sum records, each by the weights in its set of rows. Ties are found in whole numbers, so no
 * weight is subtracted. */
KERNEL Standing V(weigh_records)(const Record *const *records, const unsigned *row_sets, int count,
                                 int width, int32_t runouts, const double *weights) {
    double wins[ROW_WIDTH] = {0}, ties[ROW_WIDTH] = {0}, losses[ROW_WIDTH] = {0};
    width &= -LANES; /* which it is already, but now the compiler knows */
    for (int at = 0; at < count; at++) {
        double weight[ROW_WIDTH];
        unsigned rows = row_sets[at];
        const double *sum = weights + lowest_bit(rows) * ROW_WIDTH;
        for (; rows &= rows - 1; sum = weight) {
            const double *row = weights + lowest_bit(rows) * ROW_WIDTH;
            for (int first = 0; first < width; first += LANES) {
                double both[LANES];
                for (int lane = 0; lane < LANES; lane++)
                    both[lane] = sum[first + lane] + row[first + lane];
                for (int lane = 0; lane < LANES; lane++) weight[first + lane] = both[lane];
            }
        }
        for (int lane = 0; lane < width; lane++) {
            const int32_t won = records[at]->wins[lane], lost = records[at]->losses[lane];
            wins[lane] += sum[lane] * won;
            ties[lane] += sum[lane] * (runouts - won - lost);
            losses[lane] += sum[lane] * lost;
        }
    }
    const Standing total = {V(fold)(wins), V(fold)(ties), V(fold)(losses)};
    return total;
}

static const MatchupKernels V(matchup_kernels) = {V(play_classes), V(add_record), V(weigh_records)};
