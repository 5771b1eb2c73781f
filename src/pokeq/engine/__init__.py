"""From a spot to an estimate: plan, run the shards, and sum them up."""

from pokeq._core.model.question import Ask
from pokeq.engine.answering import answer, warm_up
from pokeq.engine.budget import Budget, Method, OnProgress, Progress
from pokeq.engine.estimate import Estimate

__all__ = ["Ask", "Budget", "Estimate", "Method", "OnProgress", "Progress", "answer", "warm_up"]
