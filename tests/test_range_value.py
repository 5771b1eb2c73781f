import copy
import pickle
import random

import numpy as np
import pytest

import pokeq
from pokeq import COMBOS, CardError, PokeqError, Range, RangeError
from pokeq.ranges import cache


def random_vector(rng, game="holdem"):
    """Whole classes with a few shared weights, then stray combos with any weight."""
    levels = [0, 0, 1, 1, 0.5, rng.random()]
    by_class = {}
    vector = [
        by_class.setdefault((high // 4, low // 4, high % 4 == low % 4), rng.choice(levels))
        for high, low in COMBOS.tolist()
    ]
    for _ in range(rng.choice([0, 3, 300])):
        vector[rng.randrange(1326)] = rng.choice([0, 1, rng.random() ** 80, 5e-324])
    return np.array(vector) * (COMBOS[:, 1] >= (0 if game == "holdem" else 16))


@pytest.mark.parametrize("game", ["holdem", "shortdeck-classic"])
def test_printing_then_reading_is_the_identity(game):
    rng = random.Random(game)
    for _ in range(100):
        hands = Range.from_vector(random_vector(rng, game), game=game)
        assert Range(str(hands), game=game) == hands
    assert eval(repr(hands), vars(pokeq)) == hands


@pytest.mark.parametrize(
    "text",
    [
        "QQ+, AKs, A5s-A2s:0.5",
        "TT-77, KTs+, KTo+",
        "random",
        "random:0.25",
        "none",
        "AA, AhKh:0.1234567890123",
    ],
)
def test_printing_is_compact(text):
    assert str(Range(text)) == text


def test_a_long_omaha_range_has_a_short_repr():
    assert repr(Range("AA", game="plo4")) == "Range('AA', game='plo4')"
    assert repr(Range("ss", game="plo4")) == "<Range of 69,667 plo4 hands>"


def test_set_operations_and_card_removal():
    rng = random.Random(4)
    for _ in range(20):
        x, y = random_vector(rng), random_vector(rng)
        a, b = Range.from_vector(x), Range.from_vector(y)
        assert (a | b).to_vector().tolist() == list(map(max, x, y))
        assert (a & b).to_vector().tolist() == list(map(min, x, y))
        assert (a - b).to_vector().tolist() == [max(p - q, 0) for p, q in zip(x, y, strict=True)]
        assert len(a - a) == 0
        cards = rng.sample(range(52), 3)
        assert (a.without(cards).to_vector() == x * ~np.isin(COMBOS, cards).any(axis=1)).all()


def test_omaha_set_operations():
    aces, kings = Range("AA", game="plo4"), Range("KK", game="plo4")
    assert aces & kings == Range("AAKK", game="plo4")
    assert aces - kings == Range("AA!KK", game="plo4")
    assert len(aces.without("AhAs")) == 48 * 47 // 2


def test_ranges_of_other_games_do_not_mix():
    assert Range("AA") != Range("AA", game="shortdeck-triton")
    with pytest.raises(RangeError, match="holdem with one of plo4"):
        Range("AA") | Range("AA", game="plo4")
    with pytest.raises(TypeError):
        Range("AA") | "KK"


def test_membership():
    hands = Range("AKs, 32o:0.1, AhKh:0")
    assert "KsAs" in hands and [0, 5] in hands
    assert "AhKh" not in hands and "AsAh" not in hands and "AsAh" not in Range("none")
    with pytest.raises(CardError, match="has 2 cards, not 1"):
        assert "Ah" in hands


def test_a_vector_is_copied_and_scaled_down():
    vector = np.zeros(2652, np.float32)[::2]
    vector[[0, 1325]] = 2, 8
    hands = Range.from_vector(vector)
    vector[:] = 1
    assert str(hands) == "AsAh, 2d2c:0.25"
    assert Range.from_vector([True] * 1326) == Range("random")
    assert len(Range.from_vector([1e300] + [1e-300] * 1325)) == 1


@pytest.mark.parametrize("bad", [np.nan, np.inf, -1e-9])
def test_a_bad_weight_is_named_by_its_row(bad):
    vector = np.ones(1326)
    vector[700] = bad
    with pytest.raises(RangeError, match="weight 700"):
        Range.from_vector(vector)


def test_combos_in_any_order():
    hands = Range.from_combos([[50, 51], [0, 4], [9, 8]], [4, 1, 0])
    assert hands.combos.tolist() == [[4, 0], [51, 50]]
    assert hands.weights.tolist() == [0.25, 1]
    assert Range.from_combos([]) == Range("none")
    omaha = Range("AAKK", game="plo4")
    assert Range.from_combos(omaha.combos[::-1, ::-1], game="plo") == omaha


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Range.from_vector(np.ones(169)), RangeError, "1326 weights"),
        (lambda: Range.from_vector(np.ones(1326), game="shortdeck-triton"), RangeError, "'2d2c'"),
        (lambda: Range.from_vector(np.ones(1326), game="plo4"), RangeError, "two-card"),
        (lambda: Range("AA", game="plo4").to_vector(), RangeError, "two-card"),
        (lambda: Range.from_vector("AA"), TypeError, "numbers"),
        (lambda: Range.from_vector(np.ones(1326, complex)), TypeError, "complex"),
        (lambda: Range.from_combos([[1, 2], [2, 1]]), RangeError, "rows 0 and 1"),
        (lambda: Range.from_combos([[1, 2], [3, 3]]), RangeError, "row 1: '2s' is used twice"),
        (lambda: Range.from_combos([[1, 258]]), RangeError, "row 0: 258"),
        (lambda: Range.from_combos([[1, 2, 3]]), RangeError, "shape"),
        (lambda: Range.from_combos([[1, 2], [3]]), RangeError, "differ in length"),
        (lambda: Range.from_combos([[1, 2]], [1, 1]), RangeError, "1 weights"),
        (lambda: Range.from_combos([[1.0, 2.0]]), TypeError, "integer"),
        (lambda: Range(["AA"]), TypeError, "takes text"),
        (lambda: Range("AA", order="vs2"), PokeqError, "unknown order"),
        (lambda: Range.read(3), TypeError, "int"),
    ],
)
def test_bad_arguments(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


def test_a_range_is_an_immutable_value():
    hands = Range("QQ+:0.5")
    assert len({hands, Range("aa:50% kk:.5 qq@50"), Range("QQ+")}) == 2
    for array in (hands.weights, hands.combos):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    with pytest.raises(AttributeError):
        hands.game = "plo4"
    hands.to_vector()[:] = 0
    assert hands.total_weight == 9


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickling(protocol):
    for hands in (Range("AKs:0.3"), Range("none"), Range("AAKKQ", game="plo5")):
        assert pickle.loads(pickle.dumps(hands, protocol)) == hands == copy.deepcopy(hands)


def test_a_pickle_of_the_first_format_still_opens():
    stored = (
        b"\x80\x04\x955\x00\x00\x00\x00\x00\x00\x00\x8c\x05pokeq\x94\x8c\x05Range\x94\x93\x94)"
        b"\x81\x94(K\x01\x8c\x06holdem\x94C\x0232\x94C\x08\x00\x00\x00\x00\x00\x00\xe0?\x94"
        b"t\x94b."
    )
    assert pickle.loads(stored) == Range("AsAh:0.5")
    with pytest.raises(RangeError, match="later pokeq"):
        pickle.loads(stored.replace(b"(K\x01", b"(K\x09"))


def test_the_cache_of_text_is_bounded():
    for count in range(300):
        Range(f"AA:0.{count}")
    assert len(cache.readings) <= 256
    for weight in (0.1, 0.2):
        Range(f"*:{weight}", game="plo5")
    assert sum(each.weights.nbytes * 2 for each in cache.readings.values()) <= 64 * 2**20
