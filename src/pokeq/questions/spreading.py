"""Answer a numbered list of spots on several threads, and deliver the answers in order."""

from collections.abc import Callable
from threading import get_ident
from time import perf_counter
from typing import Generic, TypeVar

from pokeq.asking.arguments import OnProgress
from pokeq.engine import Progress
from pokeq.engine.runner import REPORT_INTERVAL, Runner
from pokeq.errors import PokeqError

Answer = TypeVar("Answer")

# A quicker spot is mostly Python, which threads would only slow down by passing the GIL about.
_QUICK_SECONDS = 150e-6
_SPOTS_A_THREAD = 64


class _Abandoned(Exception):
    """Ends a spot whose answer nobody is waiting for. Its cause, if any, is why."""


class Spreader(Generic[Answer]):
    """`answer(index, threads, progress)` runs on any thread. On the calling thread, `deliver` gets
    the answers in order, and `tick` is called often. An exception from any of them stops the rest.
    """

    def __init__(
        self,
        answer: Callable[[int, int, OnProgress], Answer],
        deliver: Callable[[Answer], None],
        tick: Callable[[], object],
    ) -> None:
        self._answer, self._deliver, self._tick = answer, deliver, tick
        self._caller = get_ident()
        self._stopped = False
        self._runner: Runner[Answer] | None = None

    def run(self, count: int, threads: int) -> None:
        """Take spots one by one while they are quick, and after a slow one a round on threads."""
        done = 0
        try:
            while done < count:
                started = perf_counter()
                answer = self._answer(done, threads, self._check_in)
                is_slow = perf_counter() - started > _QUICK_SECONDS
                self._deliver(answer)
                self._tick()
                done += 1
                if is_slow and threads > 1 and count - done > 1:
                    indexes = range(done, min(done + threads * _SPOTS_A_THREAD, count))
                    self._round(indexes, threads)
                    done = indexes.stop
        except _Abandoned as abandoned:
            raise (abandoned.__cause__ or abandoned) from None
        finally:
            self._stopped, self._runner = True, None

    def _round(self, indexes: range, threads: int) -> None:
        def answer(at: int) -> Answer:
            # The last spots of a round share the threads that will find no other to start.
            return self._answer(indexes[at], -(-threads // (len(indexes) - at)), self._check_in)

        self._runner = Runner(answer, self._deliver, len(indexes), ahead=_SPOTS_A_THREAD)
        self._runner.finish(threads, self._tick)

    def _check_in(self, _: object) -> None:
        """A long spot's own progress is its chance to deliver earlier spots, or to give up."""
        if self._stopped:
            raise _Abandoned
        if get_ident() != self._caller:
            return
        try:
            while self._runner and self._runner.merge_next():
                pass
            self._tick()
        except PokeqError as error:
            raise _Abandoned from error  # or it would pass for this spot's own error


def reporter(progress: OnProgress | None, count: int) -> Callable[[int], None]:
    """Tell it how much of `count` is done, however often: it passes on ten reports a second."""
    due = perf_counter() + REPORT_INTERVAL

    def report(done: int) -> None:
        nonlocal due
        if progress and perf_counter() >= due:
            progress(Progress(min(done / count, 1), None))
            due = perf_counter() + REPORT_INTERVAL

    return report
