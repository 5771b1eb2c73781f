"""The compiled half of pokeq.numba."""

from libc.stdint cimport int8_t

from pokeq cimport capi
from pokeq._core.base.cards cimport Mask, card_mask
from pokeq._core.base.faults cimport BAD_HAND, BAD_RANK, BAD_SEATS, BAD_SHAPE
from pokeq._core.base.limits cimport MAX_HOLE_CARDS, MAX_SEATS
from pokeq._core.base.memory cimport Memory
from pokeq._core.ranking.checked_ids cimport Cards, Reader, checked_rank, is_bad, read, start_reader
from pokeq._core.ranking.tables cimport (
    BUCKET_BITS, EMPTY_KEY, FLUSH_BITS, SLOT_BITS, Rules, Ruleset, low_of_hand,
)
from pokeq.numba._loops cimport refuse

from pokeq.games import GAMES
from pokeq.rulesets import ruleset_of


cdef enum:
    MOST_CARDS = 7  # of a ranked hand
    MOST_READ = 11  # from one pointer to ids

ctypedef fused Id:
    uint8_t
    uint64_t

MOST_IDS = MOST_READ
HASHING = EMPTY_KEY, FLUSH_BITS, 64 - BUCKET_BITS, (1 << SLOT_BITS) - 1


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
        return refuse(BAD_HAND)
    if not omaha and not 5 <= size + board_size <= 7:
        return refuse(BAD_HAND)
    if Id is uint8_t:
        rank = checked_rank(reader, cards, <int>size, board, <int>board_size, omaha)
    else:
        if narrow(cards, <int>size, hand) | narrow(board, <int>board_size, shared) > 255:
            return refuse(BAD_HAND)
        rank = checked_rank(reader, hand, <int>size, shared, <int>board_size, omaha)
    return rank if rank else refuse(BAD_HAND)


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
        return refuse(BAD_HAND)
    if narrow(cards, <int>size, hand) | narrow(board, <int>board_size, shared) > 255:
        return refuse(BAD_HAND)
    hole = read(reader, hand, <int>size, &every)
    board_cards = read(reader, shared, <int>board_size, &every)
    if is_bad(reader.rules, &every):
        return refuse(BAD_HAND)
    return low_of_hand(reader.rules, hole, board_cards)


cdef inline void copy_ids(const int64_t* ids, Py_ssize_t count, void* room) noexcept nogil:
    """As bytes. Any id but a card's and -1 becomes 52."""
    cdef Py_ssize_t at
    for at in range(count):
        (<int8_t*>room)[at] = <int8_t>ids[at] if -1 <= ids[at] < 52 else 52


cdef inline int narrowed(int64_t number) noexcept nogil:
    return <int>max(min(number, 1 << 30), -1)


cdef int64_t jit_category(int64_t game, int64_t rank) noexcept nogil:
    cdef int category = capi.category(<capi.Game>game, narrowed(rank))
    return category if category >= 0 else refuse(BAD_RANK)


cdef int64_t jit_payouts(
    int64_t game, const int64_t* holes, int64_t seats, int64_t hole_count, const int64_t* board,
    Py_ssize_t board_size, const double* contributions, int64_t amounts, const uint8_t* folded,
    int64_t flags, double* collected,
) noexcept nogil:
    cdef int8_t hands[MAX_SEATS * MAX_HOLE_CARDS]
    cdef int8_t shared[5]
    if seats > MAX_SEATS:
        return refuse(BAD_SEATS)
    if hole_count != READERS[game].rules.hole_count or board_size > 5:
        return refuse(BAD_SHAPE)
    if not seats == amounts == flags:
        return refuse(BAD_SHAPE)
    copy_ids(holes, <Py_ssize_t>(seats * hole_count), hands)
    copy_ids(board, board_size, shared)
    cdef int fault = capi.payouts(
        <capi.Game>game, hands, <int>seats, shared, <int>board_size, contributions, folded,
        collected,
    )
    return refuse(fault) if fault else 0


cdef int64_t jit_equity(
    int64_t game, const int64_t* hole, Py_ssize_t size, const int64_t* board,
    Py_ssize_t board_size, int64_t opponents, double margin, uint64_t seed, double* equity,
) noexcept nogil:
    cdef uint8_t own[MAX_HOLE_CARDS]
    cdef uint8_t shared[5]
    if size != READERS[game].rules.hole_count or board_size > 5:
        return refuse(BAD_SHAPE)
    while board_size and board[board_size - 1] == -1:
        board_size -= 1
    copy_ids(hole, size, own)
    copy_ids(board, board_size, shared)
    cdef int fault = capi.equity_against_random(
        <capi.Game>game, own, shared, <int>board_size, narrowed(opponents), margin, seed, equity
    )
    return refuse(fault) if fault else 0


cdef int64_t jit_values(
    const void* prepared, const void* reach, int64_t item_size, int64_t count, int64_t shapes_fit,
    double win, double tie, double lose, void* values,
) noexcept nogil:
    cdef const capi.Showdown* board = <const capi.Showdown*>prepared
    cdef int fault = BAD_SHAPE
    if shapes_fit and item_size == sizeof(double):
        fault = capi.showdown_values(
            board, <const double*>reach, count, win, tie, lose, <double*>values
        )
    elif shapes_fit:
        fault = capi.showdown_values_float(
            board, <const float*>reach, count, win, tie, lose, <float*>values
        )
    return refuse(fault) if fault else 0


cdef int64_t jit_index(const void* indexer, const int64_t* cards, Py_ssize_t size) noexcept nogil:
    cdef uint8_t ids[MOST_READ]
    cdef int64_t index = 0
    if size > MOST_READ:
        return refuse(BAD_SHAPE)
    copy_ids(cards, size, ids)
    cdef int fault = capi.hand_index(<const capi.HandIndexer*>indexer, ids, <int>size, &index)
    return refuse(fault) if fault else index


def showdown_address(prepared) -> int:
    return <size_t>capi.showdown_of(prepared)


def indexer_address(indexer) -> int:
    return <size_t>capi.indexer_of(indexer)


def sampled_equity(
    int game, const int64_t[::1] cards, Py_ssize_t size, int64_t opponents, double margin,
    uint64_t seed,
) -> float:
    """`size` hole cards, and then the board."""
    cdef double equity = 0
    cdef const int64_t* hole = &cards[0]
    cdef int64_t status
    with nogil:
        status = jit_equity(
            game, hole, size, hole + size, cards.shape[0] - size, opponents, margin, seed, &equity
        )
    capi.check(<int>-status)
    return equity
