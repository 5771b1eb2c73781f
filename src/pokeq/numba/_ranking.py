"""`evaluate` and `category` in compiled code."""

from collections.abc import Callable
from typing import Any

from numba.core import cgutils, errors, types
from numba.extending import intrinsic, overload

from pokeq._core.base.faults import Fault
from pokeq.errors import PokeqError
from pokeq.games import GAMES, Category, check_has_low, game_named
from pokeq.hands import category, evaluate
from pokeq.numba._native import (
    as_ids,
    call,
    check_ids,
    checked,
    exported,
    is_row_of,
    members_of,
    raise_if_refused,
)
from pokeq.numba._shortcut import shortcut_rank

_RANK, _RANK_WIDE, _LOW = map(exported, ("rank", "rank_wide", "low"))
_category = checked(
    "category", types.int64, types.int64, result=types.IntEnumMember(Category, types.int64)
)


@intrinsic
def _rank(_typing: Any, game: Any, cards: Any, board: Any) -> tuple[Any, Callable[..., Any]]:
    if all(is_row_of(kind, types.uint8) or members_of(kind) == () for kind in (cards, board)):
        return _checked_call(_RANK, types.uint8, cards, board)
    return _checked_call(_RANK_WIDE, types.uint64, cards, board)


@intrinsic
def _low(_typing: Any, game: Any, cards: Any, board: Any) -> tuple[Any, Callable[..., Any]]:
    return _checked_call(_LOW, types.uint64, cards, board)


def _checked_call(
    name: str, id_type: Any, cards: Any, board: Any
) -> tuple[Any, Callable[..., Any]]:
    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        hand = as_ids(context, builder, id_type, cards, values[1])
        shared = as_ids(context, builder, id_type, board, values[2])
        rank = cgutils.alloca_once_value(builder, shortcut_rank(builder, values[0], hand, shared))
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, builder.load(rank))):
            builder.store(call(builder, name, [values[0], *hand, *shared]), rank)
            raise_if_refused(context, builder, builder.load(rank), [Fault.BAD_HAND])
        return context.cast(builder, builder.load(rank), types.int32, types.intp)

    return types.intp(types.int32, cards, board), build


def _literal(kind: Any) -> Any:
    return getattr(kind, "literal_value", getattr(kind, "value", kind))


def game_number(game: Any, low: bool = False) -> int:
    """The number by which compiled code knows the game that a literal names."""
    try:
        rules = game_named(_literal(game))
        if low:
            check_has_low(rules)
    except PokeqError as error:
        raise errors.TypingError(str(error)) from None
    except TypeError:
        raise errors.TypingError("game must be a literal, as in game='plo4'") from None
    return GAMES.index(rules)


@overload(evaluate, prefer_literal=True, inline="always")
def _compile_evaluate(
    cards: Any, board: Any = (), game: Any = "holdem", low: Any = False
) -> Callable[..., Any]:
    check_ids("pokeq.evaluate", cards, board)
    if not isinstance(low := _literal(low), bool):
        raise errors.TypingError("low must be a literal, as in low=True")
    number, rank = game_number(game, low), _low if low else _rank

    def compiled(cards: Any, board: Any = (), game: Any = "holdem", low: Any = False) -> Any:
        return rank(number, cards, board)

    return compiled


@overload(category, prefer_literal=True)
def _compile_category(rank: Any, game: Any = "holdem") -> Callable[..., Any]:
    if not isinstance(rank, types.Integer):
        raise errors.TypingError(f"pokeq.category takes one integer rank here, not {rank}")
    number = game_number(game)

    def compiled(rank: Any, game: Any = "holdem") -> Any:
        return _category((number, rank))

    return compiled
