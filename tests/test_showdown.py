"""`Showdown`, against a loop over every run-out and every pair of hands."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import comb
from pathlib import Path

import numpy as np
import oracle
import pytest
from random_spots import GAMES

import pokeq
from pokeq import COMBOS, PokeqError, Showdown, parse_cards, rulesets

PAYOFFS = [(1, 0, -1), (1, 0.5, 0), (3.5, -7, 100), (-2, -2, -2), (0, 1, 0)]


def naive_chances(game, board, dead):
    """`[3, 1326, 1326]`: the chances that the row beats the column, ties with it and loses."""
    free = set(oracle.deck(game)).difference(board, dead)
    counts, masks = np.zeros((3, 1326, 1326)), (1 << COMBOS.astype(np.int64)).sum(axis=1)
    for runout in combinations(free, 5 - len(board)):
        rows = np.flatnonzero(np.isin(COMBOS, [*free.difference(runout)]).all(axis=1))
        scores = [oracle.best(hand, board + runout, game) for hand in COMBOS[rows].tolist()]
        places = {score: place for place, score in enumerate(sorted(set(scores)))}
        ranks = np.array([places[score] for score in scores])
        apart = masks[rows, None] & masks[rows] == 0
        for outcome, compare in enumerate((np.greater, np.equal, np.less)):
            counts[outcome][np.ix_(rows, rows)] += compare(ranks[:, None], ranks) & apart
    return counts / comb(len(free) - 4, 5 - len(board))


def reaches(board=()):
    """Eleven, so that some are left over from lanes of any width."""
    rng = np.random.default_rng(0)
    reach = rng.random((11, 1326))
    reach[0], reach[1], reach[2, rng.random(1326) < 0.9] = 0, 1, 0
    reach[3] **= 200
    reach[4, -1], reach[5, -200] = 1e15, 3e4
    reach[6] *= 1e-20
    reach[7] = np.isin(COMBOS, [51, *board]).any(axis=1)
    return reach


def assert_values(prepared, chances):
    for dtype, error in ((np.float64, 1e-12), (np.float32, 1e-5)):
        reach = reaches(prepared.board).astype(dtype)
        for win, tie, lose in PAYOFFS:
            expected = reach.astype(float) @ np.tensordot([win, tie, lose], chances, 1).T
            found = prepared.values(reach, win=win, tie=tie, lose=lose)
            allowed = error * reach.sum(axis=1, keepdims=True) * max(map(abs, (win, tie, lose)))
            assert found.dtype == dtype
            assert (abs(found - expected) <= allowed).all()
            assert not found[:, ~chances.any(axis=(0, 2))].any()


@pytest.mark.parametrize("game", GAMES[:3])
@pytest.mark.parametrize(("size", "unseen"), [(0, 11), (1, 11), (2, 12), (3, 16), (4, 22), (5, 47)])
def test_every_street_gives_the_naive_values(game, size, unseen):
    """Dead cards leave few enough run-outs. Those that are left make straights and flushes."""
    cards = parse_cards("9h8h7d As6h Ah6c6dThTs9s9d Kh7h")
    cards += tuple(card for card in oracle.deck(game)[::-1] if card not in cards)
    board, dead = cards[:size], cards[size + unseen :]
    assert_values(Showdown(board, dead=dead, game=game), naive_chances(game, board, dead))


@pytest.mark.parametrize(
    "board",
    [
        "AsKsQsJsTs",
        "7c7d7h7sKd",
        pytest.param("Ks7h2h9c", marks=pytest.mark.stress),
        pytest.param("Ks7h2h", marks=pytest.mark.stress),
    ],
)
def test_whole_decks_and_boards_that_tie(board):
    assert_values(Showdown(board), naive_chances("holdem", parse_cards(board), ()))


@pytest.mark.parametrize("board", ["", "Ks7h2h", "Ks7h2h9c"])
def test_values_over_the_live_reach_are_equities(board):
    prepared, villain = Showdown(board), pokeq.Range("22+:0.5, AT+, 76s")
    share, live = (
        prepared.values(villain.to_vector(), tie=t, lose=lo) for t, lo in ((0.5, 0), (1, 1))
    )
    equity = pokeq.combo_equity(["random", villain], board=board, method="exact").to_vector()
    np.testing.assert_allclose(share / np.where(live, live, np.nan), equity, atol=1e-9)


@pytest.mark.parametrize("board", ["Ks7h2h", "Ks7h2h9c", "Ks7h2h9c3d"])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_vector_gets_the_same_bits_anywhere(board, dtype, monkeypatch):
    prepared, reach = Showdown(board), reaches().astype(dtype)
    expected = prepared.values(reach, tie=0.3).tobytes()
    with ThreadPoolExecutor(3) as pool:
        assert (
            b"".join(pool.map(lambda row: prepared.values(row, tie=0.3).tobytes(), reach))
            == expected
        )
    for setting in ("0", "portable"):
        monkeypatch.setenv("POKEQ_SIMD", setting)
        monkeypatch.setattr(rulesets, "RULESETS", {})
        assert Showdown(board).values(reach, tie=0.3).tobytes() == expected


def test_float32_keeps_its_bound_when_every_sum_rounds_one_way():
    """Beside one large hand, the others are each half of its last bit."""
    turn, reach = Showdown("2c2d2h2s"), np.eye(1326, dtype=np.float32) * 1.02 + 6e-8
    reach = reach[turn.values(np.ones(1326), tie=1, lose=1) > 0]
    found, expected = (turn.values(reach.astype(kind), tie=1) for kind in "fd")
    assert abs(found - expected).max() < 2e-5


def test_any_form_of_array_will_do():
    river, reach = Showdown("Ks7h2h9c3d"), np.tile(reaches(), (30, 1))
    expected = river.values(reach)
    for form in (reach.tolist(), np.asfortranarray(reach), reach.astype(">f8")):
        np.testing.assert_array_equal(river.values(form), expected)
    np.testing.assert_array_equal(river.values(np.ones(1326, bool)), expected[-10])
    assert river.values(reach[:0]).shape == (0, 1326)
    shifted = reach.copy()
    np.testing.assert_array_equal(river.values(shifted[:-1], out=shifted[1:]), expected[:-1])
    assert river.values(reach, out=reach) is reach
    np.testing.assert_array_equal(reach, expected)


def test_a_showdown_is_a_value():
    prepared = Showdown("AhKd7c7d", dead="9s", game="shortdeck-classic")
    stored = pickle.loads((Path(__file__).parent / "cases/solver-objects.pickle").read_bytes())[1]
    assert {stored, pickle.loads(pickle.dumps(prepared)), eval(repr(prepared))} == {prepared}
    np.testing.assert_array_equal(stored.values(reaches()), prepared.values(reaches()))
    assert prepared != Showdown("AhKd7c7d", dead="9s")


@pytest.mark.parametrize("bad", [-1e-30, np.nan, np.inf, 1e18])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_bad_reach_is_named(bad, dtype):
    river, reach = Showdown("Ks7h2h9c3d"), np.ones((300, 1326), dtype)
    reach[[270, 299], 1325] = bad
    with pytest.raises(PokeqError, match=r"^hand 1325 \(As Ah\): a reach must"):
        river.values(reach[270])
    for out in (None, reach):
        with pytest.raises(PokeqError, match=r"^row 270, hand 1325"):
            river.values(reach, out=out)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"reach": np.ones(1081)}, PokeqError, r"\[n, 1326\], not \[1081\]"),
        ({"reach": np.ones((1326, 2))}, PokeqError, r"not \[1326, 2\]"),
        ({"reach": np.ones(())}, PokeqError, r"not \[\]"),
        ({"reach": pokeq.Range("AA")}, TypeError, "to_vector"),
        ({"win": np.nan}, PokeqError, "win, tie and lose must be"),
        ({"lose": "1"}, TypeError, "number"),
        ({"out": np.ones(1326, np.float32)}, TypeError, "float64, not float32"),
        ({"out": np.ones((1, 1326))}, PokeqError, r"out must have the shape \[1326\]"),
        ({"out": np.ones(2652)[::2]}, PokeqError, "contiguous"),
        ({"out": np.frombuffer(bytes(8 * 1326))}, PokeqError, "writable"),
    ],
)
def test_bad_arguments_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        Showdown("Ks7h2h9c3d").values(**{"reach": np.ones(1326)} | options)


def test_omaha_is_refused():
    with pytest.raises(pokeq.SpotError, match="Showdown is for games of two hole cards"):
        Showdown("Ks7h2h", game="plo4")
