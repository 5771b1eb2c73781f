"""Measure what bots and simulators rely on: arrays, compiled calls, threads and memory. Linux only.

pip install ".[bench,test]"
python bench/embedding.py
"""

import ctypes
import importlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import numba
import numpy as np
from findings import Finding, peak_megabytes
from phevaluator import _pheval
from tasks import random_rows
from timing import alternate

import pokeq
import pokeq.numba

ROUNDS = 25
HANDS = 200_000
# Memory counts as flat if ten times the work adds less than this.
FLAT_MEGABYTES = 2

# Every call is new, so that a cache of any input would show.
_CALLS = """
import random, numpy as np
weights = np.ones(1326)
for call in range({count}):
    cards = random.sample(range(52), 9)
    pokeq.evaluate(cards[:7])
    pokeq.equity([cards[:2], cards[2:4]], board=cards[4 : 7 + call % 3])
    if call % 50 == 0:
        weights[call % 1326] = random.random()
        villain = pokeq.Range.from_vector(weights)
        pokeq.equity([cards[:2], villain, f"22+:0.{{call}}1"], board=cards[4:], samples=1)
        pokeq.all_in_ev([cards[:2], cards[2:4]], [call, 50], board=cards[4:8])
        pokeq.pot_shares([[cards[:2], cards[2:4]]], [cards[4:]])
        pokeq.payouts([cards[:2], cards[2:4]], cards[4:8], [call, 50])
        pokeq.Showdown(cards[4:]).values(weights)
        pokeq.HandIndexer((2, 5)).index(cards[:7])
"""


def compiled_loops(folder: Path) -> ModuleType:
    source = shutil.copy(Path(__file__).with_name("capi_loop.pyx"), folder)
    build = [sys.executable, "-m", "Cython.Build.Cythonize", "-3", "-q", "-i", source]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    sys.path.append(os.fspath(folder))
    return importlib.import_module("capi_loop")


def _check_sums(name: str, own: int, other: int) -> None:
    if own != other:
        raise SystemExit(f"the ranks of evaluate_many add up to {own}, but {name}'s to {other}")


def omaha(loops: ModuleType) -> Iterator[Finding]:
    rows = random_rows(HANDS, 9)
    boards, holes = rows[:, :5].copy(), rows[:, 5:].copy()
    function = ctypes.CDLL(_pheval.__file__).evaluate_plo4_cards
    address = ctypes.cast(function, ctypes.c_void_p).value
    calls = [
        lambda: pokeq.evaluate_many(holes, boards, game="plo4", threads=1),
        lambda: loops.nine_cards(address, rows),
    ]
    own, other = alternate(calls, ROUNDS)
    _check_sums("phevaluator", own.answer.sum(), 7463 * HANDS - other.answer)  # its best rank is 1
    yield Finding("evaluate_many, a PLO4 hand", own.seconds / HANDS * 1e9, 30, " ns")
    yield Finding("  or over phevaluator's C", other.seconds / own.seconds, 7, "×", at_least=True)


@numba.njit
def _numba_loop(rows: np.ndarray) -> int:
    total = 0
    for row in range(len(rows)):
        total += pokeq.evaluate(rows[row])
    return total


def compiled_callers(loops: ModuleType) -> Iterator[Finding]:
    rows = random_rows(HANDS, 7)
    wide = rows.astype(np.int64)
    calls = {
        "capi": lambda: loops.seven_cards(rows),
        "Numba on uint8": lambda: _numba_loop(rows),
        "Numba on int64": lambda: _numba_loop(wide),
    }
    for name, timing in zip(calls, alternate(list(calls.values()), ROUNDS), strict=True):
        _check_sums(name, pokeq.evaluate_many(rows).sum(), timing.answer)
        yield Finding(f"{name}, a seven-card hand", timing.seconds / HANDS * 1e9, 10, " ns")


def threads() -> Iterator[Finding]:
    hands, tables = random_rows(2_000_000, 7), random_rows(20_000, 15)
    spots = [[hand, "22+, AT+", "random"] for hand in random_rows(40, 2).tolist()]
    calls = {
        "evaluate_many": partial(pokeq.evaluate_many, np.tile(hands, (10, 1))),
        "pot_shares": partial(pokeq.pot_shares, tables[:, 3:].reshape(-1, 6, 2), tables[:, :3]),
        "equity_many": partial(pokeq.equity_many, spots, margin=0.001, seed=1),
    }
    for name, call in calls.items():
        one, two = alternate([partial(call, threads=count) for count in (1, 2)], ROUNDS)
        yield Finding(f"two threads: {name}", one.seconds / two.seconds, 1.8, "×", at_least=True)


def _batch_peak(folder: Path, count: int) -> float:
    hands = np.random.default_rng(0).permuted(np.tile(np.arange(52), (count, 1)), axis=1)[:, :7]
    forms = cycle(["{} vs {} on {}"] * 49 + ["{0} vs 22+:0.{3}1 on {2}"])
    with open(folder / "spots.txt", "w", encoding="utf-8") as file:
        for number, (ids, form) in enumerate(zip(hands.tolist(), forms, strict=False)):
            cards = map(pokeq.format_cards, (ids[:2], ids[2:4], ids[4:]))
            print(form.format(*cards, number), file=file)
    return peak_megabytes(
        f"import pokeq.cli; assert not pokeq.cli.main(['--batch', {file.name!r}])"
    )


def memory(folder: Path) -> Iterator[Finding]:
    few, many = (peak_megabytes(_CALLS.format(count=count)) for count in (100_000, 1_000_000))
    yield Finding("growth from 100,000 calls to a million", many - few, FLAT_MEGABYTES, " MB")
    few, many = (_batch_peak(folder, count) for count in (30_000, 300_000))
    yield Finding("growth from 30,000 batch lines to 300,000", many - few, FLAT_MEGABYTES, " MB")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        loops = compiled_loops(folder)
        for findings in (omaha(loops), compiled_callers(loops), threads(), memory(folder)):
            for finding in findings:
                print(finding, flush=True)


if __name__ == "__main__":
    main()
