"""Crowded tables are dealt without bias and their intervals cover, for each seat of each spot."""

import numpy as np
import pytest
from crowded_spots import CROWDED, crowded_spot

import pokeq

pytestmark = pytest.mark.stress

RUNS = 1000


@pytest.mark.parametrize("name", CROWDED)
def test_each_seat_is_covered_and_unbiased(name, crowded_dealing):
    spot = crowded_spot(name)
    exact = np.array(pokeq.equity(spot, method="exact").equity)
    results = [
        pokeq.equity(spot, method="sample", margin=0.02, seed=seed, threads=1)
        for seed in range(RUNS)
    ]
    errors = np.array([result.equity for result in results]) - exact
    covered = np.mean(np.abs(errors) <= [result.margin for result in results], axis=0)
    print(f"covered {covered.min():.1%} to {covered.max():.1%}")
    assert covered.min() >= 0.95 - 3.5 * np.sqrt(0.95 * 0.05 / RUNS)
    assert np.all(np.abs(errors.mean(axis=0)) <= 4 * errors.std(axis=0) / np.sqrt(RUNS) + 1e-12)
