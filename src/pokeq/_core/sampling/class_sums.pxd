# A shard's sums by class of hand. Hands of one unit err together, so they are added up first.

from libc.stdint cimport int32_t

from pokeq._core.base.cards cimport Mask
from pokeq._core.model.seating cimport Table
from pokeq._core.model.tally cimport CLASS_ROWS, Tally
from pokeq._core.ranking.breakdown cimport Classes, Classifier

cdef enum:
    REMEMBERED = 2048  # hands: more than a two-card game has


cdef class ClassSums:
    cdef Classifier classifier  # from the flop on
    cdef bint has_chart
    cdef double[:, ::1] rows
    cdef int32_t remembered[REMEMBERED]  # a hand's row in the tally, plus one
    cdef Classes classes[REMEMBERED]
    # The open unit: each class's mass and share, and the classes that have any.
    cdef double unit[CLASS_ROWS][2]
    cdef int met[CLASS_ROWS]
    cdef int met_count

    cdef void add(self, int32_t row, Mask hole, double mass, double share) noexcept nogil
    cdef void close_unit(self) noexcept nogil


cdef ClassSums new_class_sums(const Table* table, Tally tally)
