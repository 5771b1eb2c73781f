/* What this x86-64 CPU has beyond SSE2. Only a function that is marked for it may use a feature. */

#include <immintrin.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

#define SSSE3
#define AVX2

static int cpu_has_ssse3(void) {
    int basic[4];
    __cpuid(basic, 1);
    return basic[2] >> 9 & 1;
}

static int cpu_has_avx2(void) {
    int basic[4], extended[4];
    __cpuid(basic, 0);
    if (basic[0] < 7) return 0;
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    int system_saves_vectors = (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6;
    return system_saves_vectors && (extended[1] >> 5 & 1);
}
#else
#define SSSE3 __attribute__((target("ssse3")))
#define AVX2 __attribute__((target("avx2,popcnt")))

static int cpu_has_ssse3(void) { return __builtin_cpu_supports("ssse3"); }
static int cpu_has_avx2(void) { return __builtin_cpu_supports("avx2"); }
#endif
