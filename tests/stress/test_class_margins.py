"""The margins that views print for classes of hands cover the exact figures, class by class."""

import numpy as np
import pytest

import pokeq
from pokeq.cards.chart import class_sums
from pokeq.views import combos

pytestmark = pytest.mark.stress

RUNS = 1000
LEAST = 0.925  # chance puts a true 95% below this once in 3,000 classes


def class_figures(result):
    """Each class's equity and margin: by what it hits in Omaha, and else as in the chart."""
    holdings = result._holdings()
    sums = holdings.hits if result.combos.shape[1] > 2 else class_sums(result.combos)
    return combos.class_figures(result._count(), sums, holdings)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("plo4-hilo: AA2[3-5], QJT9 vs KsKd3s4d on 8h7h2c9h", {"hand_margin": 0.15}),
        ("plo4: AAKx, QJT9 vs KK on Jd8d3c", {"hand_margin": 0.05}),
        ("plo4: 3% vs 40% on Ks7h2h9c", {"samples": 100_000}),
        ("plo4: 3% vs QQ on Js8h2h9c3h", {"margin": 0.005}),
        ("22+, AT+:0.5, 76s vs AK, QQ+ vs AK, 76s:0.2 on Js8d3c", {"margin": 0.003}),
        ("25% vs QQ+, AK:0.3", {"hand_margin": 0.02}),
        ("40% vs 20% on Ks7h2h9c", {"samples": 1}),
        # Rare hands are sampled apart from the others.
        ("KK, AA:1e-9, 98o:1e-4, J4o:1e-4 vs Td5c on 8h", {"hand_margin": 0.01}),
        ("50%, J4o:1e-6 vs Td5c on 8h", {"hand_margin": 0.01}),
        ("plo4: AAKx:1e-6, QJT9 vs KK on Jd8d3c", {"hand_margin": 0.05}),
        ("KK, QQ:1e-3, AA:1e-4, 77:1e-3 vs 30% on Jh7h2c8d", {"hand_margin": 0.02}),
        ("plo4: AAK, JT98:0.01, KQJT:0.003 vs 30% on Qd9d3c2s", {"hand_margin": 0.05}),
        # Each hand meets many rivals, which it shares with its neighbours.
        ("plo4: 10% vs 20% on Jd8d3c", {"samples": 2_000_000}),
        ("plo4: As??? vs 20% on Kd7h6h2c", {"samples": 300_000}),
        # Neighbours on the lattice of deals could err together.
        ("K7s, K7o, QTo vs J7s vs ThKs on 2hAdQh4h", {"samples": 1}),
        ("88+ vs 72 vs QQ+, 96s+, J4o vs Qs5s vs 3hQd on 4dAc8h", {"samples": 1_000_000}),
        ("88, A8s+:0.3, Q3s+:0.02, 62s vs A7, JTo:0.02 vs Qs5s on 6d7dKdQh", {"samples": 10**6}),
        # Much of these hands' error comes from the boards that they share.
        ("J4o:0.3, 98o vs Td5c on 8h", {"samples": 1_000_000}),
        ("K7s, J3s, T5s:0.3, J3o vs Ks? vs 9h8c vs 5hJc on 8h6d", {"samples": 1_000_000}),
    ],
    ids=lambda value: str(value)[:32],
)
def test_no_class_is_covered_too_seldom(text, options):
    spot = pokeq.Spot.parse(text)
    truth = class_figures(pokeq.combo_equity(spot, method="exact"))
    missed = dict.fromkeys(truth, 0)
    for seed in range(RUNS):
        sample = pokeq.combo_equity(spot, method="sample", seed=seed, threads=1, **options)
        figures = class_figures(sample)
        for name, (equity, _) in truth.items():
            mean, margin = figures[name]
            missed[name] += abs(mean - equity) > margin
    covered = 1 - np.array(list(missed.values())) / RUNS
    print(f"mean {covered.mean():.1%}, least {covered.min():.1%}: {max(missed, key=missed.get)}")
    assert covered.min() >= LEAST
