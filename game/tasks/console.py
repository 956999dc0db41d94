"""The terminal, as the user's code meets it in a sandbox: printing that is cut off, and a debugger's prompt."""

import io
import os
import pdb
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TextIO

from hintwise.solvers.budget import CLOCK
from hintwise.solvers.preparation import Progress
from hintwise.solvers.search.own_code import LAST_ERROR, own_traceback

MAX_PRINTED_BYTES = 100_000  # in one run
_STDOUT, _STDERR = 1, 2  # their file descriptors


class _Limited(io.FileIO):
    """Standard error, for the first MAX_PRINTED_BYTES."""

    room = MAX_PRINTED_BYTES

    def write(self, data: Any) -> int:
        if self.room >= 0:
            super().write(data[: self.room])
            self.room -= len(data)
            if self.room < 0:
                super().write(f"\n[Printing is cut off after {MAX_PRINTED_BYTES // 1000} kB.]\n".encode())
        return len(data)


class _Debugger(pdb.Pdb):
    """Prompts in the terminal. No time limit runs while it waits."""

    def __init__(self, progress: Progress) -> None:
        super().__init__(stdin=_keyboard(), stdout=sys.__stderr__, nosigint=True, skip=["hintwise.*"])
        self._progress = progress

    def interaction(self, *arguments: Any) -> None:
        self._progress("", 0)  # a sandbox is not killed while it reports something unfinished
        if sys.platform != "win32":
            os.setpgid(0, os.getpgid(os.getppid()))  # only the foreground group may read the terminal
        try:
            with CLOCK.stopped():
                super().interaction(*arguments)
        finally:
            if sys.platform != "win32":
                os.setpgid(0, 0)
            self._progress("", 1)

    def do_EOF(self, arg: str) -> bool | None:  # noqa: N802
        """With nobody to answer, run on to the end."""
        sys.breakpointhook = lambda *_, **__: None
        return self.do_continue(arg)


@cache
def _keyboard() -> TextIO:
    """The real standard input. `multiprocessing` has put an empty one in `sys.stdin`."""
    return os.fdopen(0, closefd=False)


@contextmanager
def console(progress: Progress) -> Iterator[None]:
    """Send what a block prints to standard error, as standard output is for answers. A traceback follows it."""
    if not (sys.__stdout__ and sys.__stderr__):  # there is no terminal
        yield
        return
    os.dup2(_STDERR, _STDOUT)
    limited = io.BufferedWriter(_Limited(_STDERR, "w", closefd=False))  # new, as the last run may have closed its own
    sys.stdout = sys.stderr = stream = io.TextIOWrapper(limited, errors="backslashreplace", line_buffering=True)
    if os.environ.get("PYTHONBREAKPOINT") != "0":
        sys.breakpointhook = lambda *_, **__: _Debugger(progress).set_trace(sys._getframe(1))
    try:
        yield
    finally:
        sys.settrace(None)  # a debugger that is still stepping would go on into our code
        with suppress(OSError, ValueError):
            stream.flush()
            if LAST_ERROR:
                print(own_traceback(LAST_ERROR.pop())[-MAX_PRINTED_BYTES:], end="", file=sys.__stderr__, flush=True)
