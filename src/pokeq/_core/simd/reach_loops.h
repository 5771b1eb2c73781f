/* Every hand's value against VECTORS reach vectors of type REAL, with a vector in each lane.
 *
 * A lane's sums come in the same order at any width, so a vector's values never depend on its
 * neighbours or on the instruction set.
 */

#define EACH_VECTOR for (int v = 0; v < VECTORS; v++)

typedef struct { REAL of[VECTORS]; } R(Lanes);

/* Some hands' reach. A float total would lose many small hands beside one large. */
typedef struct {
    R(Lanes) card[52];
    double total[VECTORS];
} R(Passed);

KERNEL ALWAYS_INLINE R(Lanes) R(plus)(R(Lanes) one, R(Lanes) other) {
    EACH_VECTOR one.of[v] += other.of[v];
    return one;
}

/* `value` with `payoff` for each unit of the `total` that neither card holds. */
KERNEL ALWAYS_INLINE R(Lanes) R(paid)(R(Lanes) value, REAL payoff, R(Lanes) total, R(Lanes) high,
                                      R(Lanes) low) {
    EACH_VECTOR value.of[v] += payoff * (total.of[v] - high.of[v] - low.of[v]);
    return value;
}

KERNEL ALWAYS_INLINE void R(pay_group)(const Place *hand, const Place *end, REAL payoff,
                                       R(Lanes) total, const R(Lanes) *card, R(Lanes) *values) {
    do {
        R(Lanes) *value = values + hand->combo;
        *value = R(paid)(*value, payoff, total, card[hand->high], card[hand->low]);
    } while (++hand < end);
}

/* Pay each hand for the reach below it, and for that up to it. A hand is taken off twice, once for
 * each card, which the caller makes up for. */
KERNEL void R(walk)(const Lineup *lineup, const R(Lanes) *__restrict reach, REAL for_below,
                    REAL for_up_to, R(Passed) *__restrict passed, R(Lanes) *__restrict values) {
    R(Lanes) *card = passed->card, rounded = {{0}};
    double total[VECTORS] = {0};
    const Place *first = lineup->hands;
    memset(card, 0, sizeof passed->card);
    for (int group = 0; group < lineup->groups; group++) {
        const Place *end = lineup->hands + lineup->ends[group], *hand = first;
        R(pay_group)(first, end, for_below, rounded, card, values);
        do {
            const R(Lanes) own = reach[hand->combo];
            EACH_VECTOR total[v] += own.of[v];
            card[hand->high] = R(plus)(card[hand->high], own);
            card[hand->low] = R(plus)(card[hand->low], own);
        } while (++hand < end);
        EACH_VECTOR rounded.of[v] = (REAL)total[v];
        R(pay_group)(first, end, for_up_to, rounded, card, values);
        first = end;
    }
    EACH_VECTOR passed->total[v] = total[v];
}

KERNEL void R(pass_all)(const R(Lanes) *__restrict reach, R(Passed) *__restrict passed) {
    memset(passed, 0, sizeof *passed);
    for (int high = 1; high < 52; reach += high++) {
        R(Lanes) row = {{0}};
        for (int low = 0; low < high; low++) {
            row = R(plus)(row, reach[low]);
            passed->card[low] = R(plus)(passed->card[low], reach[low]);
        }
        passed->card[high] = row;
        EACH_VECTOR passed->total[v] += row.of[v];
    }
}

/* Add `payoff` times each vector times the matrix. A few rows serve each vector in turn. */
KERNEL void R(add_product)(const float *matrix, const R(Lanes) *reach, REAL payoff,
                           R(Lanes) *values) {
    enum { ROWS = 6 };
    double sums[VECTORS][COMBO_COUNT] = {{0}};
    for (int first = 0; first < COMBO_COUNT; first += ROWS, matrix += ROWS * COMBO_COUNT) {
        EACH_VECTOR {
            REAL of[ROWS], any = 0;
            for (int row = 0; row < ROWS; row++) any += of[row] = reach[first + row].of[v];
            if (any == 0) continue;
            for (int hand = 0; hand < COMBO_COUNT; hand++) {
                const float *column = matrix + hand;
#define TERM(row) of[row] * column[(row) * COMBO_COUNT]
                sums[v][hand] += (TERM(0) + TERM(1) + TERM(2)) + (TERM(3) + TERM(4) + TERM(5));
#undef TERM
            }
        }
    }
    for (int hand = 0; hand < COMBO_COUNT; hand++)
        EACH_VECTOR values[hand].of[v] += (REAL)(payoff * sums[v][hand]);
}

/* A hand gets `for_live` from all the reach that it doesn't block, and then what its showdowns add
 * to that or take from it. */
KERNEL void R(weigh_lanes)(const PreparedBoard *board, const R(Lanes) *__restrict reach,
                           Payoffs payoffs, R(Lanes) *__restrict values) {
    const int is_fold = payoffs.win == payoffs.tie && payoffs.tie == payoffs.lose;
    const double step = 1 / board->runouts;
    double for_live = payoffs.lose, for_own = payoffs.lose;
    R(Passed) all;
    R(Lanes) total;
    memset(values, 0, COMBO_COUNT * sizeof *values);
    if (!is_fold && board->lineups) {
        const double for_up_to = (payoffs.tie - payoffs.lose) * step;
        for (int at = 0; at < board->lineup_count; at++)
            R(walk)(board->lineups + at, reach, (REAL)((payoffs.win - payoffs.tie) * step),
                    (REAL)for_up_to, &all, values);
        for_own += for_up_to * board->lineups_a_hand;
    } else if (!is_fold) {
        for_live = for_own = (payoffs.win + payoffs.lose) / 2;
        R(add_product)(board->leads, reach, (REAL)((payoffs.win - for_live) * step), values);
        if (payoffs.tie != for_live)
            R(add_product)(board->ties, reach, (REAL)((payoffs.tie - for_live) * step), values);
    }
    if (is_fold || board->lineup_count != 1) R(pass_all)(reach, &all);
    EACH_VECTOR total.of[v] = (REAL)all.total[v];
    for (int high = 1; high < 52; reach += high, values += high++)
        for (int low = 0; low < high; low++) {
            R(Lanes) value = values[low];
            EACH_VECTOR value.of[v] += (REAL)for_own * reach[low].of[v];
            values[low] = R(paid)(value, (REAL)for_live, total, all.card[high], all.card[low]);
        }
}

KERNEL int R(are_good)(const REAL *reach) {
    int faults = 0;
    for (int at = 0; at < VECTORS * COMBO_COUNT; at++)
        faults |= !(reach[at] >= 0) | (reach[at] > (REAL)LARGEST_FACTOR);
    return !faults;
}

/* All of a block is read before any of it is written, so `values` may be `reach`. */
KERNEL void R(weigh_block)(const PreparedBoard *board, const REAL *reach, Payoffs payoffs,
                           REAL *values) {
    R(Lanes) live[COMBO_COUNT], found[COMBO_COUNT];
    for (int hand = 0; hand < COMBO_COUNT; hand++)
        EACH_VECTOR live[hand].of[v] = reach[v * COMBO_COUNT + hand] * board->is_live[hand];
    R(weigh_lanes)(board, live, payoffs, found);
    for (int hand = 0; hand < COMBO_COUNT; hand++) /* adding 0 turns -0 into 0 */
        EACH_VECTOR values[v * COMBO_COUNT + hand] = found[hand].of[v] * board->is_live[hand] + 0;
}

KERNEL int64_t R(weigh)(const PreparedBoard *board, const REAL *reach, int64_t count,
                        Payoffs payoffs, REAL *values) {
    int64_t done = 0;
    for (; count - done >= VECTORS && R(are_good)(reach); done += VECTORS) {
        R(weigh_block)(board, reach, payoffs, values);
        reach += VECTORS * COMBO_COUNT, values += VECTORS * COMBO_COUNT;
    }
#ifdef SINGLY
    done += SINGLY(weigh)(board, reach, count - done, payoffs, values);
#endif
    return done;
}

#undef EACH_VECTOR
#undef R
#undef SINGLY
#undef VECTORS
