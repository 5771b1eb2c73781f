"""Intervals against a six-card range of millions of hands, beside the exact answer."""

import pytest

import pokeq

pytestmark = pytest.mark.stress
RUNS = 300


@pytest.mark.parametrize(
    ("text", "sampler"),
    [
        ("plo6: AsAhKcQh9d8d vs 60% on Ks7h6h2c3d", "plain"),
        ("plo6-hilo: As2hKcQh9d4d vs 50%@50, 10% on Ks7h6h2c3s", "tiles"),
    ],
)
def test_intervals_cover_the_exact_answer(text, sampler, force):
    spot = pokeq.Spot.parse(text)
    exact = pokeq.equity(spot, method="exact").equity[0]
    force(sampler)
    results = (pokeq.equity(spot, method="sample", margin=0.003, seed=n) for n in range(RUNS))
    covered = sum(abs(each.equity[0] - exact) <= each.margin[0] for each in results) / RUNS
    print(f"{text}: {covered:.1%}")
    assert 0.915 < covered < 0.995
