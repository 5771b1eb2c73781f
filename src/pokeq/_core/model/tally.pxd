# cython: cdivision=True
# Tallies are plain sums, so shards merge by addition.
#
# Every figure is a ratio, value / mass. A row of `columns` figures holds the mass, then the values.
# A sampled row goes on with what their errors need, summed over independent units: the mass
# squared, each value times the mass, and each value squared.

from libc.stdint cimport int32_t, int64_t, uint64_t

from pokeq._core.base.cards cimport Mask, take_lowest
from pokeq._core.base.limits cimport CATEGORY_COUNT, MAX_SEATS, POT
from pokeq._core.model.showdown cimport Outcomes
from pokeq._core.simd.kernels cimport SeatSums


cdef enum:  # the overall figures
    SHARES
    WINS
    TIES
    LOWS  # the part of SHARES that lows win
    FIGURE_COUNT


cdef enum:  # the rows of classes: one for each bit of a HandClass, then the chart's cells
    FIRST_CELL = 32
    CLASS_ROWS = FIRST_CELL + 169


cdef struct Sums:
    uint64_t deals
    double overall[FIGURE_COUNT][2 + 3 * MAX_SEATS]  # a column for each seat
    int seats
    bint sampled
    int columns, width  # of a detail row
    double* rows


cdef class Tally:
    cdef Sums sums
    cdef readonly object rows
    cdef object class_rows  # of a sample by hand
    # The row of the whole answer that each of `rows` adds to, if they are not all there.
    cdef object places
    cdef int32_t* place
    cdef double deal_draws, board_draws  # where a unit holds many; 0 boards if it meets them all
    cdef double crossings  # of an asked hand with a deal's other seats, where it meets several
    cdef public double work  # planned nanoseconds behind a sample
    cdef object merged_deals  # of the shards added, which can outgrow 64 bits
    cdef int32_t* scatter(self) except NULL


cdef Tally new_tally(int seats, int ask, Py_ssize_t hands, bint sampled)


cdef inline double* detail_row(Sums* sums, Py_ssize_t row) noexcept nogil:
    return sums.rows + row * sums.width


cdef inline void add_showdowns(
    Sums* sums, double weight, uint64_t count, const SeatSums* seats
) noexcept nogil:
    """Count exact showdowns. Whole numbers stay whole, since the unit is the POT."""
    cdef int seat
    sums.overall[SHARES][0] += weight * (<int64_t>count * POT)
    for seat in range(sums.seats):
        sums.overall[SHARES][1 + seat] += weight * seats[seat].share
        sums.overall[WINS][1 + seat] += weight * (seats[seat].win * POT)
        sums.overall[TIES][1 + seat] += weight * ((seats[seat].top - seats[seat].win) * POT)
        sums.overall[LOWS][1 + seat] += weight * seats[seat].low


cdef inline void add_row(
    double* row, int columns, double mass, const double* values
) noexcept nogil:
    cdef int column
    row[0] += mass
    for column in range(columns):
        row[1 + column] += values[column]


cdef inline void add_unit(
    double* row, int columns, double mass, const double* values
) noexcept nogil:
    """Count one independent unit of a sample."""
    cdef int column
    cdef double* moments = row + 1 + columns
    add_row(row, columns, mass, values)
    moments[0] += mass * mass
    for column in range(columns):
        moments[1 + column] += values[column] * mass
        moments[1 + columns + column] += values[column] * values[column]


cdef inline void add_detail(
    Sums* sums, Py_ssize_t row, double mass, const double* values
) noexcept nogil:
    """In a sample, this counts as one independent unit of the row."""
    if sums.sampled:
        add_unit(detail_row(sums, row), sums.columns, mass, values)
    else:
        add_row(detail_row(sums, row), sums.columns, mass, values)


cdef inline void add_hand(
    Sums* sums, Py_ssize_t hand, double weight, uint64_t count, int64_t share
) noexcept nogil:
    """Count exact showdowns of one of the asked seat's hands."""
    cdef double value = weight * share
    add_row(detail_row(sums, hand), 1, weight * (<int64_t>count * POT), &value)


cdef inline void add_categories(
    Sums* sums, double weight, uint64_t count, const Outcomes* out
) noexcept nogil:
    """Count showdowns by category: exact ones, or one unit of a sample."""
    cdef double counts[MAX_SEATS * CATEGORY_COUNT]
    cdef int seat, category
    for seat in range(sums.seats):
        for category in range(CATEGORY_COUNT):
            counts[seat * CATEGORY_COUNT + category] = weight * out.categories[seat][category]
    add_detail(sums, 0, weight * <int64_t>count, counts)


cdef inline void add_runout(
    Sums* sums, Mask runout, double mass, const double* shares
) noexcept nogil:
    """Count by next card. Either card of a turn and river could have come first."""
    while runout:
        add_detail(sums, take_lowest(&runout), mass, shares)
