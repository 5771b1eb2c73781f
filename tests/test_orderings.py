"""Percent ranges, and the stored orderings against fresh calculations."""

import hashlib
import importlib.util
import random
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from pokeq import CardError, Range, combo_equity, equity, percentile
from pokeq.games import GAMES as EVERY_GAME
from pokeq.games import game_named
from pokeq.ranges.classes import classes_of
from pokeq.ranges.orderings import ordering_of, unpacked_levels
from pokeq.rulesets import data_path

GAMES = [game for game in EVERY_GAME if game.hole_count < 6]
CLASS_COUNTS = dict(zip(GAMES, [169, 81, 81, *[16_432, 134_459] * 2], strict=True))
TWO_CARD_GAMES = [game.name for game in GAMES if game.hole_count == 2]


def best_first(game, order):
    """One hand of each class."""
    rules = game_named(game)
    return list(map(classes_of(rules.hole_count).example, ordering_of(rules, order).numbers))


@pytest.mark.parametrize(
    ("games", "expected"), [(GAMES[:5], "3ef24acfc6a09128"), (GAMES[5:], "28d7537f7911d0c8")]
)
def test_what_percentages_mean_never_changes(games, expected):
    digest = hashlib.sha256()
    for game in games:
        for order in ("vs3", "vs1"):
            hands = best_first(game.name, order)
            assert len(set(map(tuple, hands))) == CLASS_COUNTS[game]
            digest.update(np.array(hands, np.uint8).tobytes())
    assert digest.hexdigest()[:16] == expected


@pytest.mark.parametrize("game", TWO_CARD_GAMES)
def test_the_order_against_one_hand_is_exact(game):
    by_row = combo_equity("random vs random", game=game, method="exact").to_vector()
    equities = [by_row[high * (high - 1) // 2 + low] for high, low in best_first(game, "vs1")]
    assert equities == sorted(equities, reverse=True)


@pytest.mark.parametrize(
    ("game", "order"),
    [(game.name, "vs3") for game in GAMES] + [(game.name, "vs1") for game in GAMES[3:]],
)
def test_sampled_orders_agree_with_fresh_samples(game, order):
    hands = best_first(game, order)
    others = ["random"] * int(order[-1])
    results = [
        equity([hand, *others], game=game, samples=200_000, seed=7)
        for hand in hands[:: len(hands) // 12]
    ]
    for better, worse in pairwise(results):
        noise = 4 * np.hypot(better.stderr[0], worse.stderr[0])
        assert better.equity[0] > worse.equity[0] - noise
    assert results[0].equity[0] > results[-1].equity[0] + 0.1


@pytest.mark.parametrize(
    ("game", "opponents"), [("plo4", 1), ("plo5", 3), ("plo4-hilo", 3), ("plo5-hilo", 1)]
)
def test_the_generator_counts_omaha_showdowns_as_the_engine_does(game, opponents, generator):
    hands = np.array(best_first(game, "vs3")[::4001][:5])
    counts = generator.omaha_counts(hands, opponents, 2**15 * opponents, 1, game_named(game).hi_lo)
    won, played = counts.sum(axis=0)
    for hand, wins, count in zip(hands, won, played, strict=True):
        result = equity([hand, *["random"] * opponents], game=game, samples=200_000, seed=1)
        assert abs(wins / count - result.equity[0]) < 4 * np.hypot(
            0.5 / count**0.5, result.stderr[0]
        )


@pytest.fixture(scope="module")
def generator():
    pytest.importorskip("numba")
    path = Path(__file__).parents[1] / "tools" / "make_orderings.py"
    spec = importlib.util.spec_from_file_location("make_orderings", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


SIX_CARD_ORDERS = {
    ("plo6", "vs1"): "851ab2990458f4c5",
    ("plo6", "vs3"): "43ef3591d9fbf926",
    ("plo6-hilo", "vs1"): "c9d8c74c3774823e",
    ("plo6-hilo", "vs3"): "ac20f502a2a860bb",
}


def stored_levels(game, order):
    with np.load(data_path(f"orderings-{game}.npz")) as stored:
        return stored[order], unpacked_levels(stored[order])


@pytest.mark.parametrize(("game", "order"), SIX_CARD_ORDERS)
def test_six_card_orders_never_change_and_agree_with_fresh_samples(game, order):
    numbers = ordering_of(game_named(game), order).numbers
    assert np.array_equal(np.sort(numbers), np.arange(962_988))
    digest = hashlib.sha256(numbers.astype("<i4").tobytes()).hexdigest()
    assert digest[:16] == SIX_CARD_ORDERS[game, order]
    _, levels = stored_levels(game, order)
    assert (np.diff(levels[numbers]) <= 0).all()
    for number in numbers[np.linspace(0, len(numbers) - 1, 12, dtype=int)]:
        players = [classes_of(6).example(number), *["random"] * int(order[-1])]
        result = equity(players, game=game, margin=0.001, seed=7)
        assert levels[number] / 4000 == pytest.approx(result.equity[0], abs=0.003)


@pytest.mark.parametrize(("game", "order"), [("plo6", "vs3"), ("plo6-hilo", "vs1")])
def test_the_generator_makes_the_six_card_levels(game, order, generator):
    packed, levels = stored_levels(game, order)
    assert np.array_equal(generator.packed_levels(levels / generator.LEVELS), packed)
    # Neighbours share their first cards, and so some of the work.
    numbers = (np.arange(0, 960_000, 30_000)[:, None] + np.arange(8)).ravel()
    hands = np.array(list(map(classes_of(6).example, numbers)))
    counts = generator.omaha_counts(hands, int(order[-1]), 2**18, 1, game_named(game).hi_lo)
    won, played = counts.sum(axis=0)
    assert (abs(won / played - levels[numbers] / generator.LEVELS) < 2 / played**0.5).all()


@pytest.mark.parametrize("game", ["plo6", "plo6-hilo"])
def test_six_card_windows_have_their_size_and_their_percentiles(game):
    rng, slack = random.Random(game), 24 / 20_358_520
    for low, high in ((0, 0.01), (0.01, 1), (49, 50), (99.9, 100)):
        hands = Range(f"{low}%-{high}%", game=game)
        assert len(hands) / 20_358_520 == pytest.approx((high - low) / 100, abs=slack)
        for hand in rng.choices(hands.combos, k=10):
            assert low / 100 < percentile(hand, game=game) <= high / 100 + slack


def test_a_class_is_in_when_its_midpoint_is():
    # Aces are hands 1 to 6 of 1,326, so their midpoint is at 0.226%, and that of kings at 0.679%.
    texts = ["0.22%", "0.23%", "0.67%", "0.68%", "0.23%-0.68%", "0.68-0.23%", "0.68%:0.5"]
    expected = ["none", "AA", "AA", "KK+", "KK", "KK", "KK+:0.5"]
    assert [str(Range(text)) for text in texts] == expected


@pytest.mark.parametrize("game", [game.name for game in GAMES])
def test_windows_part_the_hands_in_the_order_of_their_percentiles(game):
    rng = random.Random(game)
    top, middle, rest = (Range(text, game=game) for text in ("15%", "15%-50%", "50%-100%"))
    everything = Range("any", game=game)
    assert len(top) + len(middle) + len(rest) == len(everything)
    assert top | middle | rest == everything
    slack = 24 / len(everything)
    for hands, low, high in ((top, 0, 0.15), (middle, 0.15, 0.5), (rest, 0.5, 1)):
        assert len(hands) / len(everything) == pytest.approx(high - low, abs=slack)
        for hand in rng.choices(hands.combos, k=20):
            assert low < percentile(hand, game=game) <= high + slack


def test_hi_lo_ranks_by_both_halves():
    assert percentile("AsAh2s3h", game="plo4-hilo") < 0.001
    assert percentile("AsAh2s3h4d", game="plo5-hilo") < 0.002
    assert percentile("AsAh2s3hKd4d", game="plo6-hilo") < 0.001
    assert percentile("AxAyKxKzJyTz", game="plo6") < 0.001
    assert percentile("As2s3d4d", game="plo4-hilo") < 0.05 < percentile("As2s3d4d", game="plo4")
    assert percentile("JsTs9d8d", game="plo4") < 0.15 < percentile("JsTs9d8d", game="plo4-hilo")


def test_percentile():
    assert percentile("AhAd") == percentile("AA") == 6 / 1326
    assert percentile("3h2d", order="vs1") == 1
    assert percentile("2c2d2h2s", game="plo4") == 1
    assert percentile("AsAhKsKh", game="plo4") == percentile("AAKKds", game="plo4") < 0.001
    assert Range("15%", order="vs1") != Range("15%")
    for hand, cause in (
        ("AK", "more than one class"),
        ("Ah", "has 2 cards"),
        ("AKz", "not a hand"),
    ):
        with pytest.raises(CardError, match=cause):
            percentile(hand)


def test_a_bad_class_is_refused_as_a_class_and_not_as_a_card():
    with pytest.raises(CardError, match="no hand in the short deck"):
        percentile("A5s", game="shortdeck-triton")
    with pytest.raises(CardError, match="a pair can't be suited"):
        percentile("QQs")
