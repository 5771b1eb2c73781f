"""The shapes and types of arrays of card ids."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pokeq._core.base.limits import MAX_SEATS
from pokeq.cards.array_likes import plain_array
from pokeq.errors import CardError, SpotError
from pokeq.games import Game

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    Ids = NDArray[np.integer[Any]]


def id_array(name: str, given: ArrayLike, *axes: str) -> Ids:
    shape = f"[{', '.join(axes)}]"
    ids = plain_array(given, name, CardError)
    if ids.size and ids.dtype.kind not in "iu":
        mend = ": parse_cards turns text into ids" if ids.dtype.kind in "SU" else ""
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


def check_table(game: Game, seats: int, hole_count: int, board_size: int) -> None:
    most = min(MAX_SEATS, (len(game.deck) - 5) // game.hole_count)
    if hole_count != game.hole_count:
        raise CardError(f"a hand of {game.name} has {game.hole_count} cards, not {hole_count}")
    if board_size > 5:
        raise CardError(f"a board has at most 5 cards, not {board_size}")
    if not 2 <= seats <= most:
        raise SpotError(f"a pot of {game.name} has 2 to {most} seats, not {seats}")
