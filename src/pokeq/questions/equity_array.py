"""The equity of a whole array of hands, each on its own board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pokeq._core.rows.lone_hands import LoneHands
from pokeq._core.rows.row_cards import cards_of, read_rows
from pokeq.cards import card_ids, format_cards
from pokeq.cards.card_arrays import board_array, check_table, id_array
from pokeq.engine.answering import seating_of
from pokeq.engine.budget import Budget, fresh_seed, whole_number
from pokeq.engine.planner import preflop_wins
from pokeq.engine.rows import Rows, impossible_rows, run_lone_hands
from pokeq.errors import CardError, PokeqError, SpotError
from pokeq.games import GAMES, Game, game_named
from pokeq.results.result import FORMAT, Columns, columns
from pokeq.spot import Spot, SpotRecord, record_of
from pokeq.spot.checks import checked_record

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from pokeq.cards.card_arrays import Ids
    from pokeq.ranges.universe import Masks
    from pokeq.spot.players import PlayerLike

PADDING = -1


class EquityArray(NamedTuple):
    """What `equity_array` returns: by row, the equity and the half-width of its 95% interval."""

    equity: NDArray[np.float64]
    margin: NDArray[np.float64]

    def to_table(self) -> Columns:
        """The two as lists, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return columns(equity=self.equity, margin=self.margin)

    def to_dict(self) -> dict[str, Any]:
        """The result as valid JSON data."""
        return {"format": FORMAT, "kind": "equity_array", **self.to_table()}


EquityArray.__module__ = "pokeq"  # Pickles name the public path.


def equity_array(
    holes: ArrayLike,
    boards: ArrayLike | None = None,
    *,
    versus: PlayerLike = "random",
    opponents: int = 1,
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
        opponents: How many there are.
        margin: A row is exact, or sampled to this 95% half-width, whichever is quicker.
        seed: Makes the samples repeatable, at any thread count. By default, a fresh one.
        game: As in `equity`.
        threads: By default `POKEQ_THREADS`, else every core that the process may use.
    """
    if margin is None:
        raise TypeError("margin must be a number, not None")
    rules, seed = game_named(game), fresh_seed() if seed is None else seed
    budget = Budget("quickest", margin, None, None, seed, threads)
    opponents = whole_number("opponents", opponents, 1)
    hole_ids = id_array("holes", holes, "N", "hole cards")
    board_ids = board_array(boards, len(hole_ids))
    check_table(rules, 1 + opponents, hole_ids.shape[1], board_ids.shape[1])
    rival, rivals = _rivals(versus, opponents, rules)
    hole_masks, board_masks = _masks(hole_ids, board_ids, rules)
    if rivals.players[0] != ():
        _check_deals(rivals, hole_masks | board_masks, budget)

    figures = np.empty((2, len(hole_ids)))

    def keep(rows: slice, found: NDArray[np.float64]) -> None:
        figures[:, rows] = found.T[:2]

    has_table = rules is GAMES[0] and opponents == 1
    stored = preflop_wins() if has_table and np.count_nonzero(board_masks) < len(hole_ids) else None
    lone = LoneHands(seating_of(rival), opponents, margin, seed, stored)
    run_lone_hands(lone, hole_masks, board_masks, keep, budget)
    equity, margins = figures[0], figures[1]
    if np.count_nonzero(left := np.isnan(equity)):
        streets = (board_ids >= 0).sum(axis=1)
        for own in (left & (streets == street) for street in np.unique(streets[left])):
            rows = Rows(rivals, board_masks[own], hole_masks[own], budget)
            rows.answer()
            equity[own], margins[own] = rows.equity[:, 0], rows.margin[:, 0]
    return EquityArray(equity, margins)


def _rivals(versus: PlayerLike, opponents: int, game: Game) -> tuple[SpotRecord, SpotRecord]:
    """One opponent alone, and all of them, provided that they can be seated."""
    try:
        rival = record_of(Spot([versus], game=game.name))
    except (PokeqError, TypeError) as error:
        raise type(error)(f"versus: {str(error).removeprefix('player 1: ')}") from None
    if opponents == 1:
        return rival, rival
    try:
        return rival, checked_record(game, rival.players * opponents, (), ())
    except PokeqError:
        raise SpotError(
            f"versus: {opponents} opponents need the same cards to hold this: widen it"
        ) from None


def _masks(holes: Ids, boards: Ids, game: Game) -> tuple[Masks, Masks]:
    """Each row's hand and board, all checked before any work is done."""
    deck = (1 << game.deck.stop) - (1 << game.deck.start)
    masks = read_rows(holes.astype(np.float32), boards.astype(np.float32), deck)
    if (row := len(masks[0])) < len(holes):
        board = boards[row].tolist()
        card_ids(holes[row].tolist() + [at for at in board if at != PADDING], game, f"row {row}")
        raise CardError(f"row {row}: {PADDING} may only pad the end of a board, not as in {board}")
    return masks


def _check_deals(rivals: SpotRecord, cards: Masks, budget: Budget) -> None:
    for row in impossible_rows(rivals, cards, budget).nonzero()[0][:1].tolist():
        own, versus = cards_of(cards.item(row)), rivals.players[0]
        if isinstance(versus, tuple):
            card_ids(own + versus, rivals.game, f"row {row}, with the cards of versus")
        raise SpotError(f"row {row}: {format_cards(own)} leave the opponents no deal from versus")
