# cython: cdivision=True
# One known hand against several random ones.
#
# A shuffled deck is dealt out into as many deals as it holds. Any choice among all those hands is
# as fair a deal, and counting the hands that the known one beats or ties settles every choice at
# once. The rivals share the rest of the pot evenly. How often they tie comes from the deals as
# dealt, and they win alone in the rest of the known hand's losses.

from libc.stdint cimport int64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport card_count, choose
from pokeq._core.base.limits cimport MAX_SEATS, MOST_RIVAL_HANDS, POT
from pokeq._core.base.memory cimport Memory
from pokeq._core.model.question cimport EQUITY
from pokeq._core.model.seating cimport Table
from pokeq._core.model.showdown cimport winners_part
from pokeq._core.model.tally cimport SHARES, TIES, WINS
from pokeq._core.sampling.observation cimport Unit, pooled_seat
from pokeq._core.simd.kernels cimport RandomRivals, SeatSums, Tile, TileDeals


cdef inline int deals_a_deck(const Table* table) noexcept:
    """1 for any other kind of spot. Beside a known hand, a deck holds at most MOST_RIVAL_HANDS."""
    cdef int size = table.rules.hole_count, rivals = 0, seat
    for seat in range(table.seats):
        rivals += table.seat[seat].missing == size
    cdef bint beside_one_known = table.varying == rivals and table.seats == rivals + 1
    if table.ask == EQUITY and not table.rules.hi_lo and beside_one_known and rivals >= 2:
        return card_count(table.free) // (size * rivals)
    return 1


cdef inline RandomRivals* new_random_rivals(Memory memory, const Table* table) except NULL:
    cdef RandomRivals* rivals = <RandomRivals*>memory.zeroed(sizeof(RandomRivals))
    cdef int seated = table.seats - 1, hands = deals_a_deck(table) * seated, beaten, tied, sharing
    cdef int64_t choices[MOST_RIVAL_HANDS + 1][MAX_SEATS]
    cdef SeatSums* sums
    cdef int64_t ways
    rivals.hole_count, rivals.deals_a_deck = table.rules.hole_count, deals_a_deck(table)
    while table.seat[rivals.known_seat].missing:
        rivals.known_seat += 1
    for beaten in range(hands + 1):
        for sharing in range(seated + 1):
            choices[beaten][sharing] = choose(beaten, sharing)
    for beaten in range(hands + 1):
        for tied in range(hands + 1 - beaten):
            sums = &rivals.seatings[beaten][tied]
            sums.win, sums.top = choices[beaten][seated], choices[beaten + tied][seated]
            for sharing in range(min(tied, seated) + 1):
                ways = choices[tied][sharing] * choices[beaten][seated - sharing]
                sums.share += ways * winners_part(1 + sharing).share
    return rivals


cdef inline TileDeals part_of(const TileDeals* deals, int first, int count) noexcept nogil:
    cdef TileDeals part = deals[0]
    part.cards, part.count = deals.cards + first, count
    part.plain += first * deals.seats
    if deals.flush:
        part.flush += first * deals.seats
    return part


cdef inline int64_t add_counted(
    const Table* table, const RandomRivals* rivals, const Tile* tile, const TileDeals* deals,
    int turn, int turns, double weight, Unit* unit,
) noexcept nogil:
    """All of a deck's choices together weigh as much as its deals do.

    The window meets `turns` tiles, and each deck is played as dealt on one of them, so that a rare
    tie has as many deals to show in. Returns the showdowns as if every deck had been played.
    """
    cdef int decks = deals.count // rivals.deals_a_deck
    cdef int played = (decks + turns - 1) // turns * rivals.deals_a_deck
    cdef TileDeals part = part_of(deals, min(turn % turns * played, deals.count - played), played)
    cdef SeatSums as_dealt[MAX_SEATS]
    memset(as_dealt, 0, table.seats * sizeof(SeatSums))
    cdef int64_t showdowns = table.rules.kernels.meet(tile, &part, as_dealt)
    cdef int known = rivals.known_seat, pool = pooled_seat(table, known == 0), seat
    cdef SeatSums own
    cdef int64_t ways = table.rules.kernels.count_rivals(tile, deals, rivals, &own)
    # A hand that beats them all wins in every way to seat them.
    cdef double each = weight * rivals.deals_a_deck / (
        rivals.seatings[rivals.deals_a_deck * (table.seats - 1)][0].win
    )
    unit.mass += each * (ways * POT)
    unit.figures[SHARES][known] += each * own.share
    unit.figures[WINS][known] += each * (own.win * POT)
    unit.figures[TIES][known] += each * ((own.top - own.win) * POT)
    unit.figures[SHARES][pool] += each * (ways * POT - own.share)
    weight *= <double>deals.count / played
    cdef int64_t shared_losses = showdowns - as_dealt[known].top
    for seat in range(table.seats):
        if seat != known:
            shared_losses -= as_dealt[seat].win
            unit.figures[TIES][pool] += weight * ((as_dealt[seat].top - as_dealt[seat].win) * POT)
    unit.figures[WINS][pool] += (each * (ways - own.top) - weight * shared_losses) * POT
    return showdowns * deals.count // played
