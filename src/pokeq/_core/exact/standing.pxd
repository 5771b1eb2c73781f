# Tally one hand's wins, ties and losses against a whole range, heads-up.

from pokeq._core.base.limits cimport POT
from pokeq._core.model.showdown cimport winners_part
from pokeq._core.model.tally cimport SHARES, TIES, WINS, Sums, add_row, detail_row
from pokeq._core.simd.matchups cimport Standing


cdef inline double share_of(double wins, double ties) noexcept nogil:
    return wins * POT + ties * winners_part(2).share


cdef inline void add_standing(
    Sums* sums, int seat, int hand, double weight, Standing one
) noexcept nogil:
    cdef Standing standing = Standing(weight * one.wins, weight * one.ties, weight * one.losses)
    cdef double mass = (standing.wins + standing.ties + standing.losses) * POT
    cdef double share = share_of(standing.wins, standing.ties)
    sums.overall[SHARES][0] += mass
    sums.overall[SHARES][1 + seat] += share
    sums.overall[SHARES][2 - seat] += share_of(standing.losses, standing.ties)
    sums.overall[WINS][1 + seat] += standing.wins * POT
    sums.overall[WINS][2 - seat] += standing.losses * POT
    sums.overall[TIES][1] += standing.ties * POT
    sums.overall[TIES][2] += standing.ties * POT
    if sums.rows:
        add_row(detail_row(sums, hand), 1, mass, &share)
