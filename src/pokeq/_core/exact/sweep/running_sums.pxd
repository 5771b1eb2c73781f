# Walks along the sorted hands that keep the weight passed so far, in total and by card.
# What a hand beats follows by inclusion-exclusion: that total, less the hands that hold either of
# its two cards, plus the one that holds both.

from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.exact.sweep.hand_order cimport MOST_SWEPT, Entry, HandOrder
from pokeq._core.simd.kernels cimport ThreeByCard


cdef enum:  # how the best swept hand stands to the best known hand
    BEHIND
    LEVEL
    AHEAD


# The weight of the other swept seats' deals, given one seat's hand.
cdef struct RivalWeights:
    double on_top[MOST_SWEPT]  # by how many of them tie with it, the rest being beaten
    double live


# Weight of whole deals: [BEHIND, LEVEL or AHEAD][a swept seat on top][others that tie with it].
cdef struct Standings:
    double of[3][MOST_SWEPT][MOST_SWEPT]


# The three seats' hands in one part of the line.
cdef struct Passed:
    ThreeByCard by_card
    double total[MOST_SWEPT]
    # By seat, the product of the two other seats' weights, hand by hand.
    double alike_total[MOST_SWEPT]
    double alike[52][MOST_SWEPT]
    double padding[2]  # keeps the next one's rows on vector boundaries


cdef struct Workspace:
    Passed below, every
    Passed level  # all zeros between walks
    RivalWeights odds[COMBO_COUNT][MOST_SWEPT]  # by place in the line


# `live` is left out for three seats unless asked for. Their weights must be well conditioned.
cdef void walk_with_odds(
    const HandOrder* order, int known_rank, bint with_live, Workspace* workspace,
    Standings* standings,
) noexcept nogil
# The weight of all deals of three swept seats, or with `unweighted` their number.
cdef double joint_weight(
    const HandOrder* order, Workspace* workspace, bint unweighted
) noexcept nogil
cdef double count_deals(const HandOrder* order, Workspace* workspace) noexcept nogil
# One hand's odds against the `other` of two seats, by additions alone.
cdef void count_directly(
    const HandOrder* order, Entry entry, int other, RivalWeights* odds
) noexcept nogil


cdef inline bint needs_recount(double difference, double whole) noexcept nogil:
    """Whether a difference keeps so little of its terms that rounding could show."""
    return difference < 1e-3 * whole


cdef inline int standing(int rank, int known_rank) noexcept nogil:
    return (rank >= known_rank) + (rank > known_rank)
