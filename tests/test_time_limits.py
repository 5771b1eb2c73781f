"""A time limit is kept, and what no true deal has informed is NaN."""

import itertools
import json
import pickle
import re

import numpy as np
import pytest

import pokeq
from pokeq.results.result import view_of
from pokeq.running import budget
from pokeq.views.model import Bar, Table

CROWDED = "plo4: " + " vs ".join(f"{share}%" for share in range(15, 41, 5))
NO_TIME = {"time_limit": 1e-9, "seed": 1}
THREE_WAY = "AhKd vs 15% vs 25%"
FLOPS = [f"Ks{rank}h2d" for rank in "3456789TJQ"] + ["2h3h4h", "AsQd7c"]


@pytest.fixture
def slow_clock(monkeypatch):
    """Each reading is 10 ms later, so that the first pause in a long set-up ends it."""
    readings = itertools.count()
    monkeypatch.setattr(budget, "perf_counter", lambda: next(readings) * 0.01)


UNPLAYED = {
    "equity": lambda: pokeq.equity(CROWDED, **NO_TIME),
    "hi-lo": lambda: pokeq.equity(CROWDED.replace("plo4", "plo4-hilo"), **NO_TIME),
    "pot odds": lambda: pokeq.equity(CROWDED, **NO_TIME).pot_odds(100, 20),
    "chances": lambda: pokeq.hand_chances(CROWDED, **NO_TIME),
    "next cards": lambda: pokeq.next_cards(f"{CROWDED} on Ad7h6h", **NO_TIME),
    "hands": lambda: pokeq.combo_equity(f"{CROWDED} on Ad7h6hKc", 5, **NO_TIME),
    "flops": lambda: pokeq.flop_report(CROWDED, **NO_TIME),
    "listed flops": lambda: pokeq.flop_report(CROWDED, flops=FLOPS[:2], **NO_TIME),
}


@pytest.mark.parametrize("kind", UNPLAYED)
def test_with_no_time_to_set_up_no_figure_is_made_up(kind, slow_clock):
    result = UNPLAYED[kind]()
    figures = result.chances if kind == "chances" else result.equity
    assert np.isnan(figures).all() and np.isnan(result.margin).all()
    assert (result.stopped, result.exact, result.deals) == ("time", False, 0)
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
    for shown in (str(result), result._repr_html_()):
        assert "?" in shown and "time" in shown
        assert not re.search(r"% ± \d|Best|\bnan\b", shown)
    tables = [block for block in view_of(result).blocks if isinstance(block, Table)]
    bars = [cell for table in tables for row in table.rows for cell in row.cells]
    assert {bar.share for bar in bars if isinstance(bar, Bar)} <= {0, 20 / 120}
    if hasattr(result, "plot"):
        axes = pytest.importorskip("matplotlib.figure").Figure().subplots()
        assert result.plot(axes) is axes


def test_with_no_deal_there_is_no_verdict_and_no_ranking(slow_clock):
    odds = UNPLAYED["pot odds"]()
    assert odds.verdict == "too close" and "calling is unknown" in str(odds)
    with pytest.raises(pokeq.PokeqError, match="allow more time"):
        UNPLAYED["hands"]().to_range(0.5)


def test_hands_cut_short_by_the_time_limit_ask_for_more_time():
    hands = pokeq.combo_equity("plo4: 10% vs 30%", hand_margin=0.05, **NO_TIME)
    with pytest.raises(pokeq.PokeqError, match="allow more time, with a hand_margin"):
        hands.to_range(0.5)


@pytest.mark.parametrize("limit", [0.001, 0.05])
@pytest.mark.parametrize(
    "spot", [THREE_WAY, "AhKd vs 15%", "15% vs 25%", "plo4: AA vs KK", CROWDED]
)
def test_a_flop_report_ends_with_its_limit(spot, limit, counted_clock):
    """The clock is read at least once for each flop that is planned, sampled or counted alone."""
    start = counted_clock()
    report = pokeq.flop_report(spot, time_limit=limit, threads=1, seed=1)
    assert counted_clock() - start <= 1.2 * limit + 0.02
    reached = ~np.isnan(report.equity[:, 0])
    assert (report.stopped == "exact") == (reached.all() and not report.margin.any())
    assert (np.isnan(report.margin) == np.isnan(report.equity)).all()
    assert report.equity[reached].sum(axis=1) == pytest.approx(1)
    assert reached.all() or f"Reached {reached.sum():,} of {len(reached):,} flops" in str(report)


def test_flops_that_time_reached_keep_their_figures_in_every_view(counted_clock):
    report = pokeq.flop_report("AhKd vs 15%", time_limit=0.01, threads=1)
    reached = np.flatnonzero(~np.isnan(report.equity[:, 0]))
    assert 0 < len(reached) < len(report.flops) and report.stopped == "time"
    last = pokeq.equity("AhKd vs 15%", board=report.flops[reached[-1]])
    assert report.equity[reached[-1]] == pytest.approx(last.equity, abs=1e-12)
    assert re.search(r"All flops +100.0% +\? +\?", str(report))
    assert "nan" not in report._repr_html_().replace("monospace", "")


def test_a_deadline_leaves_the_flops_equally_rough(counted_clock):
    limits = {"margin": 1e-6, "time_limit": 0.05, "threads": 1}
    report = pokeq.flop_report(THREE_WAY, flops=FLOPS, method="sample", **limits)
    widest = report.margin.max(axis=1)
    assert report.stopped == "time" and widest.max() < 3 * widest.min()
    exact = pokeq.flop_report(THREE_WAY, flops=FLOPS, method="exact")
    assert (abs(report.equity - exact.equity) < 2.5 * report.margin).all()


def test_flops_are_counted_where_a_sample_would_be_no_quicker(monkeypatch):
    monkeypatch.setattr(budget, "perf_counter", lambda: 0.0)
    assert pokeq.flop_report("20% vs 30%", flops=FLOPS, time_limit=0.0005 * len(FLOPS)).exact


def test_probabilities_that_the_clock_cut_short_are_said_to_be(counted_clock):
    options = {"flops": FLOPS[:2], "margin": 0.05, "seed": 3, "threads": 1}
    report = pokeq.flop_report("plo4: AA vs 20%", time_limit=0.05, **options)
    assert np.isfinite(report.equity).all() and report.stopped == "time"
    assert pokeq.flop_report("plo4: AA vs 20%", **options).stopped == "margin"


def test_rounds_give_the_answer_of_one_run(counted_clock):
    options = {"flops": FLOPS, "method": "sample", "margin": 0.002, "seed": 3, "threads": 1}
    in_rounds = pokeq.flop_report(THREE_WAY, time_limit=0.03, **options)
    at_once = pokeq.flop_report(THREE_WAY, **options)
    assert (in_rounds.stopped, in_rounds.deals) == ("margin", at_once.deals)
    assert np.array_equal(in_rounds.equity, at_once.equity)


def test_progress_comes_during_set_up_and_changes_no_answer(monkeypatch):
    monkeypatch.setattr(budget, "REPORT_INTERVAL", 0)
    reports = []
    result = pokeq.equity(CROWDED, margin=0.02, seed=2, progress=reports.append)
    assert reports[0] == (0, None)
    assert result == pokeq.equity(CROWDED, margin=0.02, seed=2)


@pytest.mark.parametrize("ask", [pokeq.equity, pokeq.flop_report])
@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_ends_set_up_at_its_first_pause(ask, error, monkeypatch):
    def stop(progress):
        raise error(progress.fraction)

    monkeypatch.setattr(budget, "REPORT_INTERVAL", 0)
    with pytest.raises(error, match=r"^0\.0$"):
        ask(CROWDED, progress=stop)
