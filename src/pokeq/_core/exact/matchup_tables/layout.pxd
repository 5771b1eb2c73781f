# cython: cdivision=True
# Two-card hands laid out for vector lanes: a lane for each pair of ranks, in a row for each pair
# of suits.

from libc.stdint cimport uint8_t, uint16_t

from pokeq._core.base.cards cimport Mask, highest_card, lowest_card
from pokeq._core.base.limits cimport COMBO_COUNT, ROW_WIDTH
from pokeq._core.base.memory cimport Memory
from pokeq._core.model.seating cimport Hands
from pokeq._core.ranking.rank_patterns cimport COLUMN_COUNT, column_of


cdef enum:  # A hand's kind: which of its cards are of a given suit.
    NEITHER
    HIGHER
    LOWER
    BOTH


cdef enum:
    SUITED_PAIRS = 0x8421  # a bit for each pair of like suits


# Which hands a range has: for each board-row column, a bit for each pair of suits.
cdef struct Shape:
    uint16_t suits[COLUMN_COUNT]


# The pairs of ranks that get a lane. Narrow ranges need few, and so take less work.
cdef struct Lanes:
    bint packed  # or else each lane is the board rows' column of that number
    int width
    int rivals[4]  # by kind: the first lanes, in whole vectors, that hold every such rival
    uint8_t of_column[COLUMN_COUNT]
    uint8_t reads[4][ROW_WIDTH]  # by kind: the column of the lane's cards that are of the suit
    # [kind][rank][cards in a group][cards drawn][lane]: the ways to draw from the group, once the
    # lane's rival has taken its own. The kind says which of its cards could be of the group.
    const uint16_t* draws
    int most_drawn


# A range's weights, with room to leave out the hands that some cards block.
cdef struct Rivals:
    const Hands* hands
    double live[16 * ROW_WIDTH]  # by pair of suits and lane
    uint16_t place[COMBO_COUNT]  # by hand, in `live`
    uint16_t holders[52][51]  # by card: the hands that have it
    uint8_t holder_count[52]


cdef void find_shape(Shape* shape, const Hands* hands) noexcept nogil
cdef void choose_lanes(Lanes* lanes, const Shape* own, const Shape* rivals) noexcept nogil
# Chosen lanes are ready for use once this has given them their tables.
cdef int make_room(Lanes* lanes, Memory memory, int to_come) except -1
# Only packed lanes need this.
cdef void prepare_lanes(Lanes* lanes) noexcept nogil
cdef const Lanes* every_lane() noexcept nogil

# Only the `blockers` can be blocked afterwards.
cdef void lay_out(
    Rivals* rivals, const Lanes* lanes, const Hands* hands, Mask blockers
) noexcept nogil
# Returns how many hands are left.
cdef int block(Rivals* rivals, Mask cards) noexcept nogil
cdef void unblock(Rivals* rivals, Mask cards) noexcept nogil


cdef inline int suits_of(Mask hole) noexcept nogil:
    return 4 * (highest_card(hole) & 3) + (lowest_card(hole) & 3)


cdef inline int ranks_of(Mask hole) noexcept nogil:
    return column_of(highest_card(hole), lowest_card(hole))


cdef inline int kind_of(int suits, int suit) noexcept nogil:
    return HIGHER * (suits >> 2 == suit) + LOWER * (suits & 3 == suit)


cdef inline int suited_count(int kind) noexcept nogil:
    return (kind + 1) // 2


cdef inline const uint16_t* draws_from(
    const Lanes* lanes, int kind, int rank, int size
) noexcept nogil:
    return lanes.draws + ((kind * 13 + rank) * 5 + size) * (lanes.most_drawn + 1) * lanes.width
