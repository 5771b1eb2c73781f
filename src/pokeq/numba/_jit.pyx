"""The compiled half of pokeq.numba."""

import threading

from pokeq._core.base.cards cimport Mask, card_mask
from pokeq._core.base.memory cimport Memory
from pokeq._core.ranking.checked_ids cimport Cards, Reader, checked_rank, is_bad, read, start_reader
from pokeq._core.ranking.tables cimport (
    BUCKET_BITS, EMPTY_KEY, FLUSH_BITS, SLOT_BITS, Rules, Ruleset, low_of_hand,
)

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
    MOST_PUT_OFF = 1_000_000  # bad hands that rank 0 while one error is due

ctypedef fused Id:
    uint8_t
    uint64_t

MOST_IDS = MOST_CARDS  # that are read from one pointer
HASHING = EMPTY_KEY, FLUSH_BITS, 64 - BUCKET_BITS, (1 << SLOT_BITS) - 1
BAD_HAND = (
    "not a hand: it takes distinct ids of the game's deck, 5 to 7 in all, "
    "or in Omaha every hole card and a board of 3 to 5"
)


cdef void fill_shortcut(Shortcut* shortcut, Rules* rules) noexcept:
    cdef int card
    for card in range(52):
        shortcut.cards[card] = [rules.card_keys[card], card_mask(card) & rules.deck]
    shortcut.offsets, shortcut.ranks = rules.offsets, rules.rank_by_slot


cdef tuple rulesets = tuple([ruleset_of(game) for game in GAMES])  # keeps their rules alive
cdef Memory memory = Memory()
cdef Reader* READERS = <Reader*>memory.zeroed(len(GAMES) * sizeof(Reader))
cdef Shortcut* SHORTCUTS = <Shortcut*>memory.zeroed(len(GAMES) * sizeof(Shortcut))
for number in range(len(rulesets)):
    start_reader(&READERS[number], (<Ruleset>rulesets[number]).rules)
    if not GAMES[number].two_plus_three:
        fill_shortcut(&SHORTCUTS[number], (<Ruleset>rulesets[number]).rules)
SHORTCUTS_ADDRESS = <size_t>SHORTCUTS

cdef unsigned long main_thread = threading.main_thread().ident
cdef bint error_is_due = False
cdef int put_off = 0


cdef int raise_due_error(void* _unused) except -1:
    global error_is_due
    if not error_is_due:  # racing workers asked twice, or the main thread raised it already
        return 0
    error_is_due = False
    raise CardError(BAD_HAND)


cdef int refuse() noexcept nogil:
    """Numba drops what a `prange` worker raises, along with the rest of that worker's loop.

    So there the main thread is made to raise, as soon as the compiled call is back. Without the GIL
    it can't tell whether it is such a worker, so it waits too, unless the call may never end.
    """
    global error_is_due, put_off
    cdef bint is_worker = PyGILState_GetThisThreadState() == NULL
    if not is_worker and (PyGILState_Check() or PyThread_get_thread_ident() != main_thread):
        return -1
    if not error_is_due:
        error_is_due, put_off = True, 0
        if Py_AddPendingCall(raise_due_error, NULL) < 0:
            error_is_due = False
            return -1
    if put_off >= MOST_PUT_OFF:
        if not is_worker:
            error_is_due = False
        return -1
    put_off += 1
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


cdef inline int rank_or_refuse(
    int game, const Id* cards, Py_ssize_t size, const Id* board, Py_ssize_t board_size
) noexcept nogil:
    cdef const Reader* reader = &READERS[game]
    cdef bint omaha = reader.rules.two_plus_three
    cdef uint8_t hand[MOST_CARDS]
    cdef uint8_t shared[MOST_CARDS]
    cdef int rank
    if omaha and (size != reader.rules.hole_count or not 3 <= board_size <= 5):
        return refuse()
    if not omaha and not 5 <= size + board_size <= 7:
        return refuse()
    if Id is uint8_t:
        rank = checked_rank(reader, cards, <int>size, board, <int>board_size, omaha)
    else:
        if narrow(cards, <int>size, hand) | narrow(board, <int>board_size, shared) > 255:
            return refuse()
        rank = checked_rank(reader, hand, <int>size, shared, <int>board_size, omaha)
    return rank if rank else refuse()


cdef int jit_rank(
    int game, const uint8_t* cards, Py_ssize_t size, const uint8_t* board, Py_ssize_t board_size
) noexcept nogil:
    return rank_or_refuse(game, cards, size, board, board_size)


cdef int jit_rank_wide(
    int game, const uint64_t* cards, Py_ssize_t size, const uint64_t* board, Py_ssize_t board_size
) noexcept nogil:
    return rank_or_refuse(game, cards, size, board, board_size)


cdef int jit_low(
    int game, const uint64_t* cards, Py_ssize_t size, const uint64_t* board, Py_ssize_t board_size
) noexcept nogil:
    cdef const Reader* reader = &READERS[game]
    cdef uint8_t hand[MOST_CARDS]
    cdef uint8_t shared[MOST_CARDS]
    cdef Cards every = Cards(0, 0, 0)
    cdef Mask hole, board_cards
    if size != reader.rules.hole_count or not 3 <= board_size <= 5:
        return refuse()
    if narrow(cards, <int>size, hand) | narrow(board, <int>board_size, shared) > 255:
        return refuse()
    hole = read(reader, hand, <int>size, &every)
    board_cards = read(reader, shared, <int>board_size, &every)
    if is_bad(reader.rules, &every):
        return refuse()
    return low_of_hand(reader.rules, hole, board_cards)
