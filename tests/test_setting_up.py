"""Setting up a sample of wide Omaha ranges keeps to the time limit, and reports progress."""

import numpy as np
import pytest

import pokeq
from pokeq.engine import runner

CROWDED = "plo4: " + " vs ".join(f"{share}%" for share in range(15, 41, 5))
WIDE = "plo4: 70% vs 80% on 9d8d2d3c"
NO_TIME = {"time_limit": 1e-9, "seed": 1}


@pytest.mark.parametrize("question", [pokeq.equity, pokeq.hand_chances, pokeq.combo_equity])
def test_a_crowded_table_with_no_time_gets_a_guess_that_says_so(question):
    result = question(CROWDED, **NO_TIME)
    assert (result.stopped, result.exact) == ("time", False)
    assert np.nanmin(result.margin) == 1
    assert result.to_dict()["deals"] > 0
    assert "nan" not in str(result)


def test_a_guess_is_near_the_truth_at_six_seats():
    truth = pokeq.equity(CROWDED, margin=0.01, seed=1).equity
    guesses = [pokeq.equity(CROWDED, time_limit=1e-9, seed=seed).equity for seed in range(20)]
    assert np.mean(guesses, axis=0) == pytest.approx(truth, abs=0.04)


def test_ranges_that_fit_together_keep_true_intervals_with_no_time():
    spot = pokeq.Spot.parse(WIDE)
    exact = pokeq.combo_equity(spot)
    results = [pokeq.combo_equity(spot, time_limit=1e-9, seed=seed) for seed in range(60)]
    overall = [(each._estimate.equity[0], each._estimate.margin[0]) for each in results]
    assert sum(abs(at - exact._estimate.equity[0]) <= margin for at, margin in overall) >= 52
    assert max(margin for _, margin in overall) < 0.05
    assert results[0].deals < pokeq.combo_equity(spot, samples=1).deals  # not the usual sampler
    assert np.array_equal(results[0].combos, exact.combos)
    assert not (abs(results[0].equity - exact.equity) > results[0].margin).any()


def test_progress_comes_during_set_up_and_changes_no_answer(monkeypatch):
    monkeypatch.setattr(runner, "REPORT_INTERVAL", 0)
    reports = []
    result = pokeq.equity(CROWDED, margin=0.02, seed=2, progress=reports.append)
    assert (reports[0].fraction, reports[0].result.margin[0]) == (0, 1)
    assert result == pokeq.equity(CROWDED, margin=0.02, seed=2)


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_ends_set_up_at_its_first_pause(error, monkeypatch):
    def stop(progress):
        raise error(progress.fraction)

    monkeypatch.setattr(runner, "REPORT_INTERVAL", 0)
    with pytest.raises(error, match=r"^0\.0$"):
        pokeq.equity(CROWDED, progress=stop)
