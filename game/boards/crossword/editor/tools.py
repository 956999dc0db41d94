"""The crossword editor: blocks with symmetry, letters, autofill and clues."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, product
from pathlib import Path
from typing import Literal, get_args

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.crossword.drawing.camera import GridCamera
from hintwise.game.boards.crossword.drawing.clues import draw_clue_bar
from hintwise.game.boards.crossword.drawing.sheet import Sheet
from hintwise.game.boards.crossword.editor import drafts, fills, menus
from hintwise.game.boards.crossword.editor.side_lists import SideLists
from hintwise.game.boards.crossword.jobs import Listing
from hintwise.game.boards.crossword.words import word_choice
from hintwise.game.boards.crossword.writing.cursor import Cursor, is_letter_key, typed_letters
from hintwise.game.boards.crossword.writing.letter_pad import alphabet, draw_letter_pad
from hintwise.game.boards.editor import Editor
from hintwise.game.requests import HANDLED, Action, Choose, Compute, Refuse, Replace, Request
from hintwise.game.tasks.task import Question, Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import is_click, is_drag, key_of
from hintwise.game.ui.layout import Point, clamp, cut_bottom, cut_right
from hintwise.game.ui.theme import TINY, rgb
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.crossword.word_lists.word_files import clue_bank
from hintwise.levels.level import Size
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Bar, Rows, Write

Tool = Literal["Blocks", "Letters", "Region", "Circles", "Bars"]

_USUAL_TOOLS: tuple[Tool, ...] = "Blocks", "Letters", "Region"
_RARE_TOOLS: tuple[Tool, ...] = "Circles", "Bars"
_MARK_KEYS = ("#", ".", "*", "|")
_LIST_WIDTHS = 190, 320
_COUNTS_HEIGHT = 34
_FILL_INK = rgb(0x2B5FB8)  # the paper is light in both themes


class CrosswordEditor(Editor[CrosswordLevel]):
    """A click uses the chosen tool. The keyboard types letters and marks at the cursor, whatever the tool."""

    wants_text = True
    verdict = staticmethod(fills.verdict)
    instruction = "Type your own entries, add blocks, fill, then write clues"
    _cursor: Cursor  # both begin with the first draft
    _lists: SideLists

    def __init__(self) -> None:
        self.tool: Tool = "Letters"
        self.symmetry: drafts.Symmetry = "half turn"
        self.camera = GridCamera()
        self._has_pad = False
        self._corners: tuple[Square, Square] | None = None  # of the region
        self._fills_seen: dict[Rows, list[list[str]]] = {}  # for each start, the words of each fill, longest first
        self._dragged_sign: str | None = None  # BLOCK while the held button places blocks, EMPTY while it removes them

    def adopt(self, level: CrosswordLevel) -> CrosswordLevel:
        draft = level.changed(moves=())
        self._cursor = Cursor(draft.crossword.grid, lambda square: True, active=self.tool == "Letters")
        self._lists = SideLists(draft, self._cursor, shows_clues=False)
        if level.credit == clue_bank().credit:  # it is no author's name
            draft = draft.changed(credit="", notes=f"{level.notes} {level.credit}".strip())
        if level.crossword.solution or not level.moves:
            return draft
        return drafts.redrawn(draft, level.crossword.after(level.moves))

    def resized(self, draft: CrosswordLevel, size: Size) -> CrosswordLevel:
        rows, cols = size
        letters = [row[:cols].ljust(cols, EMPTY) for row in drafts.letters_of(draft)[:rows]]
        letters += [EMPTY * cols] * (rows - len(letters))
        return drafts.redrawn(draft, tuple(letters))

    def draw(self, canvas: Canvas, area: FRect, draft: CrosswordLevel, marked: Sequence[Square]) -> None:
        self._follow(draft)
        cursor, letters, lists = self._cursor, drafts.letters_of(draft), self._lists
        side, area = cut_right(area, clamp(area.width - area.height, *_LIST_WIDTHS), 8)
        lists.draw(canvas, side)
        foot, area = cut_bottom(area, _COUNTS_HEIGHT, 4)
        canvas.paragraph(lists.counts(), foot, TINY, canvas.theme.quiet)
        clue = lists.clue(cursor.entry) if cursor.entry else "In no entry"
        area = draw_clue_bar(canvas, area, cursor, clue, lists.ask_for_clue)
        if self._has_pad:
            area = draw_letter_pad(canvas, area, alphabet("".join(letters) + "A"), partial(self._type, draft))
        sheet = Sheet(canvas, self.camera.viewport(canvas, area, draft.size, cursor.square), draft)
        sheet.paper()
        if self.tool == "Region" and self._corners:
            sheet.wash(self._squares_to_fill(draft), canvas.theme.search)
        sheet.cursor(cursor)
        sheet.letters(letters, skip={*draft.rebus_texts, *draft.autofilled})
        sheet.write({(row, col): letters[row][col] for row, col in draft.autofilled}, _FILL_INK, bold=False)
        for entry in set(chain(*lists.repeats)):
            sheet.underline(entry, canvas.theme.hint)
        sheet.write(draft.rebus_texts, canvas.theme.ink)
        sheet.outline(marked, canvas.theme.error)

    def respond(self, event: Event, draft: CrosswordLevel) -> Request | None:
        self._follow(draft)
        cursor, key = self._cursor, key_of(event)
        if hasattr(event, "pos"):
            return self._use_pointer(event, draft)
        if self.camera.turn_wheel(event) or cursor.handle_key(key):
            return HANDLED
        for action in self._lists.actions():
            if key in action.keys and action.enabled:
                return action.run()
        if not cursor.active:
            return None
        if letters := typed_letters(event, dotted_i=draft.has_dotted_i):
            return self._type(draft, letters)
        if key in _MARK_KEYS:
            return self._mark(draft, key)
        if key in ("Backspace", "Delete"):
            return self._erase(draft, back=key == "Backspace")
        if key == "Enter":
            return self._lists.ask_for_clue()
        return HANDLED if is_letter_key(event) or cursor.takes(key) else None

    def actions(self, draft: CrosswordLevel) -> Sequence[Action]:
        letters, squares = drafts.letters_of(draft), self._squares_to_fill(draft)
        filled = squares.intersection(draft.autofilled)
        has_gaps = any(letters[row][col] == EMPTY for row, col in squares)
        cleared = drafts.erased(letters, filled)
        fill = Action("Fill", lambda: self._fill(draft, fills.ways_to_finish(draft, squares)), ("F7",))
        if not has_gaps:
            fill = Action("Next fill", partial(self._next_fill, draft, cleared), ("F7",), enabled=bool(filled))
        return (
            *map(self._tool_switch, _USUAL_TOOLS),
            Action("More…", partial(self._more, draft), on=True if self.tool in _RARE_TOOLS else None),
            Action("New grid…", partial(menus.new_grid, draft)),
            Action("Add blocks", partial(menus.add_blocks, draft)),
            fill,
            Action("Clear fill", lambda: Replace(drafts.redrawn(draft, cleared)), enabled=bool(filled)),
            Action("Word lists…", partial(menus.word_lists, draft)),
            Action("Title, export…", partial(menus.export, draft)),
        )

    def question(self, draft: CrosswordLevel) -> Question[Listing]:
        self._follow(draft)
        return self._lists.question()

    def dropped(self, path: Path, draft: CrosswordLevel) -> Request | None:
        return menus.add_list(draft, path) if word_choice.may_hold_words(path) else None

    def keys(self) -> Sequence[tuple[str, str]]:
        always = ("F5", "choose a word"), ("F6", "reject a word"), ("F8", "find clues")
        if not self._cursor.active:
            return ("Arrows", "cursor"), *always
        return ("#", "block"), ("Enter", "clue"), *always, ("*", "circle"), ("|", "bar"), ("Esc", "done")

    def takes(self, key: str) -> bool:
        return self._cursor.takes(key) or (self._cursor.active and key in _MARK_KEYS)

    def update(self, seconds: float, calm: bool) -> bool:
        return self._cursor.glide(seconds, calm)

    def _follow(self, draft: CrosswordLevel) -> None:
        """Fit the cursor and the lists to a draft that may be new."""
        if self._lists.draft is not draft:
            (row, col), (rows, cols) = self._cursor.square, draft.size
            self._cursor.grid = draft.crossword.grid
            self._cursor.go((min(row, rows - 1), min(col, cols - 1)))
            self._lists = SideLists(draft, self._cursor, self._lists.shows_clues)

    def _choose(self, tool: Tool) -> None:
        self.tool = tool
        self._cursor.active = tool == "Letters"

    def _tool_switch(self, tool: Tool) -> Action:
        return Action(tool, partial(self._choose, tool), on=tool == self.tool)

    def _more(self, draft: CrosswordLevel) -> Request:
        blank = drafts.redrawn(draft.changed(clues=None), drafts.without_letters(drafts.letters_of(draft)))
        symmetries = [
            Action(f"Symmetry: {name}", partial(setattr, self, "symmetry", name), on=name == self.symmetry)
            for name in get_args(drafts.Symmetry)
        ]
        pad = Action("Letters to click", partial(setattr, self, "_has_pad", not self._has_pad), on=self._has_pad)
        clear = Action("Clear all letters and clues", partial(Replace, blank))
        return Choose("More tools", [*map(self._tool_switch, _RARE_TOOLS), *symmetries, pad, clear])

    def _squares_to_fill(self, draft: CrosswordLevel) -> set[Square]:
        """The squares of the entries that touch the region; with another tool, those of all entries."""
        through = draft.crossword.grid.through
        if self.tool != "Region" or self._corners is None:
            return set(through)
        rows, cols = (range(min(ends), max(ends) + 1) for ends in zip(*self._corners, strict=True))
        return {square for at in product(rows, cols) for entry in through.get(at, ()) for square in entry.squares}

    def _fill(self, draft: CrosswordLevel, tasks: Sequence[CrosswordLevel]) -> Request:
        squares = self._squares_to_fill(draft)
        task = Task(fills.autofill, draft, tasks, squares)
        return Compute("Filling the grid…", task, lambda fill: Replace(drafts.with_fill(draft, fill, squares)))

    def _next_fill(self, draft: CrosswordLevel, cleared: Rows) -> Request:
        """A fill that lacks a word of this one, and of each that was passed over before, so that none comes twice."""
        letters = drafts.letters_of(draft)
        entries = [entry for entry in draft.crossword.entries if EMPTY in entry.pattern(cleared)]
        words = sorted((entry.pattern(letters) for entry in entries), key=len, reverse=True)
        seen = self._fills_seen.setdefault(cleared, [])
        avoided = [next((word for word in old if word not in words), old[0]) for old in seen if old != words]
        seen.append(words)
        return self._fill(draft, [fills.free_fill(draft, cleared, [*avoided, word]) for word in words])

    def _use_pointer(self, event: Event, draft: CrosswordLevel) -> Request | None:
        cursor, square = self._cursor, self.camera.square_at(event.pos)
        if not is_drag(event):
            self._dragged_sign = None
        if square and self._dragged_sign:
            is_done = _is_block(draft, square) == (self._dragged_sign == BLOCK)
            return HANDLED if is_done else Replace(self._toggle_block(draft, square), continues=True)
        if square and self.tool == "Region" and (is_click(event) or is_drag(event)):
            self._corners = self._corners[0] if self._corners and is_drag(event) else square, square
            return HANDLED
        if square is None or not is_click(event):
            return None
        if self.tool == "Letters":
            cursor.click(square)
            return HANDLED
        if self.tool == "Bars":
            return self._bar(draft, self._nearest_bar(square, event.pos))
        cursor.go(square)
        if self.tool == "Blocks":
            self._dragged_sign = EMPTY if _is_block(draft, square) else BLOCK
        return self._mark(draft, "#" if self.tool == "Blocks" else "*")

    def _mark(self, draft: CrosswordLevel, key: str) -> Request:
        """Put a block, a circle or a bar at the cursor, or take it away."""
        row, col = square = self._cursor.square
        if key == "|":
            return self._bar(draft, (row, col, "right" if self._cursor.direction == "across" else "below"))
        if key != "*":
            return Replace(self._toggle_block(draft, square))
        if _is_block(draft, square):
            return Refuse("A block cannot have a circle.", (square,))
        return Replace(draft.changed(circles=drafts.toggled(draft.circles, {square})))

    def _toggle_block(self, draft: CrosswordLevel, square: Square) -> CrosswordLevel:
        """The draft with a block placed or removed, on a square and on its symmetric partner."""
        squares = drafts.symmetric_squares(square, draft.size, self.symmetry)
        if _is_block(draft, square):
            return drafts.with_writes(draft, [(*each, "") for each in squares if _is_block(draft, each)])
        return drafts.with_writes(draft, [(*each, BLOCK) for each in squares])

    def _bar(self, draft: CrosswordLevel, bar: Bar) -> Request:
        if not (bars := drafts.symmetric_bars(bar, draft.size, self.symmetry)):
            return Refuse("A bar must be between two squares.")
        return Replace(drafts.redrawn(draft, drafts.letters_of(draft), drafts.toggled(draft.bars, bars)))

    def _nearest_bar(self, square: Square, point: Point) -> Bar:
        row, col = square
        x, y = self.camera.grid.centre(square)
        across, down = point[0] - x, point[1] - y
        if abs(across) >= abs(down):
            return (row, col - 1, "right") if across < 0 else (row, col, "right")
        return (row - 1, col, "below") if down < 0 else (row, col, "below")

    def _type(self, draft: CrosswordLevel, letters: Sequence[str]) -> Request:
        if not letters:  # the pad's key to erase
            return self._erase(draft, back=True)
        cursor, writes = self._cursor, list[Write]()
        for letter in letters:
            writes.append((*cursor.square, letter))
            cursor.advance(1)
        if _is_block(draft, writes[0][:2]):
            return Refuse("A block cannot hold a letter. Press # to remove it.", (cursor.square,))
        return Replace(drafts.with_writes(draft, writes))

    def _erase(self, draft: CrosswordLevel, *, back: bool) -> Request:
        cursor, letters = self._cursor, drafts.letters_of(draft)
        if back and letters[cursor.square[0]][cursor.square[1]] == EMPTY:
            cursor.advance(-1)
        row, col = cursor.square
        if letters[row][col] == BLOCK:
            return Replace(self._toggle_block(draft, cursor.square))
        return HANDLED if letters[row][col] == EMPTY else Replace(drafts.with_writes(draft, [(row, col, "")]))


def _is_block(draft: CrosswordLevel, square: Square) -> bool:
    row, col = square
    return drafts.letters_of(draft)[row][col] == BLOCK
