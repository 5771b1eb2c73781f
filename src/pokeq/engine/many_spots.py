"""Many spots of any kind, each answered as it would be alone, and delivered in order."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from math import inf

import numpy as np

from pokeq._core.rows.row_cards import row_seed
from pokeq.cards import mask_of
from pokeq.engine.answering import estimate_of
from pokeq.engine.counting import exact_plan, seating_of
from pokeq.engine.estimate import Estimate
from pokeq.engine.planner import ExactPlan
from pokeq.engine.rows import (
    LONG_ROW,
    QUICK_ROW,
    against_rival,
    in_stretches,
    lone_seat,
    run_lone_hands,
)
from pokeq.engine.stopping import showdowns_for
from pokeq.errors import PokeqError
from pokeq.ranges import hands_of
from pokeq.ranges.universe import Weights
from pokeq.running import Budget
from pokeq.running.options import thread_count
from pokeq.spot import SpotRecord
from pokeq.spot.players import listed_hands

Found = Estimate | PokeqError

# Spots wait to be answered together, but not so many that their memory or the delay would show.
MOST_WAITING, WAITING_A_THREAD = 4096, 32
TYPICAL_SHOWDOWN = 30  # nanoseconds


def answer_spots(
    spots: Iterable[SpotRecord | PokeqError],
    first: int,
    budget: Budget,
    deliver: Callable[[Found], object],
) -> None:
    """The limits apply to each spot. Its seed comes from its index, which counts from `first`."""
    budget.deadline = inf
    queue = _Queue(first, budget, deliver)
    for index, spot in enumerate(spots, first):
        queue.add(index, spot)
        budget.report()
    queue.flush()


class _Queue:
    """Quick spots are answered at once. Lone hands wait for their like, and others for threads."""

    def __init__(self, first: int, budget: Budget, deliver: Callable[[Found], object]) -> None:
        self.next, self.budget, self.deliver = first, budget, deliver
        self.threads = thread_count(budget.threads)
        showdowns = budget.samples or showdowns_for(budget.margin)
        self.sample_cost = min(TYPICAL_SHOWDOWN * showdowns, budget.time_limit * 1e9)
        self.found: dict[int, Found] = {}
        self.lone: dict[object, dict[int, SpotRecord]] = defaultdict(dict)
        self.slow: dict[int, tuple[SpotRecord, ExactPlan]] = {}

    def add(self, index: int, spot: SpotRecord | PokeqError) -> None:
        if isinstance(spot, PokeqError):
            self.keep(index, spot)
        elif spot.second_board is not None:
            self.flush()  # It is answered alone, with all the threads.
            self.keep(index, self.answer_two_boards(index, spot))
        elif group := self.lone_group(spot):
            self.lone[group][index] = spot
        else:
            self.plan(index, spot)
        if index - self.next >= MOST_WAITING or len(self.slow) >= WAITING_A_THREAD * self.threads:
            self.flush()

    def lone_group(self, spot: SpotRecord) -> object:
        """What lone hands must share to be counted together, or None for any other spot."""
        if len(spot.board) < 3 or self.budget.method == "sample":
            return None
        if (seat := lone_seat(spot)) is None:
            return None
        rival = spot.players[1 - seat]
        hands = rival if isinstance(rival, tuple) else hands_of(rival)
        return seat, hands, spot.game.name, spot.dead

    def plan(self, index: int, spot: SpotRecord) -> None:
        seating, budget = seating_of(spot), self.budget.part(index, self.threads)
        try:
            plan = exact_plan(seating, budget)
        except PokeqError as error:
            return self.keep(index, error)
        cost = plan[1] if budget.method == "exact" else min(plan[1], self.sample_cost)
        if plan[1] <= QUICK_ROW:
            return self.keep(index, estimate_of(spot, seating, 0, plan, budget))
        if cost >= LONG_ROW:  # It is flushed alone, to have all the threads to itself.
            self.flush()
        self.slow[index] = spot, plan
        if cost >= LONG_ROW:
            self.flush()

    def answer(self, index: int, threads: int) -> Found:
        spot, plan = self.slow[index]
        try:
            return estimate_of(spot, seating_of(spot), 0, plan, self.budget.part(index, threads))
        except PokeqError as error:
            return error

    def answer_two_boards(self, index: int, spot: SpotRecord) -> Found:
        from pokeq.engine.two_boards import two_board_estimate

        try:
            return two_board_estimate(spot, self.budget.part(index, self.threads))
        except PokeqError as error:
            return error

    def flush(self) -> None:
        for spots in self.lone.values():
            self.count_lone_hands(spots)
        if self.slow:
            total = sum(min(plan[1], self.sample_cost) for _, plan in self.slow.values())
            # None is quick, and none is long unless it is alone, so let threads share them out.
            cost = min(max(total / len(self.slow), 2 * QUICK_ROW), LONG_ROW / 2)
            hands = max(listed_hands(spot.players) for spot, _ in self.slow.values())
            in_stretches(list(self.slow), cost, self.answer, self.keep, self.budget, hands)
        self.lone.clear()
        self.slow = {}

    def count_lone_hands(self, spots: dict[int, SpotRecord]) -> None:
        indexes, spot = list(spots), next(iter(spots.values()))
        seat = lone_seat(spot) or 0
        holes = np.array([mask_of(each.known_hand(seat) or ()) for each in spots.values()], "u8")
        boards = np.array([mask_of(each.board) for each in spots.values()], "u8")
        keep = partial(self.keep_lone_hands, indexes, -1 if seat else 1)
        run_lone_hands(against_rival(spot, seat), holes, boards, keep, self.budget)

    def keep_lone_hands(self, indexes: list[int], way: int, rows: slice, found: Weights) -> None:
        seed, none = self.budget.seed, (0.0, 0.0)
        for index, figures in zip(indexes[rows], found.tolist(), strict=True):
            equity, _, rivals_equity, win, tie, loss, deals = figures
            shares = (equity, rivals_equity)[::way], (win, loss)[::way], (tie, tie)
            own_seed = None if seed is None else row_seed(seed, index)
            self.keep(
                index,
                Estimate(*shares, none, none, none, none, int(deals), own_seed, "exact", None),
            )

    def keep(self, index: int, found: Found) -> None:
        self.found[index] = found
        while self.next in self.found:
            self.deliver(self.found.pop(self.next))
            self.next += 1
