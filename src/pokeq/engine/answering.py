"""Answer a question about a spot, exactly or by sampling."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import TypeVar

from pokeq._core.base.limits import MAX_RANGE_HANDS
from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq.cards import mask_of
from pokeq.engine.budget import Budget, OutOfTimeError, Progress, thread_count
from pokeq.engine.counting import (
    exact_estimate,
    exact_plan,
    is_promised,
    run_exact,
    seating_of,
    too_late,
)
from pokeq.engine.estimate import Estimate
from pokeq.engine.from_tallies import sampled_estimate, with_only_hand
from pokeq.engine.planner import SECOND, ExactPlan, preflop_by_class
from pokeq.engine.pool import start_threads
from pokeq.engine.rare_hands import with_rare_hands
from pokeq.engine.sample_run import FIRST_SHARD, Sample, set_up
from pokeq.engine.stopping import Goal
from pokeq.errors import LimitError
from pokeq.games import GAMES, game_named
from pokeq.rulesets import ruleset_of
from pokeq.spot import Spot, SpotRecord, record_of

Result = TypeVar("Result")

# Of a time limit, the most that `auto` spends on counting with no sample to fall back on.
SAFE_SHARE = 0.1
# A count this long is hardly delayed by one shard of a sample.
WORTH_A_TRIAL = 10 * FIRST_SHARD

_HANDS = Ask.HANDS  # looking a member up costs a small call too much


def answer(
    spot: Spot,
    budget: Budget,
    build: Callable[[Spot, Estimate], Result],
    ask: Ask = Ask.EQUITY,
    seat: int = 0,
) -> Result:
    """Plan, run, and return `build(spot, estimate)`. `seat` is whose hands `Ask.HANDS` tallies."""
    record = record_of(spot)
    if record.second_board is not None:
        from pokeq.engine.two_boards import two_board_estimate  # which builds on this file

        return build(spot, two_board_estimate(record, budget, partial(build, spot), ask, seat))
    if ask is _HANDS and (known := record.known_hand(seat)):
        mask = mask_of(known)
        return answer(spot, budget, lambda _, by: build(spot, with_only_hand(by, seat, mask)))
    seating = checked_seating(record, ask, seat) if ask is _HANDS else seating_of(record, ask, seat)
    plan = exact_plan(seating, budget)
    return build(spot, estimate_of(record, seating, seat, plan, budget, partial(build, spot)))


def checked_seating(spot: SpotRecord, ask: Ask, seat: int) -> Seating:
    seating = seating_of(spot, ask, seat)
    if ask is _HANDS and seating.asked_hands > MAX_RANGE_HANDS:
        raise LimitError(
            f"that seat can hold {seating.asked_hands:,} hands, and a result by hand lists at "
            f"most {MAX_RANGE_HANDS:,}: give one of its cards, or a narrower range"
        )
    return seating


def estimate_of(
    spot: SpotRecord,
    seating: Seating,
    seat: int,
    plan: ExactPlan,
    budget: Budget,
    build: Callable[[Estimate], object] = lambda _: None,
) -> Estimate:
    """Count, or sample if that is cheaper. `build` makes a progress report's result."""
    engine, cost = plan
    promised = is_promised(plan, seating, budget)
    is_safe = budget.method == "exact" or cost / SECOND <= budget.time_limit * SAFE_SHARE
    if promised and is_safe:
        if (tally := run_exact(engine, seating, cost, budget)) is not None:
            return exact_estimate(seating, seat, tally, budget.seed)
        if budget.method == "exact":
            raise too_late(cost / SECOND, budget)
        promised, cost = False, inf
    try:
        sampler, goal = set_up(seating, budget)
    except OutOfTimeError:
        return sampled_estimate(seating, seat, seating.empty_sample(), budget.seed, "time")
    sample = None
    if promised or (cost <= goal.cost and cost < inf):
        # The goal's cost is a typical spot's. A first shard shows if this one is far more lopsided.
        tries_first = budget.method == "quickest" and cost > WORTH_A_TRIAL
        if tries_first or not is_safe:
            sample = Sample(seating, seat, sampler, goal, budget)
        is_slower = tries_first and sample and sample.likely_work() < cost
        if not is_slower and (tally := run_exact(engine, seating, cost, budget)) is not None:
            return exact_estimate(seating, seat, tally, budget.seed)
    found = (sample or Sample(seating, seat, sampler, goal, budget)).finish(build)
    return finished_by_hand(spot, seat, found, goal, budget, build, _by_hand)


def _by_hand(spot: SpotRecord, seat: int, budget: Budget) -> Estimate:
    seating = seating_of(spot, _HANDS, seat)
    return estimate_of(spot, seating, seat, exact_plan(seating, budget), budget)


def finished_by_hand(
    spot: SpotRecord,
    seat: int,
    found: Estimate,
    goal: Goal,
    budget: Budget,
    build: Callable[[Estimate], object],
    by_hand: Callable[[SpotRecord, int, Budget], Estimate],
) -> Estimate:
    """A sample with its rare hands asked about again, if it has a goal for hands."""
    if goal.hand_margin == inf or found.stopped != "margin":
        return found

    def ask_again(rare: SpotRecord) -> Estimate:
        if budget.progress:
            budget.latest = Progress(0.99, build(found._replace(stopped="time")))
        budget.seed = found.seed
        again = budget.part(1, budget.threads)
        again.margin, again.hand_margin, again.open_ended = inf, goal.hand_margin, False
        return by_hand(rare, seat, again)

    weights = goal.seating.weights(seat)
    return with_rare_hands(spot, seat, weights, found, goal.hand_margin, ask_again)


def warm_up(*, game: str = "holdem") -> None:
    """Build the tables and start the threads that a first call would, ahead of a deadline."""
    row = game_named(game)
    ruleset_of(row)
    if row is GAMES[0]:
        preflop_by_class()
    start_threads(thread_count(None) - 1)
