"""The equity of a whole array of hands, each on its own board."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pokeq._core.rows.lone_hands import EquityRows
from pokeq.cards import card_ids
from pokeq.cards.card_arrays import board_array, check_table, id_array
from pokeq.engine.answering import seating_of
from pokeq.engine.options import thread_count, whole_number
from pokeq.engine.planner import preflop_wins
from pokeq.engine.runner import Runner
from pokeq.errors import CardError, PokeqError, SpotError, located
from pokeq.games import GAMES, Game, game_named
from pokeq.questions.equity_many import Job
from pokeq.questions.spreading import Spreader
from pokeq.results.result import FORMAT, Columns, columns
from pokeq.spot import Spot, record_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from pokeq.asking.arguments import OnProgress
    from pokeq.cards.card_arrays import Ids
    from pokeq.ranges.universe import Masks
    from pokeq.spot.players import PlayerLike

PADDING = -1
# Short enough for Ctrl-C: a row can take a few milliseconds, and in Omaha several times that.
_SHARD_ROWS = 64
_OMAHA_SHARD_ROWS = 8
_NAMES = {
    r"^player \d+:": "versus:",
    "by player 1": "in the hand",
    "by player 2": "in versus",
    r"the ranges of players [\d, ]+ and \d+": "the opponents' ranges",
}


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
    rules, threads = game_named(game), thread_count(threads)
    if margin is None:
        raise TypeError("margin must be a number, not None")
    job = Job.checked("quickest", margin, None, None, seed)
    opponents = whole_number("opponents", opponents, 1)
    hole_ids = id_array("holes", holes, "N", "hole cards")
    board_ids = board_array(boards, len(hole_ids))
    check_table(rules, 1 + opponents, hole_ids.shape[1], board_ids.shape[1])
    rival = _rival(versus, opponents, rules)
    hole_masks, board_masks = _masks(hole_ids, board_ids, rules)

    found = EquityArray(np.empty(len(hole_ids)), np.empty(len(hole_ids)))
    stored = preflop_wins() if rules is GAMES[0] and opponents == 1 else None
    rows = EquityRows(seating_of(record_of(rival)), opponents, margin, job.seed, stored)
    step = _OMAHA_SHARD_ROWS if rules.two_plus_three else _SHARD_ROWS

    def fill(shard: int) -> None:
        stop = min((shard + 1) * step, len(hole_ids))
        rows.fill(hole_masks, board_masks, found.equity, found.margin, shard * step, stop)

    if len(hole_ids):
        Runner(fill, lambda _: None, -(-len(hole_ids) // step)).finish(threads)
    left = np.flatnonzero(np.isnan(found.equity))

    def plan_row(at: int, threads: int, progress: OnProgress) -> None:
        row = int(left[at])
        hole, board = _cards(hole_masks[row]), _cards(board_masks[row])
        try:
            spot = Spot([hole, *rival.players * opponents], board=board, game=rules.name)
            estimate = job.estimate(spot, row, threads, progress)
        except PokeqError as error:
            raise located(f"row {row}", _as_versus(error)) from None
        found.equity[row], found.margin[row] = estimate.equity[0], estimate.margin[0]

    Spreader(plan_row, lambda _: None, lambda: None).run(len(left), threads)
    return found


def _rival(versus: PlayerLike, opponents: int, game: Game) -> Spot:
    """One opponent alone, provided that all of them can be seated."""
    try:
        rival = Spot([versus], game=game.name)
    except (PokeqError, TypeError) as error:
        raise _as_versus(error) from None
    try:
        Spot(rival.players * opponents, game=game.name)
    except PokeqError:
        raise SpotError(
            f"versus: {opponents} opponents need the same cards to hold this: widen it"
        ) from None
    return rival


def _as_versus(error: Exception) -> Exception:
    """The caller numbered no players."""
    text = str(error)
    for numbered, named in _NAMES.items():
        text = re.sub(numbered, named, text)
    return type(error)(text)


def _masks(holes: Ids, boards: Ids, game: Game) -> tuple[Masks, Masks]:
    """Each row's hand and board, all checked before any work is done."""
    hole_masks, board_masks = np.zeros((2, len(holes)), np.uint64)
    bad, ended = np.zeros((2, len(holes)), bool)

    def add(masks: Masks, ids: Ids, present: NDArray[np.bool_] | bool) -> None:
        cards = np.asarray(present, np.uint64) << (ids.astype(np.uint64) & np.uint64(63))
        strangers = (ids < game.deck.start) | (ids >= game.deck.stop)
        bad[present & (strangers | ended | ((hole_masks | board_masks) & cards != 0))] = True
        masks |= cards

    for ids in holes.T:
        add(hole_masks, ids, True)
    for ids in boards.T:
        add(board_masks, ids, ids != PADDING)
        ended |= ids == PADDING
    if bad.any():
        row = int(bad.argmax())
        board = boards[row].tolist()
        card_ids(holes[row].tolist() + [at for at in board if at != PADDING], game, f"row {row}")
        raise CardError(f"row {row}: {PADDING} may only pad the end of a board, not as in {board}")
    return hole_masks, board_masks


def _cards(mask: np.uint64) -> list[int]:
    return [card for card in range(52) if int(mask) >> card & 1]
