"""Answer a question about two boards, each of which decides half of the pot.

Equity on one of them is that of a spot with one board, in which the other's own cards are dead.
So the usual methods give it, and only scoops need both boards at once.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from itertools import repeat
from math import inf, sqrt

from pokeq._core.exact.board_pairs import BoardPairs, board_pairs_cost
from pokeq._core.model.question import Ask
from pokeq._core.model.tally import Tally
from pokeq._core.rows.row_cards import row_seed
from pokeq._core.sampling.plain import PlainSampler
from pokeq._core.sampling.standard_error import win_and_tie_margins
from pokeq.cards import mask_of
from pokeq.engine.answering import SAFE_SHARE, checked_seating, finished_by_hand
from pokeq.engine.board_means import mean_of_boards
from pokeq.engine.counting import (
    EXACT_SHARE,
    check_exact_work,
    exact_estimate,
    exact_plan,
    is_promised,
    run_exact,
    too_late,
)
from pokeq.engine.estimate import Estimate, Stopped
from pokeq.engine.from_tallies import sampled_estimate, with_only_hand
from pokeq.engine.planner import SECOND, Engine, ExactPlan, dealer_for
from pokeq.engine.sample_run import GROWTH, draw, set_up, shards_within
from pokeq.engine.stopping import showdowns_for
from pokeq.running import Budget, OutOfTimeError, Progress, Runner
from pokeq.running.options import fresh_seed
from pokeq.spot import SpotRecord

# Scoops have only the plain sampler, so their margins may be this many times the equity's.
SCOOP_LEEWAY = 5

Build = Callable[[Estimate], object]


def two_board_estimate(
    spot: SpotRecord,
    budget: Budget,
    build: Build = lambda _: None,
    ask: Ask = Ask.EQUITY,
    seat: int = 0,
) -> Estimate:
    """`Ask.EQUITY`, or `Ask.HANDS` without scoops. `build` makes a progress report's result."""
    if ask == Ask.HANDS and (known := spot.known_hand(seat)):
        by_hand = partial(with_only_hand, seat=seat, mask=mask_of(known))
        question = _Question(spot, Ask.EQUITY, seat, with_scoops=False)
        return by_hand(question.estimate(budget, lambda found: build(by_hand(found))))
    return _Question(spot, ask, seat, with_scoops=ask == Ask.EQUITY).estimate(budget, build)


class _Question:
    """Its parts are each board that differs, and then any scoops."""

    def __init__(self, spot: SpotRecord, ask: Ask, seat: int, with_scoops: bool) -> None:
        self.spot, self.seat, self.with_scoops = spot, seat, with_scoops
        differing = spot.by_differing_board()
        self.first, self.second_board = differing[0], mask_of(differing[-1].board)
        self.boards = [checked_seating(each, ask, seat) for each in differing]
        # Scoops take the first board's seats.
        self.parts = [*self.boards, self.boards[0]] if with_scoops else self.boards
        self.counted: list[Estimate] = []  # the first parts, if only the rest are sampled

    def estimate(self, budget: Budget, build: Build) -> Estimate:
        plans = self._plans(budget)
        cost = sum(plan[1] for plan in plans)
        if budget.method == "exact":
            check_exact_work(cost / SECOND, budget)
            if counted := self._count(plans, budget):
                return self._exact(counted)
            raise too_late(cost / SECOND, budget)
        if self._is_promised(plans, budget, SAFE_SHARE) and (counted := self._count(plans, budget)):
            return self._exact(counted)
        if self.with_scoops:
            self._count_boards(budget)
        try:
            sample = _Sample(self, budget)
        except OutOfTimeError:
            return self.sampled(self.empty_samples(), budget.seed, "time")
        is_quicker = cost <= sample.cost and cost / SECOND <= budget.time_limit * EXACT_SHARE
        is_worthwhile = (is_quicker and cost < inf) or self._is_promised(plans, budget, EXACT_SHARE)
        if is_worthwhile and (counted := self._count(plans, budget)):
            return self._exact(counted)
        found = sample.finish(build)
        if self.with_scoops:
            return found

        def by_hand(rare: SpotRecord, seat: int, again: Budget) -> Estimate:
            spot = self.spot._replace(players=rare.players)
            return two_board_estimate(spot, again, ask=Ask.HANDS, seat=seat)

        goal = sample.goals[0]
        return finished_by_hand(self.first, self.seat, found, goal, budget, build, by_hand)

    def empty_samples(self) -> list[Tally]:
        return [seating.empty_sample() for seating in self.parts[len(self.counted) :]]

    def sampled(self, tallies: Sequence[Tally], seed: int | None, stopped: Stopped) -> Estimate:
        samples = [
            sampled_estimate(seating, self.seat, tally, seed, stopped)
            for seating, tally in zip(self.parts[len(self.counted) :], tallies, strict=True)
        ]
        return self._joined(self.counted + samples, sum(each.deals for each in samples))

    def _plans(self, budget: Budget) -> list[ExactPlan]:
        plans = [exact_plan(seating, budget) for seating in self.boards]
        if self.with_scoops:
            cost = partial(board_pairs_cost, second_board=self.second_board)
            start = partial(BoardPairs, second_board=self.second_board)
            plans.append((Engine(frozenset(), cost, start), cost(self.boards[0])))
        return plans

    def _is_promised(self, plans: Sequence[ExactPlan], budget: Budget, share: float) -> bool:
        """Whether each of the first parts is, and together they fit this share of a time limit."""
        fits = sum(plan[1] for plan in plans) / SECOND <= budget.time_limit * share
        return fits and all(map(is_promised, plans, self.parts, repeat(budget)))

    def _count_boards(self, budget: Budget) -> None:
        """Equities are exact where those of one board are. `samples` is then for scoops alone."""
        as_asked = copy(budget)
        as_asked.method = budget.asked_method
        plans = [exact_plan(seating, as_asked) for seating in self.boards]
        if self._is_promised(plans, as_asked, SAFE_SHARE):
            self.counted = self._count(plans, as_asked, of_whole=0)

    def _count(
        self, plans: Sequence[ExactPlan], budget: Budget, of_whole: float = 1
    ) -> list[Estimate]:
        """The first parts, or none if the time limit came first."""
        counted, done, scale = [], 0.0, of_whole / sum(plan[1] for plan in plans)
        for seating, (engine, cost) in zip(self.parts, plans, strict=False):
            stage = _stage(budget, done * scale, cost * scale)
            if (tally := run_exact(engine, seating, cost, stage)) is None:
                return []
            counted.append(exact_estimate(seating, self.seat, tally, budget.seed))
            done += cost
        return counted

    def _exact(self, parts: Sequence[Estimate]) -> Estimate:
        return self._joined(parts, parts[0].deals * self.spot.second_runouts())

    def _joined(self, parts: Sequence[Estimate], deals: int) -> Estimate:
        boards = parts[: len(self.boards)]
        return mean_of_boards(boards[0], boards[-1], parts[-1], deals)


def _stage(budget: Budget, start: float, length: float) -> Budget:
    """The budget, for work that is this stretch of the whole in progress reports."""
    if not (progress := budget.progress):
        return budget
    stage = copy(budget)
    stage.progress = lambda run: progress(Progress(min(start + length * run.fraction, 1), None))
    return stage


class _Sample:
    """The parts' shards take turns, so that a seed and a number of showdowns replay them all.

    Scoops get as many turns as the boards together. The first round is drawn at once.
    """

    def __init__(self, question: _Question, budget: Budget) -> None:
        self.question, self.budget = question, budget
        self.seed = fresh_seed() if budget.seed is None else budget.seed
        started = [set_up(seating, budget) for seating in question.boards[len(question.counted) :]]
        self.samplers, self.goals = [each[0] for each in started], [each[1] for each in started]
        boards = len(started)
        for goal in self.goals:  # the mean of two samples is surer than either
            goal.margin *= sqrt(boards)
        self.turns = list(range(boards))
        self.cost = max((goal.cost for goal in self.goals), default=0)
        if question.with_scoops:
            self.samplers.append(scoops := self._scoop_sampler())
            self.turns += [boards] * max(boards, 1)
            self.cost = 2 * max(self.cost, scoops.cost * showdowns_for(self._scoop_margin()))
        self.totals = question.empty_samples()
        self.done = [0.0] * len(self.totals)
        self.merged = 0
        for shard in range(len(self.turns)):
            self._merge(self._draw(shard))

    def finish(self, build: Build) -> Estimate:
        def so_far() -> Progress:
            copies = self.question.empty_samples()
            for tally, total in zip(copies, self.totals, strict=True):
                tally.add(total)
            return Progress(
                self._share_done(), build(self.question.sampled(copies, self.seed, "time"))
            )

        if self._share_done() < 1:
            runner = Runner(self._draw, self._merge, self.budget, inf, GROWTH, self.merged)
            runner.finish(so_far, self._shards_wanted_after)
        reached: Stopped = "margin" if self.budget.samples is None else "samples"
        stopped = reached if self._share_done() >= 1 else "time"
        return self.question.sampled(self.totals, self.seed, stopped)

    def _scoop_sampler(self) -> PlainSampler:
        seating = self.question.boards[0]
        seating.pacer.pause = self.budget.pause
        try:
            return PlainSampler(dealer_for(seating), self.question.second_board)
        finally:
            seating.pacer.pause = None

    def _scoop_margin(self) -> float:
        return SCOOP_LEEWAY * self.budget.margin

    def _draw(self, shard: int) -> Tally:
        number, turn = divmod(shard, len(self.turns))
        return draw(self.samplers[self.turns[turn]], row_seed(self.seed, turn), number)

    def _merge(self, shard: Tally) -> bool:
        part = self.turns[self.merged % len(self.turns)]
        total = self.totals[part]
        total.add(shard)
        self.merged += 1
        if part < len(self.goals):
            self.done[part] = self.goals[part].share_done(total)
        else:
            self.done[part] = (
                self._scoop_margin() / max(map(max, win_and_tie_margins(total)))
            ) ** 2
        return self._share_done() >= 1

    def _share_done(self) -> float:
        if self.budget.samples is None:
            return min(self.done)
        return sum(total.deals for total in self.totals) / self.budget.samples

    def _shards_wanted_after(self, shards: int) -> float:
        if not self.question.with_scoops:  # the hands' goal comes nearer by jumps
            return inf
        rounds = shards_within(self.totals[0].work / max(self._share_done(), 1e-9))
        return rounds * len(self.turns) - shards
