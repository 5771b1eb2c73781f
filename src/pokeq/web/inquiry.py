"""The questions that one request asks about one spot."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pokeq.errors import LimitError
from pokeq.questions.equity import EquityResult, equity
from pokeq.questions.flop_report import FlopReport, flop_report
from pokeq.running import Progress
from pokeq.spot import Spot
from pokeq.study import Answers, Study
from pokeq.web.draft import Draft

# For each question. A sample that it cuts short says so, and has its true interval.
TIME_LIMIT = 20
# For equity by hand, once the user has asked to sharpen it.
SHARP_TIME_LIMIT = 90
SHARP_HAND_MARGIN = 0.04

NO_ROOM = "this needs more memory than there is room for here: try narrower ranges, or fewer"

# Pot odds must follow from the equity on screen, and at once as the amounts are typed.
_recent: deque[tuple[Draft, EquityResult]] = deque(maxlen=4)


class Report:
    """Sends one request's reports, and raises if they are no longer wanted.

    A request that was put aside and is run again finds its finished `answers` here.
    """

    def __init__(self, send: Callable[[dict[str, Any]], object]) -> None:
        self._send = send
        self.answers: Answers = {}

    def __call__(self, data: dict[str, Any]) -> None:
        self._send(data)


class Inquiry(Study):
    """`progress` is set afresh for each view, and raises if the run is no longer wanted."""

    progress: Callable[[Progress], None] | None = None

    def __init__(self, draft: Draft, spot: Spot, report: Report, sharp: bool = False) -> None:
        options = {"margin": draft.margin} if draft.margin else {"method": "exact"}
        limits: dict[str, float] = {"time_limit": TIME_LIMIT}
        if sharp:
            limits = {"time_limit": SHARP_TIME_LIMIT, "hand_margin": SHARP_HAND_MARGIN}
        super().__init__(spot, {**options, **limits}, self._watched, report.answers)
        self.draft, self.sharp = draft, sharp

    @contextmanager
    def _watched(self, _: str) -> Iterator[Callable[[Progress], None] | None]:
        try:
            yield self.progress
        except MemoryError:
            raise LimitError(NO_ROOM) from None
        except LimitError:
            if self.draft.margin:
                raise
            raise LimitError(
                f"an exact answer would take over {TIME_LIMIT} seconds: "
                "choose another precision, under the options"
            ) from None

    def flops(self) -> FlopReport:
        """At the report's own margin, since the page's would be asked of each of 1,755 flops."""
        with self._watched("Flops") as progress:
            return flop_report(
                self.spot,
                method="auto" if self.draft.margin else "exact",
                time_limit=TIME_LIMIT,
                progress=progress,
            )

    def fresh_equity(self) -> EquityResult:
        result = self.ask(equity)
        _recent.appendleft((self.draft, result))
        return result

    def shown_equity(self) -> EquityResult:
        shown = (result for draft, result in tuple(_recent) if draft == self.draft)
        return next(shown, None) or self.fresh_equity()
