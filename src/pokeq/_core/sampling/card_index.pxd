# cython: cdivision=True
# A range turned on its side: for each card, a bit for each hand that holds it. One OR for each
# card that is out then tests 64 hands.
#
# Hands take their places in a scattered order, so that any run of places is a fair cross-section.

from libc.stdint cimport int32_t, uint64_t

from pokeq._core.base.cards cimport Mask, card_mask, take_lowest
from pokeq._core.base.memory cimport Memory, prefetch
from pokeq._core.base.pacer cimport Pacer
from pokeq._core.model.seating cimport Hands


cdef enum:
    WORD_HANDS = 64
    BLOCK_WORDS = 8  # a cache line
    NO_HAND = 52  # the card held by the places after the last hand, which is always out


cdef struct IndexBlock:
    uint64_t holders[NO_HAND + 1][BLOCK_WORDS]


cdef struct CardIndex:
    int words
    uint64_t count, step  # place p holds hand p * step % count
    IndexBlock* blocks


cdef CardIndex index_by_card(Memory memory, Pacer pacer, const Hands* hands)


cdef inline int32_t hand_at(const CardIndex* index, uint64_t place) noexcept nogil:
    return place * index.step % index.count


cdef inline uint64_t next_hand(const CardIndex* index, uint64_t hand) noexcept nogil:
    """The hand at the next place, without a division."""
    hand += index.step
    return hand - index.count if hand >= index.count else hand


cdef inline void fetch_block(const IndexBlock* block, Mask taken) noexcept nogil:
    """Ask for the memory that `find_live` will read."""
    taken |= card_mask(NO_HAND)
    while taken:
        prefetch(block.holders[take_lowest(&taken)])


cdef inline void find_live(const IndexBlock* block, Mask taken, uint64_t* live) noexcept nogil:
    """Set a bit for each of the block's hands that holds none of the cards taken."""
    cdef uint64_t blocked[BLOCK_WORDS]
    cdef int word, card
    for word in range(BLOCK_WORDS):
        blocked[word] = block.holders[<int>NO_HAND][word]
    while taken:
        card = take_lowest(&taken)
        for word in range(BLOCK_WORDS):
            blocked[word] |= block.holders[card][word]
    for word in range(BLOCK_WORDS):
        live[word] = ~blocked[word]
