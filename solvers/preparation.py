"""Things that are slow to build, and are therefore cached: compiled kernels, and tables."""

import logging
import platform
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from typing import Protocol

from hintwise.solvers.cache import cache_folder, fingerprint

MAY_COMPILE = ContextVar("may_compile", default=True)  # False while kernels may come from the cache alone

PLAIN_NODES = 20_000  # plain Python searches about this many in a third of the time that Numba takes to load

Progress = Callable[[str, float], None]  # what is being made, and the fraction done


def silent(task: str, fraction: float) -> None:
    """Ignore progress."""


class Prerequisite(Protocol):
    """Something that a tuned solver needs. Ask for it with `Run.has`."""

    def load(self) -> bool:
        """Take it from memory or the cache, if it is there. Cheap after the first success."""

    def build(self, progress: Progress) -> bool:
        """Make it, store it in the cache if that can be written, and say whether it is now ready."""


class NotCached(Exception):
    """A kernel would have to be compiled, and MAY_COMPILE forbids that."""


class Kernels:
    """A module of Numba kernels, as a prerequisite.

    The module has a function `warm_up` that calls each kernel once on a tiny case. It is imported
    only from here and behind `Run.has`, because importing Numba takes longer than opening the window.
    """

    plain_nodes = 0  # searched in their place so far. They add up, so a long pack gets the kernels after all

    def __init__(self, module: str, task: str) -> None:
        self._module = module
        self._task = task
        self._works: bool | None = None  # None until it has been loaded, or has failed for good

    @property
    def is_loaded(self) -> bool:
        """Whether this process has the kernels in memory."""
        return bool(self._works)

    def load(self) -> bool:
        # Any other fault, such as a broken Numba, is met again and reported by `build`.
        with suppress(Exception):
            if self._works is None and self._marker_file().exists():
                self._load_without_compiling()
        return bool(self._works)

    def build(self, progress: Progress) -> bool:
        if self._works is None:
            progress(self._task, 0.0)
            self._compile()
            progress(self._task, 1.0)
        return bool(self._works)

    def _load_without_compiling(self) -> None:
        permission = MAY_COMPILE.set(False)
        try:
            import_module(self._module).warm_up()
            self._works = True
        except NotCached:
            self._marker_file().unlink()
        finally:
            MAY_COMPILE.reset(permission)

    def _compile(self) -> None:
        try:
            import_module(self._module).warm_up()
        except Exception as error:  # a missing or mismatched Numba fails in many ways
            _warn_once(f"The fast solvers need Numba, which failed, so plain ones will answer: {error}")
            self._works = False
            return
        self._works = True
        with suppress(OSError):
            self._marker_file().parent.mkdir(parents=True, exist_ok=True)
            self._marker_file().touch()

    def _marker_file(self) -> Path:
        """An empty file, which says that it is worth importing Numba to look for this module's kernels."""
        return kernel_folder(self._module) / "done"


def kernel_folder(module: str) -> Path:
    """Where a module's compiled kernels are kept. They hold the code and the constants of all that it imports."""
    return cache_folder() / "kernels" / _compiler() / f"{module.rpartition('.')[2]}-{fingerprint(module)}"


@cache
def _compiler() -> str:
    """A short name for the versions of Python and Numba, and the kind of machine."""
    versions = [metadata.version(name) for name in ("numba", "llvmlite")]
    facts = repr((sys.version, platform.machine(), versions))
    return f"{zlib.crc32(facts.encode()):08x}"


@cache
def _warn_once(message: str) -> None:
    logging.getLogger("hintwise").warning(message)
