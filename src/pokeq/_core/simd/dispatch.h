/* Run-time choice of an instruction set.
 *
 * Each set supplies one small vocabulary over 16-bit lanes, which lanes_portable.h spells out.
 * The loops are written once in that vocabulary and compiled for each set, so all give the same bits.
 */
#ifndef POKEQ_DISPATCH_H
#define POKEQ_DISPATCH_H

#include <stddef.h>
#include <string.h>

#include "base/bits.h"
#include "simd/kernel_table.h"

#ifdef _MSC_VER
#define ALWAYS_INLINE __forceinline
#else
#define ALWAYS_INLINE inline __attribute__((always_inline))
#endif

#define KERNEL static

#include "simd/lanes_portable.h"
#define V(name) portable_##name
#define Q(name) portable_##name /* for quads of doubles */
#include "simd/loops.h"
#undef V

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#include "simd/x86_features.h"

#include "simd/lanes_sse2.h"
#define V(name) sse2_##name
#undef KERNEL
#define KERNEL SSSE3 static
#include "simd/sevens.h"
#undef KERNEL
#define KERNEL static
#include "simd/loops.h"
#undef V

#include "simd/lanes_avx2.h"
#define V(name) avx2_##name
#undef Q
#define Q(name) avx2_##name
#undef KERNEL
#define KERNEL AVX2 static
#include "simd/sevens.h"
#include "simd/loops.h"

#define BASELINE_KERNELS &sse2_kernels
#define BEST_KERNELS (cpu_has_avx2() ? &avx2_kernels : &sse2_kernels)

#elif defined(__AARCH64EL__) || defined(_M_ARM64)

#include "simd/lanes_neon.h"
#define V(name) neon_##name
#include "simd/sevens.h"
#include "simd/loops.h"

#define BASELINE_KERNELS &neon_kernels
#define BEST_KERNELS &neon_kernels

#elif defined(__wasm_simd128__)

#include "simd/lanes_wasm.h"
#define V(name) wasm_##name
#include "simd/sevens.h"
#include "simd/loops.h"

#define BASELINE_KERNELS &wasm_kernels
#define BEST_KERNELS &wasm_kernels

#else

#define BASELINE_KERNELS &portable_kernels
#define BEST_KERNELS &portable_kernels

#endif

/* `setting` is "0" for what every CPU of the architecture has, or "portable" for plain loops. */
static inline const Kernels *kernels_for(const char *setting) {
    if (strcmp(setting, "portable") == 0) return &portable_kernels;
    return strcmp(setting, "0") == 0 ? BASELINE_KERNELS : BEST_KERNELS;
}

#endif
