"""How any long work runs: its budget, its progress, and its shards on threads."""

from pokeq.running.budget import Budget
from pokeq.running.options import Method, OnProgress, OutOfTimeError, Progress
from pokeq.running.runner import Runner

__all__ = ["Budget", "Method", "OnProgress", "OutOfTimeError", "Progress", "Runner"]
