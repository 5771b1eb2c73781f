"""Rank one hand, straight from Python."""

from itertools import combinations, product, starmap
from operator import add, index

import numpy as np

cimport cython
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport uint8_t

from pokeq._core.base.cards cimport Mask, card_mask
from pokeq._core.ranking.tables cimport (
    EMPTY_KEY, Key, Rules, Ruleset, low_of_hand, rank_of_hand, rank_of_key,
)
from pokeq.cards.usual_forms cimport MOST_READ, read_usual

from pokeq.cards import card_ids, mask_of
from pokeq.cards.hand_names import BestHand, in_speaking_order
from pokeq.errors import CardError, PokeqError
from pokeq.games import Category, check_has_low, game_named
from pokeq.rulesets import RULESETS, ruleset_of

cdef dict built = RULESETS
cdef object NDARRAY = np.ndarray
cdef tuple CATEGORIES = tuple(Category)
# The defaults, told by identity: looking them up would cost as much as ranking.
cdef object NO_BOARD = (), HOLDEM = "holdem"
cdef Ruleset holdem = None


cdef struct Cards:
    Mask mask
    Key key
    Py_ssize_t count


cdef const Rules* rules_named(game) except NULL:
    global holdem
    ruleset = built.get(game) if type(game) is str else None
    if ruleset is None:
        ruleset = ruleset_of(game_named(game))
    if game is HOLDEM and holdem is None:
        holdem = ruleset
    return (<Ruleset>ruleset).rules


cdef bint add_usual(const Rules* rules, cards, Cards* out) except -1:
    cdef uint8_t ids[MOST_READ]
    cdef int count = read_usual(cards, ids), at
    for at in range(count):
        if not (rules.deck & ~out.mask) >> ids[at] & 1:
            return False
        out[0] = Cards(
            out.mask | card_mask(ids[at]), out.key + rules.card_keys[ids[at]], out.count + 1
        )
    return count >= 0


cdef inline bint add_ids(const Rules* rules, cards, Cards* out) except -1:
    """False unless they are new cards of the deck, in a usual form."""
    if type(cards) is NDARRAY:
        cards = cards.tolist()
    return add_listed(rules, cards, out) or add_usual(rules, cards, out)


cdef inline bint add_listed(const Rules* rules, cards, Cards* out) except -1:
    """The quickest form: a list or a tuple of Python's own integers."""
    cdef Mask left = rules.deck & ~out.mask
    cdef Key key = out.key
    cdef PyObject** items
    cdef Py_ssize_t at, count
    cdef size_t card
    if type(cards) is not list and type(cards) is not tuple:
        return False
    # Borrowing the items saves a third of the call; the lock is for free-threaded builds.
    with cython.critical_section(cards):
        items, count = PySequence_Fast_ITEMS(cards), PySequence_Fast_GET_SIZE(cards)
        for at in range(count):
            if type(<object>items[at]) is not int:
                return False
            card = <Py_ssize_t><object>items[at]
            if card > 51 or not left >> card & 1:
                return False
            left ^= card_mask(card)
            key += rules.card_keys[card]
    out[0] = Cards(rules.deck ^ left, key, out.count + count)
    return True


cdef tuple checked(cards, board, game):
    """The ids of a hand and its board, or the error that says what is wrong with them."""
    row = game_named(game)
    cards, board = card_ids(cards, row), card_ids(board, row, "the board")
    card_ids(cards + board, row)
    if len(cards) == row.hole_count and not board:
        raise CardError(
            "hole cards make no hand without a board of 3 to 5; "
            "percentile(hand) ranks starting hands"
        )
    if row.two_plus_three and (len(cards) != row.hole_count or not 3 <= len(board) <= 5):
        raise CardError(
            f"{row.name} takes {row.hole_count} hole cards and, apart from them, a board of 3 to 5:"
            f" got {len(cards)} and {len(board)}"
        )
    if not row.two_plus_three and not 5 <= len(cards) + len(board) <= 7:
        raise CardError(f"a hand is 5 to 7 cards, board included: got {len(cards) + len(board)}")
    return cards, board


cdef inline int rank_of_ids(const Rules* rules, cards, board) except -1:
    """0 unless they are ids that make a hand."""
    cdef Cards every = Cards(0, EMPTY_KEY, 0)
    if not add_ids(rules, cards, &every):
        return 0
    cdef Cards hole = every
    if board is not NO_BOARD and not add_ids(rules, board, &every):
        return 0
    if not rules.two_plus_three:
        return rank_of_key(rules, every.key, every.mask) if 5 <= every.count <= 7 else 0
    if hole.count == rules.hole_count and 3 <= every.count - hole.count <= 5:
        return rank_of_hand(rules, hole.mask, every.mask ^ hole.mask)
    return 0


cdef int low_of(cards, board, game) except -1:
    cdef const Rules* rules = rules_named(game)
    cdef Cards hole = Cards(0, 0, 0), every
    if not rules.hi_lo:
        check_has_low(game_named(game))
    try:
        if add_ids(rules, cards, &hole) and hole.count == rules.hole_count:
            every = hole
            if add_ids(rules, board, &every) and 3 <= every.count - hole.count <= 5:
                return low_of_hand(rules, hole.mask, every.mask ^ hole.mask)
    except OverflowError:
        pass
    cards, board = checked(cards, board, game)
    return low_of_hand(rules, mask_of(cards), mask_of(board))


def evaluate(cards, board=(), *, game="holdem", low=False) -> int:
    """The rank of the best hand: higher is better, from 1 with no gaps.

    Hold'em and short deck take 5 to 7 cards in all; Omaha, the hole cards and a board of 3 to 5.
    In hi-lo, `low` asks for the low: 0 for none, else 1 (8-7-6-5-4) to 56 (5-4-3-2-A).
    """
    cdef const Rules* rules
    cdef int rank
    if low:
        return low_of(cards, board, game)
    if game is HOLDEM and holdem is not None:
        rules = holdem.rules
    else:
        rules = rules_named(game)
    try:
        rank = rank_of_ids(rules, cards, board)
    except OverflowError:
        rank = 0
    if rank:
        return rank
    cards, board = checked(cards, board, game)
    return rank_of_ids(rules, cards, board)


def best_hand(cards, board=(), *, game="holdem") -> BestHand:
    """The rank, category and five cards of the best hand. In hi-lo, of the high hand."""
    cdef const Rules* rules = rules_named(game)
    cdef Cards five
    cards, board = checked(cards, board, game)
    cdef int rank = rank_of_ids(rules, cards, board)
    kind = CATEGORIES[rules.category_by_rank[rank]]
    if rules.two_plus_three:
        choices = starmap(add, product(combinations(cards, 2), combinations(board, 3)))
    else:
        choices = combinations(cards + board, 5)
    for choice in choices:
        five = Cards(0, EMPTY_KEY, 0)
        add_ids(rules, choice, &five)
        if rank_of_key(rules, five.key, five.mask) == rank:
            break
    return BestHand(rank, kind, in_speaking_order(choice, kind))


def category(rank, *, game="holdem"):
    """The `Category` of a rank. For an array of ranks, a uint8 array of category numbers."""
    cdef const Rules* rules = rules_named(game)
    cdef int best = rules.best_rank
    if type(rank) is int or isinstance(rank, np.integer):
        if 1 <= rank <= best:
            return CATEGORIES[rules.category_by_rank[index(rank)]]
        raise PokeqError(f"{rank} is not a rank: in this game they run from 1 to {best}")
    ranks = np.asarray(rank)
    if ranks.size and ranks.dtype.kind not in "iu":
        raise TypeError(f"ranks must be integers, not {ranks.dtype if ranks.ndim else repr(rank)}")
    if ranks.size and not 1 <= ranks.min() <= ranks.max() <= best:
        where = np.argwhere((ranks < 1) | (ranks > best))[0].tolist()
        raise PokeqError(f"{ranks[tuple(where)]} at {where} is not a rank: they run 1 to {best}")
    by_rank = np.frombuffer(ruleset_of(game_named(game)).categories, np.uint8)
    return by_rank[ranks.astype(np.intp)]
