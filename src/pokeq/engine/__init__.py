"""From a spot to an estimate: plan, run the shards, and sum them up."""

from pokeq._core.model.question import Ask
from pokeq.engine.answering import answer
from pokeq.engine.estimate import Estimate
from pokeq.engine.warming import warm_up

__all__ = ["Ask", "Estimate", "answer", "warm_up"]
