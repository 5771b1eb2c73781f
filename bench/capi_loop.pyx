# cython: boundscheck=False, wraparound=False
"""Compiled loops over rows of cards, for embedding.py. Each returns the sum of its ranks."""

from libc.stdint cimport uint8_t

from pokeq cimport capi

ctypedef int (*NineCards)(int, int, int, int, int, int, int, int, int) noexcept nogil


def seven_cards(const uint8_t[:, ::1] rows) -> int:
    cdef Py_ssize_t row, total = 0
    for row in range(rows.shape[0]):
        total += capi.evaluate(capi.HOLDEM, &rows[row, 0], 7, NULL, 0)
    return total


def nine_cards(size_t address, const uint8_t[:, ::1] rows) -> int:
    """Call another library's C function, which takes a board and four hole cards."""
    cdef NineCards evaluate = <NineCards>address
    cdef Py_ssize_t row, total = 0
    cdef const uint8_t* ids
    for row in range(rows.shape[0]):
        ids = &rows[row, 0]
        total += evaluate(ids[0], ids[1], ids[2], ids[3], ids[4], ids[5], ids[6], ids[7], ids[8])
    return total
