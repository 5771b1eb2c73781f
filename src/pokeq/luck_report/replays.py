"""Deal a player's all-ins again and again, to see how unusual their real result is."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokeq._core.rows.pot_shares import settle_rows
from pokeq.asking.pots import Contest
from pokeq.games import game_named
from pokeq.rulesets import ruleset_of
from pokeq.spot import Spot

# Enough to place a result within a percentage point.
_REPLAYS = 10_000


class ReplayTally:
    """What some all-ins paid in reality and in each replay, less what they were worth."""

    def __init__(self) -> None:
        self._luck = np.zeros(_REPLAYS)
        self._real_luck = 0.0
        self._all_ins = 0

    def add(self, spot: Spot, pots: list[Contest], runs: int, real_luck: float, seed: int) -> None:
        """An all-in of seat 0, whose board was run `runs` times."""
        rng = np.random.default_rng(seed)
        pots = [pot for pot in pots if 0 in pot.seats and len(pot.seats) > 1]
        for _ in range(runs):
            if game_named(spot.game).hi_lo:
                shares = _dealt_shares(spot, pots, rng)
            else:
                draws = rng.random(_REPLAYS)
                shares = [_drawn_share(pot, draws) for pot in pots]
            for pot, share in zip(pots, shares, strict=True):
                self._luck += (share - pot.equity[0]) * (pot.amount / runs)
        self._real_luck += real_luck
        self._all_ins += 1

    def summary(self) -> dict[str, float]:
        deviation = float(self._luck.std())
        # Rooms round to a cent, which must not part a result from its own replay.
        gap, rounding = self._luck - self._real_luck, deviation / 100
        return {
            "replays": _REPLAYS,
            "all_ins": self._all_ins,
            "difference": self._real_luck,
            "deviation": deviation,
            "as_bad": float(np.mean(gap <= rounding)),
            "as_good": float(np.mean(gap >= -rounding)),
        }


def _drawn_share(pot: Contest, draws: NDArray[np.float64]) -> NDArray[np.float64]:
    """All of a pot, its mean split or nothing. This is some twenty times quicker than dealing.

    The same draws serve every pot, since who wins the main pot wins its side pots too.
    """
    equity, win, tie = pot.equity[0], pot.win[0], pot.tie[0]
    split = (equity - win) / tie if tie else 0.0
    return np.where(draws < win, 1.0, (draws < win + tie) * split)


def _dealt_shares(
    spot: Spot, pots: list[Contest], rng: np.random.Generator
) -> list[NDArray[np.float64]]:
    """Seat 0's share of each pot on random boards, for splits that differ too much for a mean."""
    game, hands = game_named(spot.game), np.array(spot.players, np.uint8)
    boards = _run_outs(spot.board, sorted({*game.deck} - {*spot.board, *hands.flat}), rng)
    own_shares = []
    for pot in pots:
        holes = np.tile(hands[list(pot.seats)], (_REPLAYS, 1, 1))
        shares = np.empty(holes.shape[:2])
        settle_rows(ruleset_of(game), holes, boards, shares)
        own_shares.append(shares[:, 0])
    return own_shares


def _run_outs(board: Sequence[int], deck: list[int], rng: np.random.Generator) -> NDArray[np.uint8]:
    """A whole board for each replay."""
    # Each column is the board and then the deck, which is shuffled only as far as the river.
    cards = np.tile(np.array([*board, *deck], np.uint8)[:, None], _REPLAYS)
    columns = np.arange(_REPLAYS)
    for place in range(len(board), 5):
        picks = rng.integers(place, len(cards), _REPLAYS) * _REPLAYS + columns
        dealt = cards.take(picks)
        cards.put(picks, cards[place])
        cards[place] = dealt
    return cards[:5].T.copy()
