# cython: cdivision=True
# Find the suits that a spot's cards and all of its ranges treat alike.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from pokeq._core.base.cards cimport combo_of
from pokeq._core.base.limits cimport COMBO_COUNT, MAX_SEATS
from pokeq._core.base.pacer cimport Pacer, pace
from pokeq._core.base.random cimport split_mix
from pokeq._core.model.seating cimport Hands, Table, are_like_suits
from pokeq._core.model.symmetry cimport Symmetry, list_swaps, swapped


cdef inline bint combos_swap_alike(const Hands* hands, int lower, int higher) noexcept nogil:
    cdef double weights[COMBO_COUNT]
    cdef int at
    memset(weights, 0, sizeof(weights))
    for at in range(hands.count):
        weights[combo_of(hands.masks[at])] = hands.weights[at]
    for at in range(hands.count):
        if weights[combo_of(swapped(hands.masks[at], lower, higher))] != hands.weights[at]:
            return False
    return True


cdef inline uint64_t fingerprint(
    Pacer pacer, const Hands* hands, int lower, int higher
) except? 0 nogil:
    """A 64-bit hash of the weighted hands with two suits swapped, whatever their order."""
    cdef uint64_t total = 0, state, weight
    cdef Py_ssize_t at
    for at in range(hands.count):
        memcpy(&weight, hands.weights + at, sizeof(weight))
        state = swapped(hands.masks[at], lower, higher)
        state = split_mix(&state) + weight
        total += split_mix(&state)
    pace(pacer, hands.count)
    return total


cdef inline bint ranges_swap_alike(
    Pacer pacer, const Table* table, int lower, int higher, uint64_t* unswapped
) except -1 nogil:
    """Omaha's hands are too many to look up. `unswapped` keeps each seat's own fingerprint."""
    cdef const Hands* hands
    cdef int seat
    for seat in range(table.seats):
        hands = &table.seat[seat].hands
        if not table.seat[seat].ranged or table.seat[seat].like != seat:
            continue
        if table.rules.hole_count == 2:
            if not combos_swap_alike(hands, lower, higher):
                return False
            continue
        unswapped[seat] = unswapped[seat] or fingerprint(pacer, hands, 0, 0)
        if fingerprint(pacer, hands, lower, higher) != unswapped[seat]:
            return False
    return True


cdef inline int find_symmetry(
    Pacer pacer, const Table* table, Symmetry* symmetry
) except -1 nogil:
    cdef uint64_t unswapped[MAX_SEATS]
    cdef int suit, lower
    memset(unswapped, 0, sizeof(unswapped))
    for suit in range(4):
        symmetry.like[suit] = suit
        for lower in range(suit):
            if (
                symmetry.like[lower] == lower and are_like_suits(table, table.board, lower, suit)
                and ranges_swap_alike(pacer, table, lower, suit, unswapped)
            ):
                symmetry.like[suit] = lower
                break
    list_swaps(symmetry)
    return 0
