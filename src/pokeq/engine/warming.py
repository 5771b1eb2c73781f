"""The work of a first call, done ahead of it."""

from pokeq.engine.planner import preflop_by_class
from pokeq.games import GAMES, game_named
from pokeq.rulesets import ruleset_of
from pokeq.running.options import thread_count
from pokeq.running.pool import start_threads


def warm_up(*, game: str = "holdem") -> None:
    """Build the tables and start the threads that a first call would, ahead of a deadline."""
    row = game_named(game)
    ruleset_of(row)
    if row is GAMES[0]:
        preflop_by_class()
    start_threads(thread_count(None) - 1)
