"""Every hand's counterfactual value on one board, for a solver."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pokeq._core.base.faults import Fault
from pokeq._core.exact.prepared_board import LARGEST_REACH, Prepared
from pokeq.asking.matchups import matchup_shares, two_card_spot
from pokeq.cards import COMBOS, Cards, format_cards, joined
from pokeq.cards.array_likes import plain_array
from pokeq.engine.counting import seating_of
from pokeq.errors import PokeqError
from pokeq.faults import error_of
from pokeq.spot import record_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    Reals = NDArray[np.floating[Any]]


class Showdown:
    """A board of a two-card game, of any size, prepared once. Threads may share one."""

    __slots__ = ("_prepared", "_spot")

    def __init__(self, board: Cards = "", *, dead: Cards = "", game: str = "holdem") -> None:
        self._spot = two_card_spot("Showdown", board, dead, game)
        wins = matchup_shares(self._spot, tie_share=0) if len(self._spot.board) < 4 else None
        self._prepared = Prepared(seating_of(record_of(self._spot)), wins)

    @property
    def board(self) -> tuple[int, ...]:
        """The ids of the board's cards."""
        return self._spot.board

    @property
    def dead(self) -> tuple[int, ...]:
        """The ids of the cards that nobody can be dealt."""
        return self._spot.dead

    @property
    def game(self) -> str:
        """The name of its game."""
        return self._spot.game

    def values(
        self,
        reach: ArrayLike,
        *,
        win: float = 1,
        tie: float = 0,
        lose: float = -1,
        out: Reals | None = None,
    ) -> Reals:
        """For each hand, the sum of reach × expected payoff over the hands that it can meet.

        Nothing is normalised, and a hand that the known cards block gets 0.

        Args:
            reach: The opponent's, `[1326]` or `[n, 1326]` in `COMBOS` order. The result has its
                shape, and is float32 if this is, or else float64.
            win: The payoff for a better hand, as `tie` and `lose` are for the others. Make all
                three equal for a fold.
            out: A contiguous array for the result, which may be `reach` itself.
        """
        values = self._prepared.weigh(reach, win, tie, lose, out)
        if isinstance(values, tuple):
            vectors = _as_vectors(reach, out)
            if values[0] == Fault.BAD_SHAPE:
                values = self._prepared.weigh(vectors, win, tie, lose, out)
            if isinstance(values, tuple):
                raise _explained(*values, vectors)
        return values

    def __eq__(self, other: object) -> bool:
        return self._spot == other._spot if isinstance(other, Showdown) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._spot)

    def __repr__(self) -> str:
        return f"Showdown({joined(self.board)!r}, dead={joined(self.dead)!r}, game={self.game!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {"board": self.board, "dead": self.dead, "game": self.game}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Showdown.__init__(self, state["board"], dead=state["dead"], game=state["game"])


def _as_vectors(reach: ArrayLike, out: Reals | None) -> Reals:
    """The reach as the core takes it, provided that `out` suits it."""
    array = plain_array(reach, "reach")
    if array.dtype.kind not in "biuf":
        mend = ": a Range has to_vector()" * hasattr(reach, "to_vector")
        raise TypeError(f"reach must be an array of numbers, not of {array.dtype}{mend}")
    if array.ndim not in (1, 2) or array.shape[-1] != len(COMBOS):
        raise PokeqError(f"reach must have the shape [1326] or [n, 1326], not {list(array.shape)}")
    is_single = array.dtype.kind == "f" and array.itemsize == 4
    vectors: Reals = np.require(array, np.float32 if is_single else np.float64, ["C", "A"])
    if out is None:
        return vectors
    if type(out) is not np.ndarray or out.dtype != vectors.dtype:
        kind = getattr(out, "dtype", type(out).__name__)
        raise TypeError(f"out must be a plain array of {vectors.dtype}, not {kind}")
    if out.shape != vectors.shape:
        raise PokeqError(f"out must have the shape {list(vectors.shape)}, not {list(out.shape)}")
    if not out.flags.carray:
        raise PokeqError("out must be writable, aligned and C-contiguous")
    return vectors.copy() if np.may_share_memory(vectors, out) else vectors


def _explained(fault: int, row: int, vectors: Reals) -> Exception:
    error = error_of(fault)
    if fault == Fault.BAD_REACH:
        vector, where = np.atleast_2d(vectors)[row], f"row {row}, " * (vectors.ndim - 1)
        hand = np.argmin((vector >= 0) & (vector <= LARGEST_REACH))
        cards = format_cards(COMBOS[hand])
        return PokeqError(f"{where}hand {hand} ({cards}): {error}, not {vector[hand]}")
    return error
