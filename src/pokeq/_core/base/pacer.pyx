"""Pauses in long set-up."""

from cpython.exc cimport PyErr_CheckSignals


cdef class Pacer:
    cdef int rest(self) except -1 nogil:
        self.hands = 0
        with gil:
            PyErr_CheckSignals()
            if self.pause is not None:
                self.pause()
        return 0
