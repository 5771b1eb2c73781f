"""The programs in examples/ run, and say what they should."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import pokeq

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))

    def run(name, *arguments):
        command = [sys.executable, EXAMPLES / name, *arguments]
        return subprocess.check_output(command, text=True, timeout=300).splitlines()

    return run


def test_the_bot_calls_with_its_draw_and_folds_when_it_misses(run):
    assert [line.split()[-1] for line in run("bot.py")] == ["call", "call", "fold"]


def test_the_simulator_agrees_with_numpy_s_deals(run):
    pytest.importorskip("numba")
    shares = [float(line.split()[-1][:-1]) / 100 for line in run("numba_simulator.py")]
    decks = np.random.default_rng(0).permuted(np.tile(np.arange(52), (100_000, 1)), axis=1)
    ranks = [pokeq.evaluate_many(decks[:, at : at + 2], decks[:, :5]) for at in range(5, 17, 2)]
    counts = np.bincount(pokeq.category(np.max(ranks, axis=0)))
    assert shares == pytest.approx(counts / len(decks), abs=0.01)


def test_the_solver_s_exploitability_falls_towards_zero(run):
    lines = run("cfr_solver.py", "--iterations", "64")
    percents = [float(line.split()[4][:-1]) for line in lines]
    assert percents[2:] == sorted(percents[2:], reverse=True)
    assert 0 < percents[-1] < 1 < 30 < percents[0]


def test_the_solver_bluffs_and_calls_as_theory_says():
    """A royal flush or nothing, against a pair: with two pot bets, 5/4 of a bluff for each."""
    example = runpy.run_path(EXAMPLES / "cfr_solver.py")
    ranges = [pokeq.Range(text).to_vector() for text in ("AsTs:0.1, 3c2c", "KhKd")]
    solver = example["Solver"](pokeq.parse_cards("KsQsJsKc"), ranges)
    for _ in range(100):
        solver.iterate()
    bets = example["shares"](solver.average[""])[1]
    assert bets @ ranges[0] == pytest.approx(0.1 * 9 / 4, abs=0.02)


def test_dask_puts_like_histograms_in_one_bucket(run, dask_client, tmp_path):
    out, options = tmp_path / "buckets.npy", ["--first", "5", "--buckets", "8"]
    run("flop_abstraction.py", out, *options, "--scheduler", dask_client.scheduler.address)
    buckets, flops, hands = np.load(out), pokeq.HandIndexer((3,)), pokeq.HandIndexer((2, 3))
    assert hands.count(np.flatnonzero(buckets >= 0)).sum() == 1176 * flops.count(range(5)).sum()
    flop = flops.cards(4) ^ 1  # in other suits than it was solved in
    mean = pokeq.hand_strength(flop).mean
    holes, mean = pokeq.COMBOS[~np.isnan(mean)], mean[~np.isnan(mean)]
    found = buckets[hands.index(np.hstack([holes, np.tile(flop, (len(holes), 1))]))]
    assert np.corrcoef(found, mean)[0, 1] > 0.9
