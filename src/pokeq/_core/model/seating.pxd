# cython: cdivision=True
# A question as the engines see it: masks and weights.

from libc.stdint cimport uint64_t

from pokeq._core.base.cards cimport Mask, card_count, choose, suit_mask
from pokeq._core.base.limits cimport MAX_SEATS
from pokeq._core.base.memory cimport Memory
from pokeq._core.base.pacer cimport Pacer
from pokeq._core.model.symmetry cimport Symmetry
from pokeq._core.model.tally cimport Tally
from pokeq._core.ranking.tables cimport Rules, Ruleset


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
    cdef readonly Pacer pacer
    cdef Ruleset ruleset
    cdef Table table
    cdef Symmetry suits
    cdef bint suits_known
    cdef object pooled
    cdef double* even  # weights for every uniform range, with room for the widest
    cdef Py_ssize_t even_count, widest
    cdef const Symmetry* symmetry(self) except NULL
    cdef const Hands* listed(self, int seat) except NULL
    cdef Tally tally(self, bint sampled, Py_ssize_t hands=*)


cdef inline bint varies(const Seat* seat) noexcept nogil:
    return seat.ranged or seat.missing


cdef inline uint64_t runouts_a_deal(const Table* table, Mask board) noexcept nogil:
    """The ways to complete the board, once every seat has its cards."""
    cdef int stub = card_count(table.rules.deck & ~table.dead & ~board)
    return choose(stub - table.seats * table.rules.hole_count, 5 - card_count(board))


cdef inline bint are_like_suits(const Table* table, Mask board, int one, int other) noexcept nogil:
    """Whether the board, the dead cards and each seat's known cards treat them alike."""
    cdef Mask differences = board >> one ^ board >> other | table.dead >> one ^ table.dead >> other
    cdef int seat
    for seat in range(table.seats):
        differences |= table.seat[seat].known >> one ^ table.seat[seat].known >> other
    return not differences & suit_mask(0)


cdef inline int first_like_suit(const Table* table, Mask board, int suit) noexcept nogil:
    cdef int other = 0
    while not are_like_suits(table, board, suit, other):
        other += 1
    return other
