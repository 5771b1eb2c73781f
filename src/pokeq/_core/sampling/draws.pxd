# cython: cdivision=True
# What deals are drawn from, and the single draws.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from pokeq._core.base.cards cimport Mask, card_mask, take_lowest
from pokeq._core.base.limits cimport MAX_SEATS
from pokeq._core.base.random cimport Generator, generator_for, random_below, random_bits
from pokeq._core.model.seating cimport Table
from pokeq._core.sampling.card_index cimport CardIndex


# Walker's alias method: a hand keeps its slot with a chance of `keep` in 2 ** 32.
cdef struct Slot:
    uint32_t keep
    int32_t other


cdef struct Source:
    int seat
    uint32_t count
    const Mask* masks
    const Slot* slots  # NULL if all weights are equal
    # For dealing seat by seat.
    CardIndex index
    float* odds  # of being drawn, by place in the index
    int window  # how many of the index's words a draw looks through


# One seat's part of the graph of `seat_graph.pyx`: the ways into each state that it can leave.
cdef struct Layer:
    const int32_t* first_way  # by state, and one more
    const double* shares_so_far  # by way, as are the next two; state s has those from s to s + 1
    const int32_t* state_before
    const int32_t* hand  # a place in `lightest_first`, or -n for the lump of the first n
    const int32_t* lightest_first
    const double* weights_so_far
    double weight  # of the first state, which after the last seat is the only one


cdef struct Shoe:
    const Table* table
    int source_count
    Source sources[MAX_SEATS]  # the ranged seats, narrowest first
    bint crowded  # ranges collide too often to redraw them all
    const Layer* graph  # if set, a crowded table is dealt from it
    bint in_turn  # if not, each seat draws from what the others have left
    int scale  # the power of two that keeps the weights of such deals near 1


cdef enum:
    ABREAST = 8  # deals seated side by side, so that one needn't wait for another's memory


# Hands for the ranged seats. The weight is fraction * 2 ** exponent, since a product of ten can
# leave the range of a double. At a dead end the fraction and the last odds found are 0.
cdef struct WeightedDeal:
    double fraction
    int exponent
    Mask taken
    int32_t hand[MAX_SEATS]  # by turn, as are these
    float found[MAX_SEATS]  # the odds of all the window's hands that fitted
    float drawn[MAX_SEATS]  # the odds of the hand


# One shard's private state, and its current deal.
cdef struct Stream:
    Generator generator
    uint8_t deck[52]  # the free cards; those before `top` have been turned over
    int size, top
    Mask holes[MAX_SEATS]
    Mask taken  # by the ranged seats
    int32_t hand[MAX_SEATS]  # by ranged seat: the index of its hand
    WeightedDeal ahead[ABREAST]  # dealt seat by seat; the first `unplayed` are still to play
    int unplayed


cdef inline void open_stream(
    const Table* table, uint64_t seed, uint64_t shard, Stream* stream
) noexcept nogil:
    cdef Mask cards = table.free
    stream.generator = generator_for(seed, shard)
    stream.size = stream.unplayed = 0
    while cards:
        stream.deck[stream.size] = take_lowest(&cards)
        stream.size += 1


cdef inline Mask draw_cards(Stream* stream, int count) noexcept nogil:
    """Shuffle only as far as is dealt, passing over cards that ranged seats have taken."""
    cdef Generator generator = stream.generator  # a copy that stores to the deck can't alias
    cdef Mask drawn = 0, taken = stream.taken
    cdef int top = stream.top, size = stream.size, pick
    cdef uint8_t card
    while count:
        pick = top + random_below(&generator, size - top)
        card = stream.deck[pick]
        stream.deck[pick] = stream.deck[top]
        stream.deck[top] = card
        top += 1
        drawn |= card_mask(card)
        count -= 1 - (taken >> card & 1)
    stream.generator, stream.top = generator, top
    return drawn & ~taken


cdef inline int first_above(const double* ascending, int count, double target) noexcept nogil:
    cdef int low = 0, half
    while count > 1:
        half = count >> 1
        low += half * (ascending[low + half - 1] <= target)
        count -= half
    return low


cdef inline int32_t draw_hand(const Source* source, Generator* generator) noexcept nogil:
    cdef int32_t at = random_below(generator, source.count), other
    if source.slots == NULL:
        return at
    other = source.slots[at].other
    return at if (random_bits(generator) >> 32) < source.slots[at].keep else other


cdef inline int try_ranges(const Shoe* shoe, Stream* stream) noexcept nogil:
    """Draw for each ranged seat until two collide; returns how many were seated."""
    cdef const Source* source
    cdef int turn
    cdef Mask hole, taken = 0
    for turn in range(shoe.source_count):
        source = &shoe.sources[turn]
        stream.hand[source.seat] = draw_hand(source, &stream.generator)
        hole = source.masks[stream.hand[source.seat]]
        if hole & taken:
            return turn
        stream.holes[source.seat] = hole
        taken |= hole
    stream.taken = taken
    return shoe.source_count


cdef inline void deal_the_rest(const Table* table, Stream* stream) noexcept nogil:
    """Complete the seats without a range, from the cards that the ranged ones left."""
    cdef int seat
    stream.top = 0
    for seat in range(table.seats):
        if not table.seat[seat].ranged:
            stream.holes[seat] = (
                table.seat[seat].known | draw_cards(stream, table.seat[seat].missing)
            )
