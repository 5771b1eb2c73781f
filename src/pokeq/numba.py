"""Import this module to call `pokeq.evaluate` inside `@numba.njit`.

The cards and the board are arrays, tuples or lists of ids there, and `game` is a literal.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils, errors, types
from numba.extending import get_cython_function_address, intrinsic, overload

from pokeq.errors import CardError, PokeqError
from pokeq.games import GAMES, game_named
from pokeq.hands import evaluate
from pokeq.jit import BAD_HAND
from pokeq.shortcut import shortcut_rank

__all__: list[str] = []

_MOST_CARDS = 7

# By the type of id that they read. Numba can cache a call to a named symbol, but not to an address.
_FUNCTIONS = {types.uint8: "jit_rank", types.uint64: "jit_rank_wide"}
for _name in _FUNCTIONS.values():
    binding.add_symbol(f"pokeq_{_name}", get_cython_function_address("pokeq.jit", _name))


def _copy(ids: Any, room: Any) -> None:
    for at in range(min(len(ids), _MOST_CARDS)):
        room[at] = np.uint64(ids[at])


def _is_row_of(kind: Any, id_type: Any) -> bool:
    is_contiguous = isinstance(kind, types.Array) and kind.layout == "C"
    return is_contiguous and kind.dtype.bitwidth == id_type.bitwidth


def _as_ids(context: Any, builder: Any, id_type: Any, kind: Any, cards: Any) -> list[Any]:
    """A pointer to ids of this type, the array's own or a copy on the stack, and their count."""
    item = context.get_value_type(id_type)
    if not _holds_ids(kind):
        return [item.as_pointer()(None), context.get_constant(types.intp, 0)]
    count = context.get_function(len, types.intp(kind))(builder, [cards])
    if _is_row_of(kind, id_type):
        return [context.make_array(kind)(context, builder, cards).data, count]
    room = cgutils.alloca_once(builder, item, _MOST_CARDS)
    copier = context.compile_subroutine(builder, _copy, types.none(kind, types.CPointer(id_type)))
    context.call_internal_no_propagate(builder, copier.fndesc, copier.signature, [cards, room])
    return [room, count]


def _call(builder: Any, symbol: str, arguments: list[Any]) -> Any:
    kind = ir.FunctionType(ir.IntType(32), [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, symbol), arguments)


@intrinsic
def _rank(_typing: Any, game: Any, cards: Any, board: Any) -> tuple[Any, Callable[..., Any]]:
    """Raising from here, and not by a statement, lets Numba run the caller's loop in parallel
    and drop its reference counting.
    """
    are_bytes = all(_is_row_of(kind, types.uint8) for kind in (cards, board) if _holds_ids(kind))
    id_type = types.uint8 if are_bytes else types.uint64
    symbol = f"pokeq_{_FUNCTIONS[id_type]}"

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        hand = _as_ids(context, builder, id_type, cards, values[1])
        shared = _as_ids(context, builder, id_type, board, values[2])
        rank = cgutils.alloca_once_value(builder, shortcut_rank(builder, values[0], hand, shared))
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, builder.load(rank))):
            builder.store(_call(builder, symbol, [values[0], *hand, *shared]), rank)
            with cgutils.if_unlikely(builder, cgutils.is_neg_int(builder, builder.load(rank))):
                context.call_conv.return_user_exc(builder, CardError, (BAD_HAND,))
        return context.cast(builder, builder.load(rank), types.int32, types.intp)

    return types.intp(types.int32, cards, board), build


def _holds_ids(kind: Any) -> bool:
    is_row = isinstance(kind, types.UniTuple | types.List) or getattr(kind, "ndim", 0) == 1
    return is_row and isinstance(kind.dtype, types.Integer)


@overload(evaluate, prefer_literal=True, inline="always")
def _compile_evaluate(cards: Any, board: Any = (), game: Any = "holdem") -> Callable[..., Any]:
    has_board = board not in ((), types.Tuple(()), types.Omitted(()))
    if not _holds_ids(cards) or (has_board and not _holds_ids(board)):
        raise errors.TypingError("pokeq.evaluate takes one-dimensional arrays of integer ids")
    try:
        rules = game_named(getattr(game, "literal_value", getattr(game, "value", game)))
    except PokeqError as error:
        raise errors.TypingError(str(error)) from None
    except TypeError:
        raise errors.TypingError("game must be a literal, as in game='plo4'") from None
    number = GAMES.index(rules)

    def compiled(cards: Any, board: Any = (), game: Any = "holdem") -> Any:
        return _rank(number, cards, board)

    return compiled
