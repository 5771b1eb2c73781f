"""A hand or a range against a range: each of one seat's hands is scored against all the other's."""

from libc.math cimport INFINITY
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memset

from pokeq._core.base.cards cimport Mask
from pokeq._core.base.limits cimport LANES
from pokeq._core.base.memory cimport Memory
from pokeq._core.exact.matchup_tables.layout cimport (
    HIGHER, LOWER, NEITHER, Lanes, Rivals, Shape, choose_lanes, find_shape, lay_out,
    make_room, prepare_lanes, ranks_of, suited_count, suits_of,
)
from pokeq._core.exact.matchup_tables.records cimport Scorer, standing_of, start_scorer
from pokeq._core.exact.matchup_tables.terms cimport (
    Terms, classes_needed, first_like, list_terms, new_terms
)
from pokeq._core.exact.standing cimport add_standing
from pokeq._core.model.costs cimport ns
from pokeq._core.model.question cimport HANDS
from pokeq._core.model.seating cimport Hands, Seating, Table
from pokeq._core.model.symmetry cimport Symmetry, canonical
from pokeq._core.model.tally cimport Sums, Tally
from pokeq._core.ranking.rank_patterns cimport COLUMN, COLUMN_COUNT, PATTERN_COUNT
from pokeq._core.simd.matchups cimport Standing


cdef int scored_seat(const Table* table) noexcept:
    """Whose hands to score one by one: the narrower seat's, unless the question is about them."""
    if table.ask == HANDS:
        return table.asked_seat
    return table.seat[1].hands.count < table.seat[0].hands.count


cdef int columns_with(const Shape* shape, int suits) noexcept:
    cdef int count = 0, column
    for column in range(COLUMN_COUNT):
        count += shape.suits[column] & suits != 0
    return count


cdef int pairs_with_both(const Shape* shape, int suits, int others) noexcept:
    cdef int count = 0, rank, held
    for rank in range(13):
        held = shape.suits[COLUMN[rank][rank]]
        count += held & suits != 0 and held & others != 0
    return count


cdef int suits_of_kind(int suit, int kind) noexcept:
    """A bit for each pair of suits."""
    cdef int higher = 0xF << 4 * suit, lower = 0x1111 << suit
    return (higher if kind & HIGHER else ~higher) & (lower if kind & LOWER else ~lower)


def tables_cost(Seating seating not None) -> float:
    """Nanoseconds, or infinity unless the spot is heads-up, with a hand that varies."""
    cdef const Table* table = &seating.table
    if table.seats != 2 or not table.varying:
        return INFINITY
    cdef int seat = scored_seat(table), suit, other, kind, suits = 0, before, columns
    cdef const Hands* hands = seating.listed(seat)
    cdef Shape own, rivals
    cdef Lanes lanes
    find_shape(&own, hands)
    find_shape(&rivals, &table.seat[1 - seat].hands)
    choose_lanes(&lanes, &own, &rivals)
    cdef double vectors = lanes.rivals[<int>NEITHER] // LANES
    cdef double listed = PATTERN_COUNT[table.rules.rank_count][table.to_come]
    cdef double played = listed * columns_with(&own, -1), played_vectors = played * vectors, classes
    cdef double needed[3]
    for suit in range(4):
        if first_like(table.board, table.dead, suit) != suit:
            continue
        for kind in range(3):
            needed[kind] = classes_needed(table.rules, table.board, table.dead, suit, kind)
        listed += needed[2]
        for kind in range(4 if needed[2] else 0):
            before, suits = suits, 0
            for other in range(suit, 4):
                if first_like(table.board, table.dead, other) == suit:
                    suits |= suits_of_kind(other, kind)
            columns = columns_with(&own, suits)
            if kind == LOWER:  # a pair's two cards play alike
                columns -= pairs_with_both(&own, suits, before)
            for other in range(4):
                classes = columns * needed[suited_count(max(kind, other))]
                played += classes
                played_vectors += classes * (lanes.rivals[other] // LANES)
    return (
        ns("tables.start") + ns("tables.class") * listed
        + ns("tables.rival") * table.seat[1 - seat].hands.count
        + ns("tables.packing") * lanes.packed * lanes.width
        + (ns("tables.play") * played + ns("tables.play_vector") * played_vectors)
        * (ns("tables.preflop_factor") if table.to_come > 2 else 1)
        + (ns("tables.hand") + ns("tables.hand_vector") * vectors) * hands.count
    )


cdef class MatchupTables:
    cdef Seating seating
    cdef Lanes lanes
    cdef Terms* terms
    cdef const Symmetry* symmetry  # NULL for a single hand
    cdef int seat
    cdef const Hands* own
    cdef const Hands* rival
    cdef Mask blockers  # the scored hands' cards
    cdef int16_t own_at[COLUMN_COUNT][16]  # by ranks and suits: the scored hand's index, or -1
    cdef uint8_t columns[COLUMN_COUNT]  # of the scored hands
    cdef readonly int units

    def __cinit__(self, Seating seating not None):
        cdef const Table* table = &seating.table
        cdef Shape own, rivals
        cdef int at
        self.seating, self.seat = seating, scored_seat(table)
        self.own = seating.listed(self.seat)
        if self.own.count > 1:
            self.symmetry = seating.symmetry()
        find_shape(&own, self.own)
        find_shape(&rivals, &table.seat[1 - self.seat].hands)
        choose_lanes(&self.lanes, &own, &rivals)
        make_room(&self.lanes, seating.memory, table.to_come)
        self.rival = seating.listed(1 - self.seat)
        self.terms = new_terms(seating.memory, table.rules, &self.lanes, table.to_come)
        with nogil:
            memset(self.own_at, -1, sizeof(self.own_at))
            for at in range(self.own.count):
                self.own_at[ranks_of(self.own.masks[at])][suits_of(self.own.masks[at])] = at
                self.blockers |= self.own.masks[at]
            for at in range(COLUMN_COUNT):
                self.columns[self.units] = at
                self.units += own.suits[at] != 0
            if self.lanes.packed:
                prepare_lanes(&self.lanes)
            list_terms(self.terms, table.board, table.dead)

    cdef void count_hands(
        self, Scorer* scorer, Rivals* rivals, const int16_t* by_suits, Sums* sums
    ) noexcept nogil:
        """The hands with one pair of ranks. Those that are alike but for suits are scored once."""
        cdef Standing standings[16]
        cdef int rivals_left[16]
        cdef int suits, at, first, scored = 0
        cdef Mask hole
        for suits in range(16):
            at = by_suits[suits]
            if at < 0:
                continue
            hole = self.own.masks[at]
            first = suits_of(canonical(self.symmetry, hole)) if self.symmetry else suits
            if not scored >> first & 1:
                standings[first] = standing_of(scorer, hole, rivals, hole)
                rivals_left[first] = scorer.rivals_left
                scored |= 1 << first
            sums.deals += <uint64_t>self.terms.runouts * rivals_left[first]
            add_standing(sums, self.seat, at, self.own.weights[at], standings[first])

    def run(self, int start, int stop) -> Tally:
        """A unit is the scored seat's hands with one pair of ranks."""
        cdef Tally tally = self.seating.tally(False)
        cdef Memory memory = Memory.__new__(Memory)
        cdef Scorer* scorer = <Scorer*>memory.take(sizeof(Scorer))
        cdef Rivals* rivals = <Rivals*>memory.take(sizeof(Rivals))
        cdef int unit
        with nogil:
            start_scorer(scorer, self.terms)
            lay_out(rivals, &self.lanes, self.rival, self.blockers)
            for unit in range(start, stop):
                self.count_hands(scorer, rivals, self.own_at[self.columns[unit]], &tally.sums)
        return tally
