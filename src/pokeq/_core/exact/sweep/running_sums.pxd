# Walks along the sorted hands that keep the weight passed so far, in total and by card.
# What a hand beats follows by inclusion-exclusion: that total, less the hands that hold either of
# its two cards, plus the one that holds both.

from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.exact.sweep.hand_order cimport MOST_SWEPT, Entry, HandOrder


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


cdef struct WeightByCard:
    double card[52]
    double total
    double padding[3]  # keeps the arrays that follow on vector boundaries


cdef struct WeightByPair:
    WeightByCard by_card
    double pair[52][52]
    WeightByCard rivals_alike  # the product of the two other seats' weights, hand by hand


cdef struct Workspace:
    RivalWeights odds[COMBO_COUNT][MOST_SWEPT]  # by place in the line
    WeightByPair by_pair[3][MOST_SWEPT]


# Two seats, without odds. False if rounding could show, and `walk_with_odds` must do it again.
cdef bint walk_two(const HandOrder* order, int known_rank, Standings* standings) noexcept nogil
# `live` is left out for three seats unless asked for. Their weights must be well conditioned.
cdef void walk_with_odds(
    const HandOrder* order, int known_rank, bint with_live, Workspace* workspace,
    Standings* standings,
) noexcept nogil
# The weight of all deals of the swept seats.
cdef double joint_weight(const HandOrder* order, Workspace* workspace) noexcept nogil
# One hand's odds against the `other` of two seats, by additions alone.
cdef void count_directly(
    const HandOrder* order, Entry entry, int other, RivalWeights* odds
) noexcept nogil


cdef inline bint needs_recount(double difference, double whole) noexcept nogil:
    """Whether a difference keeps so little of its terms that rounding could show."""
    return difference < 1e-3 * whole


cdef inline int standing(int rank, int known_rank) noexcept nogil:
    return (rank >= known_rank) + (rank > known_rank)
