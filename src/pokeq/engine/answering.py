"""Answer a question about a spot, exactly or by sampling."""

from collections.abc import Callable
from copy import copy
from functools import partial
from math import inf
from typing import TypeVar

from pokeq._core.base.limits import MAX_RANGE_HANDS
from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally
from pokeq.cards import mask_of
from pokeq.engine.estimate import Estimate
from pokeq.engine.exact_run import run_exact
from pokeq.engine.from_tallies import exact_estimate, with_only_hand
from pokeq.engine.options import Options, Progress, thread_count
from pokeq.engine.planner import SECOND, Engine, cheapest_engine, preflop_wins
from pokeq.engine.pool import start_threads
from pokeq.engine.rare_hands import with_rare_hands
from pokeq.engine.sample_run import FIRST_SHARD, Sample
from pokeq.engine.setting_up import SetUp
from pokeq.errors import LimitError
from pokeq.games import GAMES, game_named
from pokeq.rulesets import ruleset_of
from pokeq.spot import Spot, SpotRecord, record_of

Result = TypeVar("Result")

# Seconds of planned work.
MOST_WORK = 600
# Of a time limit: the most that `auto` plans to spend on an exact answer, and the most for which
# it doesn't first draw a sample to fall back on.
EXACT_SHARE = 0.5
SAFE_SHARE = 0.1

_HANDS = Ask.HANDS  # looking a member up costs a small call too much


def answer(
    spot: Spot,
    options: Options,
    build: Callable[[Spot, Estimate], Result],
    ask: Ask = Ask.EQUITY,
    seat: int = 0,
) -> Result:
    """Plan, run, and return `build(spot, estimate)`. `seat` is whose hands `Ask.HANDS` tallies."""
    record = record_of(spot)
    if ask is _HANDS and (known := record.known_hand(seat)):
        mask = mask_of(known)
        return answer(spot, options, lambda _, by: build(spot, with_only_hand(by, seat, mask)))
    seating = seating_of(record, ask, seat)
    if ask is _HANDS and seating.asked_hands > MAX_RANGE_HANDS:
        raise LimitError(
            f"that seat can hold {seating.asked_hands:,} hands, and a result by hand lists at "
            f"most {MAX_RANGE_HANDS:,}: give one of its cards"
        )
    if options.method == "exact":
        return build(
            spot, exact_estimate(seating, seat, exact_tally(seating, options), options.seed)
        )
    return build(spot, _by_cheaper_method(record, seating, seat, options, partial(build, spot)))


def seating_of(spot: SpotRecord, ask: Ask = Ask.EQUITY, seat: int = 0, bins: int = 0) -> Seating:
    """The spot and the question, as the engines see them."""
    return Seating(ruleset_of(spot.game), spot.holdings(), spot.board, spot.dead, ask, seat, bins)


def check_exact_work(seconds: float, options: Options) -> None:
    """Refuse a very long count, unless the time limit allows it."""
    if seconds > MOST_WORK and not seconds <= options.time_limit < inf:
        raise LimitError(
            f"an exact answer would take about {_duration(seconds)} on one core: "
            "sample instead, or allow it with a time limit that long"
        )


def exact_tally(seating: Seating, options: Options) -> Tally:
    """The sums over every deal, by the cheapest engine."""
    engine, cost = cheapest_engine(seating)
    seconds = cost / SECOND
    check_exact_work(seconds, options)
    tally = run_exact(engine, seating, cost, options)
    if tally is None:
        raise LimitError(
            f"the exact answer (about {_duration(seconds)} of work) wasn't ready within the time "
            f"limit of {options.time_limit:g} s: allow more time, or sample instead"
        )
    return tally


def _by_cheaper_method(
    spot: SpotRecord,
    seating: Seating,
    seat: int,
    options: Options,
    build: Callable[[Estimate], object],
) -> Estimate:
    """`build` makes a progress report's result."""
    cost = inf
    if options.method != "sample":
        budget = min(options.time_limit * EXACT_SHARE, MOST_WORK) * SECOND
        engine, cost = cheapest_engine(seating, budget)
        cost = cost if cost <= budget else inf
        promised = _promised_cost(engine, seating, options)
        is_safe = cost / SECOND <= options.time_limit * SAFE_SHARE
        if cost < inf and cost <= promised and is_safe:
            if (tally := run_exact(engine, seating, cost, options)) is not None:
                return exact_estimate(seating, seat, tally, options.seed)
            cost = inf
    set_up = SetUp(seating, seat, options, build)
    if (ready := set_up.run()) is None:
        return set_up.hasty_estimate
    samplers, goal = ready
    sample = None
    if cost < inf and cost <= max(promised, goal.cost):
        if not is_safe:
            sample = Sample(seating, seat, samplers, goal, options)
        if (tally := run_exact(engine, seating, cost, options)) is not None:
            return exact_estimate(seating, seat, tally, options.seed)
    found = (sample or Sample(seating, seat, samplers, goal, options)).finish(build)
    if goal.hand_margin == inf or found.stopped != "margin":
        return found

    def ask_again(rare: SpotRecord) -> Estimate:
        again = _for_rare_hands(options, goal.hand_margin, found, build)
        return _by_cheaper_method(rare, seating_of(rare, _HANDS, seat), seat, again, lambda _: None)

    return with_rare_hands(spot, seat, seating.weights(seat), found, goal.hand_margin, ask_again)


def _for_rare_hands(
    options: Options, hand_margin: float, so_far: Estimate, build: Callable[[Estimate], object]
) -> Options:
    """The deadline stays, and progress reports go on showing the sample so far."""
    again = copy(options)
    again.margin, again.hand_margin, again.open_ended = inf, hand_margin, False
    again.seed = ((so_far.seed or 0) + 1) % 2**64
    if report := options.progress:
        nearly_done = Progress(0.99, build(so_far._replace(stopped="time")))
        again.progress = lambda _: report(nearly_done)
    return again


def _promised_cost(engine: Engine, seating: Seating, options: Options) -> float:
    """Up to this cost the answer is exact, whatever a sample would cost."""
    if options.method == "quickest":
        return FIRST_SHARD
    if options.open_ended and seating.ask == _HANDS:
        return max(engine.small_cost, engine.small_cost_by_hand)
    return engine.small_cost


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
