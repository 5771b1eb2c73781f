"""Rank one hand, straight from Python."""

from itertools import combinations, product, starmap
from operator import add, index

import numpy as np

from cpython.long cimport PyLong_AsLongAndOverflow

from pokeq._core.cards cimport Mask, card_count, card_mask
from pokeq._core.rules cimport (
    EMPTY_KEY, Key, Rules, Ruleset, rank_of_hand, rank_of_key
)

from pokeq.cards import card_ids
from pokeq.errors import CardError, PokeqError
from pokeq.games import Category, game_named
from pokeq.hand_names import BestHand, in_speaking_order
from pokeq.rulesets import RULESETS, ruleset_of

cdef dict built = RULESETS
cdef tuple CATEGORIES = tuple(Category)


cdef struct Cards:
    Mask mask
    Key key


cdef inline Ruleset ruleset_named(game):
    ruleset = built.get(game) if type(game) is str else None
    return <Ruleset>(ruleset_of(game_named(game)) if ruleset is None else ruleset)


cdef inline bint add_id(const Rules* rules, card, Cards* out) except -1:
    cdef int overflow
    if type(card) is not int:
        return False
    cdef unsigned long number = PyLong_AsLongAndOverflow(card, &overflow)
    if number > 51 or not card_mask(number) & rules.deck & ~out.mask:
        return False
    out.mask |= card_mask(number)
    out.key += rules.card_keys[number]
    return True


cdef inline bint add_ids(const Rules* rules, cards, Cards* out) except -1:
    """False unless they are a list or tuple of new, valid ids."""
    if type(cards) is list:
        for card in <list>cards:
            if not add_id(rules, card, out):
                return False
        return True
    if type(cards) is tuple:
        for card in <tuple>cards:
            if not add_id(rules, card, out):
                return False
        return True
    return False


cdef tuple checked(cards, board, game):
    """The ids of a hand and its board, or the error that says what is wrong with them."""
    row = game_named(game)
    cards, board = card_ids(cards, row), card_ids(board, row, "the board")
    card_ids(cards + board, row)
    if row.two_plus_three and (len(cards) != row.hole_count or not 3 <= len(board) <= 5):
        raise CardError(
            f"{row.name} takes {row.hole_count} hole cards and, apart from them, a board of 3 to 5:"
            f" got {len(cards)} and {len(board)}"
        )
    if not row.two_plus_three and not 5 <= len(cards) + len(board) <= 7:
        raise CardError(f"a hand is 5 to 7 cards, board included: got {len(cards) + len(board)}")
    return cards, board


cdef int rank_of_ids(const Rules* rules, cards, board) except -1:
    """0 unless they are ids that make a hand."""
    cdef Cards every = Cards(0, EMPTY_KEY)
    if not add_ids(rules, cards, &every):
        return 0
    cdef Mask hole = every.mask
    if not add_ids(rules, board, &every):
        return 0
    if not rules.two_plus_three:
        return rank_of_key(rules, every.key, every.mask) if 5 <= card_count(every.mask) <= 7 else 0
    if card_count(hole) == rules.hole_count and 3 <= card_count(every.mask ^ hole) <= 5:
        return rank_of_hand(rules, hole, every.mask ^ hole)
    return 0


def evaluate(cards, board=(), *, game="holdem") -> int:
    """The rank of the best hand: higher is better, from 1 with no gaps.

    Hold'em and short deck take 5 to 7 cards in all; Omaha, the hole cards and a board of 3 to 5.
    """
    cdef const Rules* rules = ruleset_named(game).rules
    cdef int rank = rank_of_ids(rules, cards, board)
    if rank:
        return rank
    cards, board = checked(cards, board, game)
    return rank_of_ids(rules, cards, board)


def best_hand(cards, board=(), *, game="holdem") -> BestHand:
    """The rank, category and five cards of the best hand. Takes what `evaluate` takes."""
    cdef const Rules* rules = ruleset_named(game).rules
    cdef Cards five
    cards, board = checked(cards, board, game)
    cdef int rank = rank_of_ids(rules, cards, board)
    kind = CATEGORIES[rules.category_by_rank[rank]]
    if rules.two_plus_three:
        choices = starmap(add, product(combinations(cards, 2), combinations(board, 3)))
    else:
        choices = combinations(cards + board, 5)
    for choice in choices:
        five = Cards(0, EMPTY_KEY)
        add_ids(rules, choice, &five)
        if rank_of_key(rules, five.key, five.mask) == rank:
            break
    return BestHand(rank, kind, in_speaking_order(choice, kind))


def category(rank, *, game="holdem"):
    """The `Category` of a rank. For an array of ranks, a uint8 array of category numbers."""
    cdef Ruleset ruleset = ruleset_named(game)
    cdef int best = ruleset.rules.best_rank
    if type(rank) is int or isinstance(rank, np.integer):
        if 1 <= rank <= best:
            return CATEGORIES[ruleset.rules.category_by_rank[index(rank)]]
        raise PokeqError(f"{rank} is not a rank: in this game they run from 1 to {best}")
    ranks = np.asarray(rank)
    if ranks.size and ranks.dtype.kind not in "iu":
        raise TypeError(f"ranks must be integers, not {ranks.dtype if ranks.ndim else repr(rank)}")
    if ranks.size and not 1 <= ranks.min() <= ranks.max() <= best:
        where = np.argwhere((ranks < 1) | (ranks > best))[0].tolist()
        raise PokeqError(f"{ranks[tuple(where)]} at {where} is not a rank: they run 1 to {best}")
    return np.frombuffer(ruleset.categories, np.uint8)[ranks.astype(np.intp)]
