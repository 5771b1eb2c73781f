/* Hold the instruction set SET to the plain loops: word by word, then kernel by kernel. */

#include <stdio.h>

#include "simd/dispatch.h"

#define JOINED(set, name) set##_##name
#define OF_SET(set, name) JOINED(set, name)
#define W(name) OF_SET(SET, name)

#define EXPECT(what, holds) \
    if (!(holds)) printf("%s differs\n", what), faults++

static int faults;

static uint64_t random_bits(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state ^ state >> 32;
}

static void fill(uint16_t *values, size_t count, int below) {
    for (size_t at = 0; at < count; at++) values[at] = (uint16_t)(random_bits() % below);
}

static void check_words(void) {
    uint16_t a[8], b[8], winners[8], got[8], wanted[8];
    const int below = random_bits() % 2 ? 1 << 16 : 3;
    fill(a, 8, below), fill(b, 8, below), fill(winners, 8, MAX_SEATS);
    for (int at = 0; at < 8; at++) winners[at]++;
#define SAME(what, ours, plain)                                \
    W(store)(got, ours), portable_store(wanted, plain);        \
    EXPECT(what, !memcmp(got, wanted, sizeof got))
#define BINARY(word)                             \
    SAME(#word, W(word)(W(load)(a), W(load)(b)), \
         portable_##word(portable_load(a), portable_load(b)))
    BINARY(and); BINARY(or); BINARY(plus); BINARY(minus); BINARY(times);
    BINARY(max); BINARY(equal); BINARY(greater);
    SAME("all", W(all)(a[0]), portable_all(a[0]));
    SAME("shift_right", W(shift_right)(W(load)(a), 3), portable_shift_right(portable_load(a), 3));
    SAME("pot_over", W(pot_over)(W(load)(winners)), portable_pot_over(portable_load(winners)));
    EXPECT("add_products",
           W(total)(W(add_products)(W(no_sums)(), W(load)(a), W(load)(b))) ==
               portable_total(portable_add_products(portable_no_sums(), portable_load(a),
                                                    portable_load(b))));
    const uint64_t bits = random_bits();
    EXPECT("bit_count", W(bit_count)(bits) == portable_bit_count(bits));
}

static void check_showdowns(const Kernels *ours, int seats, int hi_lo) {
    static uint16_t ranks[MAX_SEATS * BATCH], lows[MAX_SEATS * BATCH], ways[BATCH];
    SeatSums got[MAX_SEATS] = {{0}}, wanted[MAX_SEATS] = {{0}};
    fill(ranks, MAX_SEATS * BATCH, 3), fill(lows, MAX_SEATS * BATCH, 2), fill(ways, BATCH, 1024);
    ours->tally(ranks, hi_lo ? lows : NULL, BATCH, ways, BATCH, seats, 1, got);
    portable_kernels.tally(ranks, hi_lo ? lows : NULL, BATCH, ways, BATCH, seats, 1, wanted);
    EXPECT("tally", got[0].share > 0 && !memcmp(got, wanted, sizeof got));
}

static void check_transpose(const Kernels *ours) {
    uint16_t values[TILE_BOARDS][ROW_WIDTH], columns[ROW_WIDTH * TILE_BOARDS];
    const uint16_t *rows[TILE_BOARDS];
    for (int row = 0; row < TILE_BOARDS; row++)
        fill(values[row], ROW_WIDTH, 1 << 16), rows[row] = values[row];
    ours->transpose(rows, ROW_WIDTH, columns);
    for (int at = 0; at < ROW_WIDTH * TILE_BOARDS; at++)
        EXPECT("transpose", columns[at] == values[at % TILE_BOARDS][at / TILE_BOARDS]);
}

static void check_swaps(const Kernels *ours, const Tile *tile, const TileDeals *deals) {
    static double weights[COMBO_COUNT * MAX_SEATS], scratch[3 * SWAPS_ABREAST << MAX_SEATS];
    static uint8_t ids[2 * WINDOW_HANDS];
    static SeatSwaps swaps[2];
    SeatSums sums[2][MAX_SEATS] = {{{0}}};
    for (int at = 0; at < COMBO_COUNT * MAX_SEATS; at++) weights[at] = 0.1 + random_bits() % 99;
    for (int at = 0; at < WINDOW_HANDS; at++)
        ids[at] = random_bits() % 26, ids[WINDOW_HANDS + at] = 26 + random_bits() % 26;
    memset(swaps, 0, sizeof swaps);
    for (int side = 0; side < 2; side++) {
        const Kernels *kernels = side ? ours : &portable_kernels;
        swaps[side].weights = weights, swaps[side].scratch = scratch;
        swaps[side].seats = deals->seats;
        kernels->meet_by_deal(tile, deals, swaps + side, 0.9, sums[side]);
        kernels->swap_seats(swaps + side, ids, deals->count);
    }
    EXPECT("meet_by_deal", !memcmp(sums[0], sums[1], sizeof sums[0]));
    EXPECT("swap_seats", swaps->gained[0] != 0 && !memcmp(swaps, swaps + 1, sizeof *swaps));
}

/* Few ranks and sparse masks, so that ties and blocked lanes are both common. */
static void check_tiles(const Kernels *ours, int seats, int width) {
    static uint8_t columns[2][MAX_PAIRS * WINDOW_HANDS], ids[MAX_HOLE_CARDS * WINDOW_HANDS];
    static RandomRivals rivals = {1, 2, 2, {{{0}}}};
    static Tile tile;
    uint64_t cards[8];
    SeatSums got[MAX_SEATS + 1] = {{0}}, wanted[MAX_SEATS + 1] = {{0}};
    fill(tile.plain[0], sizeof tile.plain / 2, 6), fill(tile.flush[0], sizeof tile.flush / 2, 4);
    fill(tile.cards[0], sizeof tile.cards / 2, 9);
    for (size_t at = 0; at < sizeof columns; at++) ((uint8_t *)columns)[at] = random_bits() % 92;
    for (size_t at = 0; at < sizeof ids; at++) ids[at] = random_bits() % 52;
    for (int deal = 0; deal < 8; deal++) cards[deal] = 1ull << random_bits() % 52;
    for (int beaten = 0; beaten <= MOST_RIVAL_HANDS; beaten++)
        for (int tied = 0; tied <= MOST_RIVAL_HANDS; tied++)
            rivals.seatings[beaten][tied].win = random_bits() % 1000;
    const TileDeals deals = {cards, columns[0], columns[1], NULL, ids, 8, seats, width};
    EXPECT("meet", ours->meet(&tile, &deals, got) == portable_kernels.meet(&tile, &deals, wanted));
    EXPECT("count_rivals",
           ours->count_rivals(&tile, &deals, &rivals, got + seats) ==
               portable_kernels.count_rivals(&tile, &deals, &rivals, wanted + seats));
    if (width == 1) check_swaps(ours, &tile, &deals);
    EXPECT("tiles", got[0].share > 0 && got[seats].win > 0 && !memcmp(got, wanted, sizeof got));
}

/* Against counting and sorting one row at a time, with any terms that the kernel allows. */
static void check_sevens(const Kernels *ours, int lowest) {
    uint8_t ids[7 * SEVENS_BLOCK + 2] = {0};
    SevenTerms terms = {{{0}}, {{0}}};
    Sevens got;
    for (int place = 0; place < 7; place++)
        for (int rank = 0; rank < 16; rank++) {
            const int low = (int)(random_bits() % (place > 1 ? 256 : 79));
            terms.low[place][rank] = (uint8_t)(place ? low : rank);
            terms.high[place][rank] = (uint8_t)(place > 1 ? random_bits() % 51 : 0);
        }
    for (int at = 0; at < 7 * SEVENS_BLOCK; at++)
        ids[at] = (uint8_t)(lowest + random_bits() % (random_bits() % 50 ? 52 - lowest : 256));
    ours->number_sevens(ids, SEVENS_BLOCK, lowest, &terms, &got);
    for (int row = 0; row < SEVENS_BLOCK; row++) {
        int copies[256] = {0}, suits[4] = {0}, set_aside = 0, number = 0, place = 0;
        for (int at = 0; at < 7; at++) {
            const int card = ids[7 * row + at];
            set_aside |= (++copies[card] > 1) || card < lowest || card > 51;
            set_aside |= ++suits[card % 4] > 4;
        }
        EXPECT("set_aside", set_aside == (int)(got.set_aside[row / 64] >> row % 64 & 1));
        for (int card = 0; card < 52 && !set_aside; card++)
            if (copies[card]) {
                number += terms.high[place][card / 4] << 8 | terms.low[place][card / 4];
                place++;
            }
        EXPECT("number", set_aside || number == (row % 2 ? got.odd : got.even)[row / 2]);
    }
}

int main(void) {
    const Kernels *ours = kernels_for("0");
    for (int round = 0; round < 2000; round++) check_words();
    for (int seats = 2; seats <= MAX_SEATS; seats++)
        check_showdowns(ours, seats, 0), check_showdowns(ours, seats, 1);
    for (int seats = 3; seats <= MAX_SEATS; seats++)
        check_tiles(ours, seats, 1), check_tiles(ours, seats, 6);
    check_transpose(ours);
    for (int round = 0; round < 20; round++) check_sevens(ours, round % 2 ? 16 : 0);
    printf("%s has %d faults\n", ours->name, faults);
    return 0;
}
