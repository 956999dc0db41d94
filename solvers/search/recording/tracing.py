"""Which lines of a search's source ran in each of its steps, seen from outside as a debugger sees them.

A step's lines are those that ran since the step before was reported. Following every line is slow, so only the first
steps are followed. Of each later one, the trace keeps just the line that the search stood on when it was reported.
"""

from __future__ import annotations

import inspect
import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from _typeshed import TraceFunction

MAX_FOLLOWED_STEPS = 1_000
MAX_FOLLOWED_LINES = 100_000
NO_LINE = -1
_OWN_FRAMES = 2  # the tracer's and the recorder's, which are slow to look at and hold no search


class SourceLines(NamedTuple):
    """Some lines of a source file."""

    file: str
    first: int  # the number of the first line
    texts: Sequence[str]

    @classmethod
    def of_function(cls, function: Callable[..., object]) -> SourceLines:
        """A function's definition."""
        texts, first = inspect.getsourcelines(function)
        return cls(inspect.getfile(function), first, [text.rstrip() for text in texts])

    @classmethod
    def of_file(cls, path: Path) -> SourceLines:
        """A whole file. Raises OSError."""
        return cls(str(path), 1, [text.decode("utf-8-sig", "replace") for text in path.read_bytes().splitlines()])


class SourceLine(NamedTuple):
    """One line of a passage."""

    passage: SourceLines
    number: int
    text: str


class Trace:
    """The lines that ran. A line is known by its index in `lines`, and steps count from 1."""

    def __init__(self, passages: Sequence[SourceLines] = ()) -> None:
        self.lines = [
            SourceLine(passage, number, text)
            for passage in passages
            for number, text in enumerate(passage.texts, passage.first)
        ]
        self.ran = array("i")  # in order, through all the steps that were followed
        self.ends = [0]  # how much of `ran` had run after each of those steps
        self.stood = array("i")  # for every step, the line that the search stood on, or NO_LINE

    def is_followed(self, step: int) -> bool:
        """Whether all the lines of a step are known."""
        return 0 < step < len(self.ends)

    def lines_run(self, step: int) -> list[int]:
        """The lines that a step began, in order, if it was followed."""
        return self.ran[self.ends[step - 1] : self.ends[step]].tolist() if self.is_followed(step) else []

    def walk(self, step: int) -> list[int]:
        """The same, ending on the line that the search then stood on."""
        lines = self.lines_run(step)
        last = self.stood[step - 1] if 0 < step <= len(self.stood) else NO_LINE
        if last != NO_LINE and lines[-1:] != [last]:
            lines.append(last)
        return lines


class Tracer:
    """Fills a trace while a search runs. `wrappers` is how many calls lie between the search and the recorder."""

    def __init__(self, trace: Trace, wrappers: int = 0) -> None:
        self._trace = trace
        self._frames_to_skip = _OWN_FRAMES + wrappers
        self._index_of: dict[str, dict[int | None, int]] = {}  # by file, and then by line number
        for index, line in enumerate(trace.lines):
            self._index_of.setdefault(line.passage.file, {})[line.number] = index
        self._is_following = False

    @contextmanager
    def following(self) -> Iterator[None]:
        """Trace the search in a block. What runs after its last step, such as its `return`, is added to that step."""
        trace, debugger = self._trace, sys.gettrace()
        self._is_following = True
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(debugger)
            if self._is_following and trace.stood and len(trace.ran) > trace.ends[-1]:
                trace.ends[-1] = len(trace.ran)
                trace.stood[-1] = trace.ran[-1]

    def end_step(self) -> None:
        """Note that the search has just reported a step."""
        trace = self._trace
        trace.stood.append(self._innermost_line(sys._getframe(self._frames_to_skip)))
        if self._is_following:
            trace.ends.append(len(trace.ran))
            if len(trace.stood) >= MAX_FOLLOWED_STEPS:
                self._stop_following()

    def _innermost_line(self, frame: FrameType | None) -> int:
        while frame:
            lines = self._index_of.get(frame.f_code.co_filename)
            if lines and (index := lines.get(frame.f_lineno)) is not None:
                return index
            frame = frame.f_back
        return NO_LINE

    def _on_call(self, frame: FrameType, event: str, _: object) -> TraceFunction | None:
        lines = self._index_of.get(frame.f_code.co_filename)
        return self._on_line if lines and frame.f_lineno in lines else None

    def _on_line(self, frame: FrameType, event: str, _: object) -> TraceFunction:
        index = self._index_of[frame.f_code.co_filename].get(frame.f_lineno)
        if event == "line" and index is not None:
            self._trace.ran.append(index)
            if len(self._trace.ran) >= MAX_FOLLOWED_LINES:
                self._stop_following()
        return self._on_line

    def _stop_following(self) -> None:
        self._is_following = False
        sys.settrace(None)
