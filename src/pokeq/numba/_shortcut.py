"""LLVM code that ranks seven cards inside a Numba caller's own loop.

It needs half the instructions of a call, partly because it is built for the CPU at hand.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from pokeq.numba._jit import HASHING, SHORTCUTS_ADDRESS
from pokeq.numba._symbols import symbol

_SYMBOL = symbol("shortcuts", SHORTCUTS_ADDRESS)

_WORD, _INT = ir.IntType(64), ir.IntType(32)
_TABLE = ir.IntType(16).as_pointer()
# The struct Shortcut of _jit.pxd.
_FIELDS = {
    "cards": ir.ArrayType(ir.VectorType(_WORD, 2), 256),
    "offsets": _TABLE,
    "ranks": _TABLE,
}
_EMPTY_KEY, _FLUSH_BITS, _BUCKET_SHIFT, _SLOT_MASK = map(_WORD, HASHING)
_SHAPES = [(7, 0), (2, 5)]  # the sizes of the cards and of the board


def shortcut_rank(builder: Any, game: Any, cards: list[Any], board: list[Any]) -> Any:
    """The rank of seven good cards with no flush, in a two-card game. For any other hand, 0.

    The cards and the board are each a pointer to unsigned ids, and their count.
    """
    rank = cgutils.alloca_once(builder, _INT)
    builder.store(_INT(0), rank)
    for sizes in _SHAPES:
        given = list(zip((cards, board), sizes, strict=True))
        fits = [builder.icmp_signed("==", count, count.type(size)) for (_, count), size in given]
        with builder.if_then(builder.and_(*fits)):
            ids = [_read(builder, first, _INT(at)) for (first, _), n in given for at in range(n)]
            are_bytes = builder.icmp_unsigned("<", reduce(builder.or_, ids), _WORD(256))
            with cgutils.if_likely(builder, are_bytes):
                _store_rank(builder, game, ids, rank)
    return builder.load(rank)


def _store_rank(builder: Any, game: Any, ids: list[Any], rank: Any) -> None:
    def field(name: str, *index: Any) -> Any:
        path = [_INT(0), game, _INT(list(_FIELDS).index(name)), *index]
        return builder.load(builder.gep(_shortcuts(builder), path), align=8)

    sums = reduce(builder.add, [field("cards", card) for card in ids])
    key = builder.add(builder.extract_element(sums, _INT(0)), _EMPTY_KEY)
    # A repeat carries, and a stranger adds nothing: either leaves fewer bits.
    bits = builder.ctpop(builder.extract_element(sums, _INT(1)))
    is_good = builder.icmp_unsigned("==", bits, _WORD(len(ids)))
    is_plain = cgutils.is_null(builder, builder.and_(key, _FLUSH_BITS))
    with cgutils.if_likely(builder, builder.and_(is_good, is_plain)):
        offset = _read(builder, field("offsets"), builder.lshr(key, _BUCKET_SHIFT))
        slot = builder.and_(builder.lshr(key, _WORD(32)), _SLOT_MASK)
        found = _read(builder, field("ranks"), builder.xor(slot, offset))
        builder.store(builder.trunc(found, _INT), rank)


def _read(builder: Any, first: Any, index: Any) -> Any:
    return builder.zext(builder.load(builder.gep(first, [index])), _WORD)


def _shortcuts(builder: Any) -> Any:
    if _SYMBOL not in builder.module.globals:
        by_game = ir.ArrayType(ir.LiteralStructType(_FIELDS.values()), 0)
        shortcuts = ir.GlobalVariable(builder.module, by_game, _SYMBOL)
        shortcuts.global_constant, shortcuts.align = True, 8  # C promises no more than a word's
    return builder.module.globals[_SYMBOL]
