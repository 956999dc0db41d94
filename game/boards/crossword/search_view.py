"""A moment of a search for a fill: the words placed and withdrawn, the words left, and the arc being revised."""

import math
from typing import NamedTuple

from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.boards.crossword.drawing.camera import Viewport
from hintwise.game.boards.crossword.drawing.clues import short_name
from hintwise.game.boards.crossword.drawing.sheet import PEN, WASH, Sheet
from hintwise.game.boards.search_view import SearchView
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import clamp, cut_bottom, cut_right, cut_top
from hintwise.game.ui.theme import GAP, TINY, Colour
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.answers import plural
from hintwise.solvers.crossword.grid import EMPTY, Entry, Rows, Write, spelling, written
from hintwise.solvers.search.recording.record import Frame
from hintwise.solvers.steps import Revision

_CHIP_WIDTH, _CHIP_HEIGHT = 84, 22
_LINE_HEIGHT = 20
_SMALLEST_WITH_TABLE = 120
_MAX_DIGITS = 5  # a count this long fills its bar
_BAR_STEPS = 16  # the lengths that a bar can have, so that few sprites are needed
_MAX_WITHDRAWN = 12  # words named

Words = list[tuple[Entry, str]]


class DomainSize(NamedTuple):
    """How many words an entry has, and how many it had before the latest step."""

    entry: Entry
    now: int
    before: int


def words_left(level: CrosswordLevel, position: Rows, frame: Frame) -> list[DomainSize]:
    """The entries that still need a word, the tightest first."""
    rules, record = level.crossword, frame.record
    if record.revisions and frame.node:  # inference struck out more than the letters on the grid show
        before = rules.searches.words_left(position)
        for node in frame.node.ancestry[:-1]:
            before = _revised(before, record.revisions_in(record.born[node]))
        now = _revised(before, frame.revisions)
    else:
        before = rules.searches.words_left(position, frame.path[:-1])
        now = rules.searches.words_left(position, frame.path)
    done = {index for index, word in frame.path if EMPTY not in word}
    left = [DomainSize(each, now[each.index], before[each.index]) for each in rules.entries if each.index not in done]
    return sorted(left, key=lambda words: words.now)


def _revised(counts: list[int], revisions: list[Revision]) -> list[int]:
    counts = counts.copy()
    for revision in revisions:
        counts[revision.variable] = revision.after
    return counts


class CrosswordSearchView(SearchView[CrosswordLevel]):
    """Draws the grid, and beside it how many words each entry has left."""

    def draw(self, canvas: Canvas, area: FRect, view: View[Rows, Write], frame: Frame) -> None:
        level, position = self.level, view.position
        rules = level.crossword
        placed = [(rules.entries[index], word) for index, word in frame.path]
        withdrawn = _withdrawn(level, frame)
        rows = written(position, spelling(position, placed))
        left = words_left(level, position, frame)
        is_solved = frame.is_last and frame.record.solution.status == "solved"
        if is_solved:  # the user's code need not expand its answer, or anything at all
            rows = rules.after(frame.record.solution.moves, position)
            if left or frame.record.hides_frontier:
                placed, left = [], []

        foot, area = cut_bottom(area, _LINE_HEIGHT if min(area.size) >= _SMALLEST_WITH_TABLE else 0)
        table, area = _split(area, level.size) if foot.height else (None, area)
        sheet = Sheet(canvas, Viewport.whole(canvas, area, level.size), level)
        sheet.paper()
        stuck = [words.entry for words in left if not words.now]
        latest = placed[-1][0].squares if placed and not is_solved else ()
        sheet.wash({square for entry in stuck for square in entry.squares}, WASH.error)
        sheet.wash(latest, WASH.player, 0.45)
        arc = frame.revisions[-1] if frame.revisions and not is_solved else None
        if arc:
            sheet.wash(rules.entries[arc.variable].squares, WASH.search if arc.after else WASH.error, 0.55)
        sheet.letters(rows)
        gone = {(row, col): letter for row, col, letter in spelling(rows, withdrawn) if rows[row][col] == EMPTY}
        sheet.write(gone, PEN.quiet, bold=False)
        sheet.strike(gone)
        for entry in stuck:
            sheet.underline(entry, PEN.error)
        if arc:
            cause = rules.entries[arc.neighbour].squares
            sheet.outline(cause, PEN.search)
            for square in set(cause).intersection(rules.entries[arc.variable].squares):
                sheet.ring(square, PEN.search)
        else:
            sheet.outline(latest, canvas.theme.player)
        if table:
            whole_words = [(entry, word) for entry, word in dict(placed).items() if EMPTY not in word]
            _draw_table(canvas, table, left, whole_words, rules.entries[arc.variable] if arc else None)
            _draw_foot(canvas, foot, level, withdrawn, arc)

    def name_mark(self, mark: tuple[int, str]) -> str:
        return mark[1].replace(EMPTY, "_")

    def name_node(self, view: View[Rows, Write], frame: Frame) -> str:
        if not frame.path:
            return "the grid as it stands"
        index, word = frame.path[-1]
        return f"{word} in {self.level.crossword.entries[index].name}"


def _draw_foot(canvas: Canvas, rect: FRect, level: CrosswordLevel, withdrawn: Words, arc: Revision | None) -> None:
    """The arc that was just revised, or else the words that were withdrawn."""
    if arc:
        entry, neighbour = (short_name(level.crossword.entries[index]) for index in (arc.variable, arc.neighbour))
        text = f"Arc {entry}–{neighbour}: {entry} keeps {arc.after:,} of {plural(arc.before, 'word')}"
        if canvas.measure(text, TINY, bold=True) > rect.width:
            text = f"{entry}–{neighbour}: {arc.before:,} → {arc.after:,}"
        canvas.text(text, rect.midleft, TINY, canvas.theme.search, bold=True, width=rect.width)
    elif withdrawn:
        text = "Withdrew " + ", ".join(word for _, word in withdrawn[:_MAX_WITHDRAWN])
        canvas.text(text, rect.midleft, TINY, canvas.theme.error, width=rect.width)


def _withdrawn(level: CrosswordLevel, frame: Frame) -> Words:
    """The words that were taken back to make way for the latest, the last placed first."""
    if not frame.withdrawn:
        return []
    before = frame.record.frame(frame.steps - 1).path[-frame.withdrawn :]
    return [(level.crossword.entries[index], word) for index, word in reversed(before)]


def _split(area: FRect, size: tuple[int, int]) -> tuple[FRect, FRect]:
    """Room for the table, beside the grid or under it, and room for the grid."""
    spare = area.width - area.height * size[1] / size[0] - GAP
    if spare >= _CHIP_WIDTH / 2:
        return cut_right(area, clamp(spare, 1.5 * _CHIP_WIDTH, 4 * _CHIP_WIDTH), GAP)
    lines = (area.height - area.width * size[0] / size[1] - _LINE_HEIGHT) // _CHIP_HEIGHT
    fewest = 2 if area.height > 300 else 1
    return cut_bottom(area, _LINE_HEIGHT + _CHIP_HEIGHT * clamp(lines, fewest, 6), 4)


def _draw_table(canvas: Canvas, area: FRect, left: list[DomainSize], placed: Words, revised: Entry | None) -> None:
    """The entries that still need a word, the tightest first; then, if there is room, the words placed."""
    theme = canvas.theme
    heading, area = cut_top(area, _LINE_HEIGHT)
    lines = max(1, int(area.height / _CHIP_HEIGHT + 0.01))
    needed = math.ceil((len(left) + len(placed)) / lines)
    across = clamp(needed, 1, int(area.width / _CHIP_WIDTH))
    room, width = across * lines, area.width / across
    if not left:
        title = "Every entry has its word"
    elif len(left) > room and across > 2:
        title = f"Words left, in the tightest {room} of {len(left)}"
    else:
        title = "Words left"
    canvas.text(title, heading.midleft, TINY, theme.quiet, bold=True, width=heading.width)
    chip = FRect(area.topleft, (width - 4, _CHIP_HEIGHT - 3))
    places = [chip.move(column * width, line * _CHIP_HEIGHT) for line in range(lines) for column in range(across)]
    shown = left[:room]
    if out_of_sight := [words for words in left[room:] if words.entry == revised]:
        shown[-1:] = out_of_sight
    for rect, words in zip(places, shown, strict=False):
        _draw_count(canvas, rect, words)
        if words.entry == revised:
            canvas.box(rect, theme.search, 5, outline=1.5)
    for rect, (entry, word) in zip(places[len(shown) :], reversed(placed), strict=False):
        _label(canvas, rect, entry, word, theme.quiet)


def _draw_count(canvas: Canvas, rect: FRect, words: DomainSize) -> None:
    """An entry's number of words, over a bar that grows with each tenfold. What the step took off it is red."""
    theme = canvas.theme
    canvas.box(rect, theme.raised if words.now else theme.tint(theme.error), 5)
    for count, colour in ((words.before, theme.tint(theme.error, 0.2)), (words.now, theme.tint(theme.search, 0.35))):
        share = math.ceil(min(1, math.log10(1 + count) / _MAX_DIGITS) * _BAR_STEPS) / _BAR_STEPS
        canvas.box(FRect(rect.topleft, (rect.width * share, rect.height)), colour, 5)
    change = f"{words.before:,} → {words.now:,}"
    fits = canvas.measure(f"{short_name(words.entry)} {change}", TINY, bold=True) + 10 < rect.width
    _label(canvas, rect, words.entry, change if words.now < words.before and fits else f"{words.now:,}", theme.text)


def _label(canvas: Canvas, rect: FRect, entry: Entry, text: str, colour: Colour) -> None:
    name = entry.name if rect.width > 2 * _CHIP_WIDTH else short_name(entry)
    taken = canvas.text(name, (rect.left + 5, rect.centery), TINY, colour)
    place = rect.right - 5, rect.centery
    canvas.text(text, place, TINY, colour, bold=True, align="right", width=rect.width - taken - 10)
