"""Plan an exact answer, and count it. Compiled, since a small call is mostly this."""

from libc.math cimport INFINITY

from pokeq._core.model.question cimport EQUITY, HANDS
from pokeq._core.model.seating cimport Seating
from pokeq._core.model.tally cimport SHARES, Tally
from pokeq.running.budget cimport Budget

from pokeq.engine import planner
from pokeq.engine.estimate import Estimate
from pokeq.engine.exact_shards import SHORTEST_SHARD, in_shards
from pokeq.engine.from_tallies import LEAST_MASS, exact_detail
from pokeq.engine.sample_run import FIRST_SHARD
from pokeq.errors import LimitError
from pokeq.rulesets import RULESETS, ruleset_of

# Of a time limit, the most that `auto` plans to spend on an exact answer.
EXACT_SHARE = 0.5

cdef enum:
    MOST_SECONDS = 600  # of planned work
    # No engine could save as much on a job this small as it takes to ask them all.
    TOO_LITTLE_TO_SAVE = 20_000

cdef double SECOND = planner.SECOND
cdef object new_tuple = tuple.__new__  # a NamedTuple's own is slow


cpdef Seating seating_of(spot, int ask=EQUITY, int seat=0):
    """The spot and the question, as the engines see them."""
    game, players, board, dead, _ = <tuple>spot
    holdings = [each if type(each) is tuple else each._hands for each in <tuple>players]
    ruleset = RULESETS.get(game.name) or ruleset_of(game)
    return Seating.__new__(Seating, ruleset, holdings, board, dead, ask, seat)


cpdef tuple cheapest_engine(Seating seating, double budget=INFINITY):
    """A cost that is over the budget may be understated."""
    cdef double least = INFINITY, cost, promised = 0
    cdef bint is_small = False
    kind, best = seating.kind, None
    for engine in (<dict>planner.ENGINES).values():
        serves, cost_of, _, small_cost, _, surcharge = <tuple>engine
        if kind not in serves:
            continue
        cost = cost_of(seating)
        if cost < least and cost <= budget and surcharge is not None:
            cost += <double>surcharge(seating, cost, budget)
        is_small |= cost < <double>small_cost
        if cost < least:
            best, least, promised = engine, cost, small_cost
        if least < TOO_LITTLE_TO_SAVE:
            break
    if best is None:
        raise LimitError("no exact method answers this question in this game")
    if is_small and least > promised:  # a quicker engine keeps another's promise
        best = best._replace(small_cost=least)
    return best, least


cpdef check_exact_work(double seconds, Budget budget):
    """Refuse a very long count, unless the time limit allows it."""
    if seconds > MOST_SECONDS and not seconds <= budget.time_limit < INFINITY:
        raise LimitError(
            f"an exact answer would take about {duration(seconds)} on one core: "
            "sample instead, or allow it with a time limit that long"
        )


cpdef tuple exact_plan(Seating seating, Budget budget):
    """The cheapest engine and its cost, which is infinite if the budget rules it out."""
    cdef double most
    if budget.method == "sample":
        return next(iter(planner.ENGINES.values())), INFINITY
    if budget.method == "exact":
        plan = cheapest_engine(seating)
        check_exact_work(<double>plan[1] / SECOND, budget)
        return plan
    most = min(budget.time_limit * <double>EXACT_SHARE, <double>MOST_SECONDS) * SECOND
    plan = cheapest_engine(seating, most)
    return plan if <double>plan[1] <= most else (plan[0], INFINITY)


cpdef bint is_promised(tuple plan, Seating seating, Budget budget) except -1:
    """Whether the answer is to be exact, whatever a sample would cost."""
    cdef double cost = plan[1]
    if budget.method != "auto":
        return budget.method == "exact" or cost <= FIRST_SHARD
    by_hand = plan[0].small_cost_by_hand if seating.table.ask == HANDS and budget.open_ended else 0
    return cost < INFINITY and (cost <= <double>plan[0].small_cost or cost <= by_hand)


cpdef Tally run_exact(engine, Seating seating, double cost, Budget budget):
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


cpdef exact_estimate(Seating seating, seat, Tally tally, seed):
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
