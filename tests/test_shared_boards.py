"""The sampler whose boards serve many hands, forced, against exact answers."""

import random

import numpy as np
import pytest
from random_spots import close, random_case

import pokeq
from pokeq import LimitError, Spot

SPOTS = [
    "plo4: 5% vs JT98, KKxx:0.3 on Ks7h2h9c",
    "plo4: AsAh?? vs QdJdTd9h vs Kc??? on Qh7d2d3s",
    "plo5: AAKKx:0.5, JT987 vs QJTxx on Qh7h2h8c",
    "22+, AT+:0.5 vs AK, QQ+ vs AK, 76s:0.2 on Js8d3c",
    "shortdeck-triton: random vs AhKh",
    "Ah? vs 77:0.3, A2s+ dead 2c",
    "22+, AT+ vs 77, A2s+ on Kh9h7h4h",  # where a fifth heart gives every hand a flush
]


@pytest.mark.parametrize("text", SPOTS)
def test_every_hand_and_seat_lands_near_its_exact_figure(text, force):
    exact = pokeq.combo_equity(text, method="exact")
    force("boards")
    sample = pokeq.combo_equity(text, method="sample", margin=0.004, hand_margin=0.03, seed=1)
    assert np.array_equal(sample.combos, exact.combos)
    distances = abs(sample.equity - exact.equity) / sample.stderr
    assert distances.max() < 5
    assert np.median(distances) > 0.1
    assert np.median(sample.margin) <= 0.03
    assert abs(sample.probability - exact.probability).sum() < 0.15
    found, truth = sample._estimate, exact._estimate
    first = pokeq.combo_equity(text, samples=sample.deals, seed=1)  # no rare hand is drawn again
    assert first.probability @ first.equity == close(found.equity[0])
    for figure, margin in (("equity", "margin"), ("win", "win_margin"), ("tie", "tie_margin")):
        errors = np.subtract(getattr(found, figure), getattr(truth, figure))
        assert (abs(errors) < 2.5 * np.array(getattr(found, margin))).all()


@pytest.mark.parametrize("game", ["holdem", "shortdeck-classic", "plo4", "plo5", "plo6"])
def test_random_spots_land_near_the_oracle(game, force):
    force("boards")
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
    force("boards")
    spot = Spot.parse("plo4: AAxx vs 30%")
    first = pokeq.combo_equity(spot, hand_margin=0.03, margin=0.01, seed=7, threads=1)
    again = pokeq.combo_equity(spot, samples=first.deals, seed=7, threads=3)
    assert first.equity.tobytes() == again.equity.tobytes()


@pytest.mark.parametrize(
    "text",
    [
        "plo4: AsAhKsKh, QQJJ:1e-9 vs AsAhKsKh, JT98:1e-9",
        "plo4: 40%:1e-6, AsAhKsKh vs JT98",
        "plo4: " + " vs ".join(["30%"] * 6),
    ],
    ids=["heavy hands collide", "one hand outweighs its slice", "a crowded table"],
)
def test_spots_that_rest_on_rare_deals_are_declined(text, force):
    force("boards")
    with pytest.raises(LimitError, match="no sampling method"):
        pokeq.combo_equity(text, samples=1)


def test_wide_omaha_ranges_get_sound_hands_from_few_deals(force):
    """One deal at a time, these deals would leave the median hand at ±0.15."""
    force("boards")
    result = pokeq.combo_equity("plo4: 15% vs 40%", samples=100_000, seed=1)
    assert np.median(result.margin) < 0.04
    assert result._estimate.hands_share_draws


def test_shared_boards_join_once_the_seats_are_settled():
    spot = pokeq.Spot.parse("plo4: 15% vs 40% on Ks7h2h9c")
    assert not pokeq.combo_equity(spot, margin=0.002, seed=1)._estimate.hands_share_draws
    exact = pokeq.combo_equity(spot)
    result = pokeq.combo_equity(spot, method="sample", hand_margin=0.04, seed=1)
    assert result._estimate.hands_share_draws
    assert 0.93 < np.mean(abs(result.equity - exact.equity) <= result.margin) < 0.99
    assert result.probability @ result.equity == pytest.approx(
        exact.probability @ exact.equity, abs=0.003
    )
    again = pokeq.combo_equity(spot, samples=result.deals, seed=1, threads=1)
    assert np.array_equal(again.equity, result.equity)
