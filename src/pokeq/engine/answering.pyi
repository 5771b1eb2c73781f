from collections.abc import Callable
from typing import TypeVar

from pokeq._core.model.question import Ask
from pokeq._core.model.seating import Seating
from pokeq.engine.estimate import Estimate
from pokeq.engine.planner import ExactPlan
from pokeq.engine.stopping import Goal
from pokeq.running import Budget
from pokeq.spot import Spot, SpotRecord

_Result = TypeVar("_Result")
SAFE_SHARE: float

def answer(
    spot: Spot,
    budget: Budget,
    build: Callable[[Spot, Estimate], _Result],
    ask: Ask = ...,
    seat: int = 0,
) -> _Result: ...
def checked_seating(spot: SpotRecord, ask: Ask, seat: int) -> Seating: ...
def estimate_of(
    spot: SpotRecord,
    seating: Seating,
    seat: int,
    plan: ExactPlan,
    budget: Budget,
    build: Callable[[Estimate], object] | None = None,
) -> Estimate: ...
def finished_by_hand(
    spot: SpotRecord,
    seat: int,
    found: Estimate,
    goal: Goal,
    budget: Budget,
    build: Callable[[Estimate], object],
    by_hand: Callable[[SpotRecord, int, Budget], Estimate],
) -> Estimate: ...
