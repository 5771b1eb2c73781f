# cython: cdivision=True
# Suits that a spot treats alike. Hands that differ only by such suits have one equity.

from pokeq._core.base.cards cimport Mask, suit_mask


cdef struct Symmetry:
    int like[4]  # by suit: the first suit that is treated as it is
    int swap_count  # the pairs of like suits, in the order in which they sort a hand's suits
    int lower[6]
    int higher[6]


cdef inline Mask swapped(Mask cards, int lower, int higher) noexcept nogil:
    cdef Mask differing = (cards >> lower ^ cards >> higher) & suit_mask(0)
    return cards ^ differing << lower ^ differing << higher


cdef inline void list_swaps(Symmetry* symmetry) noexcept nogil:
    cdef int lower, higher
    symmetry.swap_count = 0
    for lower in range(4):
        for higher in range(lower + 1, 4):
            if symmetry.like[lower] == symmetry.like[higher]:
                symmetry.lower[symmetry.swap_count] = lower
                symmetry.higher[symmetry.swap_count] = higher
                symmetry.swap_count += 1


cdef inline int image_count(const Symmetry* symmetry, Mask cards) noexcept nogil:
    """How many different sets the cards become as like suits are swapped."""
    cdef int images = 1, suit, lower, alike, equal
    for suit in range(4):
        alike = equal = 1
        for lower in range(suit):
            if symmetry.like[lower] == symmetry.like[suit]:
                alike += 1
                equal += swapped(cards, lower, suit) == cards
        images = images * alike // equal
    return images


cdef inline Mask canonical(const Symmetry* symmetry, Mask cards) noexcept nogil:
    """The least mask among the cards' images: a selection sort of each group's suits."""
    cdef int swap
    for swap in range(symmetry.swap_count):
        cards = min(cards, swapped(cards, symmetry.lower[swap], symmetry.higher[swap]))
    return cards
