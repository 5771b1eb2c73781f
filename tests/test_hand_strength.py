"""Hand strength, against river equities worked out in fractions."""

import random
from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import oracle
import pytest
from random_spots import GAMES, close, random_case

import pokeq


def row_by_oracle(case, hand, opposing, bins):
    free = set(oracle.deck(case.game)).difference(case.board, case.dead)
    sums = [Fraction(0)] * (2 + bins)
    for run_out in combinations(free.difference(hand), 5 - len(case.board)):
        board, left = case.board + run_out, free.difference(hand, run_out)
        own, live, share = oracle.best(hand, board, case.game), 0, 0
        for other, weight in opposing:
            if left.issuperset(other):
                score = oracle.best(other, board, case.game)
                live += Fraction(weight)
                share += Fraction(weight) * ((own > score) + (own >= score)) / 2
        if live:
            sums[0] += share
            sums[1] += share**2 / live
            # An equity within 1e-9 of a bin's edge is, as everywhere, equal to it.
            sums[2 + min(int(share / live * bins + 1e-9), bins - 1)] += live
    return [float(each / sum(sums[2:])) for each in sums] if any(sums) else np.nan


@pytest.mark.parametrize("game", GAMES[:3])
@pytest.mark.parametrize("tiny", [False, True])
def test_rows_are_the_oracle_s(game, tiny):
    rng = random.Random(f"{game} {tiny}")
    for _ in range(8):
        case = random_case(rng, game, rng.choice([3, 4, 5]), 2, 2, work=1000, tiny=tiny)
        if case.solve() is None:
            continue
        versus, bins = case.seats[1], rng.choice([1, 2, 7, 10])
        player = case.spot().players[1]
        result = pokeq.hand_strength(
            case.board, versus=player, dead=case.dead, bins=bins, game=game
        )
        free = sorted(set(oracle.deck(game)).difference(case.board, case.dead))
        if isinstance(versus, tuple):
            versus = [(pair, 1) for pair in combinations(free, 2) if set(versus) <= set(pair)]
        table = np.column_stack([result.mean, result.mean_square, result.histogram])
        is_free = np.isin(pokeq.COMBOS, free).all(axis=1)
        assert np.isnan(table[~is_free]).all()
        for row in rng.choices(np.flatnonzero(is_free), k=6):
            expected = row_by_oracle(case, pokeq.COMBOS[row].tolist(), versus, bins)
            np.testing.assert_allclose(table[row], expected, atol=1e-9, rtol=0)


def test_a_flush_draw_against_a_random_hand():
    result = pokeq.hand_strength("Qh7h2c")
    row = pokeq.COMBOS.tolist().index(list(pokeq.parse_cards("AhKh")))
    assert [result.mean[row], result.mean_square[row]] == close([0.7268298153, 0.5966308338])
    assert result.histogram.shape == (1326, 50)
    assert np.nansum(result.histogram) == pytest.approx(49 * 48 / 2)
    assert result == pokeq.hand_strength("Qh7h2c", threads=1)
    for shown in (str(result), result._repr_html_()):
        assert "1,176 hands" in shown


@pytest.mark.parametrize("versus", ["QsQd", "Qs?", "QQ+, AKs:0.25", pokeq.Range("QsQd")])
def test_the_mean_is_the_equity_now(versus):
    mean = pokeq.hand_strength("Qh7h2c", versus=versus, dead="Ac").mean
    by_hand = pokeq.combo_equity(["random", versus], board="Qh7h2c", dead="Ac", method="exact")
    np.testing.assert_allclose(mean, by_hand.to_vector(), atol=1e-9)


@pytest.mark.parametrize(
    ("board", "versus"), [("", "QQ+, AJs"), ("Ah", "KK, AQs:0.5"), ("AhKd", "QsQd")]
)
def test_rows_before_the_flop_are_the_oracle_s(board, versus):
    """In a deck of fifteen cards, which the oracle can deal out."""
    live = pokeq.parse_cards("AcAdAhAs KcKdKhKs QcQdQhQs JhTh9h")
    dead = sorted(set(range(52)).difference(live))
    result = pokeq.hand_strength(board, versus=versus, dead=dead, bins=7)
    hands = pokeq.Range(versus)
    opposing = list(zip(map(tuple, hands.combos.tolist()), hands.weights, strict=True))
    case = SimpleNamespace(game="holdem", board=pokeq.parse_cards(board), dead=dead)
    table = np.column_stack([result.mean, result.mean_square, result.histogram])
    for hand in ("AsKs", "AcKh", "JhTh"):
        cards = list(pokeq.parse_cards(hand))
        expected = row_by_oracle(case, cards, opposing, 7)
        np.testing.assert_allclose(table[pokeq.COMBOS.tolist().index(cards)], expected, atol=1e-9)


@pytest.mark.parametrize("game", [pytest.param("holdem", marks=pytest.mark.stress), GAMES[1]])
def test_with_no_board_the_mean_is_the_equity_against_a_random_hand(game):
    result = pokeq.hand_strength(game=game, bins=3)
    by_hand = pokeq.combo_equity("random vs random", game=game, method="exact")
    np.testing.assert_allclose(result.mean, by_hand.to_vector(), atol=1e-9)
    assert result == pokeq.hand_strength(game=game, bins=3, threads=1)


@pytest.mark.parametrize(
    ("board", "options", "error", "words"),
    [
        ("Qh7h2c3d4s5s", {}, pokeq.PokeqError, "at most 5"),
        ("Qh7h2c", {"game": "plo4"}, pokeq.SpotError, "two-card games"),
        ("Qh7h2c", {"game": "shortdeck-triton"}, pokeq.CardError, "board: '2c'"),
        ("Qh7h2c", {"versus": "QQ++"}, pokeq.RangeError, "^versus: "),
        ("Qh7h2c", {"versus": "QhQd"}, pokeq.CardError, "by versus and on the board"),
        ("QhQdQc", {"versus": "QQ"}, pokeq.SpotError, "^versus: every hand"),
        ("Qh7h2c", {"bins": 0}, pokeq.PokeqError, "at least 1"),
        ("Qh7h2c", {"bins": 10**12}, pokeq.LimitError, "limit of 1,000"),
        ("Qh7h2c", {"bins": 2.5}, TypeError, "whole number"),
    ],
)
def test_bad_questions_are_refused(board, options, error, words):
    with pytest.raises(error, match=words):
        pokeq.hand_strength(board, **options)
