"""A known hand against several random ones, where the sampler counts a whole deck's hands."""

import numpy as np
import pytest
from tile_checks import SIGMAS, tiles_near_exact

import pokeq


@pytest.mark.parametrize(
    "text",
    [
        "AhKh vs random vs random on Ks7h2h",
        "random vs 7c6d vs random on 9h8hTh",
        "random vs random vs Ac2d on KsKhQdQc",
        "2c2d vs random vs random on AhKhQhJh9h",
        "shortdeck-triton: 9h8h vs random vs random on 7h6hAc",
        "shortdeck-classic: AcKd vs random vs random vs random on QsJsTd6c6d dead 7c7d7h8c8d8h9c9d",
    ],
)
def test_every_seat_lands_near_its_exact_figures(text, force, instruction_path):
    sample = tiles_near_exact(text, force)
    assert sum(sample.equity) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(5))
def test_no_rival_wins_against_the_nuts(seed, force):
    force("tiles")
    result = pokeq.equity("AsKd" + " vs random" * 5 + " on QhJcTs2d3c", samples=10**5, seed=seed)
    assert result.win[1] == 0 < result.tie[1]


@pytest.mark.parametrize(
    "text",
    [
        "AhKh" + " vs random" * 5,
        "random vs " * 9 + "7c7d dead 2c",
        "plo4: random vs AsAhKsKh vs random vs random",
        "plo5: AsAhKs9d2d vs random vs random on Kd7h6h",
        "plo6: AsAhKsKh2d3d vs random vs random on Qs",
    ],
)
def test_tables_too_large_to_count_agree_with_single_deals(text, force):
    force("tiles")
    counted = pokeq.equity(text, method="sample", margin=0.001, seed=2)
    force("plain")
    dealt = pokeq.equity(text, method="sample", margin=0.002, seed=2)
    assert counted.deals != dealt.deals
    for figure, margin in (("equity", "margin"), ("win", "win_margin"), ("tie", "tie_margin")):
        errors = np.subtract(getattr(counted, figure), getattr(dealt, figure))
        margins = np.hypot(getattr(counted, margin), getattr(dealt, margin))
        assert (abs(errors) <= SIGMAS / 2 * margins).all()
