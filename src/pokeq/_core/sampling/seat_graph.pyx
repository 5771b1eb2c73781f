"""Deal a crowded table without weights, by counting the ways to seat it beforehand.

A seat that draws on its own can't see that its likeliest hand leaves the others almost no deal.
Here no seat has to look ahead. After each seat, a state is the cards taken that a later range could
want, with the weight of all the ways to take them. A deal walks back from the end by those weights.

Where there are too many ways, a state's lightest hands are lumped into one that takes no cards. A
walk through a lump draws one of its hands, and starts again if that collides, as redrawing does.
"""

from bisect import bisect_left

import numpy as np

from libc.stdint cimport int32_t
from libc.string cimport memcpy

from pokeq._core.base.cards cimport Mask
from pokeq._core.base.pacer cimport pace
from pokeq._core.base.random cimport random_fraction
from pokeq._core.model.costs cimport ns
from pokeq._core.model.seating cimport Hands
from pokeq._core.sampling.draws cimport first_above

# The layers in the middle have the most ways, so each may spend this much of what is left.
cdef double LAYER_SHARE = 1 / 3.0
# Lumps collide as redrawn hands do, so only the last few seats may be mostly lump.
cdef int MOST_LUMPED_SEATS = 3
cdef int EXPONENTS = 2200  # more than two doubles' add up to, either way


cdef const double* kept_doubles(Memory memory, const double[::1] values) except NULL:
    cdef size_t size = values.shape[0] * sizeof(double)
    return <double*>memcpy(memory.take(size), &values[0], size)


cdef const int32_t* kept_indexes(Memory memory, values) except NULL:
    cdef const int32_t[::1] narrow = values.astype(np.int32)
    cdef size_t size = narrow.shape[0] * sizeof(int32_t)
    return <int32_t*>memcpy(memory.take(size), &narrow[0], size)


cdef object lump_sizes(state_weights, hand_weights, double most_ways):
    """By state: how many of the lightest hands to lump, so that only the heaviest ways are left."""
    every = len(state_weights) * len(hand_weights)
    if every <= most_ways:
        return np.zeros(len(state_weights), np.intp)
    of_states, of_hands = np.frexp(state_weights)[1], np.frexp(hand_weights)[1]
    least = bisect_left(
        range(-EXPONENTS, EXPONENTS), every - most_ways,
        key=lambda exponent: of_hands.searchsorted(exponent - of_states).sum(),
    )
    return of_hands.searchsorted(least - EXPONENTS - of_states)


cdef bint is_mostly_lump(state_weights, hand_weights, lumps) except -1:
    so_far = np.cumsum(np.append(0, hand_weights))
    lumped = (state_weights * so_far[lumps]).sum()
    return 2 * lumped > state_weights.sum() * so_far[len(hand_weights)]


cdef tuple ways_on(states, state_weights, masks, weights, lumps):
    """For each way on from these states: its state, its hand, the cards then taken, its weight."""
    apart = len(masks) - lumps
    before = np.repeat(np.arange(len(states)), apart)
    hand = len(masks) - np.cumsum(apart)[before] + np.arange(len(before))
    fits = np.flatnonzero((states[before] & masks[hand]) == 0)
    before, hand, lumped = before[fits], hand[fits], np.flatnonzero(lumps)
    own_weights = np.append(weights[hand], np.cumsum(weights)[lumps[lumped] - 1])
    taken = np.append(states[before] | masks[hand], states[lumped])
    before, hand = np.append(before, lumped), np.append(hand, -lumps[lumped])
    return before, hand, taken, (state_weights[before] * own_weights).clip(np.finfo(float).tiny)


cdef tuple join_ways(Memory memory, Layer* layer, before, hand, taken, weights):
    """Ways that take the same cards lead to one state. Returns the states and their weights."""
    order = np.argsort(taken, kind="stable")
    taken, weights = taken[order], weights[order]
    is_first = np.append(True, np.diff(taken) != 0)
    state = np.cumsum(is_first) - 1
    state_weights = np.bincount(state, weights)
    layer.first_way = kept_indexes(memory, np.append(np.flatnonzero(is_first), len(taken)))
    layer.shares_so_far = kept_doubles(memory, np.cumsum(weights / state_weights[state]))
    layer.state_before = kept_indexes(memory, before[order])
    layer.hand = kept_indexes(memory, hand[order])
    layer.weight = state_weights[0]
    return taken[is_first], state_weights


cdef const Layer* count_seatings(
    Memory memory, Pacer pacer, const Shoe* shoe, double budget
) except? NULL:
    cdef Layer* layers = <Layer*>memory.take(shoe.source_count * sizeof(Layer))
    cdef const Hands* hands
    cdef int turns = shoe.source_count, turn
    cdef double ways_left = budget / ns("graph.way")
    ranges = []
    for turn in range(turns):
        hands = &shoe.table.seat[shoe.sources[turn].seat].hands
        ways_left -= hands.count
        ranges.append((
            np.asarray(<Mask[:hands.count]>hands.masks),
            np.asarray(<double[:hands.count]>hands.weights),
        ))
    if ways_left < 0:
        return NULL
    cards = np.array([np.bitwise_or.reduce(masks) for masks, _ in ranges])
    states, state_weights = np.zeros(1, np.uint64), np.ones(1)
    for turn, (masks, weights) in enumerate(ranges):
        order = np.argsort(weights, kind="stable")
        masks, weights = masks[order], weights[order]
        layers[turn].lightest_first = kept_indexes(memory, order)
        layers[turn].weights_so_far = kept_doubles(memory, np.cumsum(weights))
        most_ways = ways_left * max(LAYER_SHARE, 1.0 / (turns - turn))
        lumps = lump_sizes(state_weights, weights, most_ways)
        if turns - turn > MOST_LUMPED_SEATS and is_mostly_lump(state_weights, weights, lumps):
            return NULL
        before, hand, taken, weights = ways_on(states, state_weights, masks, weights, lumps)
        taken &= np.bitwise_or.reduce(cards[turn + 1:])
        states, state_weights = join_ways(memory, &layers[turn], before, hand, taken, weights)
        ways_left = max(ways_left - len(taken), 0)
        pace(pacer, len(taken))
    return layers


cdef bint try_graph(const Shoe* shoe, Stream* stream) noexcept nogil:
    cdef const Layer* layer
    cdef int state = 0, turn, way, hand, seat
    stream.taken = 0
    for turn in reversed(range(shoe.source_count)):
        layer, seat = &shoe.graph[turn], shoe.sources[turn].seat
        way = layer.first_way[state]
        way += first_above(
            layer.shares_so_far + way, layer.first_way[state + 1] - way,
            state + random_fraction(&stream.generator),
        )
        state, hand = layer.state_before[way], layer.hand[way]
        if hand < 0:
            hand = first_above(
                layer.weights_so_far, -hand,
                layer.weights_so_far[-hand - 1] * random_fraction(&stream.generator),
            )
        stream.hand[seat] = layer.lightest_first[hand]
        stream.holes[seat] = shoe.sources[turn].masks[stream.hand[seat]]
        if stream.holes[seat] & stream.taken:
            return False
        stream.taken |= stream.holes[seat]
    return True
