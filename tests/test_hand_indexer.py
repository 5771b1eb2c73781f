"""`HandIndexer`, against published counts and against trying every renaming of the suits."""

import json
import pickle
import zlib
from itertools import combinations, permutations
from math import comb, prod
from pathlib import Path

import numpy as np
import oracle
import pytest
from random_spots import random_rows

from pokeq import CardError, HandIndexer, LimitError, PokeqError

CASES = Path(__file__).parent / "cases"
RENAMINGS = np.array(list(permutations(range(4))))
PUBLISHED = {
    (2,): 169,
    (3,): 1755,
    (2, 3): 1_286_792,
    (2, 4): 13_960_050,
    (2, 5): 123_156_254,
    (2, 3, 1): 55_190_538,
    (2, 3, 1, 1): 2_428_287_420,
    (4,): 16_432,
    (4, 3): 204_461_673,
    (6,): 962_988,
}
DECKS = ["holdem", "shortdeck-classic"]


def images(hands, rounds):
    """`[24, N, rounds]`: each round's mask under each renaming."""
    bits = 1 << (hands // 4 * 4 + RENAMINGS[:, hands % 4]).astype(np.int64)
    return np.add.reduceat(bits, np.cumsum([0, *rounds[:-1]]), axis=2)


def test_the_sizes_are_the_published_ones():
    assert {rounds: HandIndexer(rounds).size for rounds in PUBLISHED} == PUBLISHED


@pytest.mark.parametrize("game", DECKS)
@pytest.mark.parametrize("size", [1, 2, 3])
def test_one_round_s_classes_are_those_found_by_renaming(game, size):
    hands, indexer = (
        np.array([*combinations(oracle.deck(game), size)]),
        HandIndexer([size], game=game),
    )
    classes, indices = images(hands, [size]).min(axis=0)[:, 0], indexer.index(hands)
    assert len(set(zip(classes, indices, strict=True))) == len(set(classes)) == indexer.size
    np.testing.assert_array_equal(np.bincount(indices), indexer.count(np.arange(indexer.size)))


@pytest.mark.parametrize(
    ("game", "rounds"),
    [
        ("holdem", (2, 3)),
        ("plo6", (6,)),
        ("shortdeck-triton", (2, 3)),
        ("holdem", (1, 1, 1, 1)),
        *(pytest.param("holdem", each, marks=pytest.mark.stress) for each in [(2, 5), (2, 3, 1)]),
    ],
)
def test_every_class_comes_back_and_the_counts_add_up(game, rounds):
    indexer, total = HandIndexer(rounds, game=game), 0
    for start in range(0, indexer.size, 1 << 22):
        indices = np.arange(start, min(start + (1 << 22), indexer.size))
        assert np.array_equal(indexer.index(indexer.cards(indices)), indices)
        total += int(indexer.count(indices).sum())
    deck = len(oracle.deck(game))
    assert total == prod(comb(deck - sum(rounds[:at]), size) for at, size in enumerate(rounds))


@pytest.mark.parametrize("game", DECKS)
@pytest.mark.parametrize("rounds", [*PUBLISHED, (11,), (6, 3, 1, 1), (3, 3, 3, 2), (1, 10)])
def test_a_class_is_a_hand_s_renamings(game, rounds):
    indexer, rng = HandIndexer(rounds, game=game), np.random.default_rng(0)
    anywhere = np.array([0, indexer.size - 1, *rng.integers(indexer.size, size=100)])
    hands = np.concatenate([indexer.cards(anywhere), random_rows(game, 200, sum(rounds))])
    indices = indexer.index(hands)
    np.testing.assert_array_equal(indices[: len(anywhere)], anywhere)
    for suits in RENAMINGS:
        parts = np.split(
            hands // 4 * 4 + suits[hands % 4], np.cumsum(rounds[:-1], dtype=int), axis=1
        )
        shuffled = np.hstack([rng.permuted(part, axis=1) for part in parts])
        np.testing.assert_array_equal(indexer.index(shuffled), indices)
    renamed = images(hands, rounds)
    assert (renamed == images(indexer.cards(indices), rounds)[0]).all(axis=2).any(axis=0).all()
    unchanged = (renamed == renamed[0]).all(axis=2).sum(axis=0)
    np.testing.assert_array_equal(indexer.count(indices), 24 // unchanged)


def test_the_numbering_never_changes():
    lines = (CASES / "hand-indices.jsonl").read_text("utf-8").splitlines()
    assert len(lines) >= 30
    for stored in map(json.loads, lines):
        indexer = HandIndexer(stored["rounds"], game=stored["game"])
        assert indexer.size == stored["size"]
        assert {hand: indexer.index(hand) for hand in stored["indices"]} == stored["indices"]
        spread = np.arange(2000, dtype=np.int64) * (indexer.size // 2000 + 1) % indexer.size
        assert zlib.crc32(indexer.cards(spread).tobytes()) == stored["crc"]


def test_one_hand_gives_plain_numbers():
    indexer = HandIndexer((2, 3))
    index = indexer.index("AhKh Qh7h2c")
    assert (
        index
        == indexer.index(["Ks", "As", "2d", "7s", "Qs"])
        == indexer.index(indexer.cards(index))
    )
    assert (type(index), indexer.count(index), indexer.cards(index).shape) == (int, 12, (5,))
    assert indexer.index(np.empty((0, 5), int)).shape == indexer.count([]).shape == (0,)


def test_an_indexer_is_a_value():
    indexer = HandIndexer([2, 3], game="shortdeck-triton")
    stored = pickle.loads((CASES / "solver-objects.pickle").read_bytes())[0]
    assert {stored, pickle.loads(pickle.dumps(indexer)), eval(repr(indexer))} == {indexer}
    assert (stored.rounds, stored.game, stored.size) == ((2, 3), "shortdeck-triton", indexer.size)
    assert indexer != HandIndexer((2, 3))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda _: HandIndexer(2), TypeError, r"as in \(2,\)"),
        (lambda _: HandIndexer(()), PokeqError, "at least one round"),
        (lambda _: HandIndexer((2, 0)), PokeqError, "at least 1"),
        (lambda _: HandIndexer((6, 6)), LimitError, "11 cards"),
        (lambda _: HandIndexer([1] * 5), LimitError, "4 rounds"),
        (lambda two: two.index("AhKhQh"), CardError, "take 2 cards, not 3"),
        (lambda two: two.index([[20]]), CardError, "take 2 cards, not 1"),
        (lambda two: two.index([[20, 21]] * 40_000 + [[20, 20]]), CardError, "row 40000: .*twice"),
        (lambda two: two.index([[20, 21], [20, 277]]), CardError, "row 1: 277 is not a card"),
        (lambda two: two.index([[20, 21], [20, 0]]), CardError, "row 1: '2c' is not in the short"),
        (lambda two: two.index(np.zeros((1, 1, 2), int)), CardError, "shape"),
        (lambda two: two.cards([0, 81]), PokeqError, "row 1: 81 is no index: they run 0 to 80"),
        (lambda two: two.count([0, 5, -1]), PokeqError, "row 2: -1 is no index"),
        (lambda two: two.count(2**63), PokeqError, "no index"),
        (lambda two: two.cards(2**70), PokeqError, "no index"),
        (lambda two: two.cards([[0]]), PokeqError, "shape"),
        (lambda two: two.cards([0.5]), TypeError, "integers"),
    ],
)
def test_bad_input_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call(HandIndexer((2,), game="shortdeck-triton"))
