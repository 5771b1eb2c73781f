"""The chips that each seat collects from whole hands, with their folds and side pots."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pokeq._core.base.faults import Fault
from pokeq._core.base.limits import MAX_SEATS
from pokeq._core.rows.payouts import pay_rows
from pokeq.asking.shards import SEAT_COST, fill_rows
from pokeq.cards.array_likes import plain_array
from pokeq.cards.card_arrays import (
    PADDING,
    as_signed_bytes,
    board_array,
    check_padded_row,
    check_table,
    id_array,
)
from pokeq.errors import CardError, SpotError
from pokeq.faults import error_of
from pokeq.games import Game, game_named
from pokeq.rulesets import ruleset_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from pokeq.cards.card_arrays import Ids


def payouts(
    holes: ArrayLike,
    boards: ArrayLike | None,
    contributions: ArrayLike,
    folded: ArrayLike | None = None,
    *,
    game: str = "holdem",
    threads: int | None = None,
) -> NDArray[np.float64]:
    """`[N, seats]`: what each seat collects, by the rules of `all_in_ev`.

    For one hand, leave out the first axis of every array.

    Args:
        holes: `[N, seats, k]` card ids. A folded seat's may be -1, or else are out of the deck.
        boards: `[N, 0 to 5]`, with -1 after a shorter board, which gives the exact expectation.
        contributions: `[N, seats]`: what each seat put in over the whole hand.
        folded: `[N, seats]` flags. An empty seat is a folded one that put in 0.
        game: As in `equity`.
        threads: By default `POKEQ_THREADS`, else every core that the process may use.
    """
    rules = game_named(game)
    given = {"holes": holes, "contributions": contributions}
    given |= {} if boards is None else {"boards": boards}
    given |= {} if folded is None else {"folded": folded}
    arrays = {name: plain_array(each, name) for name, each in given.items()}
    is_one_hand = arrays["holes"].ndim == 2 and arrays["contributions"].ndim == 1
    if is_one_hand:
        arrays = {name: each[None] for name, each in arrays.items()}
    hands = id_array("holes", arrays["holes"], "N", "seats", "hole cards")
    count, seats, hole_count = hands.shape
    board_ids = board_array(arrays.get("boards"), count)
    # Empty seats take no cards, so whether the deck is enough depends on the row.
    check_table(rules, 2, hole_count, board_ids.shape[1])
    if not 2 <= seats <= MAX_SEATS:
        raise SpotError(f"a hand has 2 to {MAX_SEATS} seats, not {seats}")
    chips = _by_seat("contributions", arrays["contributions"], hands, "iuf")
    flags = None if folded is None else _by_seat("folded", arrays["folded"], hands, "biu")
    ruleset, collected = ruleset_of(rules), np.empty((count, seats))

    def pay(rows: slice) -> tuple[int, int]:
        cards = as_signed_bytes(hands[rows]), as_signed_bytes(board_ids[rows])
        stakes = np.require(chips[rows], np.float64, ["C", "A"])
        out = None if flags is None else np.ascontiguousarray(flags[rows], bool).view(np.uint8)
        return pay_rows(ruleset, *cards, stakes, out, collected[rows])

    def explain(row: int) -> None:
        _, fault = pay(slice(row, row + 1))
        if fault == Fault.BAD_CARDS:
            is_out = np.zeros(seats, bool) if flags is None else flags[row] != 0
            _explain_cards(row, hands[row], board_ids[row], is_out, rules)
        elif fault:
            error = error_of(fault)
            is_of_amounts = fault in (Fault.BAD_AMOUNT, Fault.FOLDED_ABOVE)
            amounts = f": got {chips[row].tolist()}" * is_of_amounts
            raise type(error)(f"row {row}: {error}{amounts}")

    cost = seats * _seat_cost(board_ids)
    fill_rows(count, lambda rows: pay(rows)[0], explain, cost, threads)
    return collected[0] if is_one_hand else collected


def _by_seat(name: str, array: NDArray[Any], hands: Ids, kinds: str) -> NDArray[Any]:
    if array.size and array.dtype.kind not in kinds:
        wanted = "flags" if "b" in kinds else "numbers"
        raise TypeError(f"{name} must be an array of {wanted}, not of {array.dtype}")
    if array.shape != hands.shape[:2]:
        raise SpotError(
            f"{name} must have the shape [N, seats], which for these holes is "
            f"{list(hands.shape[:2])}, not {list(array.shape)}"
        )
    return array


def _seat_cost(boards: Ids) -> int:
    """The mean, but enough that a shard of the shortest boards can't hold up Ctrl-C."""
    size: int = boards.shape[1]
    mean = SEAT_COST[size]
    while size and (shorter := int(np.count_nonzero(boards[:, size - 1] < 0))):
        size -= 1
        mean += SEAT_COST[size] * shorter // len(boards)
    return max(mean, SEAT_COST[size] // 32)


def _explain_cards(row: int, hands: Ids, board: Ids, folded: NDArray[np.bool_], game: Game) -> None:
    for seat in np.flatnonzero((hands == PADDING).any(axis=1) & ~folded)[:1]:
        raise CardError(f"row {row}: seat {seat} has not folded, so its cards can't be {PADDING}")
    check_padded_row(row, hands[hands != PADDING].tolist(), board.tolist(), game)
