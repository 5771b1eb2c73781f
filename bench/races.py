"""Run a row beside its rivals, and check that they all agree."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple

import numpy as np
from findings import Finding
from peers import peers_of
from tasks import NO_SLOWER, TASKS, Answer, scaled_turn
from timing import take_turns
from worker import RowError, Worker

BASELINE, NO_AVX2, TWO_THREADS = "baseline", "no AVX2", "two threads"
# eval7 answers in single precision.
TOLERANCE = {"eval7": 1e-6}
# A call must take this long for a second thread to be expected to pay.
LONG_CALL = 0.05


class Race(NamedTuple):
    """Seconds for pokeq and for each rival; the target is about the first rival."""

    row: str
    seconds: float
    rivals: dict[str, float]
    megabytes: float

    @property
    def rival(self) -> str:
        return next(iter(self.rivals))

    @property
    def ratio(self) -> float:
        return self.over(self.rival)

    def over(self, rival: str) -> float:
        return self.rivals[rival] / self.seconds

    def findings(self) -> Iterator[Finding]:
        task = TASKS[self.row]
        yield Finding(self.row, self.ratio, task.target, "×", at_least=True)
        if BASELINE in self.rivals and self.rival != BASELINE:
            yield Finding(
                f"{self.row}, against the baseline", self.over(BASELINE), NO_SLOWER, "×", True
            )
        for rival, target in ((NO_AVX2, 0.4), (TWO_THREADS, task.on_two_threads)):
            if rival in self.rivals:
                yield Finding(f"{self.row}, {rival}", 1 / self.over(rival), target, "×", True)
        most = 600 if task.game.startswith(("plo5", "plo6")) else 150
        yield Finding(f"{self.row}, peak memory", self.megabytes, most, " MB")


def race(row: str, rounds: int, baseline: str | None, variants: bool) -> Race:
    """`baseline` is the folder of another pokeq. `variants` adds no AVX2, and two threads."""
    with ExitStack() as stack:

        def start(**environment: str) -> Worker:
            return stack.enter_context(closing(Worker(row, **environment)))

        own = start()
        others = {BASELINE: start(PYTHONPATH=baseline)} if baseline else {}
        others |= {NO_AVX2: start(POKEQ_SIMD="0")} if variants else {}
        own.ready()
        rivals = {name: partial(scaled_turn, call) for name, call in peers_of(row).items()}
        rivals |= {name: worker.ready().turn for name, worker in others.items()}
        ours, *theirs = take_turns([own.turn, *rivals.values()], rounds)
        timings, megabytes = dict(zip(rivals, theirs, strict=True)), own.megabytes
        for name, timing in timings.items():
            _check_agreement(row, name, ours.answer, timing.answer)
        seconds = {name: timing.seconds for name, timing in timings.items()}
        if variants and max(ours.seconds, ours.seconds / ours.answer.scale) > LONG_CALL:
            # The machine's speed drifts, so two threads take turns with one.
            one, two = take_turns([own.turn, partial(own.turn, 2)], rounds)
            seconds[TWO_THREADS] = ours.seconds * two.seconds / one.seconds
    return Race(row, ours.seconds, seconds, megabytes)


def _check_agreement(row: str, rival: str, own: Answer, other: Answer) -> None:
    if row.startswith("evaluate"):
        places = [np.unique(each.figures, return_inverse=True)[1] for each in (own, other)]
        if not np.array_equal(*places):
            raise RowError(f"pokeq and {rival} put the same hands in different orders")
        return
    gap = _typical(np.subtract(own.figures, other.figures))
    if not gap <= TOLERANCE.get(rival, 1e-9) + 5 * _typical(np.hypot(own.stderr, other.stderr)):
        raise RowError(f"pokeq's figures and those of {rival} are {gap:.2g} apart")


def _typical(values: np.ndarray) -> float:
    return float(np.sqrt(np.nanmean(np.square(values))))
