"""Turn players into seats."""

import numpy as np

from libc.math cimport ldexp
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcmp

from pokeq._core.base.cards cimport card_count, card_mask, choose, highest_card, list_subsets
from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.base.pacer cimport pace
from pokeq._core.model.like_suits cimport find_symmetry
from pokeq._core.model.question cimport HANDS
from pokeq._core.model.symmetry cimport canonical
from pokeq._core.model.tally cimport new_tally

# Weights are scaled by a power of two until a deal's product reaches about 2 ** HEADROOM,
# which leaves the most room below for deals of tiny weights.
cdef int HEADROOM = 800


cdef Mask mask_of(tuple cards):
    cdef Mask mask = 0
    for card in cards:
        mask |= card_mask(card)
    return mask


cdef bint same_hands(const Hands* one, const Hands* other) noexcept:
    return one.count == other.count and (
        one.masks == other.masks
        or memcmp(one.masks, other.masks, one.count * sizeof(Mask)) == 0
        and memcmp(one.weights, other.weights, one.count * sizeof(double)) == 0
    )


cdef bint same_holding(const Seat* one, const Seat* other) noexcept:
    if one.ranged != other.ranged:
        return False
    return same_hands(&one.hands, &other.hands) if one.ranged else one.known == other.known


cdef bint are_all_equal(const double* weights, Py_ssize_t count) noexcept nogil:
    return count < 2 or memcmp(weights, weights + 1, (count - 1) * sizeof(double)) == 0


cdef double* even_weights(Seating seating, Py_ssize_t count, double weight) except NULL:
    """Uniform ranges share one list, so that a wide table's is written once."""
    cdef Py_ssize_t at
    if seating.even == NULL:
        seating.even = <double*>seating.memory.take(seating.widest * sizeof(double))
    for at in range(seating.even_count, count):
        seating.even[at] = weight
    seating.even_count = max(seating.even_count, count)
    return seating.even


cdef class SeatingMemory(Memory):
    """With the ranges whose own masks the seats point to."""

    cdef object borrowed


cdef Hands live_hands(Seating seating, hands, int exponent):
    """The weights lie side by side, or are one weight with a stride of 0."""
    cdef const Mask[::1] masks = hands.masks
    cdef const double[:] given = hands.weights
    cdef Py_ssize_t listed = masks.shape[0]
    cdef Mask blocked = ~seating.table.free
    cdef double scale = ldexp(1, exponent)
    cdef const double* weights = &given[0] if listed else NULL
    cdef SeatingMemory memory = <SeatingMemory>seating.memory
    if listed and not given.strides[0] and seating.table.free == seating.table.rules.deck:
        memory.borrowed = memory.borrowed, masks.base
        return Hands(listed, <Mask*>&masks[0], even_weights(seating, listed, scale), True)
    cdef Hands live = Hands(0, <Mask*>memory.take(listed * sizeof(Mask)), NULL, True)
    if listed > 1 and given.strides[0] not in (0, <int>sizeof(double)):
        raise ValueError("the core takes weights that lie side by side")
    if given.strides[0] and not are_all_equal(weights, listed):
        live.weights = <double*>memory.take(listed * sizeof(double))
    if listed > COMBO_COUNT:  # for fewer, taking the GIL back could cost more than the work
        with nogil:
            keep_live(&masks[0], weights, listed, blocked, scale, &live)
    elif listed:
        keep_live(&masks[0], weights, listed, blocked, scale, &live)
    if not live.weights:
        live.weights = even_weights(seating, live.count, scale)
    return live


cdef void keep_live(
    const Mask* masks, const double* weights, Py_ssize_t listed, Mask blocked, double scale,
    Hands* live,
) noexcept nogil:
    """Weights are kept only if `live` has room for them."""
    cdef Py_ssize_t count = 0, at
    cdef double heaviest = 0
    cdef Mask* kept = live.masks
    for at in range(listed):
        kept[count] = masks[at]
        count += not masks[at] & blocked
    live.count, count = count, 0
    if not live.weights:
        return
    for at in range(listed):
        live.weights[count] = weights[at]
        heaviest = max(heaviest, 0 if masks[at] & blocked else weights[at])
        count += not masks[at] & blocked
    # Dividing by the heaviest makes a uniform range's sums exact.
    for at in range(count):
        live.weights[at] = live.weights[at] / heaviest * scale
    live.uniform = are_all_equal(live.weights, count)


cdef class Seating:
    """The seats, board and question of a spot that has a deal.

    A player is a tuple of known card ids, or anything else with `masks` and `weights`.
    """

    def __cinit__(
        self, Ruleset ruleset not None, list players, tuple board, tuple dead, int ask, int seat
    ):
        cdef Table* table = &self.table
        cdef int at, ranges = 0
        self.memory = SeatingMemory.__new__(SeatingMemory)
        self.pacer = Pacer.__new__(Pacer)
        self.ruleset = ruleset
        if len(players) > MAX_SEATS:
            raise ValueError(f"the core seats at most {MAX_SEATS} players")
        table.rules = ruleset.rules
        table.seats = len(players)
        table.board = mask_of(board)
        table.dead = mask_of(dead)
        table.free = table.rules.deck & ~table.board & ~table.dead
        table.to_come = 5 - len(board)
        table.ask = ask
        table.asked_seat = seat
        for at in range(table.seats):
            if isinstance(players[at], tuple):
                table.seat[at].known = mask_of(players[at])
                table.seat[at].missing = table.rules.hole_count - len(players[at])
                table.free &= ~table.seat[at].known
            else:
                ranges += 1
                self.widest = max(self.widest, len(players[at].masks))
        for at in range(table.seats):
            fill_seat(self, players, at, HEADROOM // max(ranges, 1))
            table.varying += varies(&table.seat[at])
            table.like_share[table.seat[at].like] += 1
        for at in range(table.seats):
            table.like_share[at] = 1 / max(table.like_share[at], 1)

    cdef const Symmetry* symmetry(self) except NULL:
        """The suits that the cards and every range treat alike."""
        if not self.suits_known:
            with nogil:
                find_symmetry(self.pacer, &self.table, &self.suits)
            self.suits_known = True
        return &self.suits

    cdef const Hands* listed(self, int seat) except NULL:
        """The seat's hands, listed now if it has no range."""
        cdef Seat* holder = &self.table.seat[seat]
        cdef Hands* hands = &holder.hands
        cdef Py_ssize_t at
        if hands.masks == NULL and holder.like != seat:
            hands[0] = self.listed(holder.like)[0]
        elif hands.masks == NULL:
            hands.weights = <double*>self.memory.take(hands.count * sizeof(double))
            hands.masks = <Mask*>self.memory.take(hands.count * sizeof(Mask))
            list_subsets(self.table.free, holder.missing, holder.known, hands.masks)
            for at in range(hands.count):
                hands.weights[at] = 1
        return hands

    cdef Tally tally(self, bint sampled, Py_ssize_t hands=0):
        """Empty sums for the question, with rows for that many hands, or else for all."""
        if self.table.ask == HANDS and not hands:
            hands = self.table.seat[self.table.asked_seat].hands.count
        return new_tally(self.table.seats, self.table.ask, hands, sampled)

    def empty_tally(self) -> Tally:
        return self.tally(False)

    def empty_sample(self) -> Tally:
        return self.tally(True)

    def masks(self, int seat) -> np.ndarray:
        """The seat's live hands, in the order of its tally's rows."""
        cdef const Hands* hands = self.listed(seat)
        return np.array(<Mask[:hands.count]>hands.masks)

    def weights(self, int seat) -> np.ndarray:
        cdef const Hands* hands = self.listed(seat)
        return np.array(<double[:hands.count]>hands.weights)

    def pools(self) -> tuple:
        """For each hand of the asked seat: the first that is like it but for suits, whose row of
        a sample they share, and how many do."""
        if self.pooled is None:
            self.pooled = self.pools_of_seat(self.table.asked_seat)
        return self.pooled

    def pools_of_seat(self, int seat) -> tuple:
        return pools_of(self.pacer, self.listed(seat), self.symmetry())

    @property
    def asked_hands(self) -> int:
        return self.table.seat[self.table.asked_seat].hands.count

    @property
    def ask(self) -> int:
        return self.table.ask

    @property
    def kind(self) -> tuple:
        """What an engine must serve: the number of hole cards, whether hi-lo, and the question."""
        return self.table.rules.hole_count, self.table.rules.hi_lo, self.table.ask

    @property
    def varying_seats(self) -> list[int]:
        return [seat for seat in range(self.table.seats) if varies(&self.table.seat[seat])]


cdef tuple pools_of(Pacer pacer, const Hands* hands, const Symmetry* symmetry):
    cdef int32_t[::1] pools = np.arange(hands.count, dtype=np.int32)
    cdef uint8_t[::1] sizes = np.ones(hands.count, dtype=np.uint8)
    cdef Mask first
    cdef int32_t at, start = 0, found, left
    for at in range(hands.count if symmetry.swap_count else 0):
        first = canonical(symmetry, hands.masks[at])
        # It has the same top rank, and so lies among the hands just before.
        while highest_card(hands.masks[start]) >> 2 < highest_card(first) >> 2:
            start += 1
        found, left = start, at + 1 - start
        while left > 1:
            found += left // 2 * (hands.masks[found + left // 2] <= first)
            left -= left // 2
        pools[at] = found
        sizes[found] += found != at
        pace(pacer, 1)
    for at in range(hands.count if symmetry.swap_count else 0):
        sizes[at] = sizes[pools[at]]
    return pools.base, sizes.base


cdef bint is_shared(one, other) except -1:
    """Ranges read from the same text are different objects around the same arrays."""
    if isinstance(one, tuple) or isinstance(other, tuple):
        return one is other
    return one.masks is other.masks and one.weights is other.weights


cdef int fill_seat(Seating seating, list players, int at, int exponent) except -1:
    cdef Table* table = &seating.table
    cdef Seat* seat = &table.seat[at]
    cdef int free_count = card_count(table.free), earlier
    player = players[at]
    for earlier in range(at):
        if is_shared(players[earlier], player):
            seat[0] = table.seat[earlier]
            return 0
    if not isinstance(player, tuple):
        seat.hands = live_hands(seating, player, exponent)
        seat.ranged = not (
            seat.hands.uniform
            and <size_t>seat.hands.count == choose(free_count, table.rules.hole_count)
        )
        seat.missing = 0 if seat.ranged else table.rules.hole_count
    if not seat.ranged:
        seat.hands = Hands(choose(free_count, seat.missing), NULL, NULL, True)
    seat.like = 0
    while not same_holding(&table.seat[seat.like], seat):
        seat.like += 1
    return 0
