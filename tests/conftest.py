import itertools
import signal

import pytest

from pokeq import rulesets
from pokeq._core.sampling import dealer
from pokeq.engine import planner
from pokeq.running import budget

_RULESETS_BY_PATH = {"native": {}, "portable": {}}

# A shell's background jobs ignore Ctrl-C, and the tests that send it would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=list(_RULESETS_BY_PATH))
def instruction_path(request, monkeypatch):
    """Run a test on the CPU's best kernels, and again on the portable ones."""
    monkeypatch.setenv("POKEQ_SIMD", request.param)
    monkeypatch.setattr(rulesets, "RULESETS", _RULESETS_BY_PATH[request.param])
    return request.param


@pytest.fixture
def force(monkeypatch):
    """Leave the planner one exact engine, or one sampler."""
    choices = {"ENGINES": planner.ENGINES, "SAMPLERS": planner.SAMPLERS}

    def only(name):
        (table,) = (table for table in choices if name in choices[table])
        monkeypatch.setattr(planner, table, {name: choices[table][name]})

    return only


@pytest.fixture(params=["as planned", "seat by seat"])
def crowded_dealing(request, monkeypatch):
    """Run a test again with crowded tables dealt as those too wide to count are."""
    if request.param == "seat by seat":
        monkeypatch.setattr(dealer, "COUNTING_DEALS", 0)


@pytest.fixture
def counted_clock(monkeypatch):
    """A clock that moves 50 microseconds at each reading, whatever the machine's load."""
    readings = itertools.count()
    monkeypatch.setattr(budget, "perf_counter", lambda: next(readings) * 5e-5)
    return budget.perf_counter


@pytest.fixture
def dask_client():
    """Two worker processes on the loopback interface."""
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        # The default would wait half a minute for a worker that a test has killed.
        pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "3s"}),
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client
