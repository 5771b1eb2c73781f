# Run-outs drawn evenly: by the suit that can make a flush, how many it has, and their ranks.

from libc.stdint cimport int32_t, uint16_t

from pokeq._core.base.cards cimport Mask
from pokeq._core.base.memory cimport Memory
from pokeq._core.base.random cimport Generator
from pokeq._core.model.seating cimport Table

cdef enum:
    NO_FLUSH = 4  # the stratum after the four suits'
    STRATUM_COUNT = 5
    SEGMENTS = 3  # of a suit's stratum: boards with three, four and five of it
    SUITINGS = 1 << 10  # two bits for each card of a run-out


cdef struct Stratum:
    int like  # the first stratum that differs only in its suit; the others hold nothing more
    int32_t* runouts_so_far  # by segment, then by rank pattern
    int suiting_count[SEGMENTS]
    uint16_t suitings[SEGMENTS][SUITINGS]


cdef struct Strata:
    const Table* table
    double runouts[STRATUM_COUNT]
    Stratum of[STRATUM_COUNT]


cdef Strata* divide_runouts(Memory memory, const Table* table) except NULL
# Whole boards, for the tiles from `start[stratum]` to `start[stratum + 1]`. Each is uniform over
# its slice of the stratum.
cdef void draw_boards(
    const Strata* strata, const int* start, Generator* generator, Mask* boards
) noexcept nogil
