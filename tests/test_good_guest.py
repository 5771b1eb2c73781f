"""pokeq inside somebody else's program: threads, forks, pickles, caches and silence."""

import gc
import json
import multiprocessing
import pickle
import random
import subprocess
import sys
import threading
import tracemalloc
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from random_spots import random_rows

import pokeq
from pokeq import rulesets
from pokeq.results import spot_result

SAMPLED = "AhKh vs 22+ vs random vs random"
ROWS = np.tile(random_rows("holdem", 1000, 9), (200, 1))
CALLS = [
    lambda: pokeq.equity(SAMPLED, seed=1, margin=0.002, threads=3),
    lambda: pokeq.equity("AA, AKs:0.5 vs 15% on Ks7h2h"),
    lambda: pokeq.equity("plo4: AAxx vs JdTd9c8c on Kd7h6h2c"),
    lambda: pokeq.next_cards("shortdeck-triton: AhKh vs QQ+ on Qh7h6c"),
    lambda: pokeq.hand_chances("AhKh vs QsQd"),
    lambda: pokeq.combo_equity("JJ+ vs AK on Qh7h2c"),
    lambda: pokeq.all_in_ev("AsAd vs AhKh vs QsQd", [20, 100, 100], folded_chips=[1.5]),
    lambda: pokeq.hand_strength("Qh7h2c3d", versus="JJ+", bins=2).histogram.tobytes(),
    lambda: pokeq.equity_many([SAMPLED, "AhKh vs QsQd"] * 3, seed=2, samples=999, threads=2),
    lambda: pokeq.evaluate_many(ROWS[:, :7], threads=2).tobytes(),
    lambda: pokeq.pot_shares(ROWS[:20, :6].reshape(-1, 3, 2), ROWS[:20, 6:]).tobytes(),
    lambda: pokeq.best_hand("AsAhKsKh2d", "Kd7h6h", game="plo5"),
]


def every_answer():
    return [call() for call in CALLS]


def test_many_threads_at_once_get_the_serial_answers(monkeypatch):
    serial, start = every_answer(), threading.Barrier(6)
    monkeypatch.setattr(rulesets, "RULESETS", {})  # so that they race to build the tables too

    def shuffled(seed):
        order = random.Random(seed).sample(range(len(CALLS)), len(CALLS))
        start.wait()
        return {at: CALLS[at]() for at in order}

    with ThreadPoolExecutor(start.parties) as pool:
        assert list(pool.map(shuffled, range(6))) == [dict(enumerate(serial))] * 6


def fresh_and_seeded(_):
    return pokeq.equity(SAMPLED, margin=0.002, threads=3), CALLS[0]()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_child_forked_in_mid_call_neither_hangs_nor_repeats_a_sample():
    busy = threading.Thread(target=every_answer)
    answers = [fresh_and_seeded(0)]
    busy.start()
    with multiprocessing.get_context("fork").Pool(3, maxtasksperchild=1) as pool:
        answers += pool.map_async(fresh_and_seeded, range(3), chunksize=1).get(timeout=60)
    busy.join()
    fresh, seeded = zip(*answers, fresh_and_seeded(0), strict=True)
    assert len({result.equity for result in fresh}) == 5
    assert len(set(seeded)) == 1


def stored_values():
    """What cases/embedding-format-1.pickle holds."""
    errors = [pokeq.PokeqError, pokeq.CardError, pokeq.RangeError, pokeq.SpotError]
    return [
        pokeq.all_in_ev("AsAd vs AhKh vs QsQd on Qh7h2c3d4s", [20, 100, 130], folded_chips=[1.5]),
        pokeq.hand_strength("Qh7h6c9d8s", versus="AsKs", bins=1, game="shortdeck-triton"),
        pokeq.best_hand("AsAhKsKh2d"),
        pokeq.Category.FLUSH,
        *(kind("why") for kind in (*errors, pokeq.LimitError, UserWarning)),
    ]


def same(one, other):
    return type(one) is type(other) and getattr(one, "args", one) == getattr(other, "args", other)


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_everything_pickles(protocol):
    public = [getattr(pokeq, name) for name in pokeq.__all__ if name != "COMBOS"]
    for value in (*stored_values(), *every_answer(), *public):
        assert same(pickle.loads(pickle.dumps(value, protocol)), value)


def test_pickles_of_the_first_format_still_open():
    stored = pickle.loads((Path(__file__).parent / "cases/embedding-format-1.pickle").read_bytes())
    for old, new in zip(stored, stored_values(), strict=True):
        assert same(old, new)


def test_a_field_added_to_the_engine_breaks_no_stored_pickle(monkeypatch):
    stored = pickle.dumps(result := pokeq.equity("AhKh vs QsQd"))
    later = namedtuple("Estimate", [*spot_result.Estimate._fields, "novelty"], defaults=[0])
    monkeypatch.setattr(spot_result, "Estimate", later)
    assert pickle.loads(stored) == result


def test_results_are_immutable_json():
    for result in pickle.loads(pickle.dumps(stored_values()[:2])):
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
        for name in (name for name in dir(result) if not name.startswith("_")):
            value = getattr(result, name)
            assert not isinstance(value, list | dict)
            assert not (isinstance(value, np.ndarray) and value.flags.writeable)
            with pytest.raises(AttributeError):
                setattr(result, name, value)


def test_ever_new_input_fills_no_cache_without_bound():
    def ask(start):
        for number in range(start, start + 600):
            pokeq.equity(f"AhKh vs QQ:0.{number}1, JJ on Qh7h2c3d4s")
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        sizes = [ask(start) for start in range(1000, 5000, 1000)]
    finally:
        tracemalloc.stop()
    # Were each range kept, every round would add as much as the first.
    assert max(sizes) - min(sizes) < 600 * 400


GUEST = """
import logging, os, random, signal, sys, threading, warnings
import numpy as np

def state():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    hooks = sys.excepthook, threading.excepthook, [*logging.root.handlers, *warnings.filters]
    streams = random.getstate(), np.random.get_state()[1].tolist(), np.geterr(), dict(os.environ)
    return handlers, hooks, streams, getattr(sys, "_is_gil_enabled", bool)()

import pytest
before = state()
import pokeq.capi, test_good_guest
list(map(str, test_good_guest.every_answer()))
assert state() == before
"""


def test_the_library_prints_nothing_and_leaves_signals_the_gil_and_other_state_alone():
    code = f"import sys; sys.path[:] = {sys.path!r}\n{GUEST}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=120)
    assert (done.stdout, done.stderr.decode(), done.returncode) == (b"", "", 0)


@pytest.mark.parametrize("method", ["exact", "sample"])
def test_a_call_leaves_no_cycle_to_hold_its_memory(method):
    ask = partial(pokeq.equity, "10% vs 20% dead 2c", method=method, threads=1)
    ask()
    gc.collect()
    gc.disable()
    try:
        ask()
        assert gc.collect() == 0
    finally:
        gc.enable()
