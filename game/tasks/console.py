"""The terminal, as the user's code meets it in a sandbox: printing that is cut off, and a debugger's prompt."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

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


@contextmanager
def console(progress: Progress) -> Iterator[None]:
    """Send what a block prints to standard error, as standard output is for answers. A traceback follows it."""

    def start_debugger(*_: object, **__: object) -> None:
        from hintwise.game.tasks.debugger import Debugger  # here, as pdb is slow to import

        Debugger(progress).set_trace(sys._getframe(1))

    if not (sys.__stdout__ and sys.__stderr__):  # there is no terminal
        yield
        return
    os.dup2(_STDERR, _STDOUT)
    limited = io.BufferedWriter(_Limited(_STDERR, "w", closefd=False))  # new, as the last run may have closed its own
    sys.stdout = sys.stderr = stream = io.TextIOWrapper(limited, errors="backslashreplace", line_buffering=True)
    if os.environ.get("PYTHONBREAKPOINT") != "0":
        sys.breakpointhook = start_debugger
    try:
        yield
    finally:
        sys.settrace(None)  # a debugger that is still stepping would go on into our code
        with suppress(OSError, ValueError):
            stream.flush()
            if LAST_ERROR:
                print(own_traceback(LAST_ERROR.pop())[-MAX_PRINTED_BYTES:], end="", file=sys.__stderr__, flush=True)
