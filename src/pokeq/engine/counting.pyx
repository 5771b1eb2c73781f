"""Plan an exact answer, and count it. Compiled, since a small call is mostly this."""

from libc.math cimport INFINITY

from pokeq._core.model.question cimport HANDS
from pokeq._core.model.seating cimport Seating
from pokeq._core.model.tally cimport SHARES, Tally

from pokeq._core.model.question import Ask
from pokeq.engine import planner
from pokeq.engine.estimate import Estimate
from pokeq.engine.exact_shards import SHORTEST_SHARD, in_shards
from pokeq.engine.from_tallies import LEAST_MASS, exact_detail
from pokeq.engine.sample_run import FIRST_SHARD
from pokeq.errors import LimitError
from pokeq.rulesets import ruleset_of

# Of a time limit, the most that `auto` plans to spend on an exact answer.
EXACT_SHARE = 0.5

cdef enum:
    MOST_SECONDS = 600  # of planned work
    # No engine could save as much on a job this small as it takes to ask them all.
    TOO_LITTLE_TO_SAVE = 20_000

cdef double SECOND = planner.SECOND
cdef object new_tuple = tuple.__new__  # a NamedTuple's own is slow


def seating_of(spot, ask=Ask.EQUITY, seat=0) -> Seating:
    """The spot and the question, as the engines see them."""
    return Seating.__new__(
        Seating, ruleset_of(spot.game), spot.holdings(), spot.board, spot.dead, ask, seat
    )


cpdef tuple cheapest_engine(Seating seating, double budget=INFINITY):
    """A cost that is over the budget may be understated."""
    cdef double least = INFINITY, cost
    cdef bint is_small = False
    kind, best = seating.kind, None
    for engine in (<dict>planner.ENGINES).values():
        if kind not in engine.serves:
            continue
        cost = engine.cost(seating)
        if cost < least and cost <= budget and engine.surcharge:
            cost += <double>engine.surcharge(seating, cost, budget)
        is_small |= cost < <double>engine.small_cost
        if cost < least:
            best, least = engine, cost
        if least < TOO_LITTLE_TO_SAVE:
            break
    if best is None:
        raise LimitError("no exact method answers this question in this game")
    if is_small and least > <double>best.small_cost:  # a quicker engine keeps another's promise
        best = best._replace(small_cost=least)
    return best, least


cpdef check_exact_work(double seconds, budget):
    """Refuse a very long count, unless the time limit allows it."""
    if seconds > MOST_SECONDS and not seconds <= budget.time_limit < INFINITY:
        raise LimitError(
            f"an exact answer would take about {duration(seconds)} on one core: "
            "sample instead, or allow it with a time limit that long"
        )


def exact_plan(Seating seating not None, budget) -> tuple:
    """The cheapest engine and its cost, which is infinite if the budget rules it out."""
    cdef double most
    if budget.method == "sample":
        return next(iter(planner.ENGINES.values())), INFINITY
    if budget.method == "exact":
        plan = cheapest_engine(seating)
        check_exact_work(<double>plan[1] / SECOND, budget)
        return plan
    most = min(<double>budget.time_limit * <double>EXACT_SHARE, <double>MOST_SECONDS) * SECOND
    plan = cheapest_engine(seating, most)
    return plan if <double>plan[1] <= most else (plan[0], INFINITY)


def is_promised(tuple plan not None, Seating seating not None, budget) -> bool:
    """Whether the answer is to be exact, whatever a sample would cost."""
    cdef double cost = plan[1]
    if budget.method != "auto":
        return budget.method == "exact" or cost <= FIRST_SHARD
    by_hand = plan[0].small_cost_by_hand if seating.table.ask == HANDS and budget.open_ended else 0
    return cost < INFINITY and (cost <= <double>plan[0].small_cost or cost <= by_hand)


def run_exact(engine, Seating seating not None, double cost, budget) -> Tally | None:
    """The summed tally, or None if the time limit came first."""
    cdef Tally whole, total
    job = engine.start(seating)
    if cost >= 2 * <double>SHORTEST_SHARD and (job.units > 1 or hasattr(job, "pause")):
        return in_shards(job, seating.empty_tally(), cost, budget)
    whole = job.run(0, job.units)
    if whole.rows is None:
        return whole
    total = seating.empty_tally()
    total.add(whole)  # which puts the rows in their places
    return total


def exact_estimate(Seating seating not None, seat, Tally tally not None, seed) -> Estimate:
    if tally.sums.overall[<int>SHARES][0] < <double>LEAST_MASS:
        raise LimitError(
            "the only possible deals multiply weights too small for floating point: "
            "drop the hands that can't be dealt, or raise the smallest weights"
        )
    no_error = (0.0,) * seating.table.seats
    detail = exact_detail(seating, seat, tally) if seating.table.ask else None
    lows = tally.low_shares() if seating.table.rules.hi_lo else no_error
    equity, win, tie = tally.shares()
    figures = (
        equity, win, tie, no_error, no_error, no_error, no_error, tally.deals, seed, "exact",
        detail, lows, no_error, None, (), (),
    )
    return new_tuple(Estimate, figures)


def too_late(seconds: float, budget) -> LimitError:
    work = f" (about {duration(seconds)} of work)" if seconds else ""
    return LimitError(
        f"the exact answer{work} wasn't ready within the time limit of {budget.time_limit:g} s: "
        "allow more time, or sample instead"
    )


cdef str duration(seconds):
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{float(f'{seconds / length:.2g}'):,g} {unit}"
    return f"{float(f'{seconds:.2g}'):g} s"
