"""Import this module to call `pokeq.evaluate` inside `@numba.njit`.

The cards and the board are arrays, tuples or lists of ids there, and the keywords are literals.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, errors, types
from numba.extending import get_cython_function_address, intrinsic, overload

from pokeq.errors import CardError, PokeqError
from pokeq.games import GAMES, check_has_low, game_named
from pokeq.hands import evaluate
from pokeq.numba._jit import BAD_HAND, MOST_IDS
from pokeq.numba._shortcut import shortcut_rank
from pokeq.numba._symbols import symbol

__all__: list[str] = []

_RANK, _RANK_WIDE, _LOW = (
    symbol(name, get_cython_function_address("pokeq.numba._jit", f"jit_{name}"))
    for name in ("rank", "rank_wide", "low")
)


def _copy(ids: Any, room: Any) -> int:
    for at in range(min(len(ids), MOST_IDS)):
        room[at] = np.uint64(ids[at])
    return len(ids)


def _is_refusal(rank: int) -> bool:
    """Compiled into every caller, because loading one from Numba's cache imports the modules of
    its functions. Without that, a process that never imported this one would call address 0.
    """
    return rank < 0


def _is_row_of(kind: Any, id_type: Any) -> bool:
    is_contiguous = isinstance(kind, types.Array) and kind.layout == "C"
    return is_contiguous and kind.dtype.bitwidth == id_type.bitwidth


def _as_ids(context: Any, builder: Any, id_type: Any, kind: Any, cards: Any) -> list[Any]:
    """A pointer to ids of this type, the array's own or a copy on the stack, and their count."""
    if _is_row_of(kind, id_type):
        array = context.make_array(kind)(context, builder, cards)
        return [array.data, array.nitems]
    members = _members(kind)
    room = cgutils.alloca_once(builder, context.get_value_type(id_type), MOST_IDS)
    if members is None:
        signature = types.intp(kind, types.CPointer(id_type))
        copier = context.compile_subroutine(builder, _copy, signature).fndesc
        _, count = context.call_internal_no_propagate(builder, copier, signature, [cards, room])
        return [room, count]
    for at, member in enumerate(members[:MOST_IDS]):
        card = context.cast(builder, builder.extract_value(cards, at), member, id_type)
        builder.store(card, cgutils.gep(builder, room, at))
    return [room, context.get_constant(types.intp, len(members))]


def _call(builder: Any, name: str, arguments: list[Any]) -> Any:
    kind = ir.FunctionType(ir.IntType(32), [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@intrinsic
def _rank(_typing: Any, game: Any, cards: Any, board: Any) -> tuple[Any, Callable[..., Any]]:
    if all(_is_row_of(kind, types.uint8) or _members(kind) == () for kind in (cards, board)):
        return _checked_call(_RANK, types.uint8, cards, board)
    return _checked_call(_RANK_WIDE, types.uint64, cards, board)


@intrinsic
def _low(_typing: Any, game: Any, cards: Any, board: Any) -> tuple[Any, Callable[..., Any]]:
    return _checked_call(_LOW, types.uint64, cards, board)


def _checked_call(
    name: str, id_type: Any, cards: Any, board: Any
) -> tuple[Any, Callable[..., Any]]:
    """Raising from here, and not by a statement, lets Numba run the caller's loop in parallel
    and drop its reference counting.
    """

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        hand = _as_ids(context, builder, id_type, cards, values[1])
        shared = _as_ids(context, builder, id_type, board, values[2])
        rank = cgutils.alloca_once_value(builder, shortcut_rank(builder, values[0], hand, shared))
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, builder.load(rank))):
            builder.store(_call(builder, name, [values[0], *hand, *shared]), rank)
            test = context.compile_subroutine(builder, _is_refusal, types.boolean(types.int32))
            _, is_refusal = context.call_internal_no_propagate(
                builder, test.fndesc, test.signature, [builder.load(rank)]
            )
            with cgutils.if_unlikely(builder, is_refusal):
                context.call_conv.return_user_exc(builder, CardError, (BAD_HAND,))
        return context.cast(builder, builder.load(rank), types.int32, types.intp)

    return types.intp(types.int32, cards, board), build


def _members(kind: Any) -> tuple[Any, ...] | None:
    """The types in a tuple, such as the default board."""
    if kind in ((), types.Omitted(())):
        return ()
    return tuple(kind.types) if isinstance(kind, types.BaseTuple) else None


def _holds_ids(kind: Any) -> bool:
    if isinstance(kind, types.Bytes):  # as in Python, where it may well be text
        return False
    if isinstance(kind, types.List | types.ListType) or getattr(kind, "ndim", 0) == 1:
        return isinstance(kind.dtype, types.Integer)
    members = _members(kind)
    return members is not None and all(isinstance(member, types.Integer) for member in members)


def _literal(kind: Any) -> Any:
    return getattr(kind, "literal_value", getattr(kind, "value", kind))


@overload(evaluate, prefer_literal=True, inline="always")
def _compile_evaluate(
    cards: Any, board: Any = (), game: Any = "holdem", low: Any = False
) -> Callable[..., Any]:
    for kind in (cards, board):
        if not _holds_ids(kind):
            raise errors.TypingError(
                f"pokeq.evaluate takes integer ids in a tuple, a list or a 1-D array, not {kind}"
            )
    if not isinstance(low := _literal(low), bool):
        raise errors.TypingError("low must be a literal, as in low=True")
    try:
        rules = game_named(_literal(game))
        if low:
            check_has_low(rules)
    except PokeqError as error:
        raise errors.TypingError(str(error)) from None
    except TypeError:
        raise errors.TypingError("game must be a literal, as in game='plo4'") from None
    number, rank = GAMES.index(rules), _low if low else _rank

    def compiled(cards: Any, board: Any = (), game: Any = "holdem", low: Any = False) -> Any:
        return rank(number, cards, board)

    return compiled
