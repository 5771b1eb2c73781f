"""Six-card ranges beside five-card ones, from the text to the default margin."""

from collections.abc import Iterator
from functools import partial

from findings import Finding, spot_megabytes
from timing import alternate

import pokeq
from pokeq.ranges import cache

RANGES = "20% vs 40%"


def _read_and_answer(game: str) -> None:
    cache.readings.clear()
    pokeq.equity(f"{game}: {RANGES}", threads=1)


def six_card_ranges(rounds: int) -> Iterator[Finding]:
    calls = [partial(_read_and_answer, game) for game in ("plo5", "plo6")]
    for call in calls:
        call()  # so that tables are built and loaded outside the timing
    five, six = alternate(calls, rounds)
    yield Finding(f"plo6: {RANGES}, over the same in PLO5", six.seconds / five.seconds, 4, "×")
    yield Finding(f"peak memory, plo6: {RANGES}", spot_megabytes(f"plo6: {RANGES}"), 600, " MB")
