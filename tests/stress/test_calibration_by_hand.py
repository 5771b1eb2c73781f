"""The tiles' 95% intervals by hand cover the exact answer, spot by spot and seat by seat."""

import numpy as np
import pytest

import pokeq

pytestmark = pytest.mark.stress

RUNS = 600
# Three standard errors below 95%, for that many runs. Intervals may err further on the wide side.
LEAST, MOST = 0.923, 0.985


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("plo4: 3% vs 40% on Ks7h2h", {"hand_margin": 0.025, "margin": 0.004}),
        ("plo4: AAKx:0.3, QJT9 vs KKxx:0.5, 987x on Qh7h2h", {"hand_margin": 0.03, "margin": 0.1}),
        ("plo4: 5% vs JdTd9c8c vs 20% on Kd7h6h2c", {"hand_margin": 0.025, "margin": 0.008}),
        ("plo4: AsAh?? vs JdTd9c8c", {"hand_margin": 0.025, "margin": 0.006}),
        ("plo5: AAKQx vs JT9xx:0.4, 77xxx on Qh7d2d", {"hand_margin": 0.025, "margin": 0.006}),
        ("22+, AT+:0.5 vs AK, QQ+ vs AK, 76s:0.2 on Js8d3c", {"margin": 0.004}),
        ("random vs QQ+, AK:0.3", {"hand_margin": 0.025, "margin": 0.005}),
    ],
    ids=lambda value: str(value)[:32],
)
def test_intervals_by_seat_and_by_hand(text, options, force):
    spot = pokeq.Spot.parse(text)
    exact = pokeq.combo_equity(spot, method="exact")
    force("tiles")
    seats, hands = [], []
    for seed in range(RUNS):
        sample = pokeq.combo_equity(spot, method="sample", seed=seed, threads=1, **options)
        errors = np.subtract(sample._estimate.equity, exact._estimate.equity)
        seats.append(abs(errors) <= sample._estimate.margin)
        hands.append(abs(sample.equity - exact.equity) <= sample.margin)
    by_seat, by_hand = np.mean(seats, axis=0), np.mean(hands, axis=0)
    print(f"seats {by_seat.round(3)}, hands {by_hand.mean():.2%}, least {by_hand.min():.2%}")
    assert by_seat.min() >= LEAST
    assert by_seat.max() <= MOST
    assert 0.94 <= np.median(by_hand) <= MOST
    assert by_hand.min() >= 0.91  # the least of thousands


@pytest.mark.parametrize(
    ("text", "margin"),
    [
        ("plo4: 3% vs 40% on Ks7h2h", 0.004),
        ("plo4: 5% vs JdTd9c8c vs 20% on Kd7h6h2c", 0.008),
        ("plo4: AsAh?? vs JdTd9c8c", 0.006),
        ("plo5: AAKQx vs JT9xx:0.4, 77xxx on Qh7d2d", 0.006),
        ("random vs QQ+, AK:0.3", 0.005),
    ],
)
def test_a_run_that_only_the_seats_stop_covers_each_hand_that_it_drew(text, margin, force):
    spot = pokeq.Spot.parse(text)
    exact = pokeq.combo_equity(spot, method="exact")
    force("tiles")
    options = {"method": "sample", "margin": margin, "threads": 1}
    samples = [pokeq.combo_equity(spot, seed=seed, **options) for seed in range(RUNS)]
    truth = exact._estimate.equity
    seats = [abs(np.subtract(s._estimate.equity, truth)) <= s._estimate.margin for s in samples]
    missed = np.sum([abs(s.equity - exact.equity) > s.margin for s in samples], axis=0)
    drawn = np.sum([s.probability > 0 for s in samples], axis=0)
    assert np.mean(seats, axis=0).min() >= LEAST
    assert (missed <= 0.09 * drawn).all()


@pytest.mark.parametrize("text", ["plo4: 3% vs 40% on Ks7h2h9c", "plo4: AsAh?? vs JdTd9c8c"])
def test_the_first_shard_alone_covers_no_less(text, force):
    spot = pokeq.Spot.parse(text)
    exact = pokeq.combo_equity(spot, method="exact")
    force("tiles")
    samples = [pokeq.combo_equity(spot, samples=1, seed=seed) for seed in range(RUNS)]
    truth = exact._estimate.equity[0]
    overall = [abs(s._estimate.equity[0] - truth) <= s._estimate.margin[0] for s in samples]
    missed = np.sum([abs(s.equity - exact.equity) > s.margin for s in samples])
    assert np.mean(overall) >= LEAST
    assert missed <= 0.06 * np.sum([s.probability > 0 for s in samples])
