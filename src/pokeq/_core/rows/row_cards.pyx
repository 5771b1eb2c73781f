"""What tells one row from another: its cards, whether they leave a deal, and its seed."""

import numpy as np

from libc.stdint cimport uint8_t, uint64_t

from pokeq._core.base.cards cimport Mask, card_count, card_mask, take_lowest
from pokeq._core.base.random cimport Generator, generator_for, random_bits

from pokeq._core.model.feasible import find_deal


cdef inline Mask mask_of(const float[:, :] ids, Py_ssize_t row, int count) noexcept nogil:
    """A repeated id, or one that is no card's, adds nothing."""
    cdef Mask mask = 0
    cdef int at
    for at in range(count):
        if 0 <= ids[row, at] < 52:
            mask |= card_mask(<int>ids[row, at])
    return mask


def read_rows(const float[:, :] holes, const float[:, :] boards, Mask deck) -> tuple:
    """The masks of each row's hand and board, up to the first bad row. -1 pads a board's end.

    The ids come as floats, into which no integer wraps round to a card's.
    """
    cdef Mask[:, ::1] masks
    cdef Py_ssize_t row = 0
    cdef int size
    masks = found = np.empty((2, holes.shape[0]), np.uint64)
    with nogil:
        while row < holes.shape[0]:
            size = boards.shape[1]
            while size and boards[row, size - 1] == -1:
                size -= 1
            masks[0, row] = mask_of(holes, row, holes.shape[1])
            masks[1, row] = mask_of(boards, row, size)
            if card_count((masks[0, row] | masks[1, row]) & deck) < holes.shape[1] + size:
                break
            row += 1
    return found[0, :row], found[1, :row]


def cards_of(Mask mask) -> tuple:
    return tuple([take_lowest(&mask) for _ in range(card_count(mask))])


def mark_impossible(list ranges, const Mask[:] blocked, uint8_t[::1] impossible, pause) -> None:
    """Flag the rows whose cards leave the ranges no deal. `pause` is called before each search.

    A deal that was found for one row proves most of the others possible too.
    """
    cdef list deals = []
    cdef Py_ssize_t row
    cdef Mask deal
    for row in range(blocked.shape[0]):
        for deal in deals:
            if not deal & blocked[row]:
                break
        else:
            if row:
                pause()
            deal = find_deal(ranges, blocked[row]) or 0
            impossible[row] = not deal
            if deal:
                deals.append(deal)


def row_seed(uint64_t seed, uint64_t row) -> int:
    """48 bits, like a fresh seed. Neighbouring seeds share no row's."""
    cdef Generator generator = generator_for(seed, row)
    return random_bits(&generator) >> 16
