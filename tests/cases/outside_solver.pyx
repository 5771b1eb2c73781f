# cython: freethreading_compatible=True
# Somebody else's extension, which uses the functions that check their input. Never edit it to pass.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

from pokeq cimport capi


def category(capi.Game game, int rank):
    return capi.category(game, rank)


def payouts(capi.Game game, const int8_t[:, ::1] holes, const int8_t[::1] board, double[::1] chips):
    cdef double collected[10]
    cdef int seats = len(holes)
    capi.check(
        capi.payouts(game, &holes[0, 0], seats, &board[0], len(board), &chips[0], NULL, collected)
    )
    return [collected[seat] for seat in range(seats)]


def equity(capi.Game game, bytes hole, bytes board, int opponents, double margin, uint64_t seed):
    cdef double found = 0
    capi.check(
        capi.equity_against_random(game, hole, board, len(board), opponents, margin, seed, &found)
    )
    return found


def weigh_in_place(prepared, double[::1] doubles, float[::1] floats):
    cdef const capi.Showdown* board = capi.showdown_of(prepared)
    cdef int fault
    with nogil:
        fault = capi.showdown_values(board, &doubles[0], 1, 1, 0, -1, &doubles[0])
        fault = fault or capi.showdown_values_float(board, &floats[0], 1, 1, 0, -1, &floats[0])
    capi.check(fault)


def index(indexer, bytes ids):
    cdef int64_t found = 0
    capi.check(capi.hand_index(capi.indexer_of(indexer), <const uint8_t*>ids, len(ids), &found))
    return found
