"""The file that --out or --plot names. It may not be one that the command read."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from hintwise.game.tasks.reads import FILES_READ, watch_reads
from hintwise.levels import LevelError
from hintwise.levels.writing import check_writable, write_whole

_STANDARD_INPUT = 0  # its file descriptor


def guard_output(path: Path) -> None:
    """Refuse a path that cannot be written, and begin to note what is read. Call it before reading anything."""
    check_writable(path)
    FILES_READ.clear()
    watch_reads(FILES_READ.add)


def check_not_read(path: Path) -> None:
    """Refuse a file that has been read so far, under any of its names."""
    if not os.path.isfile(path):  # noqa: PTH113  (a terminal or a pipe loses nothing)
        return
    inputs: Sequence[int | str] = (_STANDARD_INPUT, *FILES_READ)
    for file in inputs:
        with suppress(OSError):
            if os.path.samefile(file, path):  # noqa: PTH121  (Path's own takes no descriptor)
                raise LevelError(f"{path}: is this command's input, which the result would replace")


def write_output(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Write the result. The check is made again, since the user's code reads its files as it runs."""
    check_not_read(path)
    write_whole(path, data)
