"""How every hand's river equity is spread over the run-outs, for card abstraction."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from pokeq._core.exact.sweep.strengths import Strengths
from pokeq.cards import COMBOS, Cards, format_cards
from pokeq.engine.counting import seating_of
from pokeq.errors import LimitError, PokeqError, SpotError
from pokeq.games import Game, game_named
from pokeq.ranges import Range
from pokeq.ranges.universe import frozen
from pokeq.results.result import Columns, Result, hand_texts, json_numbers
from pokeq.running import Budget, Runner
from pokeq.running.options import whole_number
from pokeq.spot import PlayerLike, Spot, record_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pokeq.views.model import View

    Figures = NDArray[np.float64]

MOST_BINS = 1000
_BOARDS_A_SHARD = 600


class HandStrength(Result, kind="hand_strength"):
    """What `hand_strength` returns. Rows are in `COMBOS` order, and NaN for a blocked hand."""

    __slots__ = ("_histogram", "_mean", "_mean_square", "_spot")

    def __init__(self, spot: Spot, mean: Figures, mean_square: Figures, histogram: Figures) -> None:
        self._spot = spot
        self._mean, self._mean_square = frozen(mean), frozen(mean_square)
        self._histogram = frozen(histogram)

    @property
    def board(self) -> tuple[int, ...]:
        """The ids of the board's cards."""
        return self._spot.board

    @property
    def exact(self) -> bool:
        """Always true: every run-out is counted."""
        return True

    @property
    def mean(self) -> Figures:
        """`[1326]`: the mean of the river equity, which is the hand's equity now."""
        return self._mean

    @property
    def mean_square(self) -> Figures:
        """`[1326]`: the mean of the river equity's square, which rewards draws."""
        return self._mean_square

    @property
    def histogram(self) -> Figures:
        """`[1326, bins]`: the chance that the river equity falls in each equal bin of 0 to 1."""
        return self._histogram

    def to_table(self) -> Columns:
        """A row for each hand that isn't blocked. A cell of `histogram` is a list."""
        live = ~np.isnan(self._mean)
        figures = {name: array[live].tolist() for name, array in self._figures().items()}
        return {"hand": hand_texts(COMBOS[live]), **figures}

    def _figures(self) -> dict[str, Figures]:
        return {"mean": self._mean, "mean_square": self._mean_square, "histogram": self._histogram}

    def _json(self) -> dict[str, Any]:
        spot = self._spot
        return {
            "game": spot.game,
            "rules": record_of(spot).game.title,
            "board": format_cards(spot.board),
            "dead": format_cards(spot.dead),
            "versus": record_of(spot).full_text(1),
            "exact": True,
            **{name: json_numbers(array) for name, array in self._figures().items()},
        }

    def _state(self) -> dict[str, Any]:
        return {"spot": self._spot, **self._figures()}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        return cls(state["spot"], state["mean"], state["mean_square"], state["histogram"])

    def _view(self) -> View:
        from pokeq.views.setting import setting_of
        from pokeq.views.strength import strength_view

        return strength_view(
            setting_of(record_of(self._spot)), self._mean, self._histogram.shape[1]
        )


def hand_strength(
    board: Cards = "",
    *,
    versus: PlayerLike = "random",
    dead: Cards = "",
    bins: int = 50,
    game: str = "holdem",
    threads: int | None = None,
) -> HandStrength:
    """The mean, mean square and histogram of every two-card hand's river equity, exactly.

    Args:
        board: Up to five cards. Before the flop there are many run-outs, which take seconds.
        versus: The one opponent, as any player of a spot. A run-out counts by its live weight.
        dead: Cards that nobody can be dealt.
        bins: Up to 1,000. An equity e falls in bin `min(floor(e * bins), bins - 1)`.
        game: Hold'em or short deck.
        threads: By default `POKEQ_THREADS`, else every core that the process may use.
    """
    budget = Budget("exact", threads=threads)
    bins = whole_number("bins", bins, 1)
    if bins > MOST_BINS:
        raise LimitError(f"{bins:,} bins are over the limit of {MOST_BINS:,}")
    spot = _checked_spot(board, versus, dead, game_named(game))
    strengths = Strengths(seating_of(record_of(spot)._replace(players=((), _as_swept(spot)))), bins)
    units = strengths.units
    sums: list[Figures] = []
    shards = min(ceil(strengths.boards / _BOARDS_A_SHARD), units)

    def run(shard: int) -> Figures:
        return strengths.run(shard * units // shards, (shard + 1) * units // shards)

    def merge(shard: Figures) -> None:
        sums.append(np.add(shard, sums.pop(), out=shard) if sums else shard)

    Runner(run, merge, budget, shards).finish()
    return HandStrength(spot, *strengths.figures(sums[0]))


def _checked_spot(board: Cards, versus: PlayerLike, dead: Cards, game: Game) -> Spot:
    if game.hole_count != 2:
        raise SpotError(f"hand_strength is for two-card games, not {game.name}: ask combo_equity")
    try:
        return Spot(["random", versus], board=board, dead=dead, game=game.name)
    except (PokeqError, TypeError) as error:
        raise type(error)(str(error).replace("player 2", "versus")) from None


def _as_swept(spot: Spot) -> tuple[int, ...] | Range:
    """The sweep takes two seats that vary, so a known hand becomes a range of one."""
    hand = record_of(spot).known_hand(1)
    return Range.from_combos(np.array([hand]), game=spot.game) if hand else spot.players[1]
