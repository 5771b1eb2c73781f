"""How users' compiled code calls the functions of _jit.pxd, and raises what they refuse."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, errors, types
from numba.extending import get_cython_function_address, intrinsic

from pokeq.faults import WORDS
from pokeq.numba._jit import MOST_IDS
from pokeq.numba._symbols import symbol

# What `checked` takes a parameter for, beside a scalar type.
IDS, ARRAY, HANDLE = "a pointer to ids and their count", "an array's data", "an object's address"


def exported(name: str, module: str = "_jit") -> str:
    return symbol(name, get_cython_function_address(f"pokeq.numba.{module}", f"jit_{name}"))


def _copy(ids: Any, room: Any) -> int:
    for at in range(min(len(ids), MOST_IDS)):
        room[at] = np.uint64(ids[at])
    return len(ids)


def _is_refusal(status: int) -> bool:
    """Compiled into every caller, because loading one from Numba's cache imports the modules of
    its functions. Without that, a process that never imported this one would call address 0.
    """
    return status < 0


def is_row_of(kind: Any, id_type: Any) -> bool:
    is_contiguous = isinstance(kind, types.Array) and kind.layout == "C"
    return is_contiguous and kind.dtype.bitwidth == id_type.bitwidth


def as_ids(context: Any, builder: Any, id_type: Any, kind: Any, cards: Any) -> list[Any]:
    """A pointer to ids of this type, the array's own or a copy on the stack, and their count."""
    if is_row_of(kind, id_type):
        array = context.make_array(kind)(context, builder, cards)
        return [array.data, array.nitems]
    members = members_of(kind)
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


def members_of(kind: Any) -> tuple[Any, ...] | None:
    """The types in a tuple, such as the default board."""
    if kind in ((), types.Omitted(())):
        return ()
    return tuple(kind.types) if isinstance(kind, types.BaseTuple) else None


def call(builder: Any, name: str, arguments: list[Any], bits: int = 32) -> Any:
    kind = ir.FunctionType(ir.IntType(bits), [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def raise_if_refused(
    context: Any, builder: Any, status: Any, faults: Iterable[int] = WORDS
) -> None:
    """Raising from here, and not by a statement, lets Numba run the caller's loop in parallel
    and drop its reference counting.
    """
    kind = types.Integer.from_bitwidth(status.type.width)
    test = context.compile_subroutine(builder, _is_refusal, types.boolean(kind))
    _, is_refusal = context.call_internal_no_propagate(
        builder, test.fndesc, test.signature, [status]
    )
    with cgutils.if_unlikely(builder, is_refusal):
        for fault in faults:
            with builder.if_then(builder.icmp_signed("==", status, status.type(-fault))):
                error, words = WORDS[fault]
                context.call_conv.return_user_exc(builder, error, (words,))


def checked(name: str, *parameters: Any, result: Any = types.int64) -> Any:
    """A function for compiled code, which takes a tuple of the arguments of `jit_<name>`."""
    target = exported(name)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = []
        given = zip(signature.args[0], cgutils.unpack_tuple(builder, values[0]), strict=True)
        for wanted, (kind, value) in zip(parameters, given, strict=True):
            if wanted is IDS:
                arguments += as_ids(context, builder, types.uint64, kind, value)
            elif wanted is ARRAY:
                data = context.make_array(kind)(context, builder, value).data
                arguments.append(builder.bitcast(data, cgutils.voidptr_t))
            elif wanted is HANDLE:
                arguments.append(context.make_helper(builder, kind, value).address)
            else:
                arguments.append(context.cast(builder, value, kind, wanted))
        status = call(builder, target, arguments, 64)
        raise_if_refused(context, builder, status)
        return status

    @intrinsic
    def function(_typing: Any, arguments: Any) -> tuple[Any, Callable[..., Any]]:
        return result(arguments), build

    return function


def check_ids(name: str, *kinds: Any) -> None:
    for kind in kinds:
        if not _holds_ids(kind):
            raise errors.TypingError(
                f"{name} takes integer ids in a tuple, a list or a 1-D array, not {kind}"
            )


def _holds_ids(kind: Any) -> bool:
    if isinstance(kind, types.Bytes):  # as in Python, where it may well be text
        return False
    if isinstance(kind, types.List | types.ListType) or getattr(kind, "ndim", 0) == 1:
        return isinstance(kind.dtype, types.Integer)
    members = members_of(kind)
    return members is not None and all(isinstance(member, types.Integer) for member in members)
