"""Each game's tables, built on first use."""

import os

import numpy as np
from numpy.typing import NDArray

from pokeq._core.ranking.tables import Ruleset
from pokeq.games import Game

RULESETS: dict[str, Ruleset] = {}


def data_path(name: str) -> str:
    return os.path.join(os.path.dirname(__file__), "data", name)


def shipped_table(name: str) -> "NDArray[np.generic]":
    """One of the generated arrays in the data folder."""
    table: NDArray[np.generic] = np.load(data_path(name))
    return table


def ruleset_of(game: Game) -> Ruleset:
    # Racing threads may each build one. That beats a lock, which a fork could inherit held.
    return RULESETS.get(game.name) or RULESETS.setdefault(game.name, _build(game))


def _build(game: Game) -> Ruleset:
    return Ruleset(
        game.lowest_rank,
        game.hole_count,
        game.two_plus_three,
        game.hi_lo,
        game.weakest_first,
        shipped_table("rank_keys.npy"),
        shipped_table("rank_offsets.npy"),
        os.fsencode(os.environ.get("POKEQ_SIMD", "")),
    )
