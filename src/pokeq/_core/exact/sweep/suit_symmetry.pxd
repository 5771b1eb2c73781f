# cython: cdivision=True
# Two suits that a two-card spot treats alike. A run-out then plays as its mirror image does.

from pokeq._core.base.cards cimport Mask
from pokeq._core.model.seating cimport Seating
from pokeq._core.model.symmetry cimport Symmetry, swapped
from pokeq._core.model.tally cimport Sums, detail_row


cdef struct Mirror:
    int lower, higher  # equal if there are no such suits


cdef inline Mask mirrored(Mirror mirror, Mask cards) noexcept nogil:
    return swapped(cards, mirror.lower, mirror.higher)


cdef inline Mirror find_mirror(Seating seating):
    cdef const Symmetry* symmetry = seating.symmetry() if seating.table.to_come else NULL
    if symmetry == NULL or not symmetry.swap_count:
        return Mirror(0, 0)
    return Mirror(symmetry.lower[0], symmetry.higher[0])


cdef inline void share_with_image(Sums* sums, int row, int image) noexcept nogil:
    cdef double* own = detail_row(sums, row)
    cdef double* other = detail_row(sums, image)
    cdef int at
    for at in range(sums.width if row < image else 0):
        own[at] = other[at] = 0.5 * (own[at] + other[at])
