"""The options that say how a call runs: their types and their checks."""

import os
import sys
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple

from pokeq.errors import PokeqError

MOST_THREADS = 256


class Progress(NamedTuple):
    """How far a run is, from 0 to 1, and its sample so far (`None` if there is none)."""

    fraction: float
    result: Any


Method = Literal["auto", "quickest", "exact", "sample"]
OnProgress = Callable[[Progress], object]


class OutOfTimeError(Exception):
    """Ends work that is past its deadline, or that nobody waits for any more."""


def thread_count(threads: int | None) -> int:
    """The number asked for, else POKEQ_THREADS, else every core that the process may use."""
    if threads is not None:
        return min(whole_number("threads", threads, 1), MOST_THREADS)
    setting = os.environ.get("POKEQ_THREADS", "").strip()
    if not setting:
        affinity = getattr(os, "sched_getaffinity", None)
        return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MOST_THREADS)
    if not setting.isdecimal() or int(setting) < 1:
        raise PokeqError(f"POKEQ_THREADS must be a whole number of at least 1, not {setting!r}")
    return min(int(setting), MOST_THREADS)


def fresh_seed() -> int:
    """Short enough to survive JSON readers that hold numbers as doubles."""
    return int.from_bytes(os.urandom(6))


def whole_number(name: str, value: Any, least: int) -> int:
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if value < least:
        raise PokeqError(f"{name} must be at least {least}, not {value}")
    return int(value)


def positive(name: str, value: float) -> float:
    if type(value) is not float and (isinstance(value, bool) or not isinstance(value, Real)):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not value > 0:
        raise PokeqError(f"{name} must be above 0, not {value}")
    try:
        return min(float(value), sys.float_info.max)
    except OverflowError:
        return sys.float_info.max


def checked_margin(name: str, margin: float) -> float:
    if positive(name, margin) >= 1:
        raise PokeqError(f"{name} is a fraction below 1, not {margin}: 0.001 means ±0.1%")
    return float(margin)


def checked_seed(seed: int) -> int:
    if whole_number("seed", seed, 0) >> 64:
        raise PokeqError(f"seed must be below 2**64, not {seed}")
    return int(seed)
