"""Records which files were read. Python reports every `open` to its audit hooks, so no reader can forget to."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import source_from_cache
from typing import Any

FILES_READ: set[str] = set()  # by the running command, and by its sandboxes


@cache  # a hook cannot be removed, so each is added once
def watch_reads(on_read: Callable[[str], None]) -> None:
    """From now on, call back with the path of each file that this process opens to read."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open":
            return
        file, _, flags = arguments
        if isinstance(file, int) or flags & os.O_WRONLY:
            return
        with suppress(OSError, ValueError):  # an error here would fail the `open` itself
            path = os.path.realpath(os.fsdecode(file))
            # Python need not open a module whose compiled copy is fresh.
            on_read(source_from_cache(path) if path.endswith(".pyc") else path)

    sys.addaudithook(hook)
