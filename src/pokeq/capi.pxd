# cython: language_level=3
# pokeq for Cython callers: `from pokeq cimport capi`.
#
# NOTHING UP TO `showdown` CHECKS ITS INPUT. Cards must be distinct ids (rank * 4 + suit) of the
# game's deck, in the numbers given below: anything else may give a wrong rank or crash the process.
# The tables are built when the module is imported, and any thread may call.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

ctypedef enum Game:
    HOLDEM = 0
    SHORTDECK_TRITON = 1  # trips beat a straight
    SHORTDECK_CLASSIC = 2  # a straight beats trips
    PLO4 = 3
    PLO5 = 4
    PLO6 = 5
    PLO4_HILO = 6
    PLO5_HILO = 7
    PLO6_HILO = 8

# Some cards of any game, partly evaluated. Copy it freely, but never read or store its contents.
ctypedef struct Hand:
    uint64_t opaque[2]

# The rank that `pokeq.evaluate` gives. Hold'em and short deck take 5 to 7 cards in all, and Omaha
# the hole cards and a board of 3 to 5. A pointer may be NULL if its size is 0.
cdef int evaluate(
    Game game, const uint8_t* cards, int size, const uint8_t* board, int board_size
) noexcept nogil

# What `pokeq.evaluate(..., low=True)` gives, in hi-lo: 0 for no low, else 1 to 56.
# It is always 0 in the other games.
cdef int evaluate_low(
    Game game, const uint8_t* cards, int size, const uint8_t* board, int board_size
) noexcept nogil

cdef Hand empty_hand() noexcept nogil
cdef Hand with_card(Hand hand, int card) noexcept nogil
# As `evaluate`, for cards that were added one by one.
cdef int evaluate_hand(Game game, Hand cards, Hand board) noexcept nogil

# Split a pot on a board of five. `holes` has each seat's hole cards in turn, and `shares` room
# for a number a seat. Returns how many seats won any of it.
cdef int showdown(
    Game game, const uint8_t* holes, int seats, const uint8_t* board, double* shares
) noexcept nogil

# The functions from here on DO check their input, since that costs them little.

# The number of a rank's `pokeq.Category`, or -1 if it is no rank of the game.
cdef int category(Game game, int rank) noexcept nogil

# A `fault` is 0 if all went well. Its other values may change: `check` raises what they mean.
cdef int check(int fault) except -1

# `pokeq.payouts` of one hand, into `collected`. `folded` may be NULL. Returns a fault.
cdef int payouts(
    Game game, const int8_t* holes, int seats, const int8_t* board, int board_size,
    const double* contributions, const uint8_t* folded, double* collected,
) noexcept nogil

# A hand's equity against random hands, sampled to a 95% margin of 0.0001 or more. Returns a fault.
cdef int equity_against_random(
    Game game, const uint8_t* hole, const uint8_t* board, int board_size, int opponents,
    double margin, uint64_t seed, double* equity,
) noexcept nogil

# What a `pokeq.Showdown` and a `pokeq.HandIndexer` hold. Keep the object alive while you use it.
ctypedef struct Showdown:
    char opaque
ctypedef struct HandIndexer:
    char opaque

cdef const Showdown* showdown_of(object prepared) except NULL
cdef const HandIndexer* indexer_of(object indexer) except NULL

# `Showdown.values` of `count` vectors of 1,326. Each returns a fault.
# `values` may be `reach` itself, but must not overlap it in any other way.
cdef int showdown_values(
    const Showdown* prepared, const double* reach, int64_t count, double win, double tie,
    double lose, double* values,
) noexcept nogil
cdef int showdown_values_float(
    const Showdown* prepared, const float* reach, int64_t count, double win, double tie,
    double lose, float* values,
) noexcept nogil

# `HandIndexer.index` of one hand, into `index`. Returns a fault.
cdef int hand_index(
    const HandIndexer* indexer, const uint8_t* cards, int size, int64_t* index
) noexcept nogil
