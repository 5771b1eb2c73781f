"""How sure a sample is."""

import numpy as np

from libc.math cimport NAN, sqrt

from pokeq._core.base.pacer cimport Pacer, pace
from pokeq._core.model.tally cimport FIRST_CELL, LOWS, SHARES, TIES, WINS, Tally, detail_row

cdef double Z = 1.959963984540054  # 95% of a normal distribution lies within this


cdef double students_t(double freedom) noexcept nogil:
    """Z for an estimated variance: the first terms of Fisher's series."""
    return Z + (2.37227 + (2.82250 + (2.55585 + 1.58953 / freedom) / freedom) / freedom) / freedom


cdef Figure figure_of(const double* row, int columns, int column, double draws) noexcept nogil:
    """A ratio of sums over independent units, and its error from their residuals."""
    cdef const double* moments = row + 1 + columns
    cdef double mass = row[0], value, units, residuals, variance, unseen, stderr
    if not moments[0] > 0:
        return Figure(NAN, NAN, NAN)
    value = min(max(row[1 + column] / mass, 0), 1)
    units = mass * mass / moments[0]  # fewer than were drawn, if their weights differ
    if units < 1.5:
        return Figure(value, 0.5, 1)
    residuals = (
        moments[1 + columns + column] - 2 * value * moments[1 + column] + value * value * moments[0]
    )
    variance = max(residuals, 0) / (mass * mass) * units / (units - 1)
    # Residuals say nothing of outcomes never met. This allows for as many as Wilson's interval.
    unseen = max(value, 1 - value) * Z / max(draws, units)
    stderr = sqrt(variance + unseen * unseen)
    if 0 < draws < units:  # what was never met may weigh as much as several units
        stderr = max(stderr, unseen * units / draws)
    stderr = min(stderr, 0.5)
    # A run tends to stop when its variance looks low. Halving the degrees of freedom makes up for
    # that, to second order (Woodroofe, 1977).
    return Figure(value, stderr, min(stderr * students_t((units - 1) / 2), 1))


cdef double draws_of(Tally tally, double share) noexcept nogil:
    """The draws behind a figure with this share of the deals. A deal or a board may be rare."""
    cdef double deals = tally.deal_draws * share
    return min(deals, tally.board_draws) if tally.board_draws else deals


cdef Figure detail_figure(Tally tally, Py_ssize_t row, int column) noexcept nogil:
    cdef const double* sums = detail_row(&tally.sums, row)
    cdef const double* overall = tally.sums.overall[SHARES]
    cdef double draws = draws_of(tally, 1), share = sums[0] / overall[0]
    cdef double squares = sums[1 + tally.sums.columns]
    # A category meets every deal, and so does a card in blocks. Other rows have only their own.
    cdef bint in_blocks = draws * overall[1 + tally.sums.seats] > overall[0] * overall[0]
    cdef bint by_card = tally.sums.columns == tally.sums.seats
    if squares > 0 and (tally.sums.columns == 1 or by_card and not in_blocks):
        if tally.crossings:  # each draw of a hand met several deals
            share = min(share * tally.crossings / tally.deal_draws, 1)
        draws = max(draws_of(tally, share), sums[0] * sums[0] / squares)
    return figure_of(sums, tally.sums.columns, column, draws)


def overall_errors(Tally tally not None) -> tuple:
    """The standard errors and the margins of the seats' equities."""
    cdef Figure figure
    stderrs, margins = [], []
    for seat in range(tally.sums.seats):
        figure = figure_of(tally.sums.overall[SHARES], tally.sums.seats, seat, draws_of(tally, 1))
        stderrs.append(figure.error)
        margins.append(figure.margin)
    return tuple(stderrs), tuple(margins)


def low_margins(Tally tally not None) -> tuple:
    """The margins of what the seats' lows win: 0 in a high-only game, which never tallies it."""
    cdef const double* row = tally.sums.overall[LOWS]
    return tuple([
        figure_of(row, tally.sums.seats, seat, draws_of(tally, 1)).margin if row[0] else 0.0
        for seat in range(tally.sums.seats)
    ])


def win_and_tie_margins(Tally tally not None) -> tuple:
    """The margins of the seats' chances of a win, and of a tie."""
    return tuple([
        tuple([
            figure_of(
                tally.sums.overall[<int>row], tally.sums.seats, seat, draws_of(tally, 1)
            ).margin
            for seat in range(tally.sums.seats)
        ])
        for row in (WINS, TIES)
    ])


def row_margins(Tally tally not None) -> np.ndarray:
    """The margin of each row's first figure."""
    cdef double[::1] out = np.empty(len(tally.rows))
    cdef Py_ssize_t row
    with nogil:
        for row in range(out.shape[0]):
            out[row] = detail_figure(tally, row, 0).margin
    return out.base


def class_margins(Tally tally not None) -> tuple:
    """The margins of the classes that were drawn: by `HandClass`, and by cell of the chart."""
    cdef const double[:, ::1] rows = tally.class_rows
    cdef double draws
    cdef int row
    margins = {}, {}
    for row in range(rows.shape[0]):
        if rows[row, 2] > 0:
            draws = draws_of(tally, rows[row, 0] / tally.sums.overall[SHARES][0])
            margins[row >= FIRST_CELL][row - FIRST_CELL * (row >= FIRST_CELL)] = figure_of(
                &rows[row, 0], 1, 0, max(draws, rows[row, 0] * rows[row, 0] / rows[row, 2])
            ).margin
    return margins


def detail_figures(Tally tally not None) -> np.ndarray:
    """Values, standard errors and margins, as `[3, rows, columns]`."""
    cdef double[:, :, ::1] out = np.empty((3, len(tally.rows), tally.sums.columns))
    cdef Figure figure
    cdef Pacer pacer = Pacer()
    cdef Py_ssize_t row, column
    with nogil:
        for row in range(out.shape[1]):
            pace(pacer, 1)
            for column in range(out.shape[2]):
                figure = detail_figure(tally, row, column)
                out[0, row, column] = figure.value
                out[1, row, column] = figure.error
                out[2, row, column] = figure.margin
    return out.base
