"""The planner's choices, the options, limits, progress and stopping."""

import _thread
import threading
from math import inf, nan

import numpy as np
import pytest

import pokeq
from pokeq import LimitError, PokeqError, Range
from pokeq.engine import runner
from pokeq.engine.runner import Runner
from pokeq.engine.sample_run import Sample

HUGE = "AhKh vs random vs random vs random"
SLOW_EXACT = "22+,A2+,K2+ vs random dead 2c"


@pytest.fixture
def eager_reports(monkeypatch):
    monkeypatch.setattr(runner, "REPORT_INTERVAL", 0)


@pytest.mark.parametrize("board", ["", "Ks7h2h", "Ks7h2h9h", "Ks7h2h9h3h"])
def test_two_ranges_are_exact_on_every_street_and_three_from_the_flop(board):
    ranges = [Range.from_vector(weights) for weights in np.random.default_rng(0).random((3, 1326))]
    assert pokeq.equity(ranges[:2], board=board).exact
    assert pokeq.equity(ranges, board=board, margin=0.01).exact == bool(board)


def test_auto_is_exact_when_that_beats_a_tight_sample():
    text = "shortdeck-triton: random vs random vs Ah? on Ks7h6h"
    assert pokeq.equity(text).exact
    assert not pokeq.equity("AhKh vs QQ+ vs random vs 22+", margin=0.01).exact
    assert pokeq.equity("plo4: AsAhKsKh vs Jd??? dead 2c", margin=1e-6).exact


def test_hopeless_exact_work_is_refused_with_its_estimate():
    for options in ({}, {"time_limit": 5}):
        with pytest.raises(LimitError, match=r"about [\d,.]+ (hours|days|years)"):
            pokeq.equity(f"{HUGE} vs random", method="exact", **options)


def test_a_cut_exact_run_is_never_passed_off_as_done():
    with pytest.raises(LimitError, match="time limit"):
        pokeq.equity(SLOW_EXACT, method="exact", time_limit=0.01)
    result = pokeq.equity(SLOW_EXACT, time_limit=1e-9)
    assert (result.exact, result.stopped) == (False, "time")
    assert result.deals > 0 and 0 < max(result.margin) < 0.2


def test_auto_falls_back_on_a_sample_when_an_exact_run_overruns(eager_reports):
    def dawdle(_):
        threading.Event().wait(0.3)

    result = pokeq.equity("QQ+,AK vs 22+ dead 2c", time_limit=0.25, threads=1, progress=dawdle)
    assert result.stopped == "time"


def test_progress_comes_on_the_calling_thread_with_the_sample_so_far(eager_reports):
    calls = []

    def note(progress):
        calls.append((threading.get_ident(), progress.fraction, progress.result.deals))

    result = pokeq.equity(HUGE, samples=30_000_000, threads=3, progress=note)
    threads, fractions, deals = zip(*calls, strict=True)
    assert set(threads) == {threading.get_ident()}
    assert list(fractions) == sorted(fractions) and 0 < fractions[0] < fractions[-1] <= 1
    assert deals[-1] <= result.deals


@pytest.mark.parametrize(
    ("text", "options"), [(HUGE, {"margin": 1e-9}), (SLOW_EXACT, {"method": "exact"})]
)
@pytest.mark.parametrize("threads", [1, 3])
def test_an_exception_or_ctrl_c_stops_the_run(text, options, threads):
    with pytest.raises(ZeroDivisionError):
        pokeq.equity(text, threads=threads, progress=lambda _: 1 / 0, **options)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.02, _thread.interrupt_main).start()
        pokeq.equity(text, threads=threads, **options)
    assert pokeq.equity("AhKh vs QsQd on Qh7h2c", threads=threads).deals == 990


def test_shards_merge_in_order_whichever_ends_first():
    merged, second_done = [], threading.Event()

    def run(shard):
        if shard == 0:
            assert second_done.wait(30)
        second_done.set()
        return shard

    assert Runner(run, merged.append, 20).finish(threads=3)
    assert merged == list(range(20))


@pytest.mark.parametrize("guess", [0, 3, 10])
def test_no_shard_starts_beyond_the_guessed_end_until_it_is_needed(guess):
    started, merged = [], []

    def run(shard):
        started.append(shard)
        threading.Event().wait(0.001)
        return shard

    def merge(shard):
        merged.append(shard)
        return shard == 9

    assert Runner(run, merge).finish(4, wanted_after=lambda count: guess - count)
    assert sorted(started) == merged == list(range(10))


def test_shards_within_the_guess_run_side_by_side():
    merged, together = [], threading.Barrier(3, timeout=30)
    assert Runner(lambda _: together.wait(), merged.append, 3).finish(3, None, lambda _: 3)
    assert sorted(merged) == [0, 1, 2]


def test_shards_on_offer_are_taken_back_when_the_end_comes_nearer(monkeypatch):
    helpers, started = [], []
    monkeypatch.setattr(runner, "lend_threads", lambda _count, work: helpers.append(work))

    def run(shard):
        started.append(shard)
        if shard == 1:  # only now does a worker come, and take all that is on offer
            helpers[0]()
        return shard

    guesses = [inf, 2, 1]
    assert Runner(run, lambda shard: shard == 2).finish(2, None, guesses.__getitem__)
    assert started == [0, 1, 2]


@pytest.mark.parametrize("stop", [{"margin": 0.0005}, {"samples": 30_000_000}], ids=str)
@pytest.mark.parametrize("ask", [pokeq.equity, pokeq.hand_chances])
def test_a_sample_foresees_its_end(ask, stop, monkeypatch):
    ends, wanted_after = {}, Sample.shards_wanted_after

    def watched(sample, shards):
        ends[shards] = shards + wanted_after(sample, shards)
        return ends[shards] - shards

    monkeypatch.setattr(Sample, "shards_wanted_after", watched)
    ask(HUGE, method="sample", seed=1, threads=1, **stop)
    length = max(ends) + 1
    assert abs(ends[length - 3] - length) <= 2


def test_a_hand_margin_too_fine_to_square_runs_to_the_time_limit():
    result = pokeq.combo_equity("22+ vs AK vs random", hand_margin=1e-300, time_limit=0.02)
    assert result.stopped == "time"


def test_a_workers_failure_reaches_the_caller():
    caller = threading.get_ident()

    def run(shard):
        if threading.get_ident() != caller:
            raise MemoryError
        threading.Event().wait(0.001)

    with pytest.raises(MemoryError):
        Runner(run, lambda _: False).finish(threads=2)


@pytest.mark.parametrize(
    "options",
    [
        {"method": "quick"},
        *({"margin": bad} for bad in (0, -1, nan, inf, 5)),
        *({"time_limit": bad} for bad in (0, -1, nan)),
        *({"seed": bad} for bad in (-1, 2**64)),
        {"samples": 0},
        {"threads": 0},
        {"samples": 10, "margin": 0.01},
        {"samples": 10, "method": "exact"},
    ],
    ids=str,
)
def test_bad_options_are_named(options):
    with pytest.raises(PokeqError, match=next(iter(options))):
        pokeq.equity("AA vs KK", **options)


@pytest.mark.parametrize(
    "options",
    [{"margin": "1%"}, {"samples": 1.5}, {"seed": "a"}, {"threads": True}, {"progress": 1}],
    ids=str,
)
def test_options_of_the_wrong_type_are_named(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        pokeq.equity("AA vs KK", **options)


def test_a_bad_thread_setting_is_named(monkeypatch):
    monkeypatch.setenv("POKEQ_THREADS", "many")
    with pytest.raises(PokeqError, match="POKEQ_THREADS"):
        pokeq.equity(HUGE)


def test_warm_up_starts_the_workers(monkeypatch):
    monkeypatch.setenv("POKEQ_THREADS", "24")
    pokeq.warm_up(game="plo5")
    assert sum(thread.name.startswith("pokeq") for thread in threading.enumerate()) >= 23
