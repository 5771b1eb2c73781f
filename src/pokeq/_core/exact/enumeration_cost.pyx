"""What joint enumeration would cost, from a few seeded trial deals (Knuth's tree estimate)."""

from libc.stdint cimport uint8_t, uint64_t

from pokeq._core.base.cards cimport (
    Mask, card_count, card_mask, choose, signatures_of, suit_mask,
)
from pokeq._core.base.limits cimport MAX_SEATS
from pokeq._core.base.memory cimport Memory
from pokeq._core.base.random cimport Generator, generator_for, random_below
from pokeq._core.exact.board_classes cimport Deal, suited_cards_needed
from pokeq._core.model.costs cimport ns
from pokeq._core.model.question cimport CATEGORIES, NEXT_CARDS
from pokeq._core.model.seating cimport Seat, Seating, Table, first_like_suit, varies
from pokeq._core.ranking.rank_patterns cimport BINOMIAL, PATTERN_COUNT, pattern_of
from pokeq._core.ranking.tables cimport Rules

cdef enum:
    HANDS_TRIED = 32  # for each seat of a trial
    MOST_HANDS_GROUPED = 4096
    MOST_TRIALS = 256


cdef Mask draw_from(Generator* generator, Mask stub, int count) noexcept:
    cdef Mask drawn = 0
    while card_count(drawn) < count:
        drawn |= card_mask(random_below(generator, 52)) & stub
    return drawn


# One way down the tree of deals. Over many, each figure's mean is the whole tree's.
cdef struct Trial:
    Deal deal
    double deals
    double visits  # to partial deals, once for each tuple of rank groups that extends them
    double tuples_left


cdef void seat_hand(Trial* trial, int seat, Mask hole, double choices, double groups) noexcept:
    trial.deal.holes[seat] = hole
    trial.deal.stub &= ~hole
    trial.visits += trial.deals * trial.tuples_left
    trial.deals *= choices
    trial.tuples_left /= groups


cdef void run_trial(
    const Table* table, const double* groups, Generator* generator, Trial* trial
) noexcept:
    cdef Deal* deal = &trial.deal
    cdef const Seat* seat
    cdef int at, live, _try
    cdef Mask tried, hole = 0
    deal.board, deal.stub, deal.to_come = table.board, table.free, table.to_come
    for at in range(table.seats):
        seat = &table.seat[at]
        deal.holes[at] = seat.known
        if seat.ranged and trial.deals:
            live = 0
            for _try in range(HANDS_TRIED):
                tried = seat.hands.masks[random_below(generator, seat.hands.count)]
                if not tried & ~deal.stub:
                    hole, live = tried, live + 1
            seat_hand(trial, at, hole, <double>seat.hands.count * live / HANDS_TRIED, groups[at])
    for at in range(table.seats):
        seat = &table.seat[at]
        if seat.missing:
            seat_hand(
                trial, at, seat.known | draw_from(generator, deal.stub, seat.missing),
                choose(card_count(deal.stub), seat.missing), groups[at],
            )
    if table.ask == NEXT_CARDS:
        trial.deals *= card_count(deal.stub)
        deal.board |= draw_from(generator, deal.stub, 1)
        deal.stub &= ~deal.board
        deal.to_come -= 1


# How many tuples of ranks a seat's hands have, and how many ways they can look in one suit.
cdef struct Variety:
    double groups, looks


cdef Variety variety_of(const Table* table, const Seat* seat):
    cdef int size = table.rules.hole_count if seat.ranged else seat.missing, at, pattern
    cdef int patterns = PATTERN_COUNT[table.rules.rank_count][size]
    cdef double groups = min(patterns, seat.hands.count >> (size + 1)) if seat.ranged else patterns
    cdef Variety variety = Variety(0, 0)
    if not seat.ranged or seat.hands.count > MOST_HANDS_GROUPED:
        return Variety(groups, groups * (1 << size) * 0.9 ** size)
    cdef Memory scratch = Memory.__new__(Memory)
    cdef uint64_t* seen = <uint64_t*>scratch.zeroed(patterns * sizeof(uint64_t))
    for at in range(seat.hands.count):
        pattern = pattern_of(seat.hands.masks[at], size)
        variety.groups += not seen[pattern]
        seen[pattern] |= (<uint64_t>1) << <uint8_t>signatures_of(seat.hands.masks[at])
    for pattern in range(patterns):
        variety.looks += card_count(seen[pattern])
    return variety


cdef double plain_cost(const Rules* rules, int seats, int to_come) except -1:
    """Of the term without flushes."""
    cdef double lanes = PATTERN_COUNT[rules.rank_count][to_come]
    if to_come == 5:  # most seats' ranks are still there from the deal before
        return ns("classes.preflop") + lanes * (
            ns("classes.preflop_lane") + ns("classes.preflop_column") * rules.pair_count
            + ns("classes.preflop_seat") * seats
        )
    return ns("classes.start") + ns("classes.card") * to_come + seats * (
        ns("classes.seat") + lanes * (ns("classes.lane") + ns("classes.column") * rules.pair_count)
    )


# What the suits' corrections go through: sizes of suited sets, such sets, and rank patterns.
cdef struct FlushWork:
    double starts, sets, lanes


cdef void add_flush_work(
    FlushWork* work, const Table* table, const Trial* trial, int suit
) noexcept:
    cdef const Deal* deal = &trial.deal
    cdef int stock = card_count(deal.stub & suit_mask(suit)), suited
    cdef int needed = suited_cards_needed(table.rules, table.seats, deal, suit)
    cdef double sets
    for suited in range(needed, deal.to_come + 1):
        sets = trial.deals * BINOMIAL[stock][suited]
        work.starts += trial.deals
        work.sets += sets
        work.lanes += sets * PATTERN_COUNT[table.rules.rank_count][deal.to_come - suited]


cdef double flush_cost(const Table* table, int to_come, FlushWork work) except -1:
    cdef int columns = table.rules.pair_count if to_come < 5 else 1
    if to_come == 5 and not table.rules.hi_lo and table.ask != CATEGORIES:
        return work.starts * table.seats * ns("winners.start") + work.lanes * ns("winners.lane") + (
            work.sets * table.seats * ns("winners.seat")
        )
    return (
        work.starts * ns("flushes.start")
        + work.sets * (ns("flushes.suited_set") + table.seats * ns("flushes.seat"))
        + work.lanes * table.seats * (ns("classes.lane") + ns("classes.column") * columns)
    )


def enumeration_cost(Seating seating not None) -> float:
    """Nanoseconds."""
    cdef const Table* table = &seating.table
    cdef Generator generator = generator_for(0, 0)
    cdef Trial trial
    cdef Variety variety
    cdef int trials = min(4 << table.varying, MOST_TRIALS) if table.varying else 1, _trial, at, suit
    cdef int to_come = table.to_come - (table.ask == NEXT_CARDS)
    cdef double groups[MAX_SEATS]
    cdef FlushWork flushes = FlushWork(0, 0, 0)
    cdef double deals = 0, visits = 0, cost = ns("enumeration.start")
    cdef double tuples = card_count(table.free) if table.ask == NEXT_CARDS else 1, looks = tuples
    for at in range(table.seats):
        if varies(&table.seat[at]):
            variety = variety_of(table, &table.seat[at])
            cost += ns("enumeration.card") * table.rules.hole_count * table.seat[at].hands.count
            groups[at] = variety.groups
            tuples *= variety.groups
            looks *= variety.looks
    for _trial in range(trials):
        trial.deals, trial.visits, trial.tuples_left = 1.0 / trials, 0, tuples
        run_trial(table, groups, &generator, &trial)
        deals += trial.deals
        visits += trial.visits
        for suit in range(4 if trial.deals and to_come else 0):
            if first_like_suit(table, trial.deal.board, suit) == suit:
                add_flush_work(&flushes, table, &trial, suit)
    cost += ns("enumeration.visit") * visits
    if to_come == 0:
        return cost + deals * (
            ns("enumeration.river")
            + table.seats * ns("enumeration.river_column") * (1 + table.rules.pair_count)
        )
    cost += deals * (
        ns("enumeration.deal") + ns("enumeration.term") * table.seats * (2 if to_come < 5 else 3)
    )
    cost += min(tuples, deals) * plain_cost(table.rules, table.seats, to_come)
    # The dearest corrections, for suited hands, are rare among deals but are shared the least.
    looks *= ns("flushes.preflop_factor") if to_come == 5 else ns("flushes.postflop_factor")
    cost += flush_cost(table, to_come, flushes) * min(1, looks / max(deals, 1))
    return cost * (ns("enumeration.categories_factor") if table.ask == CATEGORIES else 1)
