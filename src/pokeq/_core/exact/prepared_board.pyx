"""Prepare a board: a line-up for each river from the turn on, and two matrices before it."""

import numpy as np

from cpython.buffer cimport (
    PyBUF_STRIDES, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_GetBuffer,
)
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, isnan

from pokeq._core.base.cards cimport Mask, card_count, choose, combo_of, list_subsets
from pokeq._core.base.faults cimport BAD_SHAPE
from pokeq._core.base.limits cimport COMBO_COUNT
from pokeq._core.base.memory cimport Memory
from pokeq._core.exact.sweep.hand_order cimport (
    HandOrder, WeightBand, copy_line, line_up, list_hands, order_by_pattern,
)
from pokeq._core.model.seating cimport Hands, Table, runouts_a_deal
from pokeq._core.ranking.rank_patterns cimport pattern_of
from pokeq._core.simd.reach cimport Lineup

LARGEST_REACH = LARGEST_FACTOR

cdef int64_t VECTORS_AT_ONCE = 256  # few enough for Ctrl-C
cdef tuple UNUSABLE = (<int>BAD_SHAPE, 0)
cdef object NDARRAY = np.ndarray, EMPTY = np.empty
cdef object DOUBLE = np.dtype(np.float64), SINGLE = np.dtype(np.float32)


cdef int line_up_rivers(PreparedBoard* board, Seating seating) except -1:
    cdef const Table* table = &seating.table
    cdef Memory scratch = Memory()
    cdef HandOrder* order = <HandOrder*>scratch.take(sizeof(HandOrder))
    cdef WeightBand every_hand = WeightBand(seating.listed(0), 0, INFINITY)
    cdef Mask rivers[52]
    cdef int count = list_subsets(table.free, table.to_come, table.board, rivers), at
    cdef Lineup* lineups = <Lineup*>seating.memory.take(count * sizeof(Lineup))
    with nogil:
        list_hands(order, table.rules, &every_hand, 1)
        for at in range(count):
            order_by_pattern(order, pattern_of(rivers[at], 5))
            line_up(order, rivers[at])
            copy_line(order.line, order.count, lineups + at)
    board.lineups, board.lineup_count = lineups, count
    board.lineups_a_hand = choose(card_count(table.free) - 2, table.to_come)
    return 0


cdef int count_matchups(PreparedBoard* board, Memory memory, const double[:, ::1] wins) except -1:
    """As whole numbers of run-outs, which a float holds exactly."""
    cdef size_t size = <size_t>COMBO_COUNT * COMBO_COUNT * sizeof(float)
    cdef float* leads = <float*>memory.zeroed(size)
    cdef float* ties = <float*>memory.zeroed(size)
    cdef int rival, hand, won, lost
    with nogil:
        for rival in range(COMBO_COUNT):
            for hand in range(COMBO_COUNT):
                if not isnan(wins[rival, hand]):
                    won = <int>(wins[hand, rival] * board.runouts + 0.5)
                    lost = <int>(wins[rival, hand] * board.runouts + 0.5)
                    leads[rival * COMBO_COUNT + hand] = won - lost
                    ties[rival * COMBO_COUNT + hand] = <float>board.runouts - won - lost
    board.leads, board.ties = leads, ties
    return 0


cdef inline bint are_vectors(Py_buffer* array) noexcept:
    return (
        1 <= array.ndim <= 2 and array.shape[array.ndim - 1] == COMBO_COUNT
        and PyBuffer_IsContiguous(array, b"C") and <size_t>array.buf % array.itemsize == 0
    )


cdef inline bint can_fill(Py_buffer* values, Py_buffer* reach) noexcept:
    cdef size_t own = <size_t>values.buf, other = <size_t>reach.buf
    return (
        are_vectors(values) and not values.readonly
        and values.ndim == reach.ndim and values.len == reach.len
        and not 0 < max(own, other) - min(own, other) < <size_t>reach.len
    )


cdef tuple weigh_buffer(
    const PreparedBoard* board, const Py_buffer* reach, Payoffs payoffs, Py_buffer* values
):
    """None, or the fault and its row."""
    cdef int64_t rows = reach.len // (reach.itemsize * <int>COMBO_COUNT), row = 0, count, at, good
    cdef int fault
    while row < rows:
        PyErr_CheckSignals()
        count, at = min(rows - row, VECTORS_AT_ONCE), row * <int>COMBO_COUNT
        with nogil:
            if reach.itemsize == sizeof(double):
                fault = weigh(
                    board, <const double*>reach.buf + at, count, payoffs, <double*>values.buf + at,
                    &good,
                )
            else:
                fault = weigh(
                    board, <const float*>reach.buf + at, count, payoffs, <float*>values.buf + at,
                    &good,
                )
        row += good
        if fault:
            return fault, row
    return None


cdef class Prepared:
    """For two random hands. Before the turn, `wins` has each hand's chance to beat each other."""

    def __cinit__(self, Seating seating not None, const double[:, ::1] wins):
        cdef const Hands* hands = seating.listed(0)
        cdef int at
        self.seating = seating
        self.board.kernels = seating.table.rules.kernels
        self.board.runouts = runouts_a_deal(&seating.table, seating.table.board)
        for at in range(hands.count):
            self.board.is_live[combo_of(hands.masks[at])] = 1
        if wins is None:
            line_up_rivers(&self.board, seating)
        else:
            count_matchups(&self.board, seating.memory, wins)

    def weigh(self, reach, double win, double tie, double lose, out) -> np.ndarray | tuple:
        """The values, or a `Fault` and its row: `BAD_SHAPE` if an array needs converting."""
        cdef Py_buffer given, found  # typed memoryviews would add a fifth to a river's time
        cdef tuple fault = UNUSABLE
        if type(reach) is not NDARRAY:
            return fault
        kind = reach.dtype
        if kind is not DOUBLE and kind is not SINGLE and kind not in (DOUBLE, SINGLE):
            return fault
        if out is None:
            out = EMPTY(reach.shape, kind)
        elif type(out) is not NDARRAY or out.dtype != kind:
            return fault
        PyObject_GetBuffer(reach, &given, PyBUF_STRIDES)
        try:
            PyObject_GetBuffer(out, &found, PyBUF_STRIDES)
            try:
                if are_vectors(&given) and can_fill(&found, &given):
                    fault = weigh_buffer(&self.board, &given, Payoffs(win, tie, lose), &found)
            finally:
                PyBuffer_Release(&found)
        finally:
            PyBuffer_Release(&given)
        return fault or out
