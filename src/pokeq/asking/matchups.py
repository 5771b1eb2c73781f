"""How every two-card hand fares against every other."""

import numpy as np
from numpy.typing import NDArray

from pokeq._core.exact.matchup_tables.matrix import Matrix, preflop_matrix
from pokeq.cards import Cards, mask_of
from pokeq.engine.planner import preflop_wins
from pokeq.errors import SpotError
from pokeq.games import game_named
from pokeq.rulesets import ruleset_of
from pokeq.running import Budget, Runner
from pokeq.spot import Spot, record_of


def two_card_spot(question: str, board: Cards, dead: Cards, game: str) -> Spot:
    """Two random hands on the board, provided that they have two cards each."""
    rules = game_named(game)
    if rules.hole_count != 2:
        raise SpotError(
            f"{question} is for games of two hole cards, and {rules.name} has "
            f"{rules.hole_count}: combo_equity gives each hand's equity against a range"
        )
    return Spot(["random", "random"], board=board, dead=dead, game=game)


def matchup_shares(spot: Spot, tie_share: float) -> NDArray[np.float64]:
    """The row's equity against the column, where a tie pays `tie_share`. NaN if they can't meet."""
    game, board, dead = record_of(spot).game, spot.board, spot.dead
    if not (board or dead or game.lowest_rank):
        return preflop_matrix(preflop_wins(), tie_share)
    matrix = Matrix(ruleset_of(game), mask_of(board), mask_of(dead), 5 - len(board), tie_share)
    if len(board) >= 3:  # a few milliseconds, most of them the writing
        matrix.fill(0, matrix.units)
    else:
        Runner(lambda at: matrix.fill(at, at + 1), lambda _: None, Budget(), matrix.units).finish()
    return matrix.equities
