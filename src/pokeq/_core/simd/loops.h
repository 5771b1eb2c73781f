/* The vector loops, compiled once for each instruction set: V(name) is that set's `name`. */

#include "simd/matchup_loops.h"
#include "simd/reach_kernels.h"
#include "simd/showdown.h"
#include "simd/swap_loops.h"
#include "simd/sweep_loops.h"
#include "simd/tile_loops.h"

KERNEL ALWAYS_INLINE void V(load_seats)(V(lanes) *ranks, const uint16_t *values, int stride,
                                        int seats) {
    ranks[0] = V(load)(values);
    for (int seat = 1; seat < seats; seat++) ranks[seat] = V(load)(values + seat * stride);
}

KERNEL ALWAYS_INLINE void V(tally_as)(const uint16_t *values, const uint16_t *lows, int stride,
                                      const uint16_t *ways, int count, int seats, int sign,
                                      SeatSums *sums) {
    V(Split) splits[BATCH / V(WIDTH)], low_splits[BATCH / V(WIDTH)];
    for (int at = 0, v = 0; at < count; at += V(WIDTH), v++) {
        V(lanes) ranks[MAX_SEATS];
        V(load_seats)(ranks, values + at, stride, seats);
        splits[v] = V(split_pot)(ranks, seats, V(all)(0));
        if (lows) {
            V(load_seats)(ranks, lows + at, stride, seats);
            low_splits[v] = V(split_low)(splits + v, ranks, seats, V(all)(0));
        }
    }
    for (int seat = 0; seat < seats; seat++) {
        V(sums) shares = V(no_sums)(), wins = shares, tops = shares, low_shares = shares;
        for (int at = 0, v = 0; at < count; at += V(WIDTH), v++) {
            V(Part) part = V(part_of)(splits + v, V(load)(values + seat * stride + at));
            const V(lanes) counted = V(load)(ways + at);
            if (lows) {
                part = V(with_low)(part, low_splits + v, V(load)(lows + seat * stride + at));
                low_shares = V(add_products)(low_shares, counted, part.low);
            }
            shares = V(add_products)(shares, counted, part.share);
            wins = V(add_products)(wins, counted, part.win);
            tops = V(add_products)(tops, counted, part.top);
        }
        sums[seat].share += sign * V(total)(shares);
        sums[seat].win -= sign * V(total)(wins); /* a true lane is -1 */
        sums[seat].top -= sign * V(total)(tops);
        if (lows) sums[seat].low += sign * V(total)(low_shares);
    }
}

/* Settle up to BATCH showdowns, one a lane, each counted `ways` times. Seat s's values start at
 * values + s * stride, and its lows likewise; `lows` is NULL but in hi-lo. */
KERNEL void V(tally)(const uint16_t *values, const uint16_t *lows, int stride,
                     const uint16_t *ways, int count, int seats, int sign, SeatSums *sums) {
    if (lows) V(tally_as)(values, lows, stride, ways, count, seats, sign, sums);
    else if (seats == 2) V(tally_as)(values, NULL, stride, ways, count, 2, sign, sums);
    else if (seats == 3) V(tally_as)(values, NULL, stride, ways, count, 3, sign, sums);
    else if (seats == 4) V(tally_as)(values, NULL, stride, ways, count, 4, sign, sums);
    else if (seats == 5) V(tally_as)(values, NULL, stride, ways, count, 5, sign, sums);
    else if (seats == 6) V(tally_as)(values, NULL, stride, ways, count, 6, sign, sums);
    else V(tally_as)(values, NULL, stride, ways, count, seats, sign, sums);
}

/* The run-outs that are clear in each of one or more bitsets, read from word `offset` on. */
KERNEL int V(count_clear)(const uint64_t **bitsets, int count, int offset) {
    enum { VECTORS = 4 * RUNOUT_WORDS / V(WIDTH) };
    V(lanes) joined[VECTORS];
    uint64_t any[RUNOUT_WORDS];
    int set = 0;
    for (int v = 0; v < VECTORS; v++) joined[v] = V(all)(0);
    do { /* a loop that might not run would have those zeros written to memory */
        const uint16_t *bits = (const uint16_t *)(*bitsets++ + offset);
        for (int v = 0; v < VECTORS; v++)
            joined[v] = V(or)(joined[v], V(load)(bits + v * V(WIDTH)));
    } while (--count);
    for (int v = 0; v < VECTORS; v++) V(store)((uint16_t *)any + v * V(WIDTH), joined[v]);
    for (int word = 0; word < RUNOUT_WORDS; word++) set += V(bit_count)(any[word]);
    return 64 * RUNOUT_WORDS - set;
}

static const Kernels V(kernels) = {
    V(name), V(tally), V(transpose), V(meet), V(record), V(count_rivals), V(sum_by_board),
    V(count_above), V(count_clear), V(pass_columns), V(rivals_sharing), V(can_number_sevens),
    V(number_sevens), &V(matchup_kernels), V(meet_hands), &V(reach_kernels), V(meet_by_deal),
    V(swap_seats),
};
