# cython: cdivision=True
# Ranged hands spread evenly over a block of deals.
#
# Each seat's place in its range is a fraction that moves on by its own irrational step, so that a
# batch of draws covers the range more evenly than chance would. The seats' batches are tried side
# by side. At a table of several, they are turned against each other and tried again.
#
# The walk starts at a random deal that fits, put at a random point of this round. Every later deal
# that fits is then as fairly drawn, since the walk looks the same from each of its tries.

from libc.math cimport sqrt
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from pokeq._core.base.cards cimport Mask, take_lowest
from pokeq._core.base.limits cimport MAX_SEATS
from pokeq._core.base.random cimport Generator, random_below, random_bits
from pokeq._core.model.question cimport HANDS
from pokeq._core.sampling.draws cimport Shoe, Source

cdef enum:
    DRAWS = 64  # of a batch, for each seat
    MOST_PAIRINGS = 8  # so that no two seats are ever turned by the same amount
    PAIRINGS_A_SEAT = 3  # beyond the second
    TRIED_AT_ONCE = 8


cdef struct Lattice:
    uint64_t place[MAX_SEATS]  # by turn, as are these
    uint64_t step[MAX_SEATS]
    Mask holes[MAX_SEATS][2 * DRAWS]  # the batch twice over, so that a turned one needn't wrap
    int32_t hands[MAX_SEATS][DRAWS]
    int apart  # a seat whose hands are drawn with no regard to the others, or -1
    int pairings  # of each batch
    int pairing  # try i has each seat's draw number i + pairing * turn
    Mask taken[DRAWS]  # by try
    uint64_t fits  # a bit for each try that has no collision and is still to be dealt


cdef inline int pairings_for(const Shoe* shoe, int deals) noexcept nogil:
    """More seats collide more often. But a block's draws should still cover the widest range."""
    if shoe.source_count <= 2:
        return 1
    cdef int covering = deals // shoe.sources[shoe.source_count - 1].count
    return max(min(PAIRINGS_A_SEAT * (shoe.source_count - 2), covering, <int>MOST_PAIRINGS), 1)


cdef inline uint32_t hand_at_place(const Source* source, uint64_t place) noexcept nogil:
    # An index, then 32 bits of fraction: the top 42 bits of the place times the count, in halves.
    cdef uint64_t lower = (place >> 22 & 1023) * source.count
    cdef uint64_t scaled = (place >> 32) * source.count + (lower >> 10)
    cdef uint32_t at = scaled >> 32, other
    if source.slots == NULL:
        return at
    other = source.slots[at].other
    return at if <uint32_t>scaled < source.slots[at].keep else other


cdef inline void draw_batch(const Shoe* shoe, Lattice* lattice) noexcept nogil:
    cdef Source source
    cdef uint64_t place, step
    cdef uint32_t hand
    cdef int turn, at
    for turn in range(shoe.source_count):
        source, place, step = shoe.sources[turn], lattice.place[turn], lattice.step[turn]
        for at in range(DRAWS):
            lattice.hands[turn][at] = hand = hand_at_place(&source, place)
            lattice.holes[turn][at] = source.masks[hand]
            place += step
        lattice.place[turn] = place
        if lattice.pairings > 1:
            memcpy(&lattice.holes[turn][DRAWS], lattice.holes[turn], DRAWS * sizeof(Mask))


cdef inline void try_pairing(const Shoe* shoe, Lattice* lattice) noexcept nogil:
    cdef Mask taken[TRIED_AT_ONCE]
    cdef Mask clash[TRIED_AT_ONCE]
    cdef const Mask* holes
    cdef uint64_t fits = 0
    cdef int first = DRAWS, turn, at
    while first:
        first -= TRIED_AT_ONCE
        memset(taken, 0, sizeof(taken))
        memset(clash, 0, sizeof(clash))
        for turn in range(shoe.source_count):
            if shoe.sources[turn].seat == lattice.apart:
                continue
            holes = &lattice.holes[turn][first + lattice.pairing * turn]
            for at in range(TRIED_AT_ONCE):
                clash[at] |= taken[at] & holes[at]
                taken[at] |= holes[at]
        memcpy(lattice.taken + first, taken, sizeof(taken))
        for at in range(TRIED_AT_ONCE - 1, -1, -1):
            fits = 2 * fits + (clash[at] == 0)
    lattice.fits = fits


cdef inline bint places_fit(const Shoe* shoe, const Lattice* lattice) noexcept nogil:
    cdef Mask taken = 0, hole
    cdef int turn
    for turn in range(shoe.source_count):
        if shoe.sources[turn].seat == lattice.apart:
            continue
        hole = shoe.sources[turn].masks[hand_at_place(&shoe.sources[turn], lattice.place[turn])]
        if hole & taken:
            return False
        taken |= hole
    return True


cdef inline void start_lattice(
    const Shoe* shoe, Lattice* lattice, Generator* generator
) noexcept nogil:
    cdef int primes[MAX_SEATS]
    cdef int first = random_below(generator, DRAWS), turn
    # A step is the fraction of a prime's root, as a share of 2 ** 64. The evenest go first.
    primes[:] = [5, 2, 3, 7, 11, 13, 19, 23, 29, 31]
    while True:
        for turn in range(shoe.source_count):
            lattice.place[turn] = random_bits(generator)
        if places_fit(shoe, lattice):
            break
    lattice.pairing = random_below(generator, lattice.pairings)
    for turn in range(shoe.source_count):
        lattice.step[turn] = <uint64_t>(sqrt(primes[turn]) * 2.0 ** 50) << 14 | 1
        # A fixed step would give neighbouring hands like rivals, and so like errors. A random
        # one makes any two of the seat's draws independent.
        if shoe.table.ask == HANDS and shoe.sources[turn].seat == shoe.table.asked_seat:
            lattice.step[turn] = random_bits(generator) | 1
        lattice.place[turn] -= (first + lattice.pairing * turn) % DRAWS * lattice.step[turn]
    draw_batch(shoe, lattice)
    try_pairing(shoe, lattice)
    lattice.fits &= ~<uint64_t>0 << first


cdef inline int next_fit(const Shoe* shoe, Lattice* lattice) noexcept nogil:
    """The next try of the lattice's pairing that has no collision."""
    while not lattice.fits:
        lattice.pairing += 1
        if lattice.pairing == lattice.pairings:
            lattice.pairing = 0
            draw_batch(shoe, lattice)
        try_pairing(shoe, lattice)
    return take_lowest(&lattice.fits)
