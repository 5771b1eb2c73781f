"""What a tournament's stacks are worth in prizes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pokeq._core.rows.icm import LEAST_STACK, MOST_STACK, row_cost, value_rows
from pokeq.asking.arguments import checked_chips
from pokeq.asking.shards import fill_rows
from pokeq.cards.array_likes import plain_array
from pokeq.errors import LimitError, SpotError, located

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

MOST_PLAYERS = 1000


def icm(stacks: ArrayLike, prizes: ArrayLike, *, threads: int | None = None) -> NDArray[np.float64]:
    """Each player's expected prize by the Independent Chip Model, in the shape of `stacks`.

    Args:
        stacks: `[players]` or `[N, players]`. Those with no chips share the last places evenly.
        prizes: From first place down. Any beyond the number of players are not paid.
        threads: By default `POKEQ_THREADS`, else every core that the process may use.
    """
    chips, paid = _numbers("stacks", stacks), amounts_of("prize", prizes)
    if chips.ndim not in (1, 2) or not chips.shape[-1]:
        shape = list(chips.shape)
        raise SpotError(f"stacks must have the shape [players] or [N, players], not {shape}")
    rows, players = np.atleast_2d(chips), chips.shape[-1]
    if players > MOST_PLAYERS:
        raise LimitError(f"a field has at most {MOST_PLAYERS:,} players, not {players:,}")
    places, worth = np.array(paid[:players]), np.zeros(rows.shape)

    def explain(row: int) -> None:
        try:
            for stack in amounts_of("stack", rows[row]):
                if stack and not LEAST_STACK <= stack <= MOST_STACK:
                    bounds = f"from {LEAST_STACK:g} to {MOST_STACK:g}"
                    raise SpotError(f"a stack is 0, or {bounds}: got {stack:g}")
        except SpotError as error:
            raise (located(f"row {row}", error) if chips.ndim == 2 else error) from None

    def fill(some: slice) -> int:
        return value_rows(np.require(rows[some], np.float64, ["C", "A"]), places, worth[some])

    fill_rows(len(rows), fill, explain, row_cost(players, len(places)), threads)
    return worth.reshape(chips.shape)


def amounts_of(name: str, given: ArrayLike) -> tuple[float, ...]:
    """One or more stacks or prizes, each finite and not negative."""
    amounts = _numbers(f"{name}s", given)
    if amounts.ndim != 1 or not amounts.size:
        shape = list(amounts.shape)
        raise SpotError(f"{name}s must be a list of one or more amounts, not of the shape {shape}")
    return tuple(checked_chips(name, amount) for amount in amounts.tolist())


def _numbers(name: str, given: ArrayLike) -> NDArray[Any]:
    array = plain_array(given, name, SpotError)
    if array.dtype.kind == "O" and all(hasattr(each, "__float__") for each in array.flat):
        # Such as Decimal, in which money is often kept.
        return np.reshape([checked_chips(name[:-1], each) for each in array.flat], array.shape)
    if array.dtype.kind not in "iuf":
        kind = type(array.item(0) if array.ndim and array.size else given).__name__
        raise TypeError(f"{name} must be a list or an array of numbers, not {kind}")
    return array
