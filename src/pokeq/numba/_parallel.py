"""Make a parallel loop that calls pokeq raise its workers' errors, on the thread that started it.

Numba drops what a worker raises, and has no public way to change that. So two of its functions are
wrapped. Loops that don't call pokeq compile to just what they did.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.np.ufunc import parallel
from numba.parfors import parfor_lowering

from pokeq.numba._native import call, exported, raise_if_refused
from pokeq.numba._symbols import PREFIX

_LAUNCH, _WORK, _LAST_LOOP = (exported(name, "_loops") for name in ("launch", "work", "last_loop"))
_build_kernel, _call_kernel = parallel.build_gufunc_kernel, parfor_lowering.call_parallel_gufunc


def _calls_pokeq(library: Any) -> bool:
    functions = library._get_module_for_linking().functions
    return any(function.name.startswith(PREFIX) for function in functions)


def _run_by(runner: str, context: Any, kernel: Any) -> Any:
    """A kernel that hands this one and its own arguments to the runner."""
    library = context.codegen().create_library(runner)
    module = library.create_ir_module(runner)
    sizes = cgutils.intp_t.as_pointer()
    arrays, data = cgutils.voidptr_t.as_pointer(), cgutils.voidptr_t
    kind = ir.FunctionType(ir.VoidType(), [arrays, sizes, sizes, data])
    outer = ir.Function(module, kind, f"{kernel.name}.{runner}")
    builder = ir.IRBuilder(outer.append_basic_block())
    call(builder, runner, [ir.Function(module, kind, kernel.name), *outer.args])
    builder.ret_void()
    library.add_ir_module(module)
    library.add_linking_library(kernel.library)
    return kernel._replace(library=library, name=outer.name)


def _build_watched_kernel(library: Any, context: Any, part: Any, *rest: Any) -> Any:
    if not _calls_pokeq(library):
        return _build_kernel(library, context, part, *rest)
    loop = _build_kernel(library, context, _run_by(_WORK, context, part), *rest)
    return _run_by(_LAUNCH, context, loop)


def _call_and_check(lowerer: Any, body: Any, *rest: Any) -> None:
    _call_kernel(lowerer, body, *rest)
    if _calls_pokeq(body.library):
        raise_if_refused(lowerer.context, lowerer.builder, call(lowerer.builder, _LAST_LOOP, []))


parallel.build_gufunc_kernel = _build_watched_kernel
parfor_lowering.call_parallel_gufunc = _call_and_check
