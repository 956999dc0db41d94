"""The decorator that turns a function into a compiled, cached Numba kernel."""

import hashlib
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numba
from numba.core.base import BaseContext
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from hintwise.solvers.cache import fingerprint, read_cached, write_cached
from hintwise.solvers.preparation import MAY_COMPILE, NotCached, kernel_folder

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, and keep the result in Hintwise's cache."""
    return _compiled(function, inline="never")


def kernel_without_allocation(function: Function) -> Function:
    """A kernel that makes and returns no array, so that it need not count references to those it is given."""
    return _compiled(function, inline="never", _nrt=False)


def inlined(function: Function) -> Function:
    """A small piece of a kernel, copied into its callers so that passing arrays costs nothing."""
    return _compiled(function, inline="always")


def _compiled(function: Function, **extra_options: object) -> Function:
    dispatcher = numba.njit(function, nogil=True, error_model="numpy", **extra_options)
    dispatcher._cache = _KernelCache(function)
    return cast(Function, dispatcher)


class _KernelCache:
    """One kernel's machine code, with a file for each list of argument types.

    It takes the place of Numba's own cache, which has no checksums: that runs damaged code or stops at it, and
    raises an error on a full disk. Numba calls the two public methods before and after it compiles.
    """

    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function
        self.cache_path = kernel_folder(function.__module__)

    def load_overload(self, signature: object, context: BaseContext) -> CompileResult | None:
        """The stored kernel, or None to have it compiled. Raises NotCached if there is no time for that."""
        content = read_cached(self._path(signature, context))
        if content is not None:
            rtsys.initialize(context)  # all that machine code needs: Numba's own cache also imports the compiler
            return CompileResult._rebuild(context, *pickle.loads(content))
        if not MAY_COMPILE.get():
            raise NotCached
        return None

    def save_overload(self, signature: object, compiled: CompileResult) -> None:
        """Store a kernel, unless it holds addresses that are good in this process alone."""
        if not compiled.library.has_dynamic_globals:
            write_cached(self._path(signature, compiled.target_context), dumps(compiled._reduce()))

    def _path(self, signature: object, context: BaseContext) -> Path:
        processor = context.codegen().magic_tuple()
        digest = hashlib.sha256(repr((signature, processor, fingerprint(__name__))).encode()).hexdigest()
        return self.cache_path / f"{self._function.__name__}-{digest[:16]}.kernel"
