"""Expected prizes by the Independent Chip Model: each place in turn goes to one of the players
who are left, with chances in proportion to their stacks."""

from libc.math cimport exp, expm1, log, sqrt

from pokeq._core.base.cards cimport Mask, card_count, take_lowest
from pokeq._core.base.memory cimport Memory

cdef enum:
    MOST_FOR_SETS = 12  # players

# Within these, no sum of stacks and no reciprocal of one overflows.
cdef double _LEAST_STACK = 1e-300, _MOST_STACK = 1e300
LEAST_STACK, MOST_STACK = _LEAST_STACK, _MOST_STACK
cdef double NEGLIGIBLE = 1e-16  # as a chance
cdef double START = 1e-6  # the chance that anyone has finished when the race's steps begin


cdef class Field:
    """Players who are paid these prizes, with room to work out one row of stacks at a time."""

    cdef Memory memory
    cdef int players, places
    cdef const double* prizes

    def __cinit__(self, int players, const double[::1] prizes):
        self.memory, self.players = Memory.__new__(Memory), players
        self.places, self.prizes = prizes.shape[0], &prizes[0]

    cdef void add_prizes(self, const double* stacks, double* worth) noexcept nogil:
        """For the players who have chips."""


cdef class SmallField(Field):
    """Sums over the sets of players who may have taken the first places."""

    cdef int[1 << MOST_FOR_SETS] sets  # those that leave a prize, in rising order
    cdef int set_count
    # By set: its chance, over the chips that it leaves.
    cdef double[1 << MOST_FOR_SETS] chance_a_chip

    def __cinit__(self):
        cdef int placed
        for placed in range(1 << self.players):
            if card_count(placed) < self.places:
                self.sets[self.set_count] = placed
                self.set_count += 1

    cdef void add_prizes(self, const double* stacks, double* worth) noexcept nogil:
        cdef Mask everyone = (1 << self.players) - 1, others
        cdef double chance, chips, prize
        cdef int placed, place, player
        for placed in self.sets[:self.set_count]:
            chance, chips, place, others = not placed, 0, 0, placed
            while others:
                player = take_lowest(&others)
                chance += self.chance_a_chip[placed ^ 1 << player] * stacks[player]
                place += 1
            others = everyone ^ placed
            while others:  # taking stacks from the total would lose the smallest
                chips += stacks[take_lowest(&others)]
            self.chance_a_chip[placed] = chance = chance / chips if chips else 0
            prize, others = self.prizes[place], everyone ^ placed
            while others:
                player = take_lowest(&others)
                worth[player] += chance * stacks[player] * prize


cdef struct Racer:
    double finished, running  # the chances at one time
    double density  # of finishing just then, by the logarithm of the time
    # How many of the earlier players have finished: the counts that are not negligible.
    int fewest, most
    double* chances  # by count


cdef class Race(Field):
    """The model is a race: each player finishes at an exponential time whose rate is the stack.

    So a prize is an integral over the time, which the trapezoid rule finds in few steps of its
    logarithm. At each, one pass counts the earlier players who have finished, and one the later.
    """

    cdef Racer* racers  # and one more, who follows them all
    cdef double* expected  # the prize by the count of earlier finishers, over the later players

    def __cinit__(self):
        cdef size_t row = (self.places + 2) * sizeof(double)
        cdef int player
        self.racers = <Racer*>self.memory.zeroed((self.players + 1) * sizeof(Racer))
        self.expected = <double*>self.memory.zeroed(row)
        for player in range(self.players + 1):
            self.racers[player].chances = <double*>self.memory.take(row)
        self.racers[0].chances[0] = 1

    cdef bint count_finishers(self, const double* stacks, double time, int places) noexcept nogil:
        """Whether a prize may be left."""
        cdef Racer* racer
        cdef Racer* follower
        cdef double rate, below
        cdef int player, count
        for player in range(self.players):
            racer, follower = self.racers + player, self.racers + player + 1
            rate = min(stacks[player] * time, 100)
            racer.finished = -expm1(-rate)
            racer.running, below = 1 - racer.finished, 0
            racer.density = rate * racer.running
            for count in range(racer.fewest, racer.most + 1):
                follower.chances[count] = racer.chances[count] * racer.running + below
                below = racer.chances[count] * racer.finished
            follower.chances[racer.most + 1] = below
            follower.fewest, follower.most = racer.fewest, min(racer.most + 1, places - 1)
            while follower.chances[follower.most] < NEGLIGIBLE:
                if follower.most == follower.fewest:
                    return False
                follower.most -= 1
            while follower.chances[follower.fewest] < NEGLIGIBLE:
                follower.fewest += 1
        return True

    cdef void add_step(self, double step, double* worth) noexcept nogil:
        cdef double* expected = self.expected
        cdef const Racer* racer
        cdef double prize
        cdef int player, count
        for count in range(self.places):
            expected[count] = self.prizes[count]
        for player in range(self.players - 1, -1, -1):
            racer, prize = self.racers + player, 0
            for count in range(racer.fewest, racer.most + 1):
                prize += racer.chances[count] * expected[count]
                expected[count] += racer.finished * (expected[count + 1] - expected[count])
            worth[player] += step * racer.density * prize

    cdef void add_prizes(self, const double* stacks, double* worth) noexcept nogil:
        cdef double chips = 0, step, log_time
        cdef int places = 0, player
        for player in range(self.players):
            chips += stacks[player]
            places = min(places + (stacks[player] > 0), self.places)
        if not chips:
            return
        # The time of the k-th place spreads over 1/sqrt(k), and this step leaves 1e-12 of error.
        step, log_time = 0.85 / sqrt(places + 8), log(START / chips)
        for player in range(self.players):  # the steps before the start are a geometric series
            worth[player] = stacks[player] / chips * self.prizes[0] * START * step / expm1(step)
        while self.count_finishers(stacks, exp(log_time), places):
            self.add_step(step, worth)
            log_time += step


cdef void share_last_places(Field field, const double* stacks, double* worth) noexcept nogil:
    cdef double prizes = 0
    cdef int empty = 0, at
    for at in range(field.players):
        empty += stacks[at] == 0
    for at in range(field.players - empty, field.places):
        prizes += field.prizes[at]
    for at in range(field.players if empty else 0):
        if stacks[at] == 0:
            worth[at] = prizes / empty


cdef bint copy_stacks(const double* given, int players, double* own) noexcept nogil:
    """Whether all are good. No other thread can change the copy."""
    cdef int player
    for player in range(players):
        own[player] = given[player]
        if not (own[player] == 0 or _LEAST_STACK <= own[player] <= _MOST_STACK):
            return False
    return True


def value_rows(const double[:, ::1] stacks, const double[::1] prizes, double[:, ::1] out) -> int:
    """Fill `out`, which starts as zeros, and return how many rows were good.

    There is at least one prize, and no more than there are players.
    """
    cdef int players = stacks.shape[1]
    cdef Field field = (SmallField if players <= MOST_FOR_SETS else Race)(players, prizes)
    cdef double* own = <double*>field.memory.take(players * sizeof(double))
    cdef Py_ssize_t row = 0
    with nogil:
        while row < stacks.shape[0] and copy_stacks(&stacks[row, 0], players, own):
            field.add_prizes(own, &out[row, 0])
            share_last_places(field, own, &out[row, 0])
            row += 1
    return row


def row_cost(int players, int places) -> int:
    """Rough nanoseconds."""
    if players <= MOST_FOR_SETS:
        return players << min(players, 2 * places)
    return 1000 * players * (2 + places // 8)
