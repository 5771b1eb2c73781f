"""Index a range by card."""

from math import gcd

from libc.string cimport memset

from pokeq._core.base.cards cimport card_mask
from pokeq._core.base.pacer cimport pace

cdef double GOLDEN_SECTION = 0.6180339887498949


cdef uint64_t scattering_step(Py_ssize_t count) except 0:
    """A step that visits every hand, and spreads its visits about as evenly as any can."""
    step = int(count * GOLDEN_SECTION) or 1
    while gcd(step, count) > 1:
        step += 1
    return step


cdef CardIndex index_by_card(Memory memory, Pacer pacer, const Hands* hands):
    cdef int words = (hands.count + WORD_HANDS - 1) // WORD_HANDS, word, bit
    cdef CardIndex index = CardIndex(
        words, hands.count, scattering_step(hands.count),
        <IndexBlock*>memory.take((words + BLOCK_WORDS - 1) // BLOCK_WORDS * sizeof(IndexBlock)),
    )
    cdef IndexBlock* block
    cdef Mask held[WORD_HANDS]
    cdef uint64_t hand = 0
    with nogil:
        for word in range(words):
            block = &index.blocks[word // BLOCK_WORDS]
            if word % BLOCK_WORDS == 0:
                memset(block, 0, sizeof(IndexBlock))
            # Reading all the hands first lets their cache misses overlap.
            for bit in range(WORD_HANDS):
                held[bit] = (
                    hands.masks[hand] if word * WORD_HANDS + bit < hands.count
                    else card_mask(NO_HAND)
                )
                hand = next_hand(&index, hand)
            for bit in range(WORD_HANDS):
                while held[bit]:
                    block.holders[take_lowest(&held[bit])][word % BLOCK_WORDS] |= card_mask(bit)
            pace(pacer, WORD_HANDS)
    return index
