"""Deal ranges that nearly always collide: each seat draws from what the others have left.

A seat looks through a window of its range, which starts at a random word of its index, and draws
one of the hands that fit, by their odds. Every hand is as likely to be in the window, so the odds
found there estimate those of the whole range without bias. The deal's weight is the product over
the seats of the odds found, times the weight of the hand drawn over its odds.
"""

from libc.math cimport frexp, ldexp
from libc.stdint cimport int32_t, uint64_t

from pokeq._core.base.cards cimport Mask, take_lowest
from pokeq._core.base.memory cimport prefetch
from pokeq._core.base.random cimport Generator, random_below, random_fraction
from pokeq._core.model.seating cimport Hands
from pokeq._core.sampling.card_index cimport (
    BLOCK_WORDS, WORD_HANDS, fetch_block, find_live, hand_at,
)
from pokeq._core.sampling.draws cimport ABREAST, Source, WeightedDeal, first_above

cdef int HEAVIEST = 120  # a power of two whose square can still be summed

cdef enum:
    LISTED_AT_ONCE = 256
    LINE_ODDS = 16  # in a cache line
    FETCHED_WORDS = 32  # of a window, ahead of time
    DENSE_WORDS = 4  # up to this, a window has fits in nearly every line of its odds


cdef inline void fetch_window(const Source* source, int first, Mask taken) noexcept nogil:
    cdef int stop = min(first + min(source.window, <int>FETCHED_WORDS), source.index.words), at
    for at in range(first // BLOCK_WORDS, (stop - 1) // BLOCK_WORDS + 1):
        fetch_block(&source.index.blocks[at], taken)
    if source.window <= DENSE_WORDS:
        for at in range(first * WORD_HANDS // LINE_ODDS, stop * WORD_HANDS // LINE_ODDS):
            prefetch(source.odds + at * LINE_ODDS)


cdef inline double draw_live(
    const Source* source, unsigned word, Mask taken, Generator* generator, int32_t* place
) noexcept nogil:
    """Draw from the hands that fit in the window from `word` on; returns the sum of their odds."""
    cdef uint64_t live[BLOCK_WORDS]
    cdef int32_t places[LISTED_AT_ONCE + WORD_HANDS]
    cdef double sums[LISTED_AT_ONCE + WORD_HANDS]
    cdef uint64_t fits
    cdef double total = 0, before, target
    cdef int seen = 0, count, at
    while seen < source.window:
        count = 0
        while seen < source.window and count <= LISTED_AT_ONCE:
            if seen == 0 or word % BLOCK_WORDS == 0:
                find_live(&source.index.blocks[word // BLOCK_WORDS], taken, live)
            fits = live[word % BLOCK_WORDS]
            while fits:
                places[count] = word * WORD_HANDS + take_lowest(&fits)
                prefetch(source.odds + places[count])
                count += 1
            word = word + 1 if word + 1 < <unsigned>source.index.words else 0
            seen += 1
        before = total
        for at in range(count):
            total += source.odds[places[at]]
            sums[at] = total
        # These hands replace the one drawn so far, as often as their share of the odds so far.
        target = total * random_fraction(generator)
        if count and target >= before:
            place[0] = places[first_above(sums, count, target)]
    return total


cdef void seat_next(const Shoe* shoe, int turn, Stream* stream) noexcept nogil:
    """Give this turn's seat a hand in each of the stream's deals."""
    cdef const Source* source = &shoe.sources[turn]
    cdef const Hands* hands = &shoe.table.seat[source.seat].hands
    cdef unsigned first[ABREAST]
    cdef WeightedDeal* deal
    cdef int32_t place = 0
    cdef int at, exponent
    cdef double found
    for at in range(ABREAST):
        first[at] = random_below(&stream.generator, source.index.words)
    fetch_window(source, first[0], stream.ahead[0].taken)
    for at in range(ABREAST):
        if at + 1 < ABREAST:
            fetch_window(source, first[at + 1], stream.ahead[at + 1].taken)
        deal = &stream.ahead[at]
        if deal.fraction:
            found = draw_live(source, first[at], deal.taken, &stream.generator, &place)
            deal.found[turn], deal.drawn[turn] = <float>found, source.odds[place]
            deal.fraction *= found / deal.drawn[turn]
            deal.hand[turn] = hand_at(&source.index, place)
            prefetch(hands.masks + deal.hand[turn])
    for at in range(ABREAST):
        deal = &stream.ahead[at]
        if deal.fraction:
            deal.taken |= hands.masks[deal.hand[turn]]
            if not hands.uniform:
                deal.fraction *= frexp(hands.weights[deal.hand[turn]], &exponent)
                deal.exponent += exponent


cdef void deal_ahead(const Shoe* shoe, Stream* stream) noexcept nogil:
    cdef WeightedDeal* deal
    cdef int at, turn, exponent
    for at in range(ABREAST):
        deal = &stream.ahead[at]
        deal.fraction, deal.exponent, deal.taken = 1, 0, 0
    for turn in range(shoe.source_count):
        seat_next(shoe, turn, stream)
    for at in range(ABREAST):
        deal = &stream.ahead[at]
        deal.fraction = frexp(deal.fraction, &exponent)
        deal.exponent += exponent
    stream.unplayed = ABREAST


cdef double deal_in_turn(const Shoe* shoe, Stream* stream) noexcept nogil:
    cdef const WeightedDeal* deal
    cdef const Source* source
    cdef int turn
    if not stream.unplayed:
        deal_ahead(shoe, stream)
    stream.unplayed -= 1
    deal = &stream.ahead[stream.unplayed]
    if deal.fraction == 0 or deal.exponent - shoe.scale < -HEAVIEST:
        return 0
    for turn in range(shoe.source_count):
        source = &shoe.sources[turn]
        stream.hand[source.seat] = deal.hand[turn]
        stream.holes[source.seat] = source.masks[deal.hand[turn]]
    stream.taken = deal.taken
    return ldexp(deal.fraction, min(deal.exponent - shoe.scale, HEAVIEST))
