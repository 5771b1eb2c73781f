"""Choose the lanes, and lay a range's weights out in them."""

from libc.string cimport memset

from pokeq._core.base.cards cimport take_lowest
from pokeq._core.base.limits cimport LANES
from pokeq._core.ranking.rank_patterns cimport BINOMIAL, COLUMN

# Packing copies every row, which pays only if it saves this many lanes.
cdef int FEWEST_SAVED = 2 * LANES

cdef uint8_t HIGH_RANK[COLUMN_COUNT]
cdef uint8_t LOW_RANK[COLUMN_COUNT]
cdef Lanes EVERY_LANE


cdef void find_shape(Shape* shape, const Hands* hands) noexcept nogil:
    """Hands that are not listed may be any."""
    cdef Py_ssize_t at
    memset(shape, 0 if hands.masks else 0xFF, sizeof(Shape))
    shape.suits[0] = 0
    for at in range(hands.count if hands.masks else 0):
        shape.suits[ranks_of(hands.masks[at])] |= 1 << suits_of(hands.masks[at])


cdef int add_lanes(Lanes* lanes, const Shape* shape, int suits) noexcept nogil:
    """Give a lane to each column that has a hand in these suits. Returns the width so far."""
    cdef int column
    for column in range(COLUMN_COUNT):
        if shape.suits[column] & suits and lanes.of_column[column] == 0xFF:
            lanes.of_column[column], lanes.reads[<int>BOTH][lanes.width] = lanes.width, column
            lanes.width += 1
    return (lanes.width + LANES - 1) // LANES * LANES


cdef void choose_lanes(Lanes* lanes, const Shape* own, const Shape* rivals) noexcept nogil:
    """Only offsuit rivals can have just one card of a suit, so those come first."""
    lanes.width = 0
    memset(lanes.of_column, 0xFF, sizeof(lanes.of_column))
    memset(lanes.reads, 0, sizeof(lanes.reads))
    lanes.rivals[<int>HIGHER] = lanes.rivals[<int>LOWER] = add_lanes(lanes, rivals, ~SUITED_PAIRS)
    lanes.rivals[<int>NEITHER] = lanes.rivals[<int>BOTH] = add_lanes(lanes, rivals, SUITED_PAIRS)
    lanes.width, lanes.packed = add_lanes(lanes, own, -1), True
    if 2 * ROW_WIDTH - lanes.rivals[<int>HIGHER] - lanes.rivals[<int>BOTH] < 2 * FEWEST_SAVED:
        lanes[0] = EVERY_LANE


cdef void count_draws(Lanes* lanes, int kind, int rank) noexcept nogil:
    cdef uint16_t held[ROW_WIDTH]
    cdef uint16_t* row = <uint16_t*>draws_from(lanes, kind, rank, 0)
    cdef uint16_t whole, less_one, less_two
    cdef int width = lanes.width, lane, size, drawn, alone = COLUMN[rank][rank]
    for lane in range(width):
        held[lane] = (
            (lanes.reads[kind & HIGHER][lane] == alone) + (lanes.reads[kind & LOWER][lane] == alone)
        )
    for size in range(5):
        for drawn in range(lanes.most_drawn + 1):
            whole, less_one = BINOMIAL[size][drawn], BINOMIAL[max(size - 1, 0)][drawn]
            less_two = BINOMIAL[max(size - 2, 0)][drawn]
            for lane in range(width):
                row[lane] = whole if held[lane] == 0 else less_one if held[lane] == 1 else less_two
            row += width


cdef int make_room(Lanes* lanes, Memory memory, int to_come) except -1:
    if lanes.packed or not lanes.draws:
        lanes.most_drawn = min(to_come, 4)
        lanes.draws = <uint16_t*>memory.take(
            4 * 13 * 5 * (lanes.most_drawn + 1) * lanes.width * sizeof(uint16_t)
        )
    return 0


cdef void prepare_lanes(Lanes* lanes) noexcept nogil:
    cdef int lane, column, group
    for lane in range(lanes.width):
        column = lanes.reads[<int>BOTH][lane]
        lanes.reads[<int>HIGHER][lane] = COLUMN[HIGH_RANK[column]][HIGH_RANK[column]]
        lanes.reads[<int>LOWER][lane] = COLUMN[LOW_RANK[column]][LOW_RANK[column]]
    for group in range(4 * 13):
        count_draws(lanes, group // 13, group % 13)


cdef int prepare_every_lane(Memory memory) except -1:
    cdef int high, low, column
    for high in range(13):
        for low in range(high + 1):
            column = COLUMN[high][low]
            HIGH_RANK[column], LOW_RANK[column] = high, low
            EVERY_LANE.of_column[column] = EVERY_LANE.reads[<int>BOTH][column] = column
    EVERY_LANE.width, EVERY_LANE.rivals = ROW_WIDTH, [ROW_WIDTH, ROW_WIDTH, ROW_WIDTH, ROW_WIDTH]
    make_room(&EVERY_LANE, memory, 5)
    prepare_lanes(&EVERY_LANE)
    return 0


cdef Memory kept = Memory()
prepare_every_lane(kept)


cdef const Lanes* every_lane() noexcept nogil:
    return &EVERY_LANE


cdef void lay_out(
    Rivals* rivals, const Lanes* lanes, const Hands* hands, Mask blockers
) noexcept nogil:
    cdef Mask hole
    cdef int at, card, place
    rivals.hands = hands
    memset(rivals.live, 0, sizeof(rivals.live))
    memset(rivals.holder_count, 0, sizeof(rivals.holder_count))
    for at in range(hands.count):
        hole = hands.masks[at]
        place = rivals.place[at] = suits_of(hole) * ROW_WIDTH + lanes.of_column[ranks_of(hole)]
        rivals.live[place] = hands.weights[at]
        hole &= blockers
        while hole:
            card = take_lowest(&hole)
            rivals.holders[card][rivals.holder_count[card]] = at
            rivals.holder_count[card] += 1


cdef int block(Rivals* rivals, Mask cards) noexcept nogil:
    """Blocked hands get no weight, so that no sum has to take them out again."""
    cdef int left = rivals.hands.count, card, at
    cdef double* weight
    while cards:
        card = take_lowest(&cards)
        for at in range(rivals.holder_count[card]):
            weight = rivals.live + rivals.place[rivals.holders[card][at]]
            left -= weight[0] > 0
            weight[0] = 0
    return left


cdef void unblock(Rivals* rivals, Mask cards) noexcept nogil:
    cdef const double* weights = rivals.hands.weights
    cdef int card, at, hand
    while cards:
        card = take_lowest(&cards)
        for at in range(rivals.holder_count[card]):
            hand = rivals.holders[card][at]
            rivals.live[rivals.place[hand]] = weights[hand]
