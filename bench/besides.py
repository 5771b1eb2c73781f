"""The targets that have no rival: start-up, memory, a deadline and the study questions."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from time import perf_counter

import numpy as np
from findings import Finding, spot_megabytes
from many_rows import MANY_ROWS
from planning import crossover_regrets, trials
from rows import ROW_NAMED
from six_cards import six_card_ranges
from timing import alternate

import pokeq
from pokeq.ranges import cache

PLO5_RANGES = "plo5: AAxxx vs 30% vs $ds vs KK, QQ:0.5 on Kd7h6h"


def start_up(rounds: int) -> Iterator[Finding]:
    first_answer = f"import pokeq; pokeq.equity({ROW_NAMED['preflop-2'].text!r})"
    programs = (first_answer, "import numpy")
    calls = [partial(subprocess.check_call, [sys.executable, "-c", code]) for code in programs]
    own, numpy = alternate(calls, 5 * rounds)
    yield Finding("import and first answer, over numpy", own.seconds / numpy.seconds, 1.5, "×")


def memory(_rounds: int) -> Iterator[Finding]:
    yield Finding("peak memory, four PLO5 ranges", spot_megabytes(PLO5_RANGES), 400, " MB")
    small, large = (spot_megabytes(ROW_NAMED["sample-6"].text, samples=10**n) for n in (8, 9))
    yield Finding("peak memory, a tenfold sample", large / small, 1.02, "×")


def deadline(_rounds: int) -> Iterator[Finding]:
    pokeq.warm_up()
    times, margins = [], []
    for posteriors in np.random.default_rng(0).random((500, 5, 1326)) ** 3:
        start = perf_counter()
        players = ["AhKh", *map(pokeq.Range.from_vector, posteriors)]
        result = pokeq.equity(players, board="Ks7h2d", time_limit=0.005)
        times.append(perf_counter() - start)
        margins.append(max(result.margin))
    yield Finding("bot's deadline, 95th percentile", 1000 * np.percentile(times, 95), 6, " ms")
    yield Finding("bot's margin, 95th percentile", np.percentile(margins, 95), 0.005, "")


def questions(rounds: int) -> Iterator[Finding]:
    row = ROW_NAMED["ranges-flop"]
    asked = [pokeq.next_cards, pokeq.combo_equity, pokeq.hand_chances]
    calls = [partial(question, row.text, threads=1) for question in (pokeq.equity, *asked)]
    equity, *others = alternate(calls, rounds)
    for question, timing in zip(asked, others, strict=True):
        yield Finding(f"{question.__name__} over equity", timing.seconds / equity.seconds, 3, "×")
    strength = partial(pokeq.hand_strength, row.board, threads=1)
    wide_flop = partial(pokeq.equity, ROW_NAMED["wide-flop"].text, threads=1)
    wide, own = alternate([wide_flop, strength], rounds)
    yield Finding("hand_strength over wide-flop", own.seconds / wide.seconds, 3, "×")


def omaha_breakdown(rounds: int) -> Iterator[Finding]:
    def read() -> pokeq.Range:
        cache.readings.clear()
        cache._in_use.clear()  # or the range that is broken down would lend its reading
        return pokeq.Range("40%", game="plo4")

    reading, own = alternate([read, partial(read().breakdown, "Ks7h2h")], rounds)
    yield Finding("breakdown of PLO4 40%, over reading it", own.seconds / reading.seconds, 5, "×")


def two_boards(rounds: int) -> Iterator[Finding]:
    for name, rivals, most in (("known hands", "JdTd9c8c", 10), ("five random", "5 random", 4)):
        one_board = f"plo4: AsAhKsQh vs {rivals} on Kd7h2h"
        texts = one_board, f"{one_board} / Tc9d5c"
        one, two = alternate([partial(pokeq.equity, text, threads=1) for text in texts], rounds)
        yield Finding(f"two PLO4 flops over one, {name}", two.seconds / one.seconds, most, "×")


def planner(_rounds: int) -> Iterator[Finding]:
    regret = max(trial.regret for trial in trials())
    yield Finding("planner's method over the best, at worst", regret, 2, "×")
    yield Finding("quickest over the best, at worst", max(crossover_regrets()), 2, "×")


BESIDES = {
    "start-up": start_up,
    "memory": memory,
    "deadline": deadline,
    "questions": questions,
    "omaha-breakdown": omaha_breakdown,
    "two-boards": two_boards,
    "six-card-ranges": six_card_ranges,
    "planner": planner,
    **MANY_ROWS,
}
