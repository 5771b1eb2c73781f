"""What ends a run: the choice of method, `hand_margin`, and hands pooled by suit."""

import numpy as np
import pytest

import pokeq

THREE_WAY = "22+,A2s+,KTs+,AJo+ vs 55+,A8s+,KQ vs QQ+,AK"
DEAR_BUT_PROMISED = "AhKh vs random vs random vs random on Ks7h2h"


def test_quickest_samples_where_auto_keeps_its_promise():
    assert pokeq.equity(DEAR_BUT_PROMISED, margin=0.01).exact
    quick = pokeq.equity(DEAR_BUT_PROMISED, margin=0.01, method="quickest")
    assert quick.stopped == "margin"
    assert max(quick.margin) <= 0.01


@pytest.mark.parametrize(
    ("text", "margin"), [("AhKh vs QsQd on Jh7h2c", 0.1), (DEAR_BUT_PROMISED, 1e-6)]
)
def test_quickest_is_exact_where_that_comes_sooner(text, margin):
    assert pokeq.equity(text, margin=margin, method="quickest").exact


def test_hand_margin_bounds_the_median_hand_and_little_more():
    result = pokeq.combo_equity(THREE_WAY, hand_margin=0.003, seed=1)
    assert result.stopped == "margin"
    assert 0.002 < np.median(result.margin) <= 0.003


@pytest.mark.parametrize(("margin", "hand_margin"), [(0.0004, 0.2), (0.2, 0.004)])
def test_beside_a_margin_both_hold(margin, hand_margin):
    options = {"margin": margin, "hand_margin": hand_margin, "seed": 2}
    result = pokeq.combo_equity(THREE_WAY, **options)
    assert np.median(result.margin) <= hand_margin
    assert result.deals >= pokeq.combo_equity(THREE_WAY, margin=margin, seed=2).deals
    assert result == pokeq.combo_equity(THREE_WAY, threads=1, **options)
    again = pokeq.combo_equity(THREE_WAY, samples=result.deals, seed=2)
    assert np.array_equal(again.equity, result.equity)


@pytest.mark.parametrize("text", ["AhKh vs 20% vs 30% vs 40%", "plo4: AhAdKsKc vs 30%"])
@pytest.mark.parametrize("margin", [None, 0.2, 0.001])
def test_hand_margin_bounds_a_known_hand_too(text, margin):
    result = pokeq.combo_equity(text, method="sample", margin=margin, hand_margin=0.002, seed=1)
    assert result.stopped == "margin"
    assert 0 < result.margin.item() <= min(margin or 1, 0.002)


def test_hands_that_can_never_be_dealt_do_not_hold_a_sample_up():
    result = pokeq.combo_equity("AA,AK,22 vs AA vs AA", method="sample", hand_margin=0.01, seed=3)
    assert (result.probability > 0).sum() == 6


def test_by_default_the_median_omaha_hand_is_within_two_points():
    assert np.median(pokeq.combo_equity("plo4: 15% vs 40%", seed=4).margin) <= 0.02


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hand_margin": 2}, "hand_margin is a fraction below 1"),
        ({"hand_margin": 0}, "hand_margin must be above 0"),
        ({"hand_margin": 0.01, "samples": 10}, "samples and hand_margin both"),
    ],
)
def test_a_bad_hand_margin_is_named(options, message):
    with pytest.raises(pokeq.PokeqError, match=message):
        pokeq.combo_equity(THREE_WAY, **options)


@pytest.mark.parametrize("sampler", ["plain", "tiles"])
@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("AKs vs QQ", 1),
        ("AKs vs QQ dead 2c", 2),
        ("AKs vs QQ, JhTh", 2),
        ("AKs vs QQ, JTs:0.5, JhTh:0.6, JsTs:0.7", 3),
        ("AKs, AcKc:0.5 vs QhQs", 3),
        ("AKs vs QQ on 7h5d2c", 4),
        ("Ah? vs QQ on 7h5h2h", 22),
    ],
)
def test_only_hands_that_the_spot_treats_alike_are_pooled(text, figures, sampler, force):
    exact = pokeq.combo_equity(text, method="exact")
    force(sampler)
    result = pokeq.combo_equity(text, samples=400_000, seed=5)
    assert np.array_equal(result.combos, exact.combos)
    assert np.all(abs(result.equity - exact.equity) <= 5.5 * result.stderr)
    assert result.probability == pytest.approx(exact.probability, rel=0.3)
    _, firsts, pools = np.unique(
        [result.equity, result.probability, result.stderr], True, True, axis=1
    )
    assert len(firsts) == figures
    assert exact.equity[firsts][pools.ravel()] == pytest.approx(exact.equity, abs=1e-9)
