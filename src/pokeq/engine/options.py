"""How a question is to be run."""

import os
import sys
from collections.abc import Callable
from math import inf
from numbers import Integral, Real
from time import perf_counter
from typing import Any, NamedTuple

from pokeq.errors import PokeqError

DEFAULT_MARGIN = 0.0005
METHODS = ("auto", "quickest", "exact", "sample")
MOST_THREADS = 256


class Progress(NamedTuple):
    """How far a run is, from 0 to 1, and its sample so far (`None` in an exact run)."""

    fraction: float
    result: Any


class Options:
    """A question's checked options. The time limit counts from when they are made."""

    __slots__ = (
        "hand_margin",
        "margin",
        "method",
        "open_ended",
        "progress",
        "samples",
        "seed",
        "set_up_grace",
        "start",
        "threads",
        "time_limit",
    )

    def __init__(
        self,
        method: str = "auto",
        margin: float | None = None,
        samples: int | None = None,
        time_limit: float | None = None,
        seed: int | None = None,
        threads: int | None = None,
        progress: Callable[[Progress], object] | None = None,
        hand_margin: float | None = None,
    ) -> None:
        self.start = perf_counter()
        self.set_up_grace = 0.0  # seconds for which set-up may go on past the deadline
        if not isinstance(method, str) or method not in METHODS:
            kind = PokeqError if isinstance(method, str) else TypeError
            raise kind(f"method must be 'auto', 'quickest', 'exact' or 'sample', not {method!r}")
        self.method = method
        self.open_ended = margin is samples is time_limit is hand_margin is None
        self.hand_margin = inf if hand_margin is None else _margin("hand_margin", hand_margin)
        if margin is None:
            self.margin = DEFAULT_MARGIN if hand_margin is None else inf
        else:
            self.margin = _margin("margin", margin)
        self.samples = None if samples is None else whole_number("samples", samples, 1)
        self.time_limit = inf if time_limit is None else _positive("time_limit", time_limit)
        self.seed = None if seed is None else _seed(seed)
        self.threads = None if threads is None else whole_number("threads", threads, 1)
        self.progress = progress
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function, not {type(progress).__name__}")
        if samples is not None:
            if margin is not None or hand_margin is not None:
                other = "hand_margin" if margin is None else "margin"
                raise PokeqError(f"samples and {other} both say when to stop: give one of them")
            if method == "exact":
                raise PokeqError("an exact answer takes no samples: drop one of the two options")
            self.method = "sample"

    @property
    def deadline(self) -> float:
        return self.start + self.time_limit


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


def whole_number(name: str, value: int, least: int) -> int:
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if value < least:
        raise PokeqError(f"{name} must be at least {least}, not {value}")
    return int(value)


def _positive(name: str, value: float) -> float:
    if type(value) is not float and (isinstance(value, bool) or not isinstance(value, Real)):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not value > 0:
        raise PokeqError(f"{name} must be above 0, not {value}")
    return float(min(value, sys.float_info.max))


def _margin(name: str, margin: float) -> float:
    if _positive(name, margin) >= 1:
        raise PokeqError(f"{name} is a fraction below 1, not {margin}: 0.001 means ±0.1%")
    return float(margin)


def _seed(seed: int) -> int:
    if whole_number("seed", seed, 0) >> 64:
        raise PokeqError(f"seed must be below 2**64, not {seed}")
    return int(seed)
