/* The lane vocabulary in WebAssembly's vectors, which every current browser has. */

#include <wasm_simd128.h>

#define wasm_name "wasm"

enum { wasm_WIDTH = 8 };
typedef v128_t wasm_lanes;
typedef v128_t wasm_sums;

#define wasm_load wasm_v128_load
#define wasm_store wasm_v128_store
#define wasm_all(value) wasm_i16x8_splat((int16_t)(value))
#define wasm_and wasm_v128_and
#define wasm_or wasm_v128_or
#define wasm_plus wasm_i16x8_add
#define wasm_shift_right wasm_u16x8_shr
#define wasm_minus wasm_i16x8_sub
#define wasm_times wasm_i16x8_mul
#define wasm_greater wasm_i16x8_gt
#define wasm_max wasm_i16x8_max
#define wasm_equal wasm_i16x8_eq
#define wasm_no_sums() wasm_i32x4_splat(0)
#define wasm_add_products(sums, a, b) wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(a, b))
#define wasm_bit_count __builtin_popcountll

static int wasm_can_number_sevens(void) { return 1; }
#define wasm_byte_min wasm_u8x16_min
#define wasm_byte_max wasm_u8x16_max
#define wasm_byte_signs wasm_i8x16_bitmask
#define wasm_byte_look_up(table, places) \
    wasm_i8x16_swizzle(wasm_load(table), wasm_and(places, wasm_i8x16_splat(15)))
#define wasm_prefetch(address) (void)(address)

/* A lane looks up its low byte in one table and its high byte in another. Place 0 holds 0. */
static inline v128_t wasm_pot_over(v128_t winners) {
#define SHARES(shift)                                                                           \
    wasm_u8x16_const(0, POT >> shift & 255, POT / 2 >> shift & 255, POT / 3 >> shift & 255,     \
                     POT / 4 >> shift & 255, POT / 5 >> shift & 255, POT / 6 >> shift & 255,    \
                     POT / 7 >> shift & 255, POT / 8 >> shift & 255, POT / 9 >> shift & 255,    \
                     POT / 10 >> shift & 255, 0, 0, 0, 0, 0)
    return wasm_or(wasm_i8x16_swizzle(SHARES(0), winners),
                   wasm_i8x16_swizzle(SHARES(8), wasm_i16x8_shl(winners, 8)));
#undef SHARES
}

static inline int64_t wasm_total(v128_t sums) {
    int32_t each[4];
    wasm_store(each, sums);
    return (int64_t)each[0] + each[1] + each[2] + each[3];
}

/* An 8 x 8 transpose: three rounds of interleaving. */
static inline void wasm_transpose_block(const uint16_t **rows, int first, uint16_t *columns) {
    v128_t now[8], next[8];
    for (int i = 0; i < 8; i++) now[i] = wasm_load(rows[i] + first);
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 4; i++) {
            next[2 * i] = wasm_i16x8_shuffle(now[i], now[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
            next[2 * i + 1] = wasm_i16x8_shuffle(now[i], now[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
        }
        for (int i = 0; i < 8; i++) now[i] = next[i];
    }
    for (int i = 0; i < 8; i++) wasm_store(columns + i * TILE_BOARDS, now[i]);
}
