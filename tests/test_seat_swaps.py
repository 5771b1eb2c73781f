"""Overlapping ranges, where the sampler shares each hand's wins among the seats."""

import numpy as np
import pytest
from tile_checks import FIGURES, SIGMAS, tiles_near_exact

import pokeq


@pytest.mark.parametrize(
    "text",
    [
        "TT+,AQ+ vs 99+,AQ+ vs TT+:0.6,AJ+",
        "TT+,AQ+ vs 99+,AQ+ vs TT+,AQ+ vs 99+,AQ+,72s:1e-30 on Ks7h2h9c",
        "20% vs 22% vs 25%:0.3,AA:0.2 on Ks7h2h",
        "random vs 90% vs 85% on Ks7h2h9c",
        "20% vs 22% on Ks7h2h9c3d",
        "shortdeck-triton: TT+,AQ+ vs 99+,AQ+ vs TT+,AJ+ on 9h dead 6c",
    ],
)
def test_every_seat_lands_near_its_exact_figures(text, force, instruction_path):
    sample = tiles_near_exact(text, force)
    assert sum(sample.equity) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("seats", [5, 6, 8])
def test_large_tables_agree_with_single_deals_and_are_far_surer(seats, force):
    text = " vs ".join(f"{40 + 2 * seat}%" for seat in range(seats))
    force("tiles")
    shared = pokeq.equity(text, samples=2_000_000, seed=2)
    force("plain")
    dealt = pokeq.equity(text, method="sample", margin=0.002, seed=2)
    for figure, margin in FIGURES:
        errors = np.subtract(getattr(shared, figure), getattr(dealt, figure))
        margins = np.hypot(getattr(shared, margin), getattr(dealt, margin))
        assert (abs(errors) <= SIGMAS / 2 * margins).all()
    # Without sharing, showdowns that have deals in common tell less than independent ones.
    equity = np.array(shared.equity)
    assert (shared.stderr < np.sqrt(equity * (1 - equity) / shared.deals)).all()
