"""Many rows at once: spots that differ only in their boards, and perhaps in the first hand.

Lone hands are answered in the core, a stretch at a time. Other rows share one plan.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import ceil, inf
from typing import TypeVar

import numpy as np

from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally
from pokeq._core.rows.lone_hands import LoneHands
from pokeq._core.rows.row_cards import cards_of, mark_impossible
from pokeq.cards import mask_of
from pokeq.engine.counting import (
    EXACT_SHARE,
    check_exact_work,
    exact_estimate,
    exact_plan,
    is_promised,
    run_exact,
    seating_of,
)
from pokeq.engine.estimate import Estimate
from pokeq.engine.planner import SECOND, Engine, ExactPlan
from pokeq.engine.sample_run import Sample, set_up
from pokeq.ranges.universe import Flags, Masks, Weights
from pokeq.rulesets import ruleset_of
from pokeq.running import Budget, OutOfTimeError, Progress, Runner
from pokeq.running.options import thread_count
from pokeq.spot import SpotRecord
from pokeq.spot.players import MOST_LISTED_HANDS, listed_hands

Found = TypeVar("Found")

# Nanoseconds. A quicker row is mostly Python, which threads would slow down by passing the GIL
# about. A longer one gets all the threads to itself.
QUICK_ROW, LONG_ROW = 50_000, 250_000_000
STRETCH = 2_000_000
# A sampled row is set up and draws its first shard, however little it needs.
LEAST_SAMPLED_ROW = 1_000_000
# Few enough for Ctrl-C: a sampled row can take milliseconds, and in Omaha several times that.
LONE_ROWS, OMAHA_LONE_ROWS = 64, 8
TRIAL_ROWS = 8
# Seconds of exact work over all rows, beyond which `auto` becomes `quickest`.
EXACT_WORK = 10

_EQUITY = Ask.EQUITY


def in_stretches(
    rows: Sequence[int],
    cost: float,
    answer: Callable[[int, int], Found],
    keep: Callable[[int, Found], object],
    budget: Budget,
    hands: int,
) -> None:
    """Call `answer(row, threads)` on any thread, and `keep` in order on this one.

    Each row seats its own copy of up to `hands` hands.
    """
    threads, most_at_once = thread_count(budget.threads), MOST_LISTED_HANDS // max(hands, 1)
    across = min(threads, len(rows), most_at_once) if QUICK_ROW < cost < LONG_ROW else 1
    step = min(ceil(STRETCH / cost), ceil(len(rows) / across / 2))

    def run(stretch: int) -> list[tuple[int, Found]]:
        found = []
        for row in rows[stretch * step : (stretch + 1) * step]:
            if budget.seconds_left() > 0:
                with suppress(OutOfTimeError):
                    found.append((row, answer(row, threads // across)))
        return found

    def merge(found: list[tuple[int, Found]]) -> None:
        for each in found:
            keep(*each)

    Runner(run, merge, budget, ceil(len(rows) / step)).finish(threads=across)


def run_lone_hands(
    lone: LoneHands,
    holes: Masks,
    boards: Masks,
    keep: Callable[[slice, Weights], object],
    budget: Budget,
) -> None:
    """`keep` gets the core's figures for each stretch of rows, on this thread."""
    count = len(holes)
    if count == 1:  # a bot's one row would spend a tenth of its time on the runner
        keep(slice(1), lone.run(holes, boards, 0, 1))
        return
    step = LONE_ROWS if count and holes.item(0).bit_count() == 2 else OMAHA_LONE_ROWS

    def run(stretch: int) -> tuple[slice, Weights]:
        start, stop = stretch * step, min((stretch + 1) * step, count)
        return slice(start, stop), lone.run(holes, boards, start, stop)

    Runner(run, lambda found: keep(*found), budget, ceil(count / step)).finish()


def lone_seat(spot: SpotRecord) -> int | None:
    """The seat of the one known hand, in a two-card game heads-up."""
    if len(spot.players) != 2 or spot.game.hole_count != 2:
        return None
    first, second = spot.known_hand(0), spot.known_hand(1)
    return None if (first is None) == (second is None) else int(first is None)


def against_rival(spot: SpotRecord, seat: int) -> LoneHands:
    """What counts any hand in that seat, on any board."""
    return LoneHands(seating_of(spot._replace(players=(spot.players[1 - seat],), board=())))


def impossible_rows(spot: SpotRecord, cards: Masks, budget: Budget) -> Flags:
    """Which rows' cards leave the players no deal, as far as time allowed to find out."""
    holdings = spot.holdings()
    ranges = [each.masks for each in holdings if not isinstance(each, tuple)]
    known = np.uint64(mask_of(sum((each for each in holdings if type(each) is tuple), spot.dead)))
    impossible = np.zeros(len(cards), np.uint8)
    if ranges:
        with suppress(OutOfTimeError):
            mark_impossible(ranges, cards | known, impossible, budget.pause)
    flags: Flags = np.logical_or(impossible, cards & known)
    return flags


class Rows:
    """The spot on each of `boards`, which are of one street. The budget must have a seed.

    With `holes`, each row's hand sits before the spot's players. Every row must have a deal.
    `equity` and `margin` go by row and seat, and are NaN until a deal has informed them.
    """

    def __init__(
        self, spot: SpotRecord, boards: Masks, holes: Masks | None, budget: Budget
    ) -> None:
        self.spot, self.boards, self.holes, self.budget = spot, boards, holes, budget
        self.ruleset, self.holdings = ruleset_of(spot.game), spot.holdings()
        seats = len(spot.players) + (holes is not None)
        self.equity, self.margin = np.full((2, len(boards), seats), np.nan)
        self.deals, self.unfinished = 0, len(boards)
        # For each row that has had a round and needs more: its sums, and their deals.
        self._samples: dict[int, tuple[Tally, int]] = {}
        self.engine, self.cost = self._plan()

    def _seating(self, row: int) -> Seating:
        hand = [] if self.holes is None else [cards_of(self.holes.item(row))]
        board = cards_of(self.boards.item(row))
        return Seating(self.ruleset, [*hand, *self.holdings], board, self.spot.dead, _EQUITY, 0)

    def _plan(self) -> tuple[Engine | None, float]:
        """The engine that counts the rows, unless they are sampled, and the cost of one.

        What is quick for one row is slow for thousands, so the limits go by the whole.
        """
        budget, share, count = self.budget, self.budget.part(0, 1), len(self.boards)
        most = max(budget.time_limit / count * EXACT_SHARE * SECOND, LEAST_SAMPLED_ROW)
        if budget.method != "exact":  # One dear trial row may be made up for by the others.
            share.time_limit = TRIAL_ROWS * most / EXACT_SHARE / SECOND
        plans: list[ExactPlan] = []
        with suppress(OutOfTimeError):
            for row in range(0, count, ceil(count / TRIAL_ROWS)):
                budget.pause()
                plans.append(exact_plan(seating := self._seating(row), share))
                if budget.elapsed() > budget.time_limit / 10:
                    break
            costs = [cost for _, cost in plans]
            engine, cost = plans[costs.index(max(costs))][0], sum(costs) / len(costs)
            if budget.method == "exact":
                check_exact_work(count * cost / SECOND, budget)
            elif cost > most:
                cost = inf
            elif count * cost > EXACT_WORK * SECOND:
                share.method = "quickest"
            if is_promised((engine, cost), seating, share):
                return engine, cost
            sampling = max(set_up(seating, share)[1].cost, LEAST_SAMPLED_ROW)
            return (engine, cost) if cost <= sampling and cost < inf else (None, sampling)
        return None, inf

    def answer(self) -> None:
        """Under a deadline, rows are sampled in rounds, so that the first don't take it all."""
        budget, seat = self.budget, lone_seat(self.spot) if self.holes is None else None
        if seat is not None and budget.method != "sample":
            return self._count_lone_hand(seat)
        rows: Sequence[int] = range(len(self.boards))
        hands = listed_hands(self.spot.players)
        while rows and (left := budget.seconds_left()) > 0:
            work = left / 2 * SECOND * thread_count(budget.threads) / len(rows)
            if self.engine:
                count = partial(self._count, self.engine)
                in_stretches(rows, self.cost, count, self._keep, budget, hands)
            else:
                cost = max(min(self.cost, work), LEAST_SAMPLED_ROW)
                in_stretches(rows, cost, partial(self._sample, work), self._keep, budget, hands)
            rows = list(self._samples)

    def _count_lone_hand(self, seat: int) -> None:
        def keep(rows: slice, found: Weights) -> None:
            hand, _, rival, *_, deals = found.T
            self.equity[rows, seat], self.equity[rows, 1 - seat], self.margin[rows] = hand, rival, 0
            self.deals += int(deals.sum())
            self._note_finished(len(found))

        holes = np.full_like(self.boards, mask_of(self.spot.known_hand(seat) or ()))
        run_lone_hands(against_rival(self.spot, seat), holes, self.boards, keep, self.budget)

    def _count(self, engine: Engine, row: int, threads: int) -> tuple[Estimate, Tally]:
        seating = self._seating(row)
        tally = run_exact(engine, seating, self.cost, self.budget.part(row, threads))
        if tally is None:
            raise OutOfTimeError
        return exact_estimate(seating, 0, tally, None), tally

    def _sample(self, work: float, row: int, threads: int) -> tuple[Estimate, Tally]:
        seating, budget = self._seating(row), self.budget.part(row, threads)
        so_far, _ = self._samples.get(row, (None, 0))
        sample = Sample(seating, 0, *set_up(seating, budget), budget, so_far)
        return sample.finish(lambda estimate: estimate, work), sample.total

    def _keep(self, row: int, found: tuple[Estimate, Tally]) -> None:
        estimate, tally = found
        self.equity[row], self.margin[row] = estimate.equity, estimate.margin
        self.deals += estimate.deals - self._samples.pop(row, (None, 0))[1]
        if estimate.stopped == "time":
            self._samples[row] = tally, estimate.deals
        else:
            self._note_finished(1)

    def _note_finished(self, count: int) -> None:
        self.unfinished -= count
        if self.budget.progress:
            self.budget.latest = Progress(1 - self.unfinished / len(self.boards), None)
