"""What a call may spend, and who hears how far it is. No other file reads the clock."""

from threading import get_ident
from time import perf_counter

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY

from pokeq._core.rows.row_cards import row_seed
from pokeq.errors import PokeqError
from pokeq.running.options import (
    OutOfTimeError, Progress, checked_margin, checked_seed, positive, whole_number,
)

DEFAULT_MARGIN = 0.0005
REPORT_INTERVAL = 0.1
# Set-up may pass the deadline by this many seconds, since a rough answer is worth more than none.
GRACE = 0.008

cdef object NOT_STARTED = Progress(0.0, None)


@cython.auto_pickle(True)
cdef class Budget:
    """A call's checked options, its deadline and its progress. Time counts from when it is made."""

    def __init__(
        self, method="auto", margin=None, samples=None, time_limit=None, seed=None, threads=None,
        progress=None, hand_margin=None,
    ):
        self.start = self.reported = perf_counter()
        if not isinstance(method, str) or method not in ("auto", "exact", "quickest", "sample"):
            kind = PokeqError if isinstance(method, str) else TypeError
            raise kind(f"method must be 'auto', 'quickest', 'exact' or 'sample', not {method!r}")
        self.method = self.asked_method = method if type(method) is str else str.__str__(method)
        self.open_ended = margin is samples is time_limit is hand_margin is None
        self.margin, self.hand_margin, self.time_limit = DEFAULT_MARGIN, INFINITY, INFINITY
        if hand_margin is not None:
            self.margin, self.hand_margin = INFINITY, checked_margin("hand_margin", hand_margin)
        if margin is not None:
            self.margin = checked_margin("margin", margin)
        self.samples = counted("samples", samples)
        if time_limit is not None:
            self.time_limit = positive("time_limit", time_limit)
        self.deadline = self.start + self.time_limit
        self.seed = None if seed is None else checked_seed(seed)
        self.threads = counted("threads", threads)
        self.progress, self.latest = progress, NOT_STARTED
        if progress is not None:
            if not callable(progress):
                raise TypeError(f"progress must be a function, not {type(progress).__name__}")
            self.caller = get_ident()
        if samples is not None:
            if margin is not None or hand_margin is not None:
                other = "hand_margin" if margin is None else "margin"
                raise PokeqError(f"samples and {other} both say when to stop: give one of them")
            if method == "exact":
                raise PokeqError("an exact answer takes no samples: drop one of the two options")
            self.method = "sample"

    def part(self, number, threads) -> Budget:
        """The same options for one row or step, with a seed and a clock of its own.

        It ends when the whole does, and keeps the whole's progress reports coming.
        """
        cdef Budget part = Budget.__new__(Budget)
        part.method, part.samples, part.open_ended = self.method, self.samples, self.open_ended
        part.asked_method = self.asked_method
        part.margin, part.hand_margin = self.margin, self.hand_margin
        part.progress, part.latest, part.caller = self.progress, self.latest, self.caller
        part.whole, part.threads, part.start = self.whole or self, threads, perf_counter()
        part.time_limit, part.deadline = self.time_limit, part.start + self.time_limit
        part.seed = None if self.seed is None else row_seed(self.seed, number)
        return part

    def elapsed(self) -> float:
        return perf_counter() - self.start

    def seconds_left(self) -> float:
        cdef Budget whole = self.whole or self
        return min(self.deadline, whole.deadline) - perf_counter()

    def cancel(self) -> None:
        """End this and all its parts, on whatever threads they run."""
        self.deadline = -INFINITY

    def pause(self) -> None:
        """For long work to call now and then. Ctrl-C is heard here."""
        PyErr_CheckSignals()
        if self.seconds_left() < -GRACE:
            raise OutOfTimeError
        self.report()

    def report(self, so_far=None) -> None:
        """Tell `progress`, if that is due and this is the caller's thread."""
        cdef double now, of_time = 1
        if self.progress is None or get_ident() != self.caller:
            return
        if self.whole is not None:
            self.whole.report()
            return
        now = perf_counter()
        if now >= self.reported + REPORT_INTERVAL:
            fraction, result = self.latest = so_far() if so_far else self.latest
            if now < self.deadline:
                of_time = (now - self.start) / (self.deadline - self.start)
            self.progress(Progress(min(max(fraction, of_time), 1), result))
            self.reported = perf_counter()


cdef object counted(str name, given):
    """None, or a whole number from 1."""
    is_plain = given is None or type(given) is int and given > 0
    return given if is_plain else whole_number(name, given, 1)
