# The classes of hands on one board.

from libc.stdint cimport uint32_t, uint64_t

from pokeq._core.base.cards cimport Mask
from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.ranking.low_draws cimport LowDraws
from pokeq._core.ranking.tables cimport Rules

ctypedef uint32_t Classes  # a bit for each HandClass
ctypedef unsigned Ranks  # a bit for each rank


cdef struct Street:
    const Rules* rules
    Mask board
    Mask unseen  # not on the board
    int size
    int rank_to_beat  # of the board's own five cards, where they can play
    Ranks ranks
    uint64_t counts
    int suit_counts[4]
    Mask nut_cards[4]  # each suit's highest unseen card


cdef struct Pair:
    Mask cards
    Mask straight_outs  # every bit, if it has a straight already
    Classes classes
    int rank


cdef class Classifier:
    cdef Street street
    cdef Pair by_index[COMBO_COUNT]
    cdef Pair by_rank[COMBO_COUNT]
    cdef bint with_lows
    cdef LowDraws lows
    cdef void prepare(self, const Rules* rules, Mask board, bint with_lows) noexcept nogil
    cdef Classes classes_of(self, Mask hand) noexcept nogil
