# cython: cdivision=True
# The deals that meet a tile together, with the columns that their hands read.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from pokeq._core.base.cards cimport Mask, card_count, card_mask, low_ranks, take_lowest
from pokeq._core.base.limits cimport MAX_HOLE_CARDS, MAX_PAIRS, WIDEST_WINDOW, WINDOW_HANDS
from pokeq._core.base.random cimport Generator, random_bits
from pokeq._core.model.seating cimport Table
from pokeq._core.ranking.rank_patterns cimport column_of_ranks
from pokeq._core.ranking.tables cimport Rules
from pokeq._core.sampling.draws cimport Shoe, Stream, draw_cards
from pokeq._core.sampling.lattice cimport DRAWS, Lattice, next_fit
from pokeq._core.sampling.strata cimport NO_FLUSH
from pokeq._core.simd.kernels cimport AskedHands, TileDeals


# Hands are numbered deal by deal.
cdef struct Window:
    int count
    int deals_a_deck  # whose random hands come from one shuffle
    int round  # of that shuffle's round robin, in two-card games; 0 calls for a new shuffle
    int rivals_a_hand  # deals whose other seats each hand of the asked seat meets
    int flush_suit  # that `flush` was listed for
    Mask cards[WIDEST_WINDOW]
    int32_t asked_hands[WIDEST_WINDOW]  # indexes in the asked seat's range
    Mask holes[WINDOW_HANDS]  # emptied into `ids`
    uint8_t ids[MAX_HOLE_CARDS][WINDOW_HANDS]  # lowest first
    uint8_t low[WINDOW_HANDS]
    uint8_t plain[MAX_PAIRS][WINDOW_HANDS]
    uint8_t flush[MAX_PAIRS][WINDOW_HANDS]


cdef inline void seat_ranges(const Shoe* shoe, Lattice* lattice, Window* window) noexcept nogil:
    cdef int seats = shoe.table.seats, turns = shoe.source_count, asked = 0
    cdef int deal, turn, fit, pairing
    for turn in range(turns):
        if shoe.sources[turn].seat == shoe.table.asked_seat:
            asked = turn
    for deal in range(window.count):
        fit = next_fit(shoe, lattice)
        pairing = lattice.pairing
        window.cards[deal] = lattice.taken[fit]
        window.asked_hands[deal] = lattice.hands[asked][(fit + pairing * asked) & (DRAWS - 1)]
        for turn in range(turns):
            window.holes[deal * seats + shoe.sources[turn].seat] = (
                lattice.holes[turn][fit + pairing * turn]
            )


cdef inline void complete_hands(
    const Table* table, Stream* stream, Window* window, int apart
) noexcept nogil:
    """Deal the seats without a range, but for `apart`, from the cards that the ranged ones left."""
    cdef Generator generator = stream.generator
    cdef uint8_t* deck = stream.deck
    cdef int size = stream.size, seats = table.seats, picks = 0, top = 0, deal, seat, pick, missing
    cdef int deals_left = 0  # in the deck
    cdef uint64_t fraction = 0
    cdef Mask taken, hole, card
    for deal in range(window.count):
        if not deals_left:
            top, deals_left = 0, window.deals_a_deck
        deals_left -= 1
        taken = window.cards[deal]
        for seat in range(seats):
            if table.seat[seat].ranged or seat == apart:
                continue
            hole, missing = table.seat[seat].known, table.seat[seat].missing
            while missing:
                # Four picks from one 58-bit fraction are fair to ten decimal places.
                if picks % 4 == 0:
                    fraction = random_bits(&generator)
                fraction = (fraction & (<uint64_t>-1 >> 6)) * (size - top)
                pick = top + (fraction >> 58)
                deck[top], deck[pick] = deck[pick], deck[top]
                card = card_mask(deck[top]) & ~taken
                hole |= card
                missing -= card != 0
                top, picks = top + 1, picks + 1
            window.holes[deal * seats + seat] = hole
            taken |= hole
        window.cards[deal] = taken
    stream.generator = generator


cdef inline bint is_round_robin(const Table* table, int deals_a_deck) noexcept nogil:
    return deals_a_deck > 1 and table.rules.hole_count == 2


cdef inline void pair_off_decks(const Table* table, Stream* stream, Window* window) noexcept nogil:
    """Random rivals' hands, as in a round robin: any two cards are paired in just one round.

    An odd number of cards stand in a circle, and those equally far from the round's card are a
    hand. That card goes with the one left out of the circle, if there is one.
    """
    cdef Mask circle[3 * 52]  # three times over, so that no place need wrap
    cdef int size = (stream.size - 1) | 1, seats = table.seats, deal, seat, apart, at
    cdef int deck, first = 0
    cdef Mask hole, taken
    for deck in range(window.count // window.deals_a_deck):
        if window.round == 0:
            stream.top = stream.taken = 0
            draw_cards(stream, stream.size)
        for at in range(size if window.round == 0 or deck == 0 else 0):
            circle[at] = circle[size + at] = circle[2 * size + at] = card_mask(stream.deck[at])
        at, apart = size + window.round, stream.size & 1
        for deal in range(first, first + window.deals_a_deck):
            taken = 0
            for seat in range(seats):
                hole = table.seat[seat].known
                if not hole:
                    hole = circle[at + apart] | (
                        circle[at - apart] if apart else card_mask(stream.deck[size])
                    )
                    apart += 1
                window.holes[deal * seats + seat] = hole
                taken |= hole
            window.cards[deal] = taken
        first += window.deals_a_deck
        window.round = (window.round + 1) % size


cdef inline void list_plain(const Rules* rules, Window* window, int hands) noexcept nogil:
    cdef int pair = 0, high, low, hand
    for low in range(rules.hole_count):
        for hand in range(hands):
            window.ids[low][hand] = take_lowest(&window.holes[hand])
    for high in range(rules.hole_count):
        for low in range(high):
            for hand in range(hands):
                window.plain[pair][hand] = column_of_ranks(
                    window.ids[high][hand] >> 2, window.ids[low][hand] >> 2
                )
            pair += 1


cdef inline void list_flushes(
    const Rules* rules, Window* window, int hands, uint8_t suit
) noexcept nogil:
    """A pair of cards has a column if both are of the suit. In two-card games, one may do."""
    cdef int pair = 0, high, low, hand
    cdef uint8_t higher, lower, strangers, rank, alone
    for high in range(rules.hole_count):
        for low in range(high):
            for hand in range(hands):
                strangers = (window.ids[high][hand] ^ suit | window.ids[low][hand] ^ suit) & 3
                window.flush[pair][hand] = window.plain[pair][hand] & -(strangers == 0)
            pair += 1
    for hand in range(0 if rules.two_plus_three else hands):
        higher, lower = window.ids[1][hand] ^ suit, window.ids[0][hand] ^ suit
        rank = (lower if higher & 3 else higher) >> 2
        alone = column_of_ranks(rank, rank) & -((higher & 3 == 0) ^ (lower & 3 == 0))
        window.flush[0][hand] |= alone
    window.flush_suit = suit


cdef inline void deal_window(
    const Shoe* shoe, Lattice* lattice, Stream* stream, Window* window
) noexcept nogil:
    cdef const Table* table = shoe.table
    cdef int hands = window.count * table.seats, hand, deal
    if is_round_robin(table, window.deals_a_deck):
        pair_off_decks(table, stream, window)
    else:
        seat_ranges(shoe, lattice, window)
        if shoe.source_count < table.seats:
            complete_hands(table, stream, window, lattice.apart)
    if lattice.apart >= 0 and not table.seat[lattice.apart].ranged:
        for deal in range(window.count):
            stream.top = stream.taken = 0
            window.holes[deal * table.seats + lattice.apart] = table.seat[lattice.apart].known | (
                draw_cards(stream, table.seat[lattice.apart].missing)
            )
    for hand in range(hands if table.rules.hi_lo else 0):
        window.low[hand] = low_ranks(window.holes[hand])
    list_plain(table.rules, window, hands)
    window.flush_suit = NO_FLUSH


cdef inline int match_rivals(const Table* table, Window* window, AskedHands* asked) noexcept nogil:
    """Take the asked seat's hands out of the deals, and count the rivals that fit them."""
    cdef Mask ring[2 * WIDEST_WINDOW]
    cdef Mask hole
    cdef uint32_t rivals
    cdef int matches = 0, deal, at
    asked.seat = table.asked_seat
    for deal in range(window.count):
        hole = 0
        for at in range(table.rules.hole_count):
            hole |= card_mask(window.ids[at][deal * table.seats + asked.seat])
        asked.holes[deal], asked.showdowns[deal], asked.shares[deal] = hole, 0, 0
        if window.rivals_a_hand == 1:  # dealt together with the others
            window.cards[deal] &= ~hole
        ring[deal] = ring[window.count + deal] = window.cards[deal]
    for deal in range(window.count):
        rivals = 0
        for at in range(window.rivals_a_hand):
            rivals |= <uint32_t>(ring[deal + at] & asked.holes[deal] == 0) << at
        asked.rivals[deal] = rivals
        matches += card_count(rivals)
    return matches


cdef inline TileDeals deals_for(const Table* table, Window* window, int stratum) noexcept nogil:
    cdef TileDeals deals = TileDeals(
        &window.cards[0], &window.plain[0][0], NULL, NULL, &window.ids[0][0], window.count,
        table.seats, table.rules.pair_count,
    )
    if table.rules.hi_lo:
        deals.low = window.low
    if stratum != NO_FLUSH:
        deals.flush = window.flush[0]
        if stratum != window.flush_suit:
            list_flushes(table.rules, window, window.count * table.seats, stratum)
    return deals
