"""The decorator that turns a function into a compiled, cached Numba kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from hintwise.solvers.preparation import kernel_folder

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, and keep the result in Hintwise's cache."""
    return _compiled(function, inline="never")


def kernel_without_allocation(function: Function) -> Function:
    """A kernel that makes and returns no array, so that it need not count references to those it is given."""
    return _compiled(function, inline="never", _nrt=False)


def inlined(function: Function) -> Function:
    """A small piece of a kernel, copied into its callers so that passing arrays costs nothing."""
    return _compiled(function, inline="always")


def _compiled(function: Function, **choices: object) -> Function:
    # Numba reads this setting as it decorates. It is put back for the sake of the host program's kernels.
    elsewhere = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(kernel_folder(function.__module__))
    options = {"nogil": True, "error_model": "numpy", **choices}
    try:
        return cast(Function, numba.njit(function, cache=True, **options))
    except RuntimeError:  # no folder can be written, so compile on every start
        return cast(Function, numba.njit(function, **options))
    finally:
        numba.config.CACHE_DIR = elsewhere
