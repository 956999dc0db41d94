"""Lists the functions in the user's Python files, and watches for saves. The files are read, never run."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from hintwise.solvers.search.own_code import OwnCode
from hintwise.solvers.search.recording.tracing import SourceLines

MAX_FILE_BYTES = 200_000
_SETTLING_SECONDS = 0.04  # an editor may empty a file, or take it away, before it writes the new text

# Patterns, not a parser, so that a file with a syntax error can be opened and then mended.
_DEFINITION = re.compile(r"^(?:def\s+(\w+)\s*\(|(\w+)\s*=\s*lambda\b)\s*(\w+)", re.MULTILINE)
_IMPORT = re.compile(r"\s*(?:from\s+(\w+)|import\s+([\w, ]+))")


class Function(NamedTuple):
    """A function at the top level of a file."""

    code: OwnCode
    parameter: str  # the name of its first parameter


def functions_in(path: Path) -> list[Function]:
    """The functions that take an argument, those of a `problem` first. Raises ValueError."""
    try:
        text = "\n".join(_read(path).texts)
    except OSError as error:
        raise ValueError(f"{path.name} cannot be read: {(error.strerror or '').lower()}.") from error
    parameters = {defined or assigned: parameter for defined, assigned, parameter in _DEFINITION.findall(text)}
    functions = [Function(OwnCode(path, name), parameter) for name, parameter in parameters.items()]
    if not functions:
        raise ValueError(f"{path.name} has no function to run. A search begins: def search(problem):")
    return sorted(functions, key=lambda function: function.parameter != "problem")


class WatchedSource:
    """The text of a file and of those beside it that it imports, as they were at one moment."""

    def __init__(self, path: Path) -> None:
        self.passages: list[SourceLines] = []
        self._paths = [path]
        stamps: list[tuple[int, int] | None] = []
        for each in self._paths:
            stamps.append(_stamp(each))
            with suppress(OSError, ValueError):  # running it will say what is wrong
                self.passages.append(_read(each))
                self._paths += [other for other in _imported(self.passages[-1]) if other not in self._paths]
        self._latest = stamps
        self._changed_at: float | None = None

    def was_saved(self) -> bool:
        """Whether any of the files has been written since, and the writing is over."""
        stamps = list(map(_stamp, self._paths))
        if stamps != self._latest:
            self._latest, self._changed_at = stamps, monotonic()
        return self._changed_at is not None and monotonic() - self._changed_at >= _SETTLING_SECONDS

    @property
    def is_changing(self) -> bool:
        """Whether a change has been seen, so that `was_saved` should soon be asked again."""
        return self._changed_at is not None


def _read(path: Path) -> SourceLines:
    """A file's lines. Raises OSError and ValueError."""
    if path.stat().st_size > MAX_FILE_BYTES or not path.is_file():
        raise ValueError(f"{path.name} is not a file of up to {MAX_FILE_BYTES // 1000} kB.")
    return SourceLines.of_file(path)


def _imported(passage: SourceLines) -> Iterator[Path]:
    """The files that would be imported, if they stood beside this one."""
    for match in filter(None, map(_IMPORT.match, passage.texts)):
        for name in re.findall(r"\w+", match[1] or match[2]):
            yield Path(passage.file).with_name(f"{name}.py")


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
