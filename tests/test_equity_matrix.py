"""`equity_matrix`, against the oracle and against enumeration."""

import random

import numpy as np
import oracle
import pytest
from random_spots import close

import pokeq

MASKS = (1 << pokeq.COMBOS.astype(np.int64)).sum(axis=1)
SPOTS = [
    ("holdem", "", ""),
    ("holdem", "Ks7h2h", ""),
    ("holdem", "9h8h7h", "Th2c"),
    ("holdem", "AsAd2c", ""),
    ("holdem", "Ks7h2h7s", ""),
    ("holdem", "6h5h4h3hAh", "2h"),
    ("holdem", "KsKh", "2c2d2h3c3d3h4c4d4h5c5d5h6c6d7h8s"),
    ("shortdeck-triton", "", ""),
    ("shortdeck-triton", "9h9d7h", ""),
    ("shortdeck-classic", "Ah6h7c7h", "8h"),
]


@pytest.mark.parametrize(("game", "board", "dead"), SPOTS)
def test_entries_are_each_match_up_s_equity(game, board, dead, force):
    matrix = pokeq.equity_matrix(board, dead=dead, game=game)
    assert (matrix.shape, matrix.dtype) == ((1326, 1326), np.float64)
    unseen = set(oracle.deck(game)) - set(pokeq.parse_cards(board + dead))
    live = np.isin(pokeq.COMBOS, list(unseen)).all(axis=1)
    possible = live[:, None] & live & (MASKS[:, None] & MASKS == 0)
    assert np.array_equal(~np.isnan(matrix), possible)
    assert abs((matrix + matrix.T)[possible] - 1).max() < 1e-12
    force("enumeration")
    pairs = np.argwhere(possible)
    for row, column in pairs[np.random.default_rng(0).integers(len(pairs), size=300)]:
        hands = pokeq.COMBOS[[row, column]].tolist()
        expected = pokeq.equity(hands, board=board, dead=dead, game=game).equity[0]
        assert abs(matrix[row, column] - expected) < 1e-12


@pytest.mark.parametrize("game", ["holdem", "shortdeck-triton", "shortdeck-classic"])
def test_a_turn_matches_the_oracle(game, instruction_path):
    board = pokeq.parse_cards("9h8h9d7h")
    matrix, rng = pokeq.equity_matrix(board, game=game), random.Random(game)
    for row, column in rng.sample(np.argwhere(matrix[::7] >= 0).tolist(), 20):
        hands = [tuple(pokeq.COMBOS[at].tolist()) for at in (7 * row, column)]
        assert matrix[7 * row, column] == close(oracle.solve(game, hands, board, ())[0][0])


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"game": "plo4"}, pokeq.SpotError, "two hole cards"),
        ({"game": "plo6-hilo"}, pokeq.SpotError, "two hole cards"),
        ({"board": "Ks7h2h", "dead": "Ks"}, pokeq.CardError, "used twice"),
        ({"board": "Ks7h2h", "game": "shortdeck-triton"}, pokeq.CardError, "2h"),
        ({"board": "Ks7h2h3c4c5c"}, pokeq.SpotError, "6 cards"),
        ({"dead": range(44)}, pokeq.SpotError, "need 53 cards"),
    ],
)
def test_bad_input_is_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        pokeq.equity_matrix(**arguments)
