"""Ranks against an independent enumerator and against phevaluator."""

from itertools import combinations, combinations_with_replacement
from math import comb

import numba
import numpy as np
import oracle
import pytest
from phevaluator import _pheval
from random_spots import random_rows

import pokeq

pytestmark = pytest.mark.stress


def five_card_ranks(game):
    """The oracle's dense rank of five cards, by [all one suit][their ranks in base 13]."""
    scores = {}
    for ranks in combinations_with_replacement(range(oracle.RULES[game].lowest_rank, 13), 5):
        digits = sum(rank * 13**at for at, rank in enumerate(ranks))
        if len(set(ranks)) > 1:
            mixed = tuple(4 * rank + at % 4 for at, rank in enumerate(ranks))
            scores[0, digits] = oracle.score5(mixed, game)
        if len(set(ranks)) == 5:
            scores[1, digits] = oracle.score5(tuple(4 * rank for rank in ranks), game)
    dense = {score: rank for rank, score in enumerate(sorted(set(scores.values())), 1)}
    table = np.zeros((2, 13**5), np.uint16)
    for place, score in scores.items():
        table[place] = dense[score]
    return table


@numba.njit
def best_of_subsets(hands, subsets, table):
    """Rows ascend, so each subset's ranks do."""
    best = np.zeros(len(hands), np.uint16)
    for row in range(len(hands)):
        for subset in subsets:
            digits, suits = 0, 0
            for at in range(4, -1, -1):
                card = np.int64(hands[row, subset[at]])
                digits, suits = digits * 13 + (card >> 2), suits | 1 << (card & 3)
            best[row] = max(best[row], table[int(suits & (suits - 1) == 0), digits])
    return best


@pytest.mark.parametrize("game", ["holdem", "shortdeck-triton", "shortdeck-classic"])
def test_every_seven_card_hand(game):
    deck = range(4 * oracle.RULES[game].lowest_rank, 52)
    table, subsets = five_card_ranks(game), np.array(list(combinations(range(7), 5)))
    fives = np.fromiter(combinations(deck, 5), np.dtype((np.uint8, 5)))
    seen = 0
    for first, second in combinations(deck[:-5], 2):
        above = fives[len(fives) - comb(51 - second, 5) :]
        hands = np.column_stack([np.full((len(above), 2), (first, second), np.uint8), above])
        assert np.array_equal(
            pokeq.evaluate_many(hands, game=game), best_of_subsets(hands, subsets, table)
        )
        seen += len(hands)
    assert seen == comb(len(deck), 7)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_holdem_hands_against_phevaluator(size):
    rows, peer = random_rows("holdem", 3_000_000, size), getattr(_pheval, f"evaluate_{size}cards")
    assert pokeq.evaluate_many(rows).tolist() == [7463 - peer(*row) for row in rows.tolist()]


def test_plo4_hands_against_phevaluator():
    rows = random_rows("plo4", 3_000_000, 9)
    ranks = pokeq.evaluate_many(rows[:, 5:], rows[:, :5], game="plo4")
    assert ranks.tolist() == [7463 - _pheval.evaluate_plo4_cards(*row) for row in rows.tolist()]


@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_plo5_hands_against_the_subset_loop(board_size):
    rows, table = random_rows("plo5", 1_000_000, 5 + board_size), five_card_ranks("plo5")
    best = np.zeros(len(rows), np.uint16)
    for two in combinations(range(5), 2):
        for three in combinations(range(5, 5 + board_size), 3):
            fives = np.sort(rows[:, two + three], axis=1)
            best = np.maximum(best, best_of_subsets(fives, np.arange(5)[None], table))
    assert np.array_equal(pokeq.evaluate_many(rows[:, :5], rows[:, 5:], game="plo5"), best)
