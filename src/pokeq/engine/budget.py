"""What a call may spend, and who hears how far it is. No other file reads the clock."""

import os
import sys
from collections.abc import Callable
from math import inf
from numbers import Integral, Real
from threading import get_ident
from time import perf_counter
from typing import Any, Literal, NamedTuple

from pokeq._core.rows.row_cards import row_seed
from pokeq.errors import PokeqError

DEFAULT_MARGIN = 0.0005
METHODS = ("auto", "quickest", "exact", "sample")
MOST_THREADS = 256
REPORT_INTERVAL = 0.1
# Set-up may pass the deadline by this many seconds, since a rough answer is worth more than none.
GRACE = 0.008


class Progress(NamedTuple):
    """How far a run is, from 0 to 1, and its sample so far (`None` if there is none)."""

    fraction: float
    result: Any


Method = Literal["auto", "quickest", "exact", "sample"]
OnProgress = Callable[[Progress], object]


class OutOfTimeError(Exception):
    """Ends work that is past its deadline, or that nobody waits for any more."""


class Budget:
    """A call's checked options, its deadline and its progress. Time counts from when it is made."""

    whole: "Budget | None" = None  # of which this is a part
    latest = Progress(0.0, None)

    def __init__(
        self,
        method: str = "auto",
        margin: float | None = None,
        samples: int | None = None,
        time_limit: float | None = None,
        seed: int | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
        hand_margin: float | None = None,
    ) -> None:
        self.start = perf_counter()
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
        self.deadline = self.start + self.time_limit
        self.seed = None if seed is None else _seed(seed)
        self.threads = None if threads is None else whole_number("threads", threads, 1)
        self.progress = progress
        if progress is not None:
            if not callable(progress):
                raise TypeError(f"progress must be a function, not {type(progress).__name__}")
            self._caller, self._reported = get_ident(), self.start
        if samples is not None:
            if margin is not None or hand_margin is not None:
                other = "hand_margin" if margin is None else "margin"
                raise PokeqError(f"samples and {other} both say when to stop: give one of them")
            if method == "exact":
                raise PokeqError("an exact answer takes no samples: drop one of the two options")
            self.method = "sample"

    def part(self, number: int, threads: int | None) -> "Budget":
        """The same options for one row or step, with a seed and a clock of its own.

        It ends when the whole does, and keeps the whole's progress reports coming.
        """
        part = object.__new__(Budget)
        part.__dict__.update(self.__dict__)
        part.whole, part.threads, part.start = self.whole or self, threads, perf_counter()
        part.deadline = part.start + self.time_limit
        part.seed = None if self.seed is None else row_seed(self.seed, number)
        return part

    def elapsed(self) -> float:
        return perf_counter() - self.start

    def seconds_left(self) -> float:
        whole = self.whole or self
        return min(self.deadline, whole.deadline) - perf_counter()

    def cancel(self) -> None:
        """End this and all its parts, on whatever threads they run."""
        self.deadline = -inf

    def pause(self) -> None:
        """For long work to call now and then. Ctrl-C is heard here, as in any Python function."""
        if self.seconds_left() < -GRACE:
            raise OutOfTimeError
        self.report()

    def report(self, so_far: Callable[[], Progress] | None = None) -> None:
        """Tell `progress`, if that is due and this is the caller's thread."""
        if self.progress is None or get_ident() != self._caller:
            return
        if self.whole:
            self.whole.report()
        elif (now := perf_counter()) >= self._reported + REPORT_INTERVAL:
            fraction, result = self.latest = so_far() if so_far else self.latest
            of_time = (
                (now - self.start) / (self.deadline - self.start) if now < self.deadline else 1
            )
            self.progress(Progress(min(max(fraction, of_time), 1), result))
            self._reported = perf_counter()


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
