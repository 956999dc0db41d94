"""The clues on the screen: the current one in a bar, and all of them in two lists."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pygame import FRect

from hintwise.game.boards.crossword.writing.cursor import Cursor
from hintwise.game.requests import Request
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.layout import clamp, columns, cut_left, cut_right, cut_top, inset, rows
from hintwise.game.ui.theme import BODY, BUTTON_RADIUS, LARGE, SMALL, TINY, mix
from hintwise.game.ui.widgets import ScrollList, pressable
from hintwise.levels.crossword.level import DIRECTIONS, CrosswordLevel
from hintwise.solvers.crossword.grid import Entry

NO_CLUE = "(no clue)"

_BAR_HEIGHT, _LOW_BAR_HEIGHT = 48, 42  # the second in a small window
_LINE_HEIGHT = 22
_NUMBER_WIDTH = 38
_FADING = 0.1  # of the clue of a filled entry, beyond the quiet colour
_ROOM_SIDE_BY_SIDE, _ROOM_ONE_ABOVE_OTHER = 420, 180  # the width, or else the height, that two lists need
_WIDE_BAR = 560  # a wider bar has the entry's full name, and larger text
_MAX_SEARCHED = 1000  # characters of a clue
# "See 5 Across", "17-, 23- and 40-Across", and the British "See 12".
_MENTION = re.compile(r"((?:\d{1,4}[-,/& ]{0,3}(?:and |or )?){1,9})(across|down)\b|^see (\d{1,4})\W*$", re.I)


def linked(level: CrosswordLevel, entry: Entry) -> list[Entry]:
    """The other entries that a clue refers to; for a mere "See 5 Across", the rest of that answer too."""
    found = list(_mentioned(level, entry))
    if level.clue(entry).lower().startswith("see "):
        found += [part for head in found for part in _mentioned(level, head)]
    return [other for other in dict.fromkeys(found) if other is not entry]


def _mentioned(level: CrosswordLevel, entry: Entry) -> Iterator[Entry]:
    for numbers, direction, bare in _MENTION.findall(level.clue(entry)[:_MAX_SEARCHED]):
        wanted = set(map(int, re.findall(r"\d+", numbers or bare)))
        for other in level.crossword.entries:
            if other.number in wanted and direction.lower() in ("", other.direction):
                yield other


def short_name(entry: Entry) -> str:
    """An entry's name where room is short: "14D"."""
    return f"{entry.number}{entry.direction[0].upper()}"


def draw_clue_bar(
    canvas: Canvas, area: FRect, cursor: Cursor, text: str, click: Callable[[], Request] | None = None
) -> FRect:
    """Draw an entry's name and text at the top of `area`, and return the rest.

    The text is never cut: it is set smaller, and if that is not enough the bar grows.
    """
    theme, entry = canvas.theme, cursor.entry
    is_wide = area.width > _WIDE_BAR
    arrow_width, name_width = (40, 92) if is_wide else (28, 44)
    width = max(40, area.width - 2 * arrow_width - name_width)
    usual_height, gap = (_LOW_BAR_HEIGHT, 4) if canvas.is_tight else (_BAR_HEIGHT, 6)
    sizes = (BODY, SMALL, SMALL - 1, TINY)
    for size in (LARGE, *sizes) if is_wide else sizes:
        height = len(canvas.wrap(text, width, size)) * size * LINE_SPACING
        if height <= usual_height - 2:
            break
    bar, rest = cut_top(area, clamp(height + 2, usual_height, area.height * 0.7), gap)
    canvas.box(bar, theme.tint(theme.player, 0.16) if cursor.active else theme.raised, BUTTON_RADIUS)
    before, middle = cut_left(bar, arrow_width)
    after, middle = cut_right(middle, arrow_width)
    if click:
        pressable(canvas, middle, "clue", click, None, focusable=False)
    for rect, step, label in ((before, -1, "Previous entry"), (after, 1, "Next entry")):
        pressable(canvas, inset(rect, 3), label, partial(cursor.next_entry, step), None, 8, focusable=False)
        x, y = rect.center
        canvas.line([(x - 3 * step, y - 6), (x + 3 * step, y), (x - 3 * step, y + 6)], theme.quiet, 2)
    if entry:
        name = entry.name if is_wide else short_name(entry)
        canvas.text(name, middle.midleft, BODY - 1, theme.text, bold=True, width=name_width)
    top = max(bar.top, bar.centery - height / 2)
    canvas.paragraph(text, FRect(middle.left + name_width, top, width, bar.bottom - top), size, theme.text)
    return rest


class _Line(NamedTuple):
    """One line of a wrapped clue."""

    entry: Entry
    text: str
    is_first: bool


class ClueLists:
    """The across and the down clues. They follow the cursor, and a click on one takes the cursor there."""

    def __init__(self, level: CrosswordLevel, choose: Callable[[Entry], Request | None]) -> None:
        self._level = level
        self._choose = choose
        self._lists = {direction: ScrollList(f"{direction} clues", _LINE_HEIGHT) for direction in DIRECTIONS}
        self._wrapped_for = 0.0, 0.0  # the width and the scale
        self._lines: dict[str, list[_Line]] = {}
        self._first_line: dict[int, int] = {}  # of each entry, in its list
        self._followed: dict[str, tuple[Entry, FRect]] = {}  # what each list last showed, and in what room

    def draw(self, canvas: Canvas, area: FRect, needs_work: Callable[[Entry], bool], cursor: Cursor) -> None:
        """Both lists, or in little room the one that the cursor runs along."""
        if area.width >= _ROOM_SIDE_BY_SIDE:
            parts = dict(zip(DIRECTIONS, columns(area, 2, 8), strict=True))
        elif area.height >= _ROOM_ONE_ABOVE_OTHER:
            parts = dict(zip(DIRECTIONS, rows(area, 2, 4), strict=True))
        else:
            parts = {cursor.direction: area}
        self._wrap(canvas, parts[cursor.direction].width - _NUMBER_WIDTH - 26)
        for direction, part in parts.items():
            heading, part = cut_top(part, 24)
            place = heading.left + 8, heading.centery - 1
            canvas.text(direction.title(), place, SMALL, canvas.theme.quiet, bold=True)
            self._draw_list(canvas, part, direction, needs_work, cursor)

    def _draw_list(
        self, canvas: Canvas, area: FRect, direction: str, needs_work: Callable[[Entry], bool], cursor: Cursor
    ) -> None:
        theme, lines, current = canvas.theme, self._lines[direction], cursor.entry
        followed = current if direction == cursor.direction else cursor.crossing
        partners = linked(self._level, current) if current else []
        if followed and self._followed.get(direction) != (followed, area):
            self._followed[direction] = followed, area
            self._bring_into_view(followed, int(area.height / _LINE_HEIGHT))
        shown = self._lists[direction].rows(canvas, area, len(lines))
        for entry, group in groupby(shown, key=lambda row: lines[row[0]].entry):
            parts = list(group)
            background = parts[0][1].union(parts[-1][1])
            fill = theme.tint(theme.search) if entry in partners else None
            if entry is followed:
                fill = theme.tint(theme.player) if entry is current else theme.raised
            pressable(canvas, background, entry.name, partial(self._choose, entry), fill, 6, focusable=False)
            if entry is followed:
                canvas.box(FRect(background.left + 2, background.top + 4, 3, background.height - 8), theme.player, 1.5)
            is_bright = fill is not None or needs_work(entry)
            colour = theme.text if is_bright else mix(theme.quiet, theme.panel, _FADING)
            for index, rect in parts:
                x, y = rect.left + _NUMBER_WIDTH, rect.centery
                if lines[index].is_first:
                    canvas.text(str(entry.number), (x - 4, y), SMALL, colour, bold=is_bright, align="right")
                canvas.text(lines[index].text, (x + 6, y), SMALL, colour)

    def _bring_into_view(self, entry: Entry, room: int) -> None:
        """Scroll as little as will show all of a clue, with some of its neighbours if there is room."""
        scroll_list, first = self._lists[entry.direction], self._first_line[entry.index]
        length = sum(line.entry is entry for line in self._lines[entry.direction])
        margin = clamp((room - length) // 2, 0, room // 3)
        scroll_list.first = min(max(scroll_list.first, first + length + margin - room), first - margin)

    def _wrap(self, canvas: Canvas, width: float) -> None:
        if self._wrapped_for == (width, canvas.scale):
            return
        self._wrapped_for = width, canvas.scale
        self._lines = {direction: [] for direction in DIRECTIONS}
        for entry in self._level.crossword.entries:
            lines = self._lines[entry.direction]
            self._first_line[entry.index] = len(lines)
            texts = canvas.wrap(self._level.clue(entry) or NO_CLUE, max(40, width), SMALL)
            lines += (_Line(entry, text, number == 0) for number, text in enumerate(texts))
