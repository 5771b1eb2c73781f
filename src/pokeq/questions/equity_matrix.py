"""Every two-card hand's equity against every other."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pokeq.asking.matchups import matchup_shares, two_card_spot
from pokeq.cards import Cards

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
    return matchup_shares(two_card_spot("equity_matrix", board, dead, game), tie_share=0.5)
