"""Python's debugger, for `breakpoint()` in a sandbox."""

import os
import pdb
import sys
from functools import cache
from typing import Any, TextIO

from hintwise.solvers.budget import CLOCK
from hintwise.solvers.preparation import Progress


class Debugger(pdb.Pdb):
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
