/* The loop of the shared-boards sampler. */

#include "simd/rival_words.h"

/* Play one hand, which has these `levels` on the boards, and write its sampled row of a tally.
 * Each board is one independent unit. */
KERNEL void V(meet_words)(RivalWords *words, uint64_t hole, const uint8_t *levels, double weight,
                          double *row) {
    uint64_t blocked[BLOCK_BOARDS] = {0};
    int64_t mass = 0, share = 0, mass_squares = 0, products = 0, share_squares = 0;
    uint32_t showdowns[BLOCK_BOARDS] = {0}, shares[BLOCK_BOARDS] = {0};
    for (; hole; hole &= hole - 1)
        for (int board = 0; board < BLOCK_BOARDS; board++)
            blocked[board] |= words->holders[lowest_bit(hole)][board];
    for (LeaderGroup *group = words->groups; group < words->groups + words->group_count; group++) {
        uint32_t met[BLOCK_BOARDS], beaten[BLOCK_BOARDS], reached[BLOCK_BOARDS];
        uint32_t all_met = 0, all_beaten = 0, all_reached = 0;
        for (int board = 0; board < BLOCK_BOARDS; board++) {
            const uint64_t live = group->deals[board] & ~blocked[board];
            const uint64_t *below = words->below[board] + levels[board];
            met[board] = V(bit_count)(live);
            beaten[board] = V(bit_count)(live & below[0]);
            reached[board] = V(bit_count)(live & below[1]);
        }
        for (int board = 0; board < BLOCK_BOARDS; board++) {
            const uint32_t tied = reached[board] - beaten[board];
            showdowns[board] += met[board];
            shares[board] += beaten[board] * POT + tied * group->tie_share;
            all_met += met[board];
            all_beaten += beaten[board];
            all_reached += reached[board];
        }
        group->met += weight * all_met;
        group->beaten += weight * all_beaten;
        group->reached += weight * all_reached;
    }
    for (int board = 0; board < BLOCK_BOARDS; board++) {
        const uint64_t met = showdowns[board] * POT, won = shares[board];
        mass += met;
        share += won;
        mass_squares += met * met;
        products += met * won;
        share_squares += won * won;
    }
    row[0] = weight * mass;
    row[1] = weight * share;
    row[2] = weight * weight * mass_squares;
    row[3] = weight * weight * products;
    row[4] = weight * weight * share_squares;
}
