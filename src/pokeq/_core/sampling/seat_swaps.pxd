# cython: cdivision=True
# Seats whose ranges overlap, and so could have held each other's hands.
#
# Any way to give a deal's hands to the seats has the same showdowns. So a hand's wins are shared
# among all the seats, each by its chance of holding that hand given only the set of hands.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from pokeq._core.base.cards cimport combo_of, highest_card, lowest_card
from pokeq._core.base.limits cimport COMBO_COUNT, POT, SWAPS_ABREAST, WINDOW_HANDS
from pokeq._core.base.memory cimport Memory
from pokeq._core.model.question cimport EQUITY
from pokeq._core.model.seating cimport Seat, Table
from pokeq._core.model.tally cimport SHARES, WINS
from pokeq._core.sampling.dealer cimport deal_holes
from pokeq._core.sampling.draws cimport Shoe, Stream, open_stream
from pokeq._core.sampling.observation cimport Unit, pooled_seat
from pokeq._core.sampling.window cimport Window
from pokeq._core.simd.kernels cimport SeatSwaps

cdef enum:
    SWAP_TRIALS = 24


cdef inline bint can_swap(const Table* table) noexcept:
    """A seat with a known card gains nothing, and seats that are all alike are pooled anyway."""
    cdef bint differ = False
    cdef int seat
    for seat in range(table.seats):
        if table.seat[seat].known:
            return False
        differ |= table.seat[seat].like != 0
    return differ and table.ask == EQUITY and table.rules.hole_count == 2


cdef inline const double* weights_by_combo(Memory memory, const Table* table) except NULL:
    cdef double* weights = <double*>memory.zeroed(COMBO_COUNT * table.seats * sizeof(double))
    cdef const Seat* seat
    cdef int place, at
    for place in range(table.seats):
        seat = &table.seat[place]
        for at in range(seat.hands.count if seat.ranged else 0):
            weights[combo_of(seat.hands.masks[at]) * table.seats + place] = seat.hands.weights[at]
        for at in range(0 if seat.ranged else COMBO_COUNT):
            weights[at * table.seats + place] = 1
    return weights


cdef inline SeatSwaps* new_seat_swaps(Memory memory, int seats, const double* weights) except NULL:
    cdef SeatSwaps* swaps = <SeatSwaps*>memory.zeroed(sizeof(SeatSwaps))
    swaps.seats, swaps.weights = seats, weights
    swaps.scratch = <double*>memory.take((3 * SWAPS_ABREAST * sizeof(double)) << seats)
    return swaps


cdef inline double variance_after_swaps(const Shoe* shoe, const double* weights) except -1:
    """The share that is left for the least helped seat, since a run waits for its widest margin.

    It goes by how much more than an even part of its own wins a seat keeps, in some trial deals.
    """
    cdef const Table* table = shoe.table
    cdef Memory scratch = Memory.__new__(Memory)
    cdef SeatSwaps* swaps = new_seat_swaps(scratch, table.seats, weights)
    cdef double from_ties = 0.02, even = 1.0 / table.seats, most = 0, kept, pooled
    cdef uint8_t ids[2][WINDOW_HANDS]
    cdef int deal, seat, winner
    cdef Stream stream
    open_stream(table, 0, 0, &stream)
    for deal in range(SWAP_TRIALS):
        deal_holes(shoe, &stream)
        for seat in range(table.seats):
            ids[0][deal * table.seats + seat] = lowest_card(stream.holes[seat])
            ids[1][deal * table.seats + seat] = highest_card(stream.holes[seat])
    for winner in range(table.seats):
        for seat in range(table.seats):
            for deal in range(SWAP_TRIALS):
                swaps.wins[seat][deal] = seat == winner
        table.rules.kernels.swap_seats(swaps, ids[0], SWAP_TRIALS)
        kept = 1 + swaps.gained[winner] / <int>SWAP_TRIALS
        pooled = table.like_share[table.seat[winner].like]  # what it keeps without swaps
        most = max(most, (max(kept - even, 0) + from_ties) / (pooled - even + from_ties))
    return most


cdef inline void share_wins(
    const Table* table, SeatSwaps* swaps, const Window* window, Unit* unit
) noexcept nogil:
    """Move the window's wins, which `unit` has as they were dealt. Ties stay where they are."""
    cdef int seat
    table.rules.kernels.swap_seats(swaps, window.ids[0], window.count)
    for seat in range(table.seats):
        unit.figures[SHARES][pooled_seat(table, seat)] += POT * swaps.gained[seat]
        unit.figures[WINS][pooled_seat(table, seat)] += POT * swaps.gained[seat]
        memset(swaps.wins[seat], 0, window.count * sizeof(double))
