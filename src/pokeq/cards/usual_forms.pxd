# Cards in the forms that programs hold them, read without Python's help.

from libc.stdint cimport uint8_t


cdef enum:
    MOST_READ = 12


# Write up to MOST_READ ids, which may repeat, and return how many.
# Anything unusual gives -1, and is left to `card_ids` to read or to explain.
cdef int read_usual(object cards, uint8_t* ids) except -2
cpdef tuple tidy_ids(str text)
cpdef tuple usual_ids(cards)
