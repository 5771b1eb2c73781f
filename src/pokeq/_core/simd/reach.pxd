# The kernels that weigh an opponent's reach; reach.h says what each takes.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.simd.kernels cimport Kernels


cdef extern from "simd/reach.h" nogil:
    const double LARGEST_FACTOR
    const int FIRST_BIN

    ctypedef struct Place:
        uint16_t combo
        uint8_t high, low

    ctypedef struct Lineup:
        int groups
        uint16_t ends[COMBO_COUNT]
        Place hands[COMBO_COUNT]

    ctypedef struct Payoffs:
        double win, tie, lose

    ctypedef struct PreparedBoard:
        const Kernels* kernels
        float is_live[COMBO_COUNT]
        double runouts
        const Lineup* lineups
        int lineup_count, lineups_a_hand
        const float* leads
        const float* ties

    int64_t weigh_doubles(
        const PreparedBoard* board, const double* reach, int64_t count, Payoffs payoffs,
        double* values,
    )
    int64_t weigh_floats(
        const PreparedBoard* board, const float* reach, int64_t count, Payoffs payoffs,
        float* values,
    )
    void river_odds_by(
        const Kernels* kernels, const Lineup* lineup, const double* reach, uint64_t runout,
        double* live, double* share,
    )
    void add_strengths_by(
        const Kernels* kernels, const double* live, const double* share, double copies, int bins,
        double* sums,
    )
