# cython: cdivision=True
# How a hand's chips are cut into pots: a player wins from each other one at most his own stake.

from libc.float cimport DBL_MAX
from libc.stdint cimport uint8_t

from pokeq._core.base.faults cimport ALL_FOLDED, BAD_AMOUNT, FOLDED_ABOVE, NO_FAULT, Fault
from pokeq._core.base.limits cimport MAX_SEATS


# The seats, with the live ones first and the largest stake first among those.
# Pot k is for seats 0 to k of that order, and is empty unless the next one put in less.
cdef struct Pots:
    int live
    int seat[MAX_SEATS]
    double amount[MAX_SEATS]


cdef inline bint covers(double stake, double other) noexcept nogil:
    """Amounts that differ only by rounding are the same: bets of 0.1 and 0.2 match one of 0.3."""
    return stake >= other * (1 - 1e-13)


cdef inline Fault cut_pots(
    const double* stakes, Py_ssize_t count, const uint8_t* folded, int seats, Pots* pots
) noexcept nogil:
    """The first of the stakes are the seats'. Any others are those of more folded players."""
    cdef double ceilings[MAX_SEATS + 1]
    cdef double keys[MAX_SEATS]
    cdef double total = 0, most = 0, amount, stake, floor, ceiling
    cdef int live = 0, seat, other, place
    cdef bint are_amounts = True
    cdef Py_ssize_t at
    for at in range(count):
        are_amounts &= stakes[at] >= 0
        total, most = total + stakes[at], max(most, stakes[at])
    if not (are_amounts and total <= DBL_MAX):
        return BAD_AMOUNT
    # Counting the seats ahead of each takes no branch, where a sort would mispredict many.
    for seat in range(seats):
        keys[seat] = stakes[seat] * (folded[seat] == 0) - (folded[seat] != 0)
        live += folded[seat] == 0
    for seat in range(seats):
        place = 0
        for other in range(seat):
            place += keys[other] >= keys[seat]
        for other in range(seat + 1, seats):
            place += keys[other] > keys[seat]
        pots.seat[place], ceilings[place] = seat, max(keys[seat], 0.0)
    if not live:
        return ALL_FOLDED
    if not covers(ceilings[0], most):
        return FOLDED_ABOVE
    pots.live, ceilings[seats], ceiling = live, 0, ceilings[0]
    for place in range(live):
        floor = ceiling if covers(ceilings[place + 1], ceiling) else ceilings[place + 1]
        amount = (ceiling - floor) * (place + 1)
        for at in range(live, count):
            stake = stakes[pots.seat[at] if at < seats else at]
            amount += min(stake, ceiling) - min(stake, floor)
        pots.amount[place], ceiling = amount, floor
    return NO_FAULT
