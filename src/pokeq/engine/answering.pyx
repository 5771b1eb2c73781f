"""Answer a question about a spot, exactly or by sampling."""

from functools import partial

from libc.math cimport INFINITY

from pokeq._core.base.limits cimport MAX_RANGE_HANDS
from pokeq._core.model.question cimport EQUITY, HANDS
from pokeq._core.model.seating cimport Seating
from pokeq.engine.counting cimport exact_estimate, exact_plan, is_promised, run_exact, seating_of
from pokeq.running.budget cimport Budget

from pokeq.cards import mask_of
from pokeq.engine import planner
from pokeq.engine.counting import too_late
from pokeq.engine.from_tallies import sampled_estimate, with_only_hand
from pokeq.engine.rare_hands import with_rare_hands
from pokeq.engine.sample_run import FIRST_SHARD, Sample, set_up
from pokeq.errors import LimitError
from pokeq.running import OutOfTimeError, Progress

# Of a time limit, the most that `auto` spends on counting with no sample to fall back on.
SAFE_SHARE = 0.1
# A count this long is hardly delayed by one shard of a sample.
WORTH_A_TRIAL = 10 * FIRST_SHARD

cdef double SECOND = planner.SECOND


def answer(spot, Budget budget not None, build, ask=EQUITY, seat=0):
    """Plan, run, and return `build(spot, estimate)`. `seat` is whose hands `Ask.HANDS` tallies."""
    record, so_far = spot._record, None if budget.progress is None else partial(build, spot)
    if record.second_board is not None:
        from pokeq.engine.two_boards import two_board_estimate  # which builds on this file

        return build(spot, two_board_estimate(record, budget, partial(build, spot), ask, seat))
    if <int>ask == HANDS and record.known_hand(seat):
        mask = mask_of(record.known_hand(seat))
        return answer(spot, budget, partial(_with_only_hand, build, seat, mask))
    seating = checked_seating(record, ask, seat)
    plan = exact_plan(seating, budget)
    return build(spot, estimate_of(record, seating, seat, plan, budget, so_far))


def _with_only_hand(build, seat, mask, spot, found):
    return build(spot, with_only_hand(found, seat, mask))


cpdef Seating checked_seating(spot, int ask, int seat):
    seating = seating_of(spot, ask, seat)
    if ask == HANDS and seating.asked_hands > MAX_RANGE_HANDS:
        raise LimitError(
            f"that seat can hold {seating.asked_hands:,} hands, and a result by hand lists at "
            f"most {<int>MAX_RANGE_HANDS:,}: give one of its cards, or ask about a part of it "
            "at a time, such as 20%-40%"
        )
    return seating


cpdef estimate_of(spot, Seating seating, seat, tuple plan, Budget budget, build=None):
    """Count, or sample if that is cheaper. `build` makes a progress report's result."""
    cdef double cost
    engine, cost = plan
    cdef bint promised = is_promised(plan, seating, budget), tries_first
    cdef bint is_safe = budget.method == "exact" or cost / SECOND <= budget.time_limit * SAFE_SHARE
    if promised and is_safe:
        tally = run_exact(engine, seating, cost, budget)
        if tally is not None:
            return exact_estimate(seating, seat, tally, budget.seed)
        if budget.method == "exact":
            raise too_late(cost / SECOND, budget)
        promised, cost = False, INFINITY
    try:
        sampler, goal = set_up(seating, budget)
    except OutOfTimeError:
        return sampled_estimate(seating, seat, seating.empty_sample(), budget.seed, "time")
    sample = None
    if promised or (cost <= goal.cost and cost < INFINITY):
        # The goal's cost is a typical spot's. A first shard shows if this one is far more lopsided.
        tries_first = budget.method == "quickest" and cost > WORTH_A_TRIAL
        if tries_first or not is_safe:
            sample = Sample(seating, seat, sampler, goal, budget)
        is_slower = tries_first and sample and sample.likely_work() < cost
        tally = None if is_slower else run_exact(engine, seating, cost, budget)
        if tally is not None:
            return exact_estimate(seating, seat, tally, budget.seed)
    build = build or _no_result
    found = (sample or Sample(seating, seat, sampler, goal, budget)).finish(build)
    return finished_by_hand(spot, seat, found, goal, budget, build, _by_hand)


def _no_result(_found) -> None:
    return None


def _by_hand(spot, seat, Budget budget not None):
    seating = seating_of(spot, HANDS, seat)
    return estimate_of(spot, seating, seat, exact_plan(seating, budget), budget)


def finished_by_hand(spot, seat, found, goal, Budget budget not None, build, by_hand):
    """A sample with its rare hands asked about again, if it has a goal for hands."""
    if goal.hand_margin == INFINITY or found.stopped != "margin":
        return found

    def ask_again(rare):
        if budget.progress:
            budget.latest = Progress(0.99, build(found._replace(stopped="time")))
        budget.seed = found.seed
        again = budget.part(1, budget.threads)
        again.margin, again.hand_margin, again.open_ended = INFINITY, goal.hand_margin, False
        return by_hand(rare, seat, again)

    weights = goal.seating.weights(seat)
    return with_rare_hands(spot, seat, weights, found, goal.hand_margin, ask_again)
