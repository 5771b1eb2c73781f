/* The lane vocabulary in AVX2. Only functions marked AVX2 may use its instructions. */

#define avx2_name "avx2"

enum { avx2_WIDTH = 16 };
typedef __m256i avx2_lanes;
typedef __m256i avx2_sums;

#define avx2_load(from) _mm256_loadu_si256((const __m256i *)(from))
#define avx2_store(to, a) _mm256_storeu_si256((__m256i *)(to), a)
#define avx2_all(value) _mm256_set1_epi16((short)(value))
#define avx2_and _mm256_and_si256
#define avx2_or _mm256_or_si256
#define avx2_plus _mm256_add_epi16
#define avx2_shift_right _mm256_srli_epi16
#define avx2_minus _mm256_sub_epi16
#define avx2_times _mm256_mullo_epi16
#define avx2_greater _mm256_cmpgt_epi16
#define avx2_max _mm256_max_epi16
#define avx2_equal _mm256_cmpeq_epi16
#define avx2_no_sums _mm256_setzero_si256
#define avx2_add_products(sums, a, b) _mm256_add_epi32(sums, _mm256_madd_epi16(a, b))
#define avx2_bit_count(bits) (int)_mm_popcnt_u64(bits)

#define avx2_can_number_sevens cpu_has_avx2
#define avx2_byte_min _mm256_min_epu8
#define avx2_byte_max _mm256_max_epu8
#define avx2_byte_signs(a) (uint32_t)_mm256_movemask_epi8(a)
#define avx2_byte_look_up(table, places) \
    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(sse2_load(table)), places)
#define avx2_prefetch sse2_prefetch

/* A byte shuffle is a sixteen-entry table: one for each half of POT / winners. */
#define POT_BYTES(shift)                                                                       \
    _mm256_broadcastsi128_si256(_mm_setr_epi8(                                                 \
        0, (char)(POT >> shift), (char)(POT / 2 >> shift), (char)(POT / 3 >> shift),           \
        (char)(POT / 4 >> shift), (char)(POT / 5 >> shift), (char)(POT / 6 >> shift),          \
        (char)(POT / 7 >> shift), (char)(POT / 8 >> shift), (char)(POT / 9 >> shift),          \
        (char)(POT / 10 >> shift), 0, 0, 0, 0, 0))

AVX2 static inline __m256i avx2_pot_over(__m256i winners) {
    return avx2_or(_mm256_shuffle_epi8(POT_BYTES(0), winners),
                   _mm256_shuffle_epi8(POT_BYTES(8), _mm256_slli_epi16(winners, 8)));
}

AVX2 static inline int64_t avx2_total(__m256i sums) {
    __m256i wide = _mm256_add_epi64(_mm256_cvtepi32_epi64(_mm256_castsi256_si128(sums)),
                                    _mm256_cvtepi32_epi64(_mm256_extracti128_si256(sums, 1)));
    __m128i half = _mm_add_epi64(_mm256_castsi256_si128(wide), _mm256_extracti128_si256(wide, 1));
    return _mm_cvtsi128_si64(_mm_add_epi64(half, _mm_srli_si128(half, 8)));
}

/* Two 8 x 8 transposes, one in each half: three rounds of interleaving. */
AVX2 static inline void avx2_transpose_block(const uint16_t **rows, int first, uint16_t *columns) {
    __m256i now[8], next[8];
    for (int i = 0; i < 8; i++)
        now[i] = _mm256_inserti128_si256(
            _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)(rows[i] + first))),
            _mm_loadu_si128((const __m128i *)(rows[i + 8] + first)), 1);
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 4; i++) {
            next[2 * i] = _mm256_unpacklo_epi16(now[i], now[i + 4]);
            next[2 * i + 1] = _mm256_unpackhi_epi16(now[i], now[i + 4]);
        }
        for (int i = 0; i < 8; i++) now[i] = next[i];
    }
    for (int i = 0; i < 8; i++) avx2_store(columns + i * TILE_BOARDS, now[i]);
}

typedef __m256d avx2_quad;
#define avx2_quad_at _mm256_loadu_pd
#define avx2_quad_store _mm256_storeu_pd
#define avx2_quad_plus _mm256_add_pd
#define avx2_quad_minus _mm256_sub_pd
#define avx2_quad_times _mm256_mul_pd

AVX2 static inline double avx2_quad_total(__m256d quad) {
    const __m128d half = _mm_add_pd(_mm256_castpd256_pd128(quad), _mm256_extractf128_pd(quad, 1));
    return _mm_cvtsd_f64(_mm_add_sd(half, _mm_unpackhi_pd(half, half)));
}
