"""With two boards, no spot's 95% intervals cover its exact figures significantly less often."""

import random

import numpy as np
import pytest
from random_spots import GAMES
from two_board_spots import coverage, coverage_by_hand, dealt_spots

import pokeq

pytestmark = pytest.mark.stress

SPOTS_A_GAME = 20
STOPS = [{"samples": 1}, {"samples": 30_000}, {"margin": 0.02}, {"margin": 0.005}]
# A spot that looks low in the first runs is judged on fresh ones.
FIRST_RUNS, LOOKS_LOW = 150, 0.91
FRESH_RUNS, SIGNIFICANTLY_LOW = 2000, 0.932

FULL_DECKS = [
    "AhKh vs QsQd twice",
    "AhKh vs random on Qh7h2c twice",
    "15% vs 30% on Qh7h2c3d / Kd8s4s",
    "AhKh vs QQ+, 65s:0.02 on Qh7h2c / Qh??",
    "AA, KK vs AA, KK, QQ:0.01 vs AK, KK vs AQ on 9h7h2c / Td8s4s3c",
    "shortdeck-triton: AhKh vs random vs TT+ on Qh7h6c9d / Kd8s6sJd",
    "plo4: AsAhKsQh vs random on Kd7h2h3s / Tc9d5c5d",
    "plo4-hilo: As2h3sQh vs Ad2d?? vs KsKc?5s on Kd7h4h / Tc9d5c6c",
]


def check_each(spots):
    rng, low, means, retried = random.Random(0), {}, [], []
    for spot in spots:
        stop = rng.choice(STOPS)
        covered = coverage(spot, stop, range(FIRST_RUNS))
        means.append(covered.mean())
        if covered.min() < LOOKS_LOW:
            retried.append(coverage(spot, stop, range(FIRST_RUNS, FIRST_RUNS + FRESH_RUNS)).min())
            if retried[-1] < SIGNIFICANTLY_LOW:
                low[f"{spot} {stop}"] = retried[-1]
    least = min(retried, default=1)
    print(f"mean {np.mean(means):.1%}; least of {len(retried)} retried {least:.1%}")
    assert not low


@pytest.mark.parametrize("game", GAMES)
def test_no_random_spot_is_covered_too_seldom(game):
    check_each(dealt_spots(game, SPOTS_A_GAME, work=10**8))


def test_no_spot_on_a_full_deck_is_covered_too_seldom():
    check_each(map(pokeq.Spot.parse, FULL_DECKS))


@pytest.mark.parametrize("text", FULL_DECKS[1:5])
@pytest.mark.parametrize("stop", [{"samples": 1}, {"hand_margin": 0.05}], ids=str)
def test_hands_are_covered(text, stop):
    covered = coverage_by_hand(pokeq.Spot.parse(text), 1, stop, range(300))
    print(f"covered {covered:.1%}")
    assert covered >= 0.935
