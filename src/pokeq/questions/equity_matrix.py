"""Every two-card hand's equity against every other."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pokeq._core.exact.matchup_tables.matrix import Matrix, preflop_matrix
from pokeq.cards import Cards, mask_of
from pokeq.engine.budget import Budget
from pokeq.engine.planner import preflop_wins
from pokeq.engine.runner import Runner
from pokeq.errors import SpotError
from pokeq.games import game_named
from pokeq.rulesets import ruleset_of
from pokeq.spot import Spot

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def equity_matrix(
    board: Cards = "", *, dead: Cards = "", game: str = "holdem"
) -> NDArray[np.float64]:
    """`[1326, 1326]`, in the order of `COMBOS`: the row's exact equity against the column.

    An entry is NaN where the two hands share a card, or where either holds one that is on the
    board, dead or not in the game's deck. The game is hold'em or a short deck.
    """
    rules = game_named(game)
    if rules.hole_count != 2:
        raise SpotError(
            f"equity_matrix is for games of two hole cards, and {rules.name} has "
            f"{rules.hole_count}: combo_equity gives each hand's equity against a range"
        )
    spot = Spot(["random", "random"], board=board, dead=dead, game=game)
    if not (spot.board or spot.dead or rules.lowest_rank):
        return preflop_matrix(preflop_wins())
    to_come = 5 - len(spot.board)
    matrix = Matrix(ruleset_of(rules), mask_of(spot.board), mask_of(spot.dead), to_come)
    if to_come <= 2:  # a few milliseconds, most of them the writing
        matrix.fill(0, matrix.units)
    else:
        Runner(lambda at: matrix.fill(at, at + 1), lambda _: None, Budget(), matrix.units).finish()
    return matrix.equities
