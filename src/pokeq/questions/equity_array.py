"""The equity of a whole array of hands, each on its own board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from pokeq._core.rows.lone_hands import LoneHands
from pokeq._core.rows.row_cards import cards_of
from pokeq.cards import card_ids, format_cards
from pokeq.cards.array_likes import is_list_like, plain_array
from pokeq.cards.card_arrays import board_array, check_table, id_array, most_seats, row_masks
from pokeq.engine.counting import seating_of
from pokeq.engine.planner import preflop_wins
from pokeq.engine.rows import Rows, impossible_rows, run_lone_hands
from pokeq.errors import PokeqError, SpotError
from pokeq.games import GAMES, Game, game_named
from pokeq.ranges.universe import frozen
from pokeq.results.result import Columns, Result, columns
from pokeq.running import Budget
from pokeq.running.options import fresh_seed, whole_number
from pokeq.spot import Spot, SpotRecord, record_of
from pokeq.spot.checks import checked_record

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from pokeq.ranges.universe import Masks
    from pokeq.spot.players import PlayerLike
    from pokeq.views.model import View


class _Pair(NamedTuple):
    equity: NDArray[np.float64]
    margin: NDArray[np.float64]


class EquityArray(Result, _Pair, kind="equity_array"):
    """What `equity_array` returns: by row, the `equity` and the `margin` of its 95% interval.

    It unpacks as that pair.
    """

    __slots__ = ()

    def __new__(cls, equity: NDArray[np.float64], margin: NDArray[np.float64]) -> Self:
        return tuple.__new__(cls, (frozen(equity), frozen(margin)))

    def __ne__(self, other: object) -> bool:
        return not self == other  # a tuple's own would ask the arrays for one truth

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EquityArray) and all(map(np.array_equal, self, other))

    def __hash__(self) -> int:
        return hash(self.equity.tobytes())

    def to_table(self) -> Columns:
        """A row for each hand."""
        return columns(**self._state())

    def _json(self) -> dict[str, Any]:
        return self.to_table()

    def _state(self) -> dict[str, Any]:
        return {"equity": self.equity, "margin": self.margin}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        return cls(state["equity"], state["margin"])

    def _view(self) -> View:
        from pokeq.views.hand_rows import hand_rows_view

        return hand_rows_view(self.equity, self.margin)


EquityArray.__module__ = "pokeq"  # Stored pickles name this path.


def equity_array(
    holes: ArrayLike,
    boards: ArrayLike | None = None,
    *,
    versus: PlayerLike = "random",
    opponents: ArrayLike = 1,
    margin: float = 0.01,
    seed: int | None = None,
    game: str = "holdem",
    threads: int | None = None,
) -> EquityArray:
    """The equity of each hand of `holes[N, k]`, on its row of `boards[N, 0 to 5]`.

    Args:
        holes: Integer card ids. A bad or a repeated id is a `CardError` that gives its row.
        boards: The same, with -1 after the last card of a shorter board: that needs a signed type.
        versus: What each opponent holds: `"random"`, range text, a `Range` or a hand.
        opponents: How many there are, or `[N]` with a number for each row.
        margin: A row is exact, or sampled to this 95% half-width, whichever is quicker.
        seed: Makes the samples repeatable, at any thread count. By default, a fresh one.
        game: As in `equity`.
        threads: By default `POKEQ_THREADS`, else every core that the process may use.
    """
    if margin is None:
        raise TypeError("margin must be a number, not None")
    rules, seed = game_named(game), fresh_seed() if seed is None else seed
    budget = Budget("quickest", margin, None, None, seed, threads)
    hole_ids = id_array("holes", holes, "N", "hole cards")
    board_ids = board_array(boards, len(hole_ids))
    counts = _counts(opponents, len(hole_ids), rules)
    sizes = [whole_number("opponents", opponents, 1)] if counts is None else _distinct(counts)
    check_table(rules, 1 + sizes[-1], hole_ids.shape[1], board_ids.shape[1])
    rival = _rival(versus, rules)
    rivals = {size: _seated(rival, size) for size in sizes}
    hole_masks, board_masks = row_masks(hole_ids, board_ids, rules)
    if rival.players[0] != ():
        _check_deals(rivals, counts, hole_masks | board_masks, budget)

    figures = np.empty((2, len(hole_ids)))

    def keep(rows: slice, found: NDArray[np.float64]) -> None:
        figures[:, rows] = found.T[:2]

    has_table = rules is GAMES[0] and sizes[0] == 1
    stored = preflop_wins() if has_table and np.count_nonzero(board_masks) < len(hole_ids) else None
    lone = LoneHands(seating_of(rival), sizes[0], margin, seed, stored, counts)
    run_lone_hands(lone, hole_masks, board_masks, keep, budget)
    equity, margins = figures[0], figures[1]
    if np.count_nonzero(left := np.isnan(equity)):
        kinds = 6 * (sizes[0] if counts is None else counts) + (board_ids >= 0).sum(axis=1)
        for kind in np.unique(kinds[left]).tolist():
            own = left & (kinds == kind)
            rows = Rows(rivals[kind // 6], board_masks[own], hole_masks[own], budget)
            rows.answer()
            equity[own], margins[own] = rows.equity[:, 0], rows.margin[:, 0]
    return EquityArray(equity, margins)


def _counts(opponents: ArrayLike, rows: int, game: Game) -> NDArray[np.uint8] | None:
    """Each row's number of opponents, or None if one number was given."""
    if type(opponents) is int or not is_list_like(opponents):
        return None
    counts = plain_array(opponents, "opponents")
    if counts.size and counts.dtype.kind not in "iu":
        raise TypeError(f"opponents must be whole numbers, not {counts.dtype}")
    if counts.shape != (rows,):
        raise SpotError(
            f"opponents must be one number, or one for each of the {rows} rows, "
            f"not of the shape {list(counts.shape)}"
        )
    most = most_seats(game) - 1
    for row in np.flatnonzero((counts < 1) | (counts > most))[:1]:
        raise SpotError(f"row {row}: {game.name} has 1 to {most} opponents, not {counts[row]}")
    return counts.astype(np.uint8)


def _distinct(counts: NDArray[np.uint8]) -> list[int]:
    sizes: list[int] = np.unique(counts).tolist()
    return sizes or [1]


def _rival(versus: PlayerLike, game: Game) -> SpotRecord:
    try:
        return record_of(Spot([versus], game=game.name))
    except (PokeqError, TypeError) as error:
        raise type(error)(f"versus: {str(error).removeprefix('player 1: ')}") from None


def _seated(rival: SpotRecord, opponents: int) -> SpotRecord:
    if opponents == 1:
        return rival
    try:
        return checked_record(rival.game, rival.players * opponents, (), ())
    except PokeqError:
        raise SpotError(
            f"versus: {opponents} opponents need the same cards to hold this: widen it"
        ) from None


def _check_deals(
    rivals: dict[int, SpotRecord], counts: NDArray[np.uint8] | None, cards: Masks, budget: Budget
) -> None:
    impossible = np.zeros(len(cards), bool)
    for size, seated in rivals.items():
        rows = slice(None) if counts is None else counts == size
        impossible[rows] = impossible_rows(seated, cards[rows], budget)
    for row in impossible.nonzero()[0][:1].tolist():
        own, versus = cards_of(cards.item(row)), seated.players[0]
        if isinstance(versus, tuple):
            card_ids(own + versus, seated.game, f"row {row}, with the cards of versus")
        raise SpotError(f"row {row}: {format_cards(own)} leave the opponents no deal from versus")
