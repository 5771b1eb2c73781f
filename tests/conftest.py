import pytest

from pokeq import rulesets
from pokeq.engine import planner

_RULESETS_BY_PATH = {"native": {}, "portable": {}}


@pytest.fixture(params=list(_RULESETS_BY_PATH))
def instruction_path(request, monkeypatch):
    """Run a test on the CPU's best kernels, and again on the portable ones."""
    monkeypatch.setenv("POKEQ_SIMD", "0" if request.param == "portable" else "1")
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
