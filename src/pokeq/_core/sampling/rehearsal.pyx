"""Prepare to deal seat by seat: index the ranges, and set odds and windows by trial deals."""

from libc.math cimport INFINITY, ceil, ldexp
from libc.stdint cimport uint64_t

from pokeq._core.base.cards cimport card_count, choose
from pokeq._core.base.limits cimport MAX_SEATS
from pokeq._core.base.pacer cimport pace
from pokeq._core.model.costs cimport ns
from pokeq._core.model.seating cimport Hands
from pokeq._core.sampling.card_index cimport BLOCK_WORDS, WORD_HANDS, index_by_card, next_hand
from pokeq._core.sampling.draws cimport ABREAST, Source, WeightedDeal
from pokeq._core.sampling.importance cimport Prices, lift_long_shots, priced, set_prices
from pokeq._core.sampling.seat_by_seat cimport deal_ahead

# A window should find as much as this many hands of equal odds, for each ranged seat at the
# table: each adds its noise to the weight.
cdef double FITS_A_SEAT = 2
# Nanoseconds of trials: once a deal has been found, and until one is.
cdef double TRIALS_COST = 1e7
cdef double SEARCH_COST = 2e8

cdef enum:
    TRIAL_DEALS = 64


cdef struct Turn:
    double unit  # the priced weight that odds of 1 stand for
    double squares  # the sum of the squared odds; the odds themselves add up to 1
    double cost  # of a draw
    double found, draws  # in the trials: the odds that fitted, over how many draws


cdef double least_cost_in_turn(const Shoe* shoe) except -1:
    return shoe.source_count * (ns("in_turn.seat") + ns("in_turn.fit") * WORD_HANDS)


cdef class Rehearsal:
    cdef Pacer pacer
    cdef Shoe* shoe
    cdef Stream* stream
    cdef Prices prices[MAX_SEATS]
    cdef Turn turns[MAX_SEATS]

    cdef int set_odds(self, double long_shots) except -1:
        """Price every hand, and leave room for about this many long shots in a deal."""
        cdef Memory scratch = Memory.__new__(Memory)
        cdef int turns = self.shoe.source_count, turn
        cdef double* odds = <double*>scratch.take(
            self.shoe.sources[turns - 1].count * sizeof(double)
        )
        with nogil:
            for turn in range(turns):
                self.set_odds_of(turn, long_shots / turns, odds)
        return 0

    cdef int set_odds_of(self, int turn, double share, double* by_hand) except -1 nogil:
        cdef Source* source = &self.shoe.sources[turn]
        cdef const Hands* hands = &self.shoe.table.seat[source.seat].hands
        cdef double total = 0, squares = 0, odds
        cdef uint64_t hand = 0
        cdef Py_ssize_t at
        for at in range(hands.count):
            by_hand[at] = priced(&self.prices[turn], hands.masks[at], hands.weights[at])
            pace(self.pacer, 1)
        lift_long_shots(by_hand, hands.count, share)
        for at in range(hands.count):
            total += by_hand[at]
        for at in range(hands.count):
            odds = source.odds[at] = <float>(by_hand[hand] / total)
            squares += odds * odds
            hand = next_hand(&source.index, hand)
            pace(self.pacer, 1)
        self.turns[turn].unit, self.turns[turn].squares = total, squares
        return 0

    cdef int set_window(self, int turn) except -1:
        """Size the window by what the last trials found in it, or at first as for random hands."""
        cdef Source* source = &self.shoe.sources[turn]
        cdef Turn* known = &self.turns[turn]
        cdef int free = card_count(self.shoe.table.free), size = self.shoe.table.rules.hole_count
        cdef double live = choose(free - turn * size, size) / <double>choose(free, size), share
        if known.draws:
            live = known.found / known.draws * source.index.words / source.window
        share = FITS_A_SEAT * self.shoe.source_count * known.squares / max(live, known.squares)
        source.window = <int>ceil(min(share, 1) * source.index.words)
        known.found = known.draws = 0
        known.cost = (
            ns("in_turn.seat") + ns("in_turn.word") * source.window
            + ns("in_turn.card") * turn * size * (1 + (source.window - 1) / <double>BLOCK_WORDS)
            + ns("in_turn.fit") * live * source.count * source.window / source.index.words
        )
        return 0

    cdef int long_shots_held(self, const WeightedDeal* deal) noexcept:
        """How many seats hold a hand whose odds were lifted far."""
        cdef const Hands* hands
        cdef int count = 0, turn
        for turn in range(self.shoe.source_count):
            hands = &self.shoe.table.seat[self.shoe.sources[turn].seat].hands
            count += deal.drawn[turn] * self.turns[turn].unit > 4 * priced(
                &self.prices[turn], hands.masks[deal.hand[turn]], hands.weights[deal.hand[turn]]
            )
        return count

    cdef double note_turns(self, const WeightedDeal* deal) noexcept:
        """Note what each seat found, as far as a dead end. Returns what that cost."""
        cdef double cost = 0
        cdef int turn
        for turn in range(self.shoe.source_count):
            cost += self.turns[turn].cost
            self.turns[turn].found += deal.found[turn]
            self.turns[turn].draws += 1
            if deal.found[turn] == 0:
                break
        return cost

    cdef Trials try_deals(self):
        """Deal with the windows that the seats seem to need, and learn how much each finds."""
        cdef WeightedDeal deals[TRIAL_DEALS + ABREAST]
        cdef int count = 0, heaviest = 0, words_a_deal = 0, turn, at
        cdef double cost = 0
        for turn in range(self.shoe.source_count):
            self.set_window(turn)
            words_a_deal += self.shoe.sources[turn].window
        while count < TRIAL_DEALS and cost < (TRIALS_COST if count else SEARCH_COST):
            deal_ahead(self.shoe, self.stream)
            pace(self.pacer, ABREAST * words_a_deal)  # a word takes about as long as a hand
            for at in range(ABREAST):
                deals[count] = self.stream.ahead[at]
                cost += self.note_turns(&deals[count])
                count += deals[count].fraction > 0
        if not count:
            return Trials(INFINITY, 1, self.shoe.source_count)
        for at in range(count):
            if deals[at].exponent > deals[heaviest].exponent:
                heaviest = at
        self.shoe.scale = deals[heaviest].exponent
        return Trials(
            cost / count, unevenness(deals, count, self.shoe.scale),
            self.long_shots_held(&deals[heaviest]),
        )


cdef double unevenness(const WeightedDeal* deals, int count, int scale) noexcept:
    cdef double total = 0, squares = 0, weight
    cdef int at
    for at in range(count):
        weight = ldexp(deals[at].fraction, deals[at].exponent - scale)
        total += weight
        squares += weight * weight
    return count * squares / (total * total)


cdef int index_sources(Memory memory, Pacer pacer, Shoe* shoe) except -1:
    cdef Source* source
    cdef int turn
    for turn in range(shoe.source_count):
        source = &shoe.sources[turn]
        source.odds = <float*>memory.take(source.count * sizeof(float))
        if shoe.table.seat[source.seat].like != source.seat:
            source.index = (source - 1).index
        else:
            source.index = index_by_card(memory, pacer, &shoe.table.seat[source.seat].hands)
    return 0


cdef Trials prepare_in_turn(Memory memory, Pacer pacer, Shoe* shoe, Stream* stream):
    """Start with a long shot in every other deal, and add as many as the heaviest trial held."""
    cdef Rehearsal rehearsal = Rehearsal.__new__(Rehearsal)
    cdef int long_shots
    rehearsal.pacer, rehearsal.shoe, rehearsal.stream = pacer, shoe, stream
    index_sources(memory, pacer, shoe)
    set_prices(shoe, rehearsal.prices)
    rehearsal.set_odds(0.5)
    long_shots = rehearsal.try_deals().long_shots
    if long_shots:
        rehearsal.set_odds(0.5 + 2 * long_shots)
    return rehearsal.try_deals()
