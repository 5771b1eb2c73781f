"""The loops between a grid's cells and lists of hands, which have millions of rows in Omaha."""

import numpy as np

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

from pokeq._core.base.cards cimport Mask, card_count, choose, lowest_card, take_lowest
from pokeq._core.base.limits cimport MAX_HOLE_CARDS

ctypedef fused Mark:
    uint8_t
    int32_t

cdef enum:
    WORD_CARDS = 3  # the lowest, whose suits tell apart the columns of one word
    WORD_BITS = 64

# The sets of `size` cards that are all lower than a card.
cdef int32_t SETS_BELOW[MAX_HOLE_CARDS + 1][52]
for _size in range(MAX_HOLE_CARDS + 1):
    for _card in range(52):
        SETS_BELOW[_size][_card] = choose(_card, _size)


cdef inline int32_t place_part(
    const uint8_t* ranks, int size, int first, int stop, int suits
) noexcept:
    """What some of a hand's cards, counted from the lowest, add to its place."""
    cdef int32_t part = 0
    cdef int below
    for below in range(first, stop):
        part += SETS_BELOW[below + 1][4 * ranks[size - 1 - below] + (suits & 3)]
        suits >>= 2
    return part


def hand_places(const uint8_t[:, ::1] ranks, list rows) -> np.ndarray:
    """Where the hands of some rows of a selection stand in `all_masks`. For Omaha's grids."""
    cdef int size = ranks.shape[1], words = 1 << 2 * (size - WORD_CARDS), row, word, column
    cdef bytes packed = b"".join([bits.to_bytes(8 * words, "little") for _, bits in rows])
    cdef const char* unread = packed
    cdef Py_ssize_t count = 0, at
    cdef int32_t low[WORD_BITS]
    cdef int32_t high
    cdef uint64_t held
    for at in range(len(rows) * words):
        memcpy(&held, unread + 8 * at, 8)
        count += card_count(held)
    found = np.empty(count, np.intp)
    cdef Py_ssize_t[::1] places = found
    count = 0
    for row, _ in rows:
        for column in range(WORD_BITS):
            low[column] = place_part(&ranks[row, 0], size, 0, WORD_CARDS, column)
        for word in range(words):
            memcpy(&held, unread, 8)
            unread += 8
            high = place_part(&ranks[row, 0], size, WORD_CARDS, size, word)
            while held:
                places[count] = high + low[take_lowest(&held)]
                count += 1
    return found


def marked_masks(const Mark[::1] marks, const Mask[::1] tops, const Mask[::1] lows) -> np.ndarray:
    """The hands whose marks are not 0, in the order of `all_masks`, which is too long to list.

    `lows` are all sets of three cards, and `tops` all sets of a hand's other cards.
    """
    found = np.empty(np.count_nonzero(marks) + 1, np.uint64)  # with room for one that is not kept
    cdef Mask[::1] masks = found
    cdef Py_ssize_t count = 0, at, low, length
    cdef const Mark* unread = &marks[0]
    cdef Mask top
    with nogil:
        for at in range(tops.shape[0]):
            top = tops[at]
            length = SETS_BELOW[3][lowest_card(top)]
            for low in range(length):
                masks[count] = top | lows[low]
                count += unread[low] != 0
            unread += length
    return found[:count]


def class_numbers(
    const Mask[::1] masks, const int32_t[::1] first, const uint8_t[::1] shapes,
    const uint8_t[:, ::1] within,
) -> np.ndarray:
    """Each hand's class, from each row's first class and shape, and each shape's by column."""
    found = np.empty(masks.shape[0], np.int32)
    cdef int32_t[::1] numbers = found
    cdef int row, column, below, card
    cdef Py_ssize_t at
    cdef Mask cards
    with nogil:
        for at in range(masks.shape[0]):
            cards, row, column, below = masks[at], 0, 0, 0
            while cards:
                card = take_lowest(&cards)
                row += SETS_BELOW[below + 1][(card >> 2) + below]
                column |= (card & 3) << 2 * below
                below += 1
            numbers[at] = first[row] + within[shapes[row], column]
    return found
