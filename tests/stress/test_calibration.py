"""95% intervals cover the exact answer 94% to 96% of the time, under the real stopping rules."""

import random

import numpy as np
import pytest
from random_spots import crowded_case

import pokeq

pytestmark = pytest.mark.stress

OPEN = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,64s+,54s,ATo+,KTo+,QTo+,JTo"
WEIGHTED = "AA, KK:0.6, TT-88:0.3, AK:0.8, 76s:0.05 vs JJ+:0.5, AQ+, 55:0.1 vs 9h8h dead 2c"
FLOP = f"AhQh vs {OPEN} vs 55+:0.4, AT+, KQ:0.7 on Ks7h2h"
OVERLAPPING = "QQ+,AK vs QQ+,AK vs KK+,AK vs QQ+,AK:0.3 vs QQ+,AKo vs QQ+,AK on Js8d3c"
GIVING_WAY = "AA,KK,77:1e-9 vs AA,KK,JJ:1e-9 vs AA,KK,32:1e-9 on AsKs7d"
OMAHA = "plo4: AsAhKsKh vs JT98, QQJJ:0.5"
RANDOM_RIVALS = "AhQd vs random vs random on Ks7h2h"
THREE_RANGES = "QQ+,AK vs 99+,AQ+:0.5 vs KQs,JJ-77,AJs+"
SIMILAR_RANGES = "TT+,AQ+ vs 99+,AQ+ vs TT+:0.6,AJ+"
RUNS = 6000
ONE_SHARD = {"time_limit": 1e-6}
# Runs of one shard and single hands pay for the allowance for outcomes never met.
CEILING, WIDE_CEILING = 0.96, 0.99
Z = 1.959964


def coverage(text, runs=RUNS, **options):
    spot = pokeq.Spot.parse(text)
    exact = np.array(pokeq.equity(spot, method="exact").equity)
    results = [
        pokeq.equity(spot, method="sample", seed=seed, threads=1, **options) for seed in range(runs)
    ]
    covered = np.mean([abs(result.equity - exact) <= result.margin for result in results], axis=0)
    return covered, exact


@pytest.mark.parametrize(
    ("sampler", "text", "options"),
    [
        ("plain", "AhKh vs random", {"margin": 0.005}),
        ("plain", WEIGHTED, {"margin": 0.005}),
        ("plain", FLOP, {"time_limit": 0.001}),
        ("plain", OVERLAPPING, {"margin": 0.015}),
        ("plain", OVERLAPPING, {"time_limit": 0.002}),
        ("plain", GIVING_WAY, {"margin": 0.015}),
        ("plain", OMAHA, {"margin": 0.006}),
        ("tiles", "AhKh vs random", {"margin": 0.001}),
        ("tiles", "AhKh vs random", {"margin": 0.004}),
        ("tiles", WEIGHTED, {"margin": 0.003}),
        ("tiles", WEIGHTED, ONE_SHARD),
        ("tiles", FLOP, {"margin": 0.002}),
        ("tiles", FLOP, {"time_limit": 0.002}),
        ("tiles", FLOP, ONE_SHARD),
        ("tiles", OMAHA, {"margin": 0.003}),
        ("tiles", RANDOM_RIVALS, {"margin": 0.001}),
        ("tiles", THREE_RANGES, {"margin": 0.001}),
        ("tiles", SIMILAR_RANGES, {"margin": 0.001}),
        ("tiles", "shortdeck-triton: AK vs QQ+:0.3, JTs vs 9h8h", {"margin": 0.003}),
    ],
    ids=lambda value: str(value)[:24],
)
def test_equity_intervals(sampler, text, options, force, counted_clock):
    force(sampler)
    covered, _ = coverage(text, **options)
    print(f"covered {covered.mean():.2%}")
    assert 0.94 <= covered.mean() <= (WIDE_CEILING if options == ONE_SHARD else CEILING)


@pytest.mark.parametrize("sampler", ["plain", "tiles"])
@pytest.mark.parametrize("samples", [1, 100_000, 1_000_000])
@pytest.mark.parametrize("text", ["AhAd vs 33+ on AsAc5c", "AsAh vs random on AdAcKd"])
def test_lopsided_spots_cover_no_less(text, samples, sampler, force):
    force(sampler)
    covered, exact = coverage(text, RUNS // 6, samples=samples)
    print(f"covered {covered.min():.2%} at equity {exact.min():.1e}")
    assert exact.min() < 0.001
    assert covered.min() >= 0.94


@pytest.mark.parametrize("sampler", ["plain", "tiles"])
@pytest.mark.parametrize("margin", [0.001, 0.002])
@pytest.mark.parametrize(
    "text", ["AcAd vs KK on KsKd2h", "plo4: AsAh3c8d vs KcKh?? on KsKd2h", "AcAd vs 54s on AsAh3h"]
)
def test_long_shots_cover_no_less_when_a_margin_stops_them(text, margin, sampler, force):
    force(sampler)
    covered, exact = coverage(text, margin=margin)
    print(f"covered {covered.min():.2%} at equity {exact.min():.1e}")
    assert covered.min() >= 0.94


@pytest.mark.parametrize(
    ("question", "figures", "text"),
    [
        (pokeq.next_cards, "equity", f"JdTd vs {OPEN} on Ks9h2h"),
        (pokeq.combo_equity, "equity", WEIGHTED),
        (pokeq.combo_equity, "equity", "plo4: AAKK vs JdTd9c? on Qh7d2d"),
        (pokeq.hand_chances, "chances", WEIGHTED),
    ],
    ids=["cards", "hands", "omaha hands", "categories"],
)
def test_intervals_by_card_hand_and_category(question, figures, text):
    spot = pokeq.Spot.parse(text)
    exact = getattr(question(spot, method="exact"), figures)
    # The rest are lopsided, and may cover more.
    middling = (exact > 0.001) & (exact < 0.999)
    results = [question(spot, samples=150_000, seed=seed, threads=1) for seed in range(1000)]
    covered = np.mean([abs(getattr(r, figures) - exact) <= Z * r.stderr for r in results], axis=0)
    print(f"covered {covered[middling].mean():.2%}")
    is_by_hand = question is pokeq.combo_equity
    assert 0.94 <= covered[middling].mean() <= (WIDE_CEILING if is_by_hand else CEILING)
    assert covered[~np.isnan(exact)].mean() >= 0.94


def test_crowded_and_peaked_ranges_are_never_far_out():
    rng, distances = random.Random(0), []
    while len(distances) < 1500:
        try:
            spot = crowded_case(rng).spot()
        except pokeq.SpotError:
            continue
        exact = pokeq.equity(spot, method="exact").equity
        result = pokeq.equity(spot, method="sample", margin=0.01, seed=len(distances), threads=1)
        distances.append(np.abs(np.subtract(result.equity, exact)) / result.margin)
        assert distances[-1].max() < 2.5, spot
    covered = np.mean(np.concatenate(distances) <= 1)
    print(f"covered {covered:.2%}")
    assert covered >= 0.94
