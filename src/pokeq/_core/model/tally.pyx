"""The sums that shards return."""

import numpy as np

from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM

from pokeq._core.base.limits cimport CATEGORY_COUNT
from pokeq._core.model.question cimport CATEGORIES, EQUITY, HANDS, NEXT_CARDS


cdef Tally new_tally(int seats, int ask, Py_ssize_t hands, bint sampled):
    cdef Tally tally = Tally.__new__(Tally)
    cdef double[:, ::1] rows
    tally.sums.seats, tally.sums.sampled = seats, sampled
    tally.merged_deals = 0
    if ask == EQUITY:
        return tally
    count, tally.sums.columns = {
        CATEGORIES: (1, seats * CATEGORY_COUNT),
        NEXT_CARDS: (52, seats),
        HANDS: (hands, 1),
    }[ask]
    tally.sums.width = 2 + 3 * tally.sums.columns if sampled else 1 + tally.sums.columns
    tally.rows = rows = np.zeros((count, tally.sums.width))
    tally.sums.rows = &rows[0, 0]
    if sampled and ask == HANDS:
        tally.class_rows = np.zeros((CLASS_ROWS, tally.sums.width))
    return tally


cdef tuple divided(const double* values, int count, double mass):
    cdef tuple shares = PyTuple_New(count)
    cdef int at
    for at in range(count):
        # Subtractions can leave a certainty a rounding error outside [0, 1].
        share = <object>min(max(values[at] / mass, 0.0), 1.0)
        Py_INCREF(share)
        PyTuple_SET_ITEM(shares, at, share)
    return shares


cdef class Tally:
    cdef int32_t* scatter(self) except NULL:
        """Make each row say where it belongs, so that a shard needn't hold a million hands."""
        cdef int32_t[::1] places = np.zeros(len(self.rows), dtype=np.int32)
        self.places = places
        self.place = &places[0]
        return self.place

    def add(self, Tally shard not None) -> None:
        cdef Py_ssize_t row, at
        cdef double part
        cdef double* target
        cdef const double* source
        self.merged_deals += shard.deals
        self.deal_draws += shard.deal_draws
        self.crossings += shard.crossings
        if self.board_draws and shard.board_draws:
            # A board counts for more where it met more deals: this is Kish's effective number.
            part = shard.mass / (self.mass + shard.mass)
            self.board_draws = 1 / (
                (1 - part) * (1 - part) / self.board_draws + part * part / shard.board_draws
            )
        else:
            self.board_draws += shard.board_draws
        self.work += shard.work
        for row in range(<int>FIGURE_COUNT):
            for at in range(2 + 3 * self.sums.seats):
                self.sums.overall[row][at] += shard.sums.overall[row][at]
        if shard.class_rows is not None:
            self.class_rows += shard.class_rows
        if shard.rows is None:
            return
        for row in range(len(shard.rows)):
            target = detail_row(&self.sums, shard.place[row] if shard.place else row)
            source = detail_row(&shard.sums, row)
            for at in range(self.sums.width):
                target[at] += source[at]

    @property
    def deals(self) -> int:
        return self.merged_deals + self.sums.deals

    @property
    def mass(self) -> float:
        return self.sums.overall[SHARES][0]

    def low_shares(self) -> tuple:
        """By seat, the part of its equity that lows win."""
        return divided(&self.sums.overall[LOWS][1], self.sums.seats, self.sums.overall[SHARES][0])

    def shares(self) -> tuple:
        """Equity, win and tie by seat."""
        cdef const Sums* sums = &self.sums
        cdef double mass = sums.overall[SHARES][0]
        return (
            divided(&sums.overall[SHARES][1], sums.seats, mass),
            divided(&sums.overall[WINS][1], sums.seats, mass),
            divided(&sums.overall[TIES][1], sums.seats, mass),
        )
