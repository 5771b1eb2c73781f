"""The planner's choices, the options, limits, progress and stopping."""

import _thread
import threading
from math import inf, nan

import numpy as np
import pytest

import pokeq
from pokeq import LimitError, PokeqError, Range
from pokeq.engine import planner, sample_run
from pokeq.running import budget

HUGE = "AhKh vs random vs random vs random"
SLOW_EXACT = "22+,A2+,K2+ vs random dead 2c"


@pytest.fixture
def eager_reports(monkeypatch):
    monkeypatch.setattr(budget, "REPORT_INTERVAL", 0)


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


@pytest.fixture
def on_each_shard(monkeypatch):
    """Have a function called with each shard's number, on its thread, before it is drawn."""
    draw = sample_run.draw

    def watch(function):
        def watched(sampler, seed, shard):
            function(shard)
            return draw(sampler, seed, shard)

        monkeypatch.setattr(sample_run, "draw", watched)

    return watch


def test_the_answer_is_the_same_whichever_shard_ends_first(on_each_shard):
    alone, third_began = pokeq.equity(HUGE, seed=1, threads=1), threading.Event()

    def hold_back_the_second(shard):
        if shard == 1:
            assert third_began.wait(30)
        elif shard == 3:
            third_began.set()

    on_each_shard(hold_back_the_second)
    assert pokeq.equity(HUGE, seed=1, threads=3) == alone


@pytest.mark.parametrize("stop", [{"margin": 0.0005}, {"samples": 30_000_000}], ids=str)
@pytest.mark.parametrize("ask", [pokeq.equity, pokeq.hand_chances])
def test_threads_start_few_shards_beyond_a_sample_s_end(ask, stop, on_each_shard):
    started = []
    on_each_shard(started.append)
    ask(HUGE, method="sample", seed=1, threads=1, **stop)
    needed = len(started)
    ask(HUGE, method="sample", seed=1, threads=8, **stop)
    assert needed <= len(started) - needed <= needed + 8


def test_a_hand_margin_too_fine_to_square_runs_to_the_time_limit():
    result = pokeq.combo_equity("22+ vs AK vs random", hand_margin=1e-300, time_limit=0.02)
    assert result.stopped == "time"


def test_a_workers_failure_reaches_the_caller(on_each_shard):
    caller = threading.get_ident()

    def fail_elsewhere(_):
        if threading.get_ident() != caller:
            raise MemoryError

    on_each_shard(fail_elsewhere)
    with pytest.raises(MemoryError):
        pokeq.equity(HUGE, margin=1e-9, threads=2)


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


def test_warm_up_leaves_a_first_call_no_table_to_sum(monkeypatch):
    planner.preflop_by_class.cache_clear()
    pokeq.warm_up()
    monkeypatch.delattr(planner, "summed_by_class")
    assert pokeq.equity("AA vs random").equity[0] == pytest.approx(0.852, abs=5e-4)


def test_warm_up_starts_the_workers(monkeypatch):
    monkeypatch.setenv("POKEQ_THREADS", "24")
    pokeq.warm_up(game="plo5")
    assert sum(thread.name.startswith("pokeq") for thread in threading.enumerate()) >= 23
