"""The compiled half of pokeq.numba."""

import threading

from pokeq._core.reader cimport Reader, checked_rank, start_reader
from pokeq._core.rules cimport Ruleset

from pokeq.errors import CardError
from pokeq.games import GAMES
from pokeq.rulesets import ruleset_of


cdef extern from "Python.h":
    unsigned long PyThread_get_thread_ident() nogil
    int PyGILState_Check() nogil
    void* PyGILState_GetThisThreadState() nogil
    int Py_AddPendingCall(int (*call)(void*) except -1, void* argument) nogil

BAD_HAND = (
    "not a hand: it takes distinct ids of the game's deck, 5 to 7 in all, "
    "or in Omaha every hole card and a board of 3 to 5"
)

cdef tuple rulesets = tuple([ruleset_of(game) for game in GAMES])  # keeps READERS' rules alive
cdef Reader READERS[5]
for number in range(len(rulesets)):
    start_reader(&READERS[number], (<Ruleset>rulesets[number]).rules)

cdef unsigned long main_thread = threading.main_thread().ident
cdef bint error_is_due = False


cdef int raise_due_error(void* _unused) except -1:
    global error_is_due
    if not error_is_due:  # racing workers asked twice
        return 0
    error_is_due = False
    raise CardError(BAD_HAND)


cdef int refuse() noexcept nogil:
    """Numba drops what a `prange` worker raises, along with the rest of that worker's loop.

    So there the main thread is made to raise, as soon as the compiled call is back.
    """
    global error_is_due
    cdef bint is_worker = PyGILState_GetThisThreadState() == NULL
    if not is_worker and (PyGILState_Check() or PyThread_get_thread_ident() != main_thread):
        return -1
    if not error_is_due:
        error_is_due = True
        if Py_AddPendingCall(raise_due_error, NULL) < 0:
            error_is_due = False
            return -1
    return 0


cdef int rank_of_any(
    int game, const uint8_t* cards, Py_ssize_t size, const uint8_t* board, Py_ssize_t board_size
) noexcept nogil:
    cdef const Reader* reader = &READERS[game]
    cdef bint omaha = reader.rules.two_plus_three
    if omaha and (size != reader.rules.hole_count or not 3 <= board_size <= 5):
        return 0
    if not omaha and not 5 <= size + board_size <= 7:
        return 0
    return checked_rank(reader, cards, size, board, board_size, omaha)


cdef int jit_rank(
    int game, const uint8_t* cards, Py_ssize_t size, const uint8_t* board, Py_ssize_t board_size
) noexcept nogil:
    cdef const Reader* reader = &READERS[game]
    cdef int rank
    # Constant sizes let the compiler unroll the commonest shapes.
    if size == 7 and board_size == 0 and not reader.rules.two_plus_three:
        rank = checked_rank(reader, cards, 7, NULL, 0, False)
    elif size == 2 and board_size == 5 and not reader.rules.two_plus_three:
        rank = checked_rank(reader, cards, 2, board, 5, False)
    else:
        rank = rank_of_any(game, cards, size, board, board_size)
    return rank if rank else refuse()
