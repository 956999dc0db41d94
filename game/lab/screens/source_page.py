"""The source of a lane's search, with the lines that the latest step ran, and the one that it stands on."""

import keyword
import re
import textwrap
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from hintwise.game.lab.lane import Lane
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_bottom, cut_left, cut_right
from hintwise.game.ui.theme import TINY
from hintwise.game.ui.widgets import ScrollList
from hintwise.solvers.search.recording.record import Frame
from hintwise.solvers.search.recording.tracing import NO_LINE, SourceLine, Trace

_ROW_HEIGHT = 17
_LETTER_WIDTH = 0.6 * TINY  # in the monospaced face
_MAX_INDENT, _HANGING_INDENT = 20, 2  # in letters
_NUMBER_WIDTH, _COUNT_WIDTH = 30, 30
_KEYWORD = re.compile(rf"(\b(?:{'|'.join(keyword.kwlist)})\b)")


class _Row(NamedTuple):
    """A row of the listing. A long line takes several, and a file's name takes one."""

    line: int | None  # its index in the trace
    number: str
    indent: int
    text: str
    is_comment: bool = False


class SourcePage:
    """The listing, and how far the reader has walked back through the step's lines."""

    def __init__(self) -> None:
        self.current: SourceLine | None = None  # the line that was marked when the page was last drawn
        self._frame: Frame | None = None
        self._lines_back = 0
        self._list = ScrollList("source", _ROW_HEIGHT)
        self._listed: tuple[object, FRect, float] | None = None  # what `_rows` was made from, its room and scale
        self._rows: list[_Row] = []

    def walk(self, frame: Frame | None, lines: int) -> None:
        """Move the mark on or back through the lines of the step. After the last comes the first."""
        self._turn_to(frame)
        if frame and (walk := frame.record.trace.walk(frame.steps)):
            self._lines_back = (self._lines_back - lines) % len(walk)

    def draw(self, canvas: Canvas, area: FRect, lane: Lane, frame: Frame | None) -> None:
        """Draw the page."""
        theme = canvas.theme
        self._turn_to(frame)
        steps = frame.steps if frame else 0
        trace = frame.record.trace if frame else Trace()
        origin: object = trace
        if not trace.lines and lane.source:  # it failed before its first step
            trace, origin = Trace(lane.source.passages), lane.source
        caption, area = cut_bottom(area, 34, 4)
        if self._listed != (origin, area, canvas.scale):
            self._listed = origin, area, canvas.scale
            self._list = ScrollList("source", _ROW_HEIGHT)  # which scrolls to the mark
            self._rows = _listing(
                trace, int((area.width - _NUMBER_WIDTH - _COUNT_WIDTH) / _LETTER_WIDTH) - 2, bool(lane.code)
            )

        walk, counts = trace.walk(steps), Counter(trace.lines_run(steps))
        current = walk[-1 - self._lines_back] if walk else None
        at_fault = _line_at_fault(lane, trace)
        if at_fault is not None and (frame is None or frame.is_last or not steps) and not self._lines_back:
            current = at_fault
        self.current = None if current is None else trace.lines[current]
        follow = next((index for index, row in enumerate(self._rows) if row.line == current and row.number), None)
        for index, rect in self._list.rows(canvas, area, len(self._rows), follow):
            row = self._rows[index]
            if row.line is not None and row.line in (current, at_fault):
                canvas.box(rect, theme.tint(theme.error if row.line == at_fault else theme.player, 0.36))
            elif row.line in counts:
                canvas.box(rect, theme.tint(theme.player, 0.09))
            _draw_row(canvas, rect, row, counts[row.line] if row.line is not None and row.number else 0)
        words = (
            "The code stopped on the red line."
            if current == at_fault and current is not None
            else self._caption(trace, steps)
        )
        canvas.paragraph(words, caption, TINY, theme.quiet)

    def _turn_to(self, frame: Frame | None) -> None:
        if frame is not self._frame:
            self._frame, self._lines_back = frame, 0

    def _caption(self, trace: Trace, steps: int) -> str:
        walk = trace.walk(steps)
        if not steps:
            return "No step is taken yet."
        if not trace.is_followed(steps):
            mark = " Marked is where it stood at this one." if walk else ""
            return f"Only its first {len(trace.ends) - 1:,} steps were followed line by line.{mark}"
        if not walk:
            return "None of these lines ran in this step."
        place = f"{len(walk) - self._lines_back:,} of {len(walk):,}"
        return f"The shaded lines ran in this step. Up and Down move the mark through them: {place}."


def _listing(trace: Trace, letters: int, is_own: bool) -> list[_Row]:
    """The user's files whole, or those of our functions that the search ran, wrapped to this many letters."""
    passages = [trace.lines[index].passage for index in {*trace.ran, *trace.stood} - {NO_LINE}]
    has_run = {(passage.file, passage.first) for passage in passages}
    rows: list[_Row] = []
    in_docstring = False
    for index, (passage, number, text) in enumerate(trace.lines):
        if not is_own and (passage.file, passage.first) not in has_run:
            continue
        if number == passage.first:
            name = Path(passage.file).name if is_own else "/".join(Path(passage.file).parts[-3:])
            rows += [_Row(None, "", 0, "")] if rows else []
            rows.append(_Row(None, "", 0, name))
        code = text.expandtabs(4)
        indent = min(len(code) - len(code.lstrip()), _MAX_INDENT)
        is_comment = in_docstring or code.lstrip().startswith(("#", '"""'))
        in_docstring ^= code.count('"""') % 2 == 1
        first, *rest = textwrap.wrap(code.strip(), max(8, letters - indent), break_on_hyphens=False) or [""]
        rows.append(_Row(index, str(number), indent, first, is_comment))
        if rest:
            indent += 0 if is_comment else _HANGING_INDENT
            is_comment = is_comment or "# " in first
            parts = textwrap.wrap(" ".join(rest), max(8, letters - indent), break_on_hyphens=False)
            rows += [_Row(index, "", indent, part, is_comment) for part in parts]
    return rows


def _line_at_fault(lane: Lane, trace: Trace) -> int | None:
    """The line that the lane's error names, if it is listed."""
    if not (place := re.match(r"(.+?), line (\d+):", lane.error)):
        return None
    numbered = ((index, line) for index, line in enumerate(trace.lines) if line.number == int(place[2]))
    return next((index for index, line in numbered if Path(line.passage.file).name == place[1]), None)


def _draw_row(canvas: Canvas, rect: FRect, row: _Row, times_run: int) -> None:
    theme = canvas.theme
    if row.line is None:
        canvas.text(row.text, rect.midleft, TINY, theme.quiet, bold=True, width=rect.width)
        return
    gutter, rest = cut_left(rect, _NUMBER_WIDTH)
    count, _ = cut_right(rest, _COUNT_WIDTH)
    canvas.text(row.number, (gutter.right - 8, gutter.centery), TINY - 1, theme.quiet, align="right")
    if times_run > 1:
        canvas.text(f"×{times_run}", (count.right - 2, count.centery), TINY - 1, theme.player, align="right")
    code, sign, comment = ("", "", row.text) if row.is_comment else row.text.partition("# ")
    left = rest.left + canvas.text(" " * row.indent, rest.midleft, TINY, theme.text, mono=True)
    for part in _KEYWORD.split(code):
        colour = theme.search if keyword.iskeyword(part) else theme.text
        left += canvas.text(part, (left, rest.centery), TINY, colour, mono=True)
    canvas.text(sign + comment, (left, rest.centery), TINY, theme.quiet, mono=True)
