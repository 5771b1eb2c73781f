"""Choose an engine by counted work: never by the clock, the cores or the instruction set.

Costs are nanoseconds on one core of the machine that the models were fitted on.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from math import inf
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from pokeq._core.exact.enumeration import Enumeration
from pokeq._core.exact.enumeration_cost import enumeration_cost
from pokeq._core.exact.matchup_tables.engine import MatchupTables, tables_cost
from pokeq._core.exact.omaha_bitsets import Bitsets, bitsets_cost
from pokeq._core.exact.omaha_sweep.sweep import OmahaSweep, omaha_sweep_cost
from pokeq._core.exact.preflop_table import PreflopTable, preflop_table_cost, summed_by_class
from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq._core.model.tally import Tally
from pokeq._core.sampling.dealer import Dealer
from pokeq._core.sampling.plain import PlainSampler
from pokeq._core.sampling.tiles import TileSampler
from pokeq.engine.sweep_precision import guarded_sweep, guarded_sweep_cost, splitting_cost
from pokeq.errors import LimitError
from pokeq.rulesets import shipped_table

SECOND = 1e9

Kinds = frozenset[tuple[int, bool, int]]
TWO_CARDS, OMAHA, SIX_CARDS = (2,), (4, 5), (6,)
ANY_HAND = TWO_CARDS + OMAHA + SIX_CARDS
SPOT_QUESTIONS = Ask.EQUITY, Ask.CATEGORIES, Ask.NEXT_CARDS, Ask.HANDS


def serving(hole_counts: Iterable[int], questions: Iterable[Ask], *, hi_lo: bool = False) -> Kinds:
    """The games and questions of a method. It is never offered any other."""
    return frozenset(product(hole_counts, {False, hi_lo}, map(int, questions)))


class ExactJob(Protocol):
    """Work in numbered units, whose tallies add up to the answer.

    A job whose units can be long has a `pause` attribute as well: a function to call now and then.
    """

    @property
    def units(self) -> int: ...
    def run(self, start: int, stop: int) -> Tally: ...


class Sampler(Protocol):
    """Its costs buy what one independent showdown tells: of the seats, and of one hand."""

    @property
    def cost(self) -> float: ...
    @property
    def hand_cost(self) -> float: ...
    def run(self, seed: int, shard: int, work: float) -> Tally: ...


class Engine(NamedTuple):
    """An exact method. Its cost is infinite for a street or a table that it can't take.

    `counting.pyx` takes these fields by position.
    """

    serves: Kinds
    cost: Callable[[Seating], float]
    start: Callable[[Seating], ExactJob]
    # Up to this cost `auto` is exact, however quick a sample would be.
    small_cost: float = 0.25 * SECOND
    # The same for `combo_equity` with no limit given, if that is more.
    small_cost_by_hand: float = 0
    # A cost that is dear to work out, from the seating, the cost so far and the budget.
    surcharge: Callable[[Seating, float, float], float] | None = None


ExactPlan = tuple[Engine, float]  # with its cost


class SamplingMethod(NamedTuple):
    serves: Kinds
    start: Callable[[Dealer], Sampler]


@cache
def preflop_wins() -> NDArray[np.generic]:
    return shipped_table("preflop_wins.npy")


@cache
def preflop_by_class() -> NDArray[np.int32]:
    return summed_by_class(preflop_wins())


# Those that are quickest on small jobs come first.
ENGINES = {
    "preflop_table": Engine(
        serving(TWO_CARDS, [Ask.EQUITY, Ask.HANDS]),
        preflop_table_cost,
        lambda seating: PreflopTable(seating, preflop_wins(), preflop_by_class),
    ),
    "enumeration": Engine(
        serving(ANY_HAND, SPOT_QUESTIONS, hi_lo=True), enumeration_cost, Enumeration
    ),
    "sweep": Engine(
        serving(TWO_CARDS, SPOT_QUESTIONS),
        guarded_sweep_cost,
        guarded_sweep,
        # Three full ranges on a flop are promised an exact answer, and peaked ones sample slowly.
        small_cost=inf,
        surcharge=splitting_cost,
    ),
    "matchup_tables": Engine(
        serving(TWO_CARDS, [Ask.EQUITY, Ask.HANDS]), tables_cost, MatchupTables
    ),
    "bitsets": Engine(serving(OMAHA + SIX_CARDS, [Ask.EQUITY, Ask.HANDS]), bitsets_cost, Bitsets),
    "omaha_sweep": Engine(
        serving(OMAHA, SPOT_QUESTIONS),
        omaha_sweep_cost,
        OmahaSweep,
        # A rough sample of two wide ranges takes no longer than this.
        small_cost=0.002 * SECOND,
        # Two full ranges are promised exact hands: from the flop in PLO4, and the turn in PLO5.
        small_cost_by_hand=15 * SECOND,
    ),
}
SAMPLERS = {
    "plain": SamplingMethod(serving(ANY_HAND, SPOT_QUESTIONS, hi_lo=True), PlainSampler),
    "tiles": SamplingMethod(serving(ANY_HAND, SPOT_QUESTIONS, hi_lo=True), TileSampler),
}


def dealer_for(seating: Seating) -> Dealer:
    dealer = Dealer(seating)
    if dealer.deal_cost == inf:
        raise LimitError(
            "these ranges fit together so rarely that sampling found no deal: "
            "widen one, or ask for an exact answer"
        )
    return dealer


def cheapest_sampler(seating: Seating) -> Sampler:
    """It depends on the spot and the question alone, so that a seed replays under any limits."""
    dealer = dealer_for(seating)
    started = [each.start(dealer) for each in SAMPLERS.values() if seating.kind in each.serves]
    if not any(sampler.cost < inf for sampler in started):
        raise LimitError("no sampling method answers this question in this game")
    return min(started, key=lambda sampler: sampler.cost * sampler.hand_cost)
