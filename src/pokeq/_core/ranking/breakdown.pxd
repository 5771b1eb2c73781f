# The classes of hands on one board.

from libc.stdint cimport uint32_t, uint64_t

from pokeq._core.base.cards cimport Mask
from pokeq._core.ranking.low_draws cimport LowDraws
from pokeq._core.ranking.tables cimport Rules

ctypedef uint32_t Classes  # a bit for each HandClass
ctypedef unsigned Ranks  # a bit for each rank


cdef struct Street:
    const Rules* rules
    Mask board
    Mask unseen  # not on the board
    Mask flush_suit  # the cards of a suit that the board has three of
    int size
    int rank_to_beat  # of the board's own five cards, where they can play
    Ranks ranks
    uint64_t counts
    Mask nut_cards[4]  # each suit's highest unseen card
    Classes by_suit[4][3][2]  # by none, one or more cards of it, and by whether one is the nut card


cdef struct Pair:
    Mask straight_outs  # every bit, if it has a straight already
    Classes classes
    int rank  # 0 until the pair is needed


# Any card of the one set makes this rank with any of the other.
cdef struct Rival:
    Mask highs
    Mask lows
    int rank


# It works out what it needs as it goes, so each thread has its own.
cdef class Classifier:
    cdef Street street
    cdef bint with_lows
    cdef LowDraws lows
    cdef Pair pairs[2][13][13]  # by whether they make a flush, and by their ranks
    cdef Rival rival  # the best that has been found to beat a hand
    # The last hand: its ranks, its cards of the flush suit, and the classes that follow from those.
    cdef uint64_t counts
    cdef Mask suited
    cdef Classes classes
    cdef void prepare(self, const Rules* rules, Mask board, bint with_lows) noexcept nogil
    cdef Classes classes_of(self, Mask hand) noexcept nogil
