# `Budget.part` copies these one by one.
cdef class Budget:
    cdef public str method
    cdef readonly str asked_method  # which `samples` doesn't change
    cdef readonly object samples
    cdef readonly double start
    cdef public double margin, hand_margin, time_limit, deadline
    cdef public bint open_ended  # with no limit of any kind given
    cdef public object seed, threads, progress, latest
    cdef Budget whole  # of which this is a part
    cdef object caller  # the thread that hears of progress
    cdef double reported
