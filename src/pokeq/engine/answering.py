"""Answer a question about a spot, exactly or by sampling."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import TypeVar

from pokeq._core.base.limits import MAX_RANGE_HANDS
from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally
from pokeq.cards import mask_of
from pokeq.engine.budget import Budget, OutOfTimeError, Progress, thread_count
from pokeq.engine.estimate import Estimate
from pokeq.engine.exact_run import run_exact
from pokeq.engine.from_tallies import exact_estimate, sampled_estimate, with_only_hand
from pokeq.engine.planner import ENGINES, SECOND, Engine, cheapest_engine, preflop_wins
from pokeq.engine.pool import start_threads
from pokeq.engine.rare_hands import with_rare_hands
from pokeq.engine.sample_run import FIRST_SHARD, Sample, set_up
from pokeq.errors import LimitError
from pokeq.games import GAMES, game_named
from pokeq.rulesets import ruleset_of
from pokeq.spot import Spot, SpotRecord, record_of

Result = TypeVar("Result")
# The cheapest exact engine and its cost, which is infinite if the budget rules it out.
ExactPlan = tuple[Engine, float]

# Seconds of planned work.
MOST_WORK = 600
# Of a time limit: the most that `auto` plans to spend on an exact answer, and the most for which
# it doesn't first draw a sample to fall back on.
EXACT_SHARE = 0.5
SAFE_SHARE = 0.1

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
    if ask is _HANDS and (known := record.known_hand(seat)):
        mask = mask_of(known)
        return answer(spot, budget, lambda _, by: build(spot, with_only_hand(by, seat, mask)))
    seating = seating_of(record, ask, seat)
    if ask is _HANDS and seating.asked_hands > MAX_RANGE_HANDS:
        raise LimitError(
            f"that seat can hold {seating.asked_hands:,} hands, and a result by hand lists at "
            f"most {MAX_RANGE_HANDS:,}: give one of its cards"
        )
    plan = exact_plan(seating, budget)
    return build(spot, estimate_of(record, seating, seat, plan, budget, partial(build, spot)))


def seating_of(spot: SpotRecord, ask: Ask = Ask.EQUITY, seat: int = 0) -> Seating:
    """The spot and the question, as the engines see them."""
    return Seating(ruleset_of(spot.game), spot.holdings(), spot.board, spot.dead, ask, seat)


def check_exact_work(seconds: float, budget: Budget) -> None:
    """Refuse a very long count, unless the time limit allows it."""
    if seconds > MOST_WORK and not seconds <= budget.time_limit < inf:
        raise LimitError(
            f"an exact answer would take about {_duration(seconds)} on one core: "
            "sample instead, or allow it with a time limit that long"
        )


def exact_plan(seating: Seating, budget: Budget) -> ExactPlan:
    if budget.method == "sample":
        return next(iter(ENGINES.values())), inf
    if budget.method == "exact":
        engine, cost = cheapest_engine(seating)
        check_exact_work(cost / SECOND, budget)
        return engine, cost
    most = min(budget.time_limit * EXACT_SHARE, MOST_WORK) * SECOND
    engine, cost = cheapest_engine(seating, most)
    return engine, cost if cost <= most else inf


def is_promised(plan: ExactPlan, seating: Seating, budget: Budget) -> bool:
    """Whether the answer is to be exact, whatever a sample would cost."""
    engine, cost = plan
    if budget.method != "auto":
        return budget.method == "exact" or cost <= FIRST_SHARD
    by_hand = engine.small_cost_by_hand if budget.open_ended and seating.ask == _HANDS else 0
    return cost < inf and (cost <= engine.small_cost or cost <= by_hand)


def exact_tally(seating: Seating, plan: ExactPlan, budget: Budget) -> Tally:
    """The sums over every deal, or an error if the time limit comes first."""
    tally = run_exact(plan[0], seating, plan[1], budget)
    if tally is None:
        raise too_late(plan[1] / SECOND, budget)
    return tally


def too_late(seconds: float, budget: Budget) -> LimitError:
    work = f" (about {_duration(seconds)} of work)" if seconds else ""
    return LimitError(
        f"the exact answer{work} wasn't ready within the time limit of {budget.time_limit:g} s: "
        "allow more time, or sample instead"
    )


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
    if budget.method == "exact":
        return exact_estimate(seating, seat, exact_tally(seating, plan, budget), budget.seed)
    promised = is_promised(plan, seating, budget)
    is_safe = cost / SECOND <= budget.time_limit * SAFE_SHARE
    if promised and is_safe:
        if (tally := run_exact(engine, seating, cost, budget)) is not None:
            return exact_estimate(seating, seat, tally, budget.seed)
        promised, cost = False, inf
    try:
        sampler, goal = set_up(seating, budget)
    except OutOfTimeError:
        return sampled_estimate(seating, seat, seating.empty_sample(), budget.seed, "time")
    sample = None
    if promised or (cost <= goal.cost and cost < inf):
        if not is_safe:
            sample = Sample(seating, seat, sampler, goal, budget)
        if (tally := run_exact(engine, seating, cost, budget)) is not None:
            return exact_estimate(seating, seat, tally, budget.seed)
    found = (sample or Sample(seating, seat, sampler, goal, budget)).finish(build)
    if goal.hand_margin == inf or found.stopped != "margin":
        return found

    def ask_again(rare: SpotRecord) -> Estimate:
        if budget.progress:
            budget.latest = Progress(0.99, build(found._replace(stopped="time")))
        budget.seed = found.seed
        again, seating = budget.part(1, budget.threads), seating_of(rare, _HANDS, seat)
        again.margin, again.hand_margin, again.open_ended = inf, goal.hand_margin, False
        return estimate_of(rare, seating, seat, exact_plan(seating, again), again)

    return with_rare_hands(spot, seat, seating.weights(seat), found, goal.hand_margin, ask_again)


def _duration(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{float(f'{seconds / length:.2g}'):,g} {unit}"
    return f"{float(f'{seconds:.2g}'):g} s"


def warm_up(*, game: str = "holdem") -> None:
    """Build the tables and start the threads that a first call would, ahead of a deadline."""
    row = game_named(game)
    ruleset_of(row)
    if row is GAMES[0]:
        preflop_wins()
    start_threads(thread_count(None) - 1)
