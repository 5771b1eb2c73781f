"""Lows, and pots split between a high and a low."""

import random
from itertools import combinations

import numpy as np
import oracle
import pytest
from random_spots import (
    HI_LO_GAMES,
    Case,
    check_against_oracle,
    close,
    estimate_of,
    random_case,
    random_rows,
)

import pokeq
from pokeq.cards.hand_names import low_name
from pokeq.engine import Ask, planner
from pokeq.engine.counting import seating_of
from pokeq.spot import record_of

WEAKEST_FIRST = [None, *combinations(range(8, 0, -1), 5)]


@pytest.mark.parametrize("game", HI_LO_GAMES)
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_lows_rank_as_the_oracle_s_do(game, board_size):
    size = oracle.RULES[game].hole_count
    rows = random_rows(game, 1500, size + board_size)
    holes, boards = rows[:, :size].tolist(), rows[:, size:].tolist()
    expected = [
        WEAKEST_FIRST.index(oracle.best_low(tuple(hole), tuple(board)))
        for hole, board in zip(holes, boards, strict=True)
    ]
    assert len(set(expected)) > 30
    assert pokeq.evaluate_many(holes, boards, game=game, low=True).tolist() == expected
    for hole, board, low in zip(holes, boards, expected, strict=True):
        assert pokeq.evaluate(hole, board, game=game, low=True) == low


@pytest.mark.parametrize(
    ("hole", "board", "name"),
    [
        ("As2sKdKc", "3s4s5s", "5-4-3-2-A"),  # a straight flush doesn't spoil it
        ("As2sKdKc", "3d4h6c", "6-4-3-2-A"),
        ("8s7sKdKc", "6d5h4cAc2c", "8-7-4-2-A"),
        ("8s7sKdKc", "6d5h4c", "8-7-6-5-4"),
        ("As2sKdKc", "2d4h6cQcQd", "No low"),  # counterfeited
        ("As2sKdKc", "Ad2d4h6c7c", "7-6-4-2-A"),
        ("As2s3d4c", "5d6h9cTcJd", "No low"),  # only two of the board
        ("AsKsQdJc", "2d3h4c5c6d", "No low"),  # only one of the hand
    ],
)
def test_a_low_and_its_name(hole, board, name):
    found = pokeq.evaluate(hole, board, game="o8", low=True)
    assert low_name(found) == name
    faces = oracle.best_low(pokeq.parse_cards(hole), pokeq.parse_cards(board))
    assert found == WEAKEST_FIRST.index(faces)
    assert pokeq.evaluate(hole, board, game="o8") == pokeq.evaluate(hole, board, game="plo4")


def test_a_low_needs_a_hi_lo_game_and_a_hand():
    with pytest.raises(pokeq.PokeqError, match=r"plo4 has no low.*plo4-hilo"):
        pokeq.evaluate("As2s3d4c", "5d6h7c", game="plo4", low=True)
    with pytest.raises(pokeq.PokeqError, match="holdem has no low"):
        pokeq.evaluate_many([range(7)], low=True)
    for hole, board in (([0, 1, 2], [4, 5, 6]), ([0, 1, 2, 3], [3, 4, 5]), ([0, 1, 2, 3], [4, 5])):
        with pytest.raises(pokeq.CardError):
            pokeq.evaluate(hole, board, game="o8", low=True)
        with pytest.raises(pokeq.CardError):
            pokeq.evaluate_many([hole], [board], game="o8", low=True)
    with pytest.raises(pokeq.CardError):
        pokeq.evaluate([0, 1, 2, 2**70], [4, 5, 6], game="o8", low=True)


def case_of(hands, board):
    seats = [tuple(pokeq.parse_cards(hand)) for hand in hands.split()]
    return Case("plo4-hilo", seats, tuple(pokeq.parse_cards(board)), ())


@pytest.mark.parametrize(
    ("hands", "board", "equity", "low_equity", "win"),
    [
        ("As2sKdKc Ah2hQdQc", "3d4c8hKsJd", [0.75, 0.25], [0.25, 0.25], [0, 0]),  # quartered
        ("As2sKdKc Ah3hQdQc", "2d4c8hKsJd", [0.5, 0.5], [0, 0.5], [0, 0]),  # counterfeited
        ("As2s3d4c QdQcJhJs", "5dKc8hQs9d", [0, 1], [0, 0], [0, 1]),  # no low
        ("As2sKdKc Ah6hQdQc", "3d4c5hKsJd", [1, 0], [0.5, 0], [1, 0]),  # a wheel both ways
        ("As2sKdKc Ah2hQdQc", "3d4c5hKsJd", [0.5, 0.5], [0.25, 0.25], [0, 0]),  # two of them
    ],
)
def test_how_a_pot_is_split(hands, board, equity, low_equity, win):
    case = case_of(hands, board)
    found, solution = estimate_of(case.spot()), case.solve()
    for answer in (found, solution):
        assert [answer.equity, answer.low_equity, answer.win] == close([equity, low_equity, win])


def test_ten_seats_share_their_lows(force, instruction_path):
    hands = "Ac2c9c9d Ad2d9h9s Ah2hTcTd As2sThTs 3c4cJcJd 3d4dJhJs 3h4hQcQd 3s4sQhQs"
    hands += " 6d6hKcKd 7d7hKhKs"
    force("enumeration")
    for board in ("5c6c7c", "5c6c7c8d", "5c6s8d8h"):
        case = case_of(hands, board)
        assert check_against_oracle(case, case.solve(), "enumeration")


@pytest.mark.parametrize("game", HI_LO_GAMES)
def test_every_sampler_agrees_with_the_oracle(game, force, instruction_path):
    rng = random.Random(game)
    cases = [random_case(rng, game, work=200) for _ in range(12)]
    solved = [(case.spot(), solution) for case in cases if (solution := case.solve())]
    methods, checked = dict(planner.SAMPLERS), 0
    for name in methods:
        force(name)
        for spot, solution in solved:
            seating = seating_of(record_of(spot))
            if seating.kind not in methods[name].serves:
                continue
            if methods[name].start(planner.dealer_for(seating)).cost == np.inf:
                continue
            found = estimate_of(spot, method="sample", samples=100_000, seed=1)
            for figure in ("equity", "win", "tie", "low_equity"):
                assert getattr(found, figure) == pytest.approx(getattr(solution, figure), abs=0.02)
            checked += 1
    assert checked > len(solved)


def test_the_chance_of_a_low_is_sampled_too():
    spot = pokeq.Spot.parse("plo4-hilo: As2s3hKh vs 4c5c?? on Kd7h6h")
    exact = estimate_of(spot, Ask.CATEGORIES, method="exact").detail
    sampled = estimate_of(spot, Ask.CATEGORIES, method="sample", samples=100_000, seed=1).detail()
    assert (abs(sampled.value - exact.value) <= 4 * sampled.stderr).all()
    assert 0.5 < exact.value[0, 9] < 1


@pytest.mark.parametrize(
    ("text", "percent"),
    [
        ("plo6: 2s2d2h2cAsAd vs 3s3d3h3c8s8d", 82.0112),
        ("plo5-hilo: As2d3h4c5s vs 6s7d8h9cTs", 55.3439),
    ],
)
def test_published_spots(text, percent, instruction_path):
    result = pokeq.equity(text)
    assert result.exact
    assert 100 * result.equity[0] == pytest.approx(percent, abs=0.00005)
