"""The shapes and types of arrays of card ids."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pokeq._core.base.limits import MAX_SEATS
from pokeq._core.rows.row_cards import read_rows
from pokeq.cards import card_ids
from pokeq.cards.array_likes import plain_array
from pokeq.errors import CardError, SpotError
from pokeq.games import Game

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    Ids = NDArray[np.integer[Any]]

PADDING = -1


def id_array(name: str, given: ArrayLike, *axes: str) -> Ids:
    shape = f"[{', '.join(axes)}]"
    ids = plain_array(given, name, CardError)
    if ids.size and ids.dtype.kind not in "iu":
        mend = ": parse_cards turns text and card objects into ids" * (ids.dtype.kind in "SUO")
        raise TypeError(f"{name} must be an array of integer card ids, not of {ids.dtype}{mend}")
    if ids.ndim != len(axes):
        raise CardError(f"{name} must have the shape {shape}, not {list(ids.shape)}")
    return ids if ids.size else np.empty(ids.shape, np.uint8)


def board_array(given: ArrayLike | None, count: int) -> Ids:
    boards = (
        np.empty((count, 0), np.uint8) if given is None else id_array("boards", given, "N", "cards")
    )
    if len(boards) != count:
        raise CardError(
            f"the hands have {count} rows and the boards {len(boards)}: "
            "give a board for each row (numpy.broadcast_to repeats one for free)"
        )
    return boards


def most_seats(game: Game) -> int:
    return min(MAX_SEATS, (len(game.deck) - 5) // game.hole_count)


def check_sizes(game: Game, hole_count: int, board_size: int) -> None:
    if hole_count != game.hole_count:
        raise CardError(f"a hand of {game.name} has {game.hole_count} cards, not {hole_count}")
    if board_size > 5:
        raise CardError(f"a board has at most 5 cards, not {board_size}")


def check_table(game: Game, seats: int, hole_count: int, board_size: int) -> None:
    check_sizes(game, hole_count, board_size)
    most = most_seats(game)
    if not 2 <= seats <= most:
        raise SpotError(f"a pot of {game.name} has 2 to {most} seats, not {seats}")


def as_bytes(ids: Ids) -> NDArray[np.uint8]:
    """Contiguous bytes, in which no id that was out of range has wrapped into it."""
    unsigned = ids.view(ids.dtype.str.replace("i", "u"))
    if ids.itemsize == 1:
        return np.ascontiguousarray(unsigned)
    narrow: NDArray[np.uint8] = np.empty(ids.shape, np.uint8)
    np.minimum(unsigned, 255, out=narrow, casting="unsafe")
    return narrow


def as_signed_bytes(ids: Ids) -> NDArray[np.int8]:
    """The same, where `PADDING` is in range too."""
    if ids.dtype != np.int8 and ids.size and not -128 <= ids.min() <= ids.max() <= 127:
        ids = np.where((ids >= -128) & (ids <= 127), ids, 127)
    return np.ascontiguousarray(ids, np.int8)


def row_masks(holes: Ids, boards: Ids, game: Game) -> tuple[NDArray[np.uint64], ...]:
    """Each row's hand and board, all checked before any work is done."""
    deck = (1 << game.deck.stop) - (1 << game.deck.start)
    masks = read_rows(holes.astype(np.float32), boards.astype(np.float32), deck)
    if (row := len(masks[0])) < len(holes):
        check_padded_row(row, holes[row].tolist(), boards[row].tolist(), game)
        raise CardError(f"row {row} was changed by another thread while it was read")
    return masks


def check_padded_row(row: int, cards: list[int], board: list[int], game: Game) -> None:
    """Raise for a bad or a repeated id, or for padding before the board's last card."""
    dealt = [card for card in board if card != PADDING]
    card_ids(cards + dealt, game, f"row {row}")
    if dealt != board[: len(dealt)]:
        raise CardError(f"row {row}: {PADDING} may only pad the end of a board, not as in {board}")
