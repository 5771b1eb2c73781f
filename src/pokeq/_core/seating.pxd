# cython: cdivision=True
# A question as the engines see it: masks and weights.

from .cards cimport Mask, suit_mask
from .memory cimport Memory
from .rules cimport Rules, Ruleset
from .simd cimport MAX_SEATS
from .tally cimport Tally


# Hands with their weights, in ascending order of mask.
cdef struct Hands:
    Py_ssize_t count
    Mask* masks
    double* weights
    bint uniform


cdef struct Seat:
    bint ranged
    Mask known  # of a seat without a range
    int missing  # cards to deal it at random
    Hands hands  # always counted, but listed only if ranged or after `Seating.listed`
    int like  # the first seat that holds the same


cdef struct Table:
    const Rules* rules
    int seats
    Seat seat[MAX_SEATS]
    double like_share[MAX_SEATS]  # for the first of k like seats, 1 / k
    Mask board
    Mask dead
    Mask free  # the deck less the board, dead cards and known cards
    int to_come  # board cards
    int varying  # seats that are not whole known hands
    int ask
    int asked_seat  # whose hands to tally


cdef class Seating:
    cdef Memory memory
    cdef Ruleset ruleset
    cdef Table table
    cdef const Hands* listed(self, int seat) except NULL
    cdef Tally tally(self, bint sampled, Py_ssize_t hands=*)


cdef inline bint varies(const Seat* seat) noexcept nogil:
    return seat.ranged or seat.missing


cdef inline int first_like_suit(const Table* table, Mask board, int suit) noexcept nogil:
    """The first suit that the board, the dead cards and each seat's known cards treat alike."""
    cdef Mask differences
    cdef int other, seat
    for other in range(suit):
        differences = (board >> suit ^ board >> other) | (table.dead >> suit ^ table.dead >> other)
        for seat in range(table.seats):
            differences |= table.seat[seat].known >> suit ^ table.seat[seat].known >> other
        if not differences & suit_mask(0):
            return other
    return suit
