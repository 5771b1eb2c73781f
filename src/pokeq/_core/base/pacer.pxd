# Long set-up stops now and then, to hear Ctrl-C and to let its caller report or give up.

cdef enum:
    HANDS_A_PAUSE = 1 << 17  # a few milliseconds


cdef class Pacer:
    cdef public object pause  # None, or a function that may raise
    cdef Py_ssize_t hands  # handled since the last pause
    cdef int rest(self) except -1 nogil


cdef inline int pace(Pacer pacer, Py_ssize_t hands) except -1 nogil:
    pacer.hands += hands
    return pacer.rest() if pacer.hands >= HANDS_A_PAUSE else 0
