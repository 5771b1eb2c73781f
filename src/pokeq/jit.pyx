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

cdef enum:
    MOST_CARDS = 7

ctypedef fused Id:
    uint8_t
    uint64_t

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


cdef inline uint64_t narrow(const uint64_t* ids, int count, uint8_t* room) noexcept nogil:
    """Copy each id's low byte, and return all their bits."""
    cdef uint64_t bits = 0
    cdef int at
    for at in range(MOST_CARDS):  # a bound that the compiler can see
        if at < count:
            room[at] = <uint8_t>ids[at]
            bits |= ids[at]
    return bits


cdef inline int rank_of_sized(
    const Reader* reader, const Id* cards, int size, const Id* board, int board_size, bint omaha
) noexcept nogil:
    cdef uint8_t hand[MOST_CARDS]
    cdef uint8_t shared[MOST_CARDS]
    if Id is uint8_t:
        return checked_rank(reader, cards, size, board, board_size, omaha)
    else:
        if narrow(cards, size, hand) | narrow(board, board_size, shared) > 255:
            return 0
        return checked_rank(reader, hand, size, shared, board_size, omaha)


cdef int rank_of_any(
    const Reader* reader, const Id* cards, Py_ssize_t size, const Id* board, Py_ssize_t board_size
) noexcept nogil:
    cdef bint omaha = reader.rules.two_plus_three
    if omaha and (size != reader.rules.hole_count or not 3 <= board_size <= 5):
        return 0
    if not omaha and not 5 <= size + board_size <= 7:
        return 0
    return rank_of_sized(reader, cards, <int>size, board, <int>board_size, omaha)


cdef inline int rank_or_refuse(
    const Reader* reader, const Id* cards, Py_ssize_t size, const Id* board, Py_ssize_t board_size
) noexcept nogil:
    cdef int rank
    # Constant sizes let the compiler unroll the commonest shapes.
    if size == 7 and board_size == 0 and not reader.rules.two_plus_three:
        rank = rank_of_sized(reader, cards, 7, board, 0, False)
    elif size == 2 and board_size == 5 and not reader.rules.two_plus_three:
        rank = rank_of_sized(reader, cards, 2, board, 5, False)
    else:
        rank = rank_of_any(reader, cards, size, board, board_size)
    return rank if rank else refuse()


cdef int jit_rank(
    int game, const uint8_t* cards, Py_ssize_t size, const uint8_t* board, Py_ssize_t board_size
) noexcept nogil:
    return rank_or_refuse(&READERS[game], cards, size, board, board_size)


cdef int jit_rank_wide(
    int game, const uint64_t* cards, Py_ssize_t size, const uint64_t* board, Py_ssize_t board_size
) noexcept nogil:
    return rank_or_refuse(&READERS[game], cards, size, board, board_size)
