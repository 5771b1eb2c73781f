"""Equity by hand from the tiles, where a hand may meet several rivals, against exact answers."""

import random

import numpy as np
import pytest
from random_spots import close, random_case

import pokeq
from pokeq import LimitError, Spot

SPOTS = [
    "plo4: 5% vs JT98, KKxx:0.3 on Ks7h2h9c",
    "plo4: AsAh?? vs QdJdTd9h vs Kc??? on Qh7d2d3s",
    "plo4: AsAh?? vs KcKdJc? vs 9654 on Qh7d2d3s",
    "plo4-hilo: A23 vs KK2, A45:0.3 on Qh7d6d9c",
    "plo5: AAKKx:0.5, JT987 vs QJTxx on Qh7h2h8c",
    "22+, AT+:0.5 vs AK, QQ+ vs AK, 76s:0.2 on Js8d3c",
    "shortdeck-triton: random vs AhKh",
    "Ah? vs 77:0.3, A2s+ dead 2c",
    "22+, AT+ vs 77, A2s+ on Kh9h7h4h",  # where a fifth heart gives every hand a flush
]


@pytest.mark.parametrize("text", SPOTS)
def test_every_hand_and_seat_lands_near_its_exact_figure(text, force):
    exact = pokeq.combo_equity(text, method="exact")
    force("tiles")
    sample = pokeq.combo_equity(text, method="sample", margin=0.004, hand_margin=0.03, seed=1)
    assert np.array_equal(sample.combos, exact.combos)
    distances = abs(sample.equity - exact.equity) / sample.stderr
    assert (abs(sample.equity - exact.equity) < 2.5 * sample.margin).all()
    assert np.median(distances) > 0.1
    assert np.median(sample.margin) <= 0.03
    assert abs(sample.probability - exact.probability).sum() < 0.15
    found, truth = sample._estimate, exact._estimate
    first = pokeq.combo_equity(text, samples=sample.deals, seed=1)  # no rare hand is drawn again
    assert first.probability @ first.equity == close(found.equity[0])
    for figure, margin in (("equity", "margin"), ("win", "win_margin"), ("tie", "tie_margin")):
        errors = np.subtract(getattr(found, figure), getattr(truth, figure))
        assert (abs(errors) < 2.5 * np.array(getattr(found, margin))).all()


@pytest.mark.parametrize(
    "game", ["holdem", "shortdeck-classic", "plo4", "plo5", "plo6", "plo4-hilo"]
)
def test_random_spots_land_near_the_oracle(game, force):
    force("tiles")
    rng, checked = random.Random(game), 0
    while checked < 8:
        case = random_case(rng, game, varying=rng.choice([1, 2]), work=300)
        seats = [at for at, seat in enumerate(case.seats) if isinstance(seat, list)]
        if not seats or not (solution := case.solve()):
            continue
        try:
            sample = pokeq.combo_equity(case.spot(), seats[0], samples=20_000, seed=checked)
        except LimitError:  # too few deals fit
            continue
        checked += 1
        drawn = sample.probability > 0
        for hand, equity, error in zip(
            sample.combos[drawn].tolist(), sample.equity[drawn], sample.stderr[drawn], strict=True
        ):
            assert abs(equity - solution.hands[seats[0]][tuple(sorted(hand))][1]) < 5 * error
        errors = np.subtract(sample._estimate.equity, solution.equity)
        assert (abs(errors) < 2.5 * np.array(sample._estimate.margin)).all()


def test_a_seed_replays_at_every_thread_count(force):
    force("tiles")
    spot = Spot.parse("plo4: AAxx vs 30%")
    first, again = (
        pokeq.combo_equity(spot, hand_margin=0.03, margin=0.01, seed=7, threads=threads)
        for threads in (1, 3)
    )
    assert first.equity.tobytes() == again.equity.tobytes()
    assert first._estimate.class_margins == again._estimate.class_margins


def test_a_hand_that_outweighs_its_range_is_covered():
    spot = "plo4: 10%:1e-6, AsAhKsKh vs JT98 on Qh7d2d3s"
    exact = pokeq.combo_equity(spot, method="exact")
    sample = pokeq.combo_equity(spot, samples=200_000, seed=1)
    heavy = exact.probability.argmax()
    assert abs(sample.equity[heavy] - exact.equity[heavy]) < 2 * sample.margin[heavy] < 0.05


def test_a_wide_range_s_hands_are_covered():
    spot = pokeq.Spot.parse("plo4: 15% vs 40% on Ks7h2h9c")
    exact = pokeq.combo_equity(spot)
    result = pokeq.combo_equity(spot, method="sample", hand_margin=0.04, seed=1)
    assert 0.93 < np.mean(abs(result.equity - exact.equity) <= result.margin) < 0.99
    assert result.probability @ result.equity == pytest.approx(
        exact.probability @ exact.equity, abs=0.003
    )
    again = pokeq.combo_equity(spot, samples=result.deals, seed=1, threads=1)
    common = again.margin <= 0.08  # the others were sampled again
    assert common.mean() > 0.9
    assert np.array_equal(again.equity[common], result.equity[common])
