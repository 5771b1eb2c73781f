"""Keep a sample's set-up, which is long for wide Omaha ranges, to the time limit and progress."""

from collections.abc import Callable
from functools import cached_property
from time import perf_counter

import numpy as np

from pokeq._core.model.seating import Seating
from pokeq._core.sampling.dealer import Dealer
from pokeq._core.sampling.plain import PlainSampler
from pokeq.engine import runner
from pokeq.engine.estimate import Detail, Estimate
from pokeq.engine.from_tallies import sampled_estimate
from pokeq.engine.options import Options, Progress
from pokeq.engine.planner import Samplers
from pokeq.engine.sample_run import draw, fresh_seed
from pokeq.engine.stopping import Goal


class _OutOfTimeError(Exception):
    pass


class SetUp:
    """Prepares the samplers, with a hasty estimate to report meanwhile or to return instead.

    `build` makes a result of an estimate.
    """

    def __init__(
        self, seating: Seating, seat: int, options: Options, build: Callable[[Estimate], object]
    ) -> None:
        self.seating, self.seat, self.options, self.build = seating, seat, options, build
        self.next_report = options.start + runner.REPORT_INTERVAL

    def run(self) -> tuple[Samplers, Goal] | None:
        """None if the time limit came first."""
        self.seating.pacer.pause = self._pause
        try:
            samplers = Samplers(self.seating)
            return samplers, Goal(self.seating, samplers, self.options)
        except _OutOfTimeError:
            return None
        finally:
            self.seating.pacer.pause = None

    def _pause(self) -> None:
        options, now = self.options, perf_counter()
        if now > options.deadline + options.set_up_grace:
            raise _OutOfTimeError
        if options.progress and now >= self.next_report:
            fraction = min((now - options.start) / options.time_limit, 1)
            options.progress(Progress(fraction, self.build(self.hasty_estimate)))
            self.next_report = perf_counter() + runner.REPORT_INTERVAL

    @cached_property
    def hasty_estimate(self) -> Estimate:
        """One shard that needs no set-up: it pools no hands, and guesses at a crowded table."""
        seating = self.seating.without_symmetry()
        dealer = Dealer(seating, hasty=True)
        seed = fresh_seed() if self.options.seed is None else self.options.seed
        total = seating.empty_sample()
        total.add(draw(PlainSampler(dealer), seed, 0))
        estimate = sampled_estimate(seating, self.seat, total, seed, "time")
        return _as_guess(estimate) if dealer.is_guessing else estimate


def _as_guess(estimate: Estimate) -> Estimate:
    """Nothing bounds a guess's bias, so each interval is the widest that there is."""
    ones, sampled = (1.0,) * len(estimate.equity), estimate.detail

    def detail() -> Detail:
        assert callable(sampled)
        found = sampled()
        margin = np.where(np.isnan(found.margin), np.nan, 1.0)
        return found._replace(stderr=margin / 2, margin=margin)

    return estimate._replace(
        stderr=(0.5,) * len(ones),
        margin=ones,
        win_margin=ones,
        tie_margin=ones,
        low_margin=ones if any(estimate.low_margin) else estimate.low_margin,
        detail=detail if sampled else None,
    )
