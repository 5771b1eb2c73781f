"""A `Showdown` or a `HandIndexer` in compiled code: an address, and a reference to its owner."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.core import cgutils, errors, types
from numba.core.imputils import lower_constant
from numba.extending import (
    NativeValue,
    box,
    models,
    overload_method,
    register_model,
    typeof_impl,
    unbox,
)

from pokeq.cards import COMBOS
from pokeq.numba._jit import indexer_address, showdown_address
from pokeq.numba._native import ARRAY, HANDLE, IDS, check_ids, checked
from pokeq.questions.hand_indexer import HandIndexer
from pokeq.questions.showdown import Showdown

_HANDS = len(COMBOS)
# Compiled code holds the address of a global for good.
_FROZEN: dict[int, object] = {}

_weigh = checked("values", HANDLE, ARRAY, *[types.int64] * 3, *[types.float64] * 3, ARRAY)
_index = checked("index", HANDLE, IDS)


class _Handle(types.Type):  # type: ignore[misc]
    address_of: Callable[[object], int]


class ShowdownType(_Handle):
    address_of = staticmethod(showdown_address)


class IndexerType(_Handle):
    address_of = staticmethod(indexer_address)


_SHOWDOWN, _INDEXER = ShowdownType("pokeq.Showdown"), IndexerType("pokeq.HandIndexer")
typeof_impl.register(Showdown)(lambda _value, _context: _SHOWDOWN)
typeof_impl.register(HandIndexer)(lambda _value, _context: _INDEXER)


@register_model(ShowdownType)
@register_model(IndexerType)
class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        counted = types.MemInfoPointer(types.voidptr)
        members = [("meminfo", counted), ("address", types.voidptr), ("owner", types.voidptr)]
        super().__init__(manager, kind, members)


@unbox(_Handle)
def _unbox(kind: Any, owner: Any, c: Any) -> Any:
    handle = c.context.make_helper(c.builder, kind)
    reader = c.pyapi.unserialize(c.pyapi.serialize_object(kind.address_of))
    address = c.pyapi.call_function_objargs(reader, [owner])
    c.pyapi.decref(reader)
    with c.builder.if_then(cgutils.is_not_null(c.builder, address)):
        handle.address, handle.owner = c.pyapi.long_as_voidptr(address), owner
        handle.meminfo = c.pyapi.nrt_meminfo_new_from_pyobject(handle.address, owner)
        c.pyapi.decref(address)
    return NativeValue(handle._getvalue(), is_error=cgutils.is_null(c.builder, address))


@box(_Handle)
def _box(kind: Any, value: Any, c: Any) -> Any:
    owner = c.context.make_helper(c.builder, kind, value).owner
    c.pyapi.incref(owner)
    c.context.nrt.decref(c.builder, kind, value)
    return owner


@lower_constant(_Handle)
def _freeze(context: Any, builder: Any, kind: Any, owner: object) -> Any:
    _FROZEN[id(owner)] = owner
    handle = context.make_helper(builder, kind)
    handle.address = context.add_dynamic_addr(builder, kind.address_of(owner), kind.name)
    handle.owner = context.add_dynamic_addr(builder, id(owner), kind.name)
    return handle._getvalue()


@overload_method(ShowdownType, "values")
def _compile_values(
    self: Any, reach: Any, win: Any = 1, tie: Any = 0, lose: Any = -1, out: Any = None
) -> Callable[..., Any]:
    if not isinstance(reach, types.Array) or reach.ndim not in (1, 2):
        raise errors.TypingError(f"reach must be an array [1326] or [n, 1326], not {reach}")
    if reach.dtype not in (types.float32, types.float64):
        raise errors.TypingError(f"reach must be float32 or float64 here, not {reach.dtype}")
    wanted = types.Array(reach.dtype, reach.ndim, "C")
    if out not in (None, types.none, types.Omitted(None), wanted):
        raise errors.TypingError(f"out must be a writable {wanted}, not {out}")

    def compiled(
        self: Any, reach: Any, win: Any = 1, tie: Any = 0, lose: Any = -1, out: Any = None
    ) -> Any:
        vectors = np.ascontiguousarray(reach)
        values = np.empty(reach.shape, reach.dtype) if out is None else out
        if 0 < abs(np.intp(values.ctypes.data) - np.intp(vectors.ctypes.data)) < vectors.nbytes:
            vectors = vectors.copy()  # or the first rows' values would overwrite later reach
        fits = reach.shape[-1] == _HANDS and values.shape == reach.shape
        count = reach.size // _HANDS
        _weigh((self, vectors, reach.itemsize, count, fits, win, tie, lose, values))
        return values

    return compiled


@overload_method(IndexerType, "index")
def _compile_index(self: Any, cards: Any) -> Callable[..., Any]:
    check_ids("HandIndexer.index", cards)

    def compiled(self: Any, cards: Any) -> Any:
        return _index((self, cards))

    return compiled
