"""Choose how a spot's ranges are dealt, and prepare for it."""

from libc.math cimport INFINITY, ceil, exp, log

from .cards cimport card_count, choose
from .generator cimport random_fraction
from .memory cimport Memory
from .prices cimport lift_long_shots, priced, set_prices
from .seating cimport Hands

# Whole deals are redrawn as long as at least this many of so many tries succeed.
cdef enum:
    TRIAL_DEALS = 24
    MOST_TRIES = 8192

# Nanoseconds, to compare methods and size shards.
cdef double DRAW_COST = 5, COLLISION_COST = 10, CARD_COST = 3, SCAN_COST = 1.5
cdef double PROBE_COST_A_CARD = 9, TRIALS_IN_TURN_COST = 1e8

cdef int32_t BINOMIAL[52][6]
for cards in range(52):
    for picks in range(6):
        BINOMIAL[cards][picks] = choose(cards, picks)


cdef inline int32_t deck_index(Mask cards) noexcept nogil:
    """The place of `cards` in the ascending list of all sets of that size."""
    cdef int32_t index = 0
    cdef int size = 0
    while cards:
        size += 1
        index += BINOMIAL[take_lowest(&cards)][size]
    return index


cdef int32_t subset_index(Mask cards, Mask universe) noexcept nogil:
    cdef Mask renumbered = 0
    while cards:
        renumbered |= card_mask(card_count(universe & (card_mask(take_lowest(&cards)) - 1)))
    return deck_index(renumbered)


cdef double scan(const Source* source, const double* odds, Stream* stream) noexcept nogil:
    """Draw from the hands still live, and return the sum of their odds."""
    cdef double total = 0, target
    cdef int32_t at
    for at in range(<int32_t>source.count):
        total += odds[at] * (source.masks[at] & stream.taken == 0)
    target = total * random_fraction(&stream.generator)
    for at in range(<int32_t>source.count):
        target -= odds[at] * (source.masks[at] & stream.taken == 0)
        if target < 0:
            stream.hand[source.seat] = at
            return total
    return 0


cdef double probe(
    const Table* table, const Source* source, const double* odds, Stream* stream
) noexcept nogil:
    """As `scan`, from a sample of the hands that the cards left can make; the sum is unbiased."""
    cdef int size = table.rules.hole_count, _probe
    cdef double total = 0
    cdef int32_t at
    for _probe in range(source.probes):
        stream.top = 0
        at = source.places[deck_index(draw_cards(stream, size))] - 1
        if at >= 0:
            total += odds[at]
            if total * random_fraction(&stream.generator) < odds[at]:
                stream.hand[source.seat] = at
    return total / source.probes * choose(card_count(table.free & ~stream.taken), size)


cdef double log_weight_in_turn(const Shoe* shoe, Stream* stream) noexcept nogil:
    cdef const Source* source
    cdef const double* odds
    cdef double log_weight = 0, live
    cdef int turn
    cdef int32_t hand
    stream.taken = 0
    for turn in range(shoe.source_count):
        source = &shoe.sources[turn]
        odds = shoe.prices.odds[source.seat]
        if source.probes:
            live = probe(shoe.table, source, odds, stream)
        else:
            live = scan(source, odds, stream)
        if live == 0:
            return -INFINITY
        hand = stream.hand[source.seat]
        log_weight += log(live / odds[hand]) + log(shoe.table.seat[source.seat].hands.weights[hand])
        stream.holes[source.seat] = source.masks[hand]
        stream.taken |= source.masks[hand]
    return log_weight


cdef double deal_in_turn(const Shoe* shoe, Stream* stream) noexcept nogil:
    """Seat the ranges one after another. The weight corrects for that, and is 0 at a dead end."""
    # Single precision hides the last-digit differences between maths libraries.
    return <float>exp(min(log_weight_in_turn(shoe, stream) - shoe.log_scale, 80))


cdef const Slot* alias_slots(Memory memory, const Hands* hands) except NULL:
    cdef Memory scratch = Memory.__new__(Memory)
    cdef Slot* slots = <Slot*>memory.take(hands.count * sizeof(Slot))
    cdef double* fill = <double*>scratch.take(hands.count * sizeof(double))
    # Underfull slots stack up from the start, and overfull ones down from the end.
    cdef int32_t* stacks = <int32_t*>scratch.take(hands.count * sizeof(int32_t))
    cdef int32_t under = 0, over = hands.count, at, donor
    cdef double mean = 0
    for at in range(hands.count):
        mean += hands.weights[at]
    mean /= hands.count
    for at in range(hands.count):
        fill[at] = hands.weights[at] / mean
        slots[at] = Slot(0, at)
        stacks[under] = stacks[over - 1] = at
        under += fill[at] < 1
        over -= fill[at] >= 1
    while under and over < hands.count:
        at, donor = stacks[under - 1], stacks[over]
        slots[at] = Slot(<uint32_t>(fill[at] * 4294967296.0), donor)
        fill[donor] = (fill[donor] + fill[at]) - 1
        stacks[under - 1] = donor
        under -= fill[donor] >= 1
        over += fill[donor] < 1
    return slots


cdef const int32_t* place_table(Memory memory, int hole_count, const Source* source) except NULL:
    cdef size_t size = choose(52, hole_count) * sizeof(int32_t)
    cdef int32_t* places = <int32_t*>memory.zeroed(size)
    cdef int32_t at
    for at in range(<int32_t>source.count):
        places[deck_index(source.masks[at])] = at + 1
    return places


cdef double probes_needed(const Shoe* shoe, const Source* source) noexcept:
    """Enough to find about one of the range's weighty hands for each seat that adds noise."""
    cdef const double* odds = shoe.prices.odds[source.seat]
    cdef double total = 0, squares = 0
    cdef int32_t at
    for at in range(<int32_t>source.count):
        total += odds[at]
    for at in range(<int32_t>source.count):
        squares += (odds[at] / total) * (odds[at] / total)
    return ceil(
        shoe.source_count * squares
        * choose(card_count(shoe.table.free), shoe.table.rules.hole_count)
    )


cdef int prepare_sources(Memory memory, Shoe* shoe) except -1:
    cdef const Table* table = shoe.table
    cdef const Hands* hands
    cdef Source* source
    cdef int seat
    by_width = [(table.seat[seat].hands.count, table.seat[seat].like, seat)
                for seat in range(table.seats) if table.seat[seat].ranged]
    for _, like, seat in sorted(by_width):
        source = &shoe.sources[shoe.source_count]
        hands = &table.seat[<int>like].hands
        shoe.source_count += 1
        if like != seat:
            source[0] = (source - 1)[0]
        elif not hands.uniform:
            source.slots = alias_slots(memory, hands)
        source.seat, source.count, source.masks = seat, hands.count, hands.masks
    return 0


cdef double cost_of_redrawing(const Shoe* shoe, Stream* stream) noexcept:
    cdef int deals = 0, seated, _try
    cdef double cost = 0
    for _try in range(MOST_TRIES):
        seated = try_ranges(shoe, stream)
        deals += seated == shoe.source_count
        cost += DRAW_COST * seated + (seated < shoe.source_count) * COLLISION_COST
        if deals == TRIAL_DEALS:
            return cost / deals
    return INFINITY


cdef double choose_probes(Memory memory, Shoe* shoe) except -1:
    """Let each seat probe or scan, whichever is cheaper. Returns the cost of one try."""
    cdef const Table* table = shoe.table
    cdef double probe_cost = PROBE_COST_A_CARD * table.rules.hole_count, cost = 0, probes
    cdef Source* source
    cdef int turn
    for turn in range(shoe.source_count):
        source = &shoe.sources[turn]
        if table.seat[source.seat].like != source.seat:
            source.probes, source.places = (source - 1).probes, (source - 1).places
        else:
            probes = probes_needed(shoe, source)
            source.probes = <int>probes if probes * probe_cost < source.count * SCAN_COST else 0
            if source.probes and source.places == NULL:
                source.places = place_table(memory, table.rules.hole_count, source)
        cost += 40 + (source.probes * probe_cost if source.probes else source.count * SCAN_COST)
    return cost


cdef int long_shots_held(const Shoe* shoe, const Stream* stream) noexcept:
    """How many seats of the current deal hold a hand whose odds were lifted far."""
    cdef int count = 0, turn, seat
    cdef double weight
    for turn in range(shoe.source_count):
        seat = shoe.sources[turn].seat
        weight = shoe.table.seat[seat].hands.weights[stream.hand[seat]]
        count += shoe.prices.odds[seat][stream.hand[seat]] > 4 * priced(
            &shoe.prices, stream.holes[seat], weight
        )
    return count


cdef struct Trials:
    double deal_cost  # infinite if no deal was found
    double deals_per_unweighted  # that tell as much as one deal without a weight
    int long_shots  # in the heaviest deal


cdef Trials try_in_turn(Shoe* shoe, Stream* stream, double try_cost) noexcept:
    cdef Trials trials = Trials(INFINITY, 1, shoe.source_count)
    cdef double log_weights[TRIAL_DEALS]
    cdef double cost = 0, heaviest = -INFINITY, total = 0, squares = 0
    cdef int deals = 0, at
    while deals < TRIAL_DEALS and (cost < TRIALS_IN_TURN_COST or cost < 100 * try_cost):
        log_weights[deals] = log_weight_in_turn(shoe, stream)
        if log_weights[deals] > heaviest:
            heaviest, trials.long_shots = log_weights[deals], long_shots_held(shoe, stream)
        deals += log_weights[deals] > -INFINITY
        cost += try_cost
    if deals:
        shoe.log_scale = ceil(heaviest)
        for at in range(deals):
            total += exp(log_weights[at] - heaviest)
            squares += exp(2 * (log_weights[at] - heaviest))
        trials.deal_cost, trials.deals_per_unweighted = cost / deals, deals * squares / total**2
    return trials


cdef Trials prepare_in_turn(Memory memory, Shoe* shoe, Stream* stream):
    """Start with a long shot in every other deal, and add as many as the heaviest trial held."""
    cdef const Table* table = shoe.table
    cdef Trials trials
    cdef bint lifted
    shoe.in_turn = True
    set_prices(memory, table, &shoe.prices)
    lifted = lift_long_shots(memory, table, &shoe.prices, 0.5 / shoe.source_count)
    trials = try_in_turn(shoe, stream, choose_probes(memory, shoe))
    if not lifted or not trials.long_shots:
        return trials
    lift_long_shots(memory, table, &shoe.prices, (0.5 + 2 * trials.long_shots) / shoe.source_count)
    return try_in_turn(shoe, stream, choose_probes(memory, shoe))


cdef class Dealer:
    """Trial deals from a fixed seed pick the method, so that it depends on the spot alone."""

    def __cinit__(self, Seating seating not None):
        cdef Shoe* shoe = &self.shoe
        cdef Stream stream
        cdef Trials trials
        cdef int seat
        self.seating = seating
        shoe.table = &seating.table
        prepare_sources(seating.memory, shoe)
        open_stream(shoe.table, 0, 0, &stream)
        self.deal_cost = cost_of_redrawing(shoe, &stream)
        self.deals_per_unweighted = 1
        if self.deal_cost == INFINITY:
            trials = prepare_in_turn(seating.memory, shoe, &stream)
            self.deal_cost = trials.deal_cost
            self.deals_per_unweighted = trials.deals_per_unweighted
        for seat in range(shoe.table.seats):
            self.deal_cost += 2 + CARD_COST * shoe.table.seat[seat].missing
