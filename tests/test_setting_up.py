"""Setting up a sample of wide Omaha ranges keeps to the time limit, and reports progress."""

import re
import sys

import numpy as np
import pytest

import pokeq
from pokeq._core.sampling.dealer import Dealer
from pokeq._core.sampling.plain import PlainSampler
from pokeq.engine import Ask, runner
from pokeq.engine.answering import seating_of
from pokeq.results.result import view_of
from pokeq.spot import record_of
from pokeq.views.model import Bar, Table

CROWDED = "plo4: " + " vs ".join(f"{share}%" for share in range(15, 41, 5))
WIDE = "plo4: 70% vs 80% on 9d8d2d3c"
NO_TIME = {"time_limit": 1e-9, "seed": 1}


@pytest.mark.parametrize("question", [pokeq.equity, pokeq.hand_chances, pokeq.combo_equity])
def test_a_crowded_table_with_no_time_gets_a_guess_that_says_so(question):
    result = question(CROWDED, **NO_TIME)
    assert (result.stopped, result.exact) == ("time", False)
    assert np.nanmin(result.margin) == 1
    assert result.to_dict()["deals"] > 0
    assert "Only a guess" in str(result)


def test_no_view_makes_guesses_look_sure():
    hands = pokeq.combo_equity(f"{CROWDED} on Ad7h6hKc", 5, **NO_TIME)
    flops = pokeq.flop_report(CROWDED, flops=[f"Ks{rank}h2d" for rank in "23456789TJQK"], **NO_TIME)
    # A texture's share of the flops comes from true deals, and has a margin.
    equities = re.sub(r"(?m)^(\S.*?) +\S+% ± \d+(?= +\?)", r"\1", str(flops))
    assert not re.search(r"% ± \d|Best", f"{hands}{equities}")
    assert "on 12 flops: allow more time" in " ".join(str(flops).split())
    with pytest.raises(pokeq.PokeqError, match="allow more time"):
        hands.to_range(0.5)


def test_guesses_have_no_bars_and_no_chips():
    shares = pokeq.equity(CROWDED, **NO_TIME)
    flops = pokeq.flop_report(CROWDED, flops=["2h3h4h", "AsKd7c"], **NO_TIME)
    for result in (shares, flops, pokeq.hand_chances(CROWDED, **NO_TIME)):
        tables = [block for block in view_of(result).blocks if isinstance(block, Table)]
        cells = [cell for table in tables for row in table.rows for cell in row.cells]
        assert {cell.share for cell in cells if isinstance(cell, Bar)} == {0}
    assert "calling is unknown" in str(shares.pot_odds(100, 20))


def test_listed_flops_are_named_and_drawn_even_as_guesses():
    flops = pokeq.flop_report(CROWDED, flops=["2h3h4h", "AsKd7c"], **NO_TIME)
    figure = pytest.importorskip("matplotlib.figure").Figure()
    assert len(flops.plot(figure.subplots()).get_yticklabels()) == 2


def test_hands_cut_short_by_the_time_limit_ask_for_more_time():
    hands = pokeq.combo_equity("plo4: 10% vs 30%", hand_margin=0.05, **NO_TIME)
    with pytest.raises(pokeq.PokeqError, match="allow more time, with a hand_margin"):
        hands.to_range(0.5)


def test_a_flop_may_set_up_for_longer_than_its_share_of_the_time(counted_clock, monkeypatch):
    """The share here is two readings of the clock, and setting up takes about ten."""
    monkeypatch.setattr(sys.modules[pokeq.flop_report.__module__], "perf_counter", lambda: 0)
    report = pokeq.flop_report(CROWDED, flops=["Ks7h2d"] * 20, time_limit=0.002, threads=1, seed=1)
    assert report.margin[0].max() < 1


def test_crowded_flops_left_when_time_runs_out_are_not_dealt():
    one, many = (
        pokeq.flop_report(CROWDED, flops=["Ks7h2d"] * count, threads=1, **NO_TIME)
        for count in (1, 20)
    )
    assert many.deals == one.deals > 0
    assert (many.equity[1:] == 1 / 6).all()
    assert (many.margin == 1).all()


def test_flops_of_ranges_that_fit_together_are_each_sampled_with_no_time():
    report = pokeq.flop_report("plo4: 70% vs 80%", flops=["Ks7h2d"] * 5, **NO_TIME)
    assert report.margin.max() < 0.5


def test_hasty_draws_follow_the_weights():
    text = "22+:0.03, AA, KK:0.2, A2+:0.1, 72o:0.5 vs TT+, AK:0.5, K2+:0.01 on Qh7d2c"
    seating = seating_of(record_of(pokeq.Spot.parse(text)), Ask.HANDS)
    total = seating.empty_sample()
    total.add(PlainSampler(Dealer(seating.without_symmetry(), hasty=True)).run(1, 0, 2e7))
    expected = pokeq.combo_equity(text).probability * total.deals
    drawn = total.rows[:, 0] / total.mass * total.deals
    assert (abs(drawn - expected) < 5 * np.sqrt(expected)).all()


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
