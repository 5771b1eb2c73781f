"""The names by which users' compiled functions call into this build of pokeq.

Numba's cache outlives an upgrade, and knows only the user's own source. So each name holds a
checksum of this package, and cached code that calls other names is compiled again.
"""

import re
import zlib
from pathlib import Path
from typing import Any

from llvmlite import binding
from numba.core.caching import CompileResultCacheImpl

from pokeq import faults, games

PREFIX = "pokeq_jit_"
_SOURCES = sorted(
    [*Path(__file__).parent.glob("_*.*"), Path(games.__file__), Path(faults.__file__)]
)
_BUILD = f"{zlib.crc32(b''.join(source.read_bytes() for source in _SOURCES)):08x}"
_STALE = re.compile(f"{PREFIX}(?!{_BUILD})".encode())


def symbol(name: str, address: int) -> str:
    """Give an address a name, since Numba can cache a call to a name but not to an address."""
    binding.add_symbol(f"{PREFIX}{_BUILD}_{name}", address)
    return f"{PREFIX}{_BUILD}_{name}"


def _rebuild_unless_stale(cache: Any, context: Any, payload: Any) -> Any:
    """None is a miss to Numba, which has no public way to be told of one."""
    _name, _kind, (machine_code, _bitcode) = payload[0]
    return None if _STALE.search(machine_code) else _rebuild(cache, context, payload)


_rebuild, CompileResultCacheImpl.rebuild = CompileResultCacheImpl.rebuild, _rebuild_unless_stale
