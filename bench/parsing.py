"""Time the reading of ranges and spots, beside the targets. Exits 1 if a target is missed.

    python bench/parsing.py

Each figure is the median of several runs with tables warm and the cache of range text emptied.
"""

import random
import statistics
import sys
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations

import numpy as np

from pokeq import LimitError, Range
from pokeq.cards import joined
from pokeq.ranges import cache
from pokeq.spot import as_spot

PATTERNS = ("AAxx", "AxAyxy", "JJ+", "9876-", "RROO", "[T+][T+][T+]$ds", "(AA,KK):ss!RRR", "15%")

# What was timed, the measure, its target (None for a figure that is only reported) and the unit.
Row = tuple[str, float, float | None, str]


def read_ms(text: str, game: str = "holdem", runs: int = 7) -> float:
    """Milliseconds to read range text, or to refuse it as too long."""
    times = []
    for _ in range(runs + 1):
        cache.readings.clear()
        start = time.perf_counter()
        with suppress(LimitError):
            Range(text, game=game)
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times[1:])


def call_us(call: Callable[[], object]) -> float:
    """Microseconds a call."""
    return 1e3 * statistics.median(timeit.repeat(call, number=1000, repeat=15))


def export(row: str, size: int) -> list[str]:
    """A row for every hand, with weights as a solver would round them."""
    rng = random.Random(size)
    hands = map(joined, combinations(range(51, -1, -1), size))
    return [row.format(hand=hand, weight=round(rng.random(), 4)) for hand in hands]


def rows() -> Iterator[Row]:
    """Every measurement."""
    for name, row in (("combo list", "{hand}: {weight},"), ("vector", "{weight} ")):
        yield f"hold'em {name}, 1,326 weights", read_ms("".join(export(row, 2)), runs=31), 3, "ms"
    for game, target in (("plo4", 20), ("plo5", 200)):
        for pattern in PATTERNS:
            text = "AAxxx" if (pattern, game) == ("AAxx", "plo5") else pattern
            yield f"{game} {text}", read_ms(text, game), target, "ms"
    table = export("{hand},{weight},-1250\n", 4)
    yield "plo4 CSV, 270,725 rows", read_ms("".join(table), "plo4", runs=3), 1000, "ms"
    for name, lines in (("CSV", table), ("list", export("{hand}:{weight},", 4))):
        short, long = (read_ms("".join(lines[:n]), "plo4", runs=3) for n in (10_000, 80_000))
        yield f"plo4 {name}, time for 8 times the text", long / short, 12, "times"
    yield "refusing 17 MB", read_ms("AA," * 6_000_000), 1, "ms"
    vector = np.random.default_rng(0).random(1326).round(1)
    yield "Range.from_vector", call_us(partial(Range.from_vector, vector)), None, "µs"
    yield "spot text of known cards", call_us(lambda: as_spot("AhKh vs QsQd on Qh7h2c")), None, "µs"
    yield "spot text with a cached range", call_us(lambda: as_spot("AhKh vs QQ+, AKs")), None, "µs"


def main() -> int:
    """Print the table, and return the exit status."""
    missed = False
    for name, measure, target, unit in rows():
        verdict = (
            "" if target is None else f"under {target}: {'ok' if measure < target else 'MISSED'}"
        )
        missed |= verdict.endswith("MISSED")
        print(f"{name:<40}{measure:>9.2f} {unit:<6}{verdict}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
