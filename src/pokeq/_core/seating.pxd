# cython: cdivision=True
# A question as the engines see it: masks and weights.

from .cards cimport Mask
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
