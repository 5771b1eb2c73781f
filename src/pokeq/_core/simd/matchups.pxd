# The kernels of the match-up tables; matchups.h and matchup_loops.h say what each does.

from libc.stdint cimport int32_t, uint8_t, uint16_t

from pokeq._core.base.limits cimport ROW_WIDTH
from pokeq._core.simd.kernels cimport Kernels


cdef extern from "simd/matchups.h" nogil:
    enum:
        GROUPS

    ctypedef struct RunoutClass:
        const uint16_t* pretended
        const uint16_t* made[4]
        uint8_t draws[5]

    ctypedef struct Contest:
        const RunoutClass* classes
        const uint16_t* draws[5 * GROUPS]
        int width, count, to_come, lane, own_kind, rival_kind

    ctypedef struct Record:
        int32_t wins[ROW_WIDTH]
        int32_t losses[ROW_WIDTH]

    ctypedef struct Standing:
        double wins, ties, losses

    ctypedef struct MatchupKernels:
        void (*play_classes)(const Contest* contest, Record* out) noexcept nogil
        void (*add_record)(
            const Record* one, const Record* other, int width, Record* out
        ) noexcept nogil
        Standing (*weigh_records)(
            const Record** records, const unsigned* row_sets, int count, int width, int32_t runouts,
            const double* weights,
        ) noexcept nogil

    const MatchupKernels* matchup_kernels(const Kernels* kernels)
