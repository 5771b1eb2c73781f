"""Choose how a spot's ranges are dealt, and prepare for it."""

from libc.math cimport INFINITY, log
from libc.stdint cimport int32_t, uint32_t, uint64_t

from pokeq._core.base.memory cimport Memory
from pokeq._core.base.pacer cimport Pacer, pace
from pokeq._core.model.costs cimport ns
from pokeq._core.model.seating cimport Hands, Table
from pokeq._core.sampling.draws cimport Slot, Source, open_stream
from pokeq._core.sampling.rehearsal cimport Trials, least_cost_in_turn, prepare_in_turn
from pokeq._core.sampling.seat_graph cimport count_seatings

cdef int TRIAL_DEALS = 24  # enough to tell what redrawing costs
cdef int MOST_TRIES = 8192
# Dealing seat by seat must be this many times cheaper, to pay for its index and its weights.
cdef double IN_TURN_GAIN = 2
# Counting the ways to seat a crowded table may cost as much as this many deals seat by seat, which
# is a rough sample's worth, and at most this many nanoseconds.
COUNTING_DEALS = 16_384
cdef double MOST_COUNTING = 2e8


cdef const Slot* alias_slots(Memory memory, Pacer pacer, const Hands* hands) except NULL:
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
        pace(pacer, 1)
    while under and over < hands.count:
        at, donor = stacks[under - 1], stacks[over]
        slots[at] = Slot(<uint32_t>(fill[at] * 4294967296.0), donor)
        fill[donor] = (fill[donor] + fill[at]) - 1
        stacks[under - 1] = donor
        under -= fill[donor] >= 1
        over += fill[donor] < 1
        pace(pacer, 1)
    return slots


cdef int prepare_sources(Seating seating, Shoe* shoe) except -1:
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
        elif hands.uniform:
            source.count = hands.count
        else:
            source.slots = alias_slots(seating.memory, seating.pacer, hands)
            source.count = hands.count
        source.seat, source.masks = seat, hands.masks
    return 0


cdef double cost_of_redrawing(const Shoe* shoe, Stream* stream) noexcept:
    cdef int deals = 0, seated, _try
    cdef double cost = 0, draw = ns("dealer.draw"), collision = ns("dealer.collision")
    for _try in range(MOST_TRIES):
        seated = try_ranges(shoe, stream)
        deals += seated == shoe.source_count
        cost += draw * seated + (seated < shoe.source_count) * collision
        if deals == TRIAL_DEALS:
            return cost / deals
    return INFINITY


cdef double cost_by_graph(const Shoe* shoe, Stream* stream) noexcept:
    cdef int deals = 0, tries
    for tries in range(1, MOST_TRIES + 1):
        deals += try_graph(shoe, stream)
        if deals == TRIAL_DEALS:
            return ns("graph.seat") * shoe.source_count * tries / deals
    return INFINITY


cdef int choose_crowded_method(Dealer dealer, Stream* stream) except -1:
    """Weighted deals come last: no trial can show that there is no rare and heavy one."""
    cdef Seating seating = dealer.seating
    cdef Shoe* shoe = &dealer.shoe
    cdef Trials trials = prepare_in_turn(seating.memory, seating.pacer, shoe, stream)
    cdef double in_turn = trials.deal_cost * trials.deals_per_unweighted
    if dealer.deal_cost <= IN_TURN_GAIN * in_turn < INFINITY:
        return 0
    shoe.graph = count_seatings(
        seating.memory, seating.pacer, shoe,
        min(COUNTING_DEALS * min(in_turn, MOST_COUNTING), MOST_COUNTING),
    )
    shoe.crowded = True
    dealer.deal_cost = cost_by_graph(shoe, stream) if shoe.graph else INFINITY
    if dealer.deal_cost > IN_TURN_GAIN * in_turn:
        shoe.in_turn = True
        dealer.deal_cost = trials.deal_cost
        dealer.deals_per_unweighted = trials.deals_per_unweighted
    return 0


cdef double log_weight_of_a_try(const Shoe* shoe) noexcept:
    """What all deals would weigh together, if `try_deal` always gave 1."""
    cdef const Source* source
    cdef const Hands* hands
    cdef double logs = shoe.scale * log(2) if shoe.in_turn else 0, total
    cdef Py_ssize_t at
    cdef int turn
    if shoe.crowded and not shoe.in_turn:
        return log(shoe.graph[shoe.source_count - 1].weight)
    for turn in range(shoe.source_count):
        source = &shoe.sources[turn]
        hands = &shoe.table.seat[source.seat].hands
        if shoe.in_turn:
            total = (hands.weights[0] if hands.uniform else 1) * source.index.words / source.window
        else:
            total = 0
            for at in range(hands.count):
                total += hands.weights[at]
        logs += log(total)
    return logs


cdef class Dealer:
    """Trial deals from a fixed seed pick the method, so that it depends on the spot alone."""

    def __cinit__(self, Seating seating not None):
        cdef Shoe* shoe = &self.shoe
        cdef Stream stream
        cdef int seat
        self.seating = seating
        shoe.table = &seating.table
        prepare_sources(seating, shoe)
        open_stream(shoe.table, 0, 0, &stream)
        self.deal_cost = cost_of_redrawing(shoe, &stream)
        self.deals_per_unweighted = 1
        if self.deal_cost > IN_TURN_GAIN * least_cost_in_turn(shoe):
            choose_crowded_method(self, &stream)
        for seat in range(shoe.table.seats):
            self.deal_cost += ns("dealer.seat") + ns("dealer.card") * shoe.table.seat[seat].missing

    @property
    def is_crowded(self) -> bool:
        return self.shoe.crowded

    def log_weight(self, uint64_t seed, int deals) -> float:
        """The logarithm of the weight of all the ranges' deals, by a sample of this many."""
        cdef double total = 0, tries = 0, weight
        cdef Stream stream
        with nogil:
            open_stream(self.shoe.table, seed, 0, &stream)
            while deals:
                weight = try_deal(&self.shoe, &stream)
                total, tries, deals = total + weight, tries + 1, deals - (weight > 0)
        return log(total / tries) + log_weight_of_a_try(&self.shoe)
