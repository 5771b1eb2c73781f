/* The lane vocabulary as plain loops, for any other CPU. They say what each word means. */

#define portable_name "portable"
/* Plain loops over bytes would be slower than ranking row by row. */
#define portable_can_number_sevens NULL
#define portable_number_sevens NULL

enum { portable_WIDTH = 8 };
typedef struct { int16_t at[portable_WIDTH]; } portable_lanes;
typedef struct { int32_t at[portable_WIDTH]; } portable_sums;

#define EACH_LANE(value)                                                      \
    portable_lanes out;                                                       \
    for (int i = 0; i < portable_WIDTH; i++) out.at[i] = (int16_t)(value);    \
    return out

static inline portable_lanes portable_load(const uint16_t *from) {
    portable_lanes out;
    memcpy(out.at, from, sizeof out);
    return out;
}
static inline portable_lanes portable_all(int value) { EACH_LANE(value); }
static inline portable_lanes portable_and(portable_lanes a, portable_lanes b) {
    EACH_LANE(a.at[i] & b.at[i]);
}
static inline portable_lanes portable_or(portable_lanes a, portable_lanes b) {
    EACH_LANE(a.at[i] | b.at[i]);
}
static inline portable_lanes portable_plus(portable_lanes a, portable_lanes b) {
    EACH_LANE(a.at[i] + b.at[i]);
}
static inline portable_lanes portable_shift_right(portable_lanes a, int by) {
    EACH_LANE((uint16_t)a.at[i] >> by);
}
static inline portable_lanes portable_minus(portable_lanes a, portable_lanes b) {
    EACH_LANE(a.at[i] - b.at[i]);
}
static inline portable_lanes portable_times(portable_lanes a, portable_lanes b) {
    EACH_LANE(a.at[i] * b.at[i]);
}
static inline portable_lanes portable_greater(portable_lanes a, portable_lanes b) {
    EACH_LANE(a.at[i] > b.at[i] ? -1 : 0);
}
static inline portable_lanes portable_max(portable_lanes a, portable_lanes b) {
    EACH_LANE(a.at[i] > b.at[i] ? a.at[i] : b.at[i]);
}
static inline portable_lanes portable_equal(portable_lanes a, portable_lanes b) {
    EACH_LANE(a.at[i] == b.at[i] ? -1 : 0);
}
static inline portable_lanes portable_pot_over(portable_lanes winners) {
    EACH_LANE((int32_t)((float)POT / winners.at[i]));
}
static inline void portable_store(uint16_t *to, portable_lanes a) { memcpy(to, a.at, sizeof a); }

static inline portable_sums portable_no_sums(void) {
    portable_sums zero = {{0}};
    return zero;
}
static inline portable_sums portable_add_products(portable_sums sums, portable_lanes a,
                                                  portable_lanes b) {
    for (int i = 0; i < portable_WIDTH; i++) sums.at[i] += a.at[i] * b.at[i];
    return sums;
}
static inline int64_t portable_total(portable_sums sums) {
    int64_t total = 0;
    for (int i = 0; i < portable_WIDTH; i++) total += sums.at[i];
    return total;
}

static inline int portable_bit_count(uint64_t bits) { return bit_count(bits); }

/* Eight columns from `first` on, of as many rows as there are lanes. */
static inline void portable_transpose_block(const uint16_t **rows, int first, uint16_t *columns) {
    for (int column = 0; column < 8; column++)
        for (int i = 0; i < portable_WIDTH; i++)
            columns[column * TILE_BOARDS + i] = rows[i][first + column];
}

/* Four doubles. Every set but AVX2 uses these, and leaves their vectors to the compiler. */
typedef struct { double of[4]; } portable_quad;

#define EACH_OF_QUAD(name, operator)                                                     \
    static inline portable_quad portable_quad_##name(portable_quad a, portable_quad b) { \
        for (int at = 0; at < 4; at++) a.of[at] = a.of[at] operator b.of[at];            \
        return a;                                                                        \
    }
EACH_OF_QUAD(plus, +)
EACH_OF_QUAD(minus, -)
EACH_OF_QUAD(times, *)

static inline portable_quad portable_quad_at(const double *from) {
    const portable_quad quad = {{from[0], from[1], from[2], from[3]}};
    return quad;
}

static inline void portable_quad_store(double *to, portable_quad a) {
    for (int at = 0; at < 4; at++) to[at] = a.of[at];
}

static inline double portable_quad_total(portable_quad a) {
    return (a.of[0] + a.of[2]) + (a.of[1] + a.of[3]);
}

#define ONES(bits) {(bits) & 1, (bits) >> 1 & 1, (bits) >> 2 & 1, (bits) >> 3}
#define FOUR_ONES(bits) ONES(bits), ONES(bits + 1), ONES(bits + 2), ONES(bits + 3)
static const double ONES_BY_BITS[16][4] = {FOUR_ONES(0), FOUR_ONES(4), FOUR_ONES(8), FOUR_ONES(12)};
