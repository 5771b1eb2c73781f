"""How time and memory grow with the seats, the ranges and the sample."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from findings import spot_megabytes
from rows import CALL, OPEN
from timing import alternate

import pokeq

HANDS = ["AhKh", "QsQd", "7c6c", "JdTd", "2s2c", "As5s", "9h9c", "KcQc", "8d8s", "4h3h"]
WIDTHS = ["QQ+,AK", "77+,ATs+,KJs+,AJo+,KQo", OPEN, "22+,Qx+", "random"]


class Point(NamedTuple):
    series: str
    size: int
    seconds: float
    megabytes: float


def _spots() -> Iterator[tuple[str, int, str, dict[str, object]]]:
    for seats in range(2, 11):
        yield "known hands preflop, by seats", seats, " vs ".join(HANDS[:seats]) + " dead 2d", {}
    for seats in range(2, 11):
        text = " vs ".join(["AhKh"] + ["random"] * (seats - 1))
        yield "AhKh against random hands to ±0.05%, by seats", seats, text, {"method": "sample"}
    for text in WIDTHS:
        spot = f"{text} vs {text} on Ks7h2h"
        yield "two ranges on a flop, by combos", len(pokeq.Range(text)), spot, {}
    for samples in (10**7, 10**8, 10**9):
        spot = f"{OPEN} vs {CALL} vs QQ+,AK"
        yield "three ranges preflop, by showdowns", samples, spot, {"samples": samples}


def growth(rounds: int) -> Iterator[Point]:
    for series, size, text, options in _spots():
        (timing,) = alternate([partial(pokeq.equity, text, threads=1, **options)], rounds)
        yield Point(series, size, timing.seconds, spot_megabytes(text, threads=1, **options))
