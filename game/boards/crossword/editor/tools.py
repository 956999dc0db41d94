"""The crossword editor: blocks with symmetry, letters, autofill and clues."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.crossword import jobs
from hintwise.game.boards.crossword.drawing.camera import GridCamera
from hintwise.game.boards.crossword.drawing.clues import draw_clue_bar
from hintwise.game.boards.crossword.drawing.sheet import Sheet
from hintwise.game.boards.crossword.editor import drafts
from hintwise.game.boards.crossword.writing.cursor import Cursor, is_letter_key, typed_letters
from hintwise.game.boards.crossword.writing.letter_pad import alphabet, draw_letter_pad
from hintwise.game.boards.editor import Editor
from hintwise.game.requests import HANDLED, Action, Ask, Choose, Compute, Notice, Refuse, Replace, Request
from hintwise.game.tasks.task import Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import is_click, is_drag, key_of
from hintwise.game.ui.layout import Point
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.level import Size
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Bar, Entry, Write

Tool = Literal["Blocks", "Letters", "Circles", "Bars"]

_MARK_KEYS = ("#", ".", "*", "|")


class CrosswordEditor(Editor[CrosswordLevel]):
    """A click uses the chosen tool. The keyboard types letters and marks at the cursor, whatever the tool."""

    wants_text = True
    instruction = "Place blocks, fill in the answers, then write clues"

    def __init__(self) -> None:
        self.tool: Tool = "Blocks"
        self.symmetry: drafts.Symmetry = "half turn"
        self.camera = GridCamera()
        self._cursor: Cursor | None = None
        self._dragged_sign: str | None = None  # BLOCK while the held button places blocks, EMPTY while it removes them

    def adopt(self, level: CrosswordLevel) -> CrosswordLevel:
        draft = level.changed(moves=())
        if level.crossword.solution or not level.moves:
            return draft
        return drafts.redrawn(draft, level.crossword.after(level.moves))

    def resized(self, draft: CrosswordLevel, size: Size) -> CrosswordLevel:
        return drafts.resized(draft, size)

    def draw(self, canvas: Canvas, area: FRect, draft: CrosswordLevel, marked: Sequence[Square]) -> None:
        cursor, letters = self._cursor_in(draft), drafts.letters_of(draft)
        clue = "This square is in no entry"
        if cursor.entry:
            clue = draft.clue(cursor.entry) or "No clue yet"
        area = draw_clue_bar(canvas, area, cursor, clue)
        if self.tool == "Letters":
            area = draw_letter_pad(canvas, area, alphabet("".join(letters) + "A"), partial(self._press, draft))
        sheet = Sheet(canvas, self.camera.viewport(canvas, area, draft.size, cursor.square), draft)
        sheet.paper()
        sheet.cursor(cursor)
        sheet.letters(letters, skip=draft.rebus_texts)
        sheet.write(draft.rebus_texts, canvas.theme.ink)
        sheet.outline(marked, canvas.theme.error)

    def respond(self, event: Event, draft: CrosswordLevel) -> Request | None:
        cursor, key = self._cursor_in(draft), key_of(event)
        if hasattr(event, "pos"):
            return self._use_pointer(event, draft)
        if self.camera.turn_wheel(event) or cursor.handle_key(key):
            return HANDLED
        if not cursor.active:
            return None
        if letters := typed_letters(event, dotted_i=draft.has_dotted_i):
            return self._type(draft, letters)
        if key in _MARK_KEYS:
            return self._mark(draft, key)
        if key in ("Backspace", "Delete"):
            return self._erase(draft, back=key == "Backspace")
        if key == "Enter":
            return self._ask_for_clue(draft, cursor.entry)
        return HANDLED if is_letter_key(event) or cursor.takes(key) else None

    def actions(self, draft: CrosswordLevel) -> Sequence[Action]:
        letters, entry = drafts.letters_of(draft), self._cursor_in(draft).entry
        blank = drafts.without_letters(letters)
        return (
            *(Action(tool, partial(self._choose, tool), on=tool == self.tool) for tool in get_args(Tool)),
            Action("Symmetry…", self._symmetry_menu),
            Action("Word list…", partial(_ask_for_words, draft)),
            Action("Autofill", partial(_autofill, draft), ("F7",), enabled=not draft.solution),
            Action(
                "Clear letters",
                lambda: Replace(drafts.redrawn(draft, blank).changed(clues=None)),
                enabled=letters != blank,
            ),
            Action("Write clue…", partial(self._ask_for_clue, draft, entry), enabled=entry is not None),
            Action("Find clues", partial(_find_clues, draft), ("F8",), enabled=letters != blank),
        )

    def keys(self) -> Sequence[tuple[str, str]]:
        if not (self._cursor and self._cursor.active):
            return ("Arrows", "cursor"), ("F7", "autofill")
        return (("#", "block"), ("Enter", "clue"), ("F7", "autofill"), ("*", "circle"), ("|", "bar"), ("Esc", "done"))

    def takes(self, key: str) -> bool:
        cursor = self._cursor
        return cursor is not None and (cursor.takes(key) or (cursor.active and key in _MARK_KEYS))

    def update(self, seconds: float, calm: bool) -> bool:
        return self._cursor is not None and self._cursor.glide(seconds, calm)

    def _cursor_in(self, draft: CrosswordLevel) -> Cursor:
        """The cursor, fitted to a draft that may have a new shape."""
        grid = draft.crossword.grid
        if self._cursor is None:
            self._cursor = Cursor(grid, lambda square: True, active=False)
        cursor = self._cursor
        if cursor.grid is not grid:
            cursor.grid = grid
            cursor.go((min(cursor.square[0], grid.size[0] - 1), min(cursor.square[1], grid.size[1] - 1)))
        return cursor

    def _choose(self, tool: Tool) -> None:
        self.tool = tool
        if self._cursor:
            self._cursor.active = tool == "Letters"

    def _symmetry_menu(self) -> Request:
        choices = [
            Action(name.capitalize(), partial(setattr, self, "symmetry", name), on=name == self.symmetry)
            for name in get_args(drafts.Symmetry)
        ]
        return Choose("Symmetry of blocks and bars", choices)

    def _use_pointer(self, event: Event, draft: CrosswordLevel) -> Request | None:
        cursor, square = self._cursor_in(draft), self.camera.square_at(event.pos)
        if not is_drag(event):
            self._dragged_sign = None
        if square and self._dragged_sign:
            is_done = _is_block(draft, square) == (self._dragged_sign == BLOCK)
            return HANDLED if is_done else Replace(self._toggle_block(draft, square), continues=True)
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
        cursor = self._cursor_in(draft)
        row, col = square = cursor.square
        if key == "|":
            return self._bar(draft, (row, col, "right" if cursor.direction == "across" else "below"))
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
        x, y = self.camera.centre(square)
        across, down = point[0] - x, point[1] - y
        if abs(across) >= abs(down):
            return (row, col - 1, "right") if across < 0 else (row, col, "right")
        return (row - 1, col, "below") if down < 0 else (row, col, "below")

    def _press(self, draft: CrosswordLevel, letter: str) -> Request:
        return self._type(draft, [letter]) if letter else self._erase(draft, back=True)

    def _type(self, draft: CrosswordLevel, letters: Sequence[str]) -> Request:
        cursor, writes = self._cursor_in(draft), list[Write]()
        for letter in letters:
            writes.append((*cursor.square, letter))
            cursor.advance(1)
        if _is_block(draft, writes[0][:2]):
            return Refuse("A block cannot hold a letter. Press # to remove it.", (cursor.square,))
        return Replace(drafts.with_writes(draft, writes))

    def _erase(self, draft: CrosswordLevel, *, back: bool) -> Request:
        cursor, letters = self._cursor_in(draft), drafts.letters_of(draft)
        if back and letters[cursor.square[0]][cursor.square[1]] == EMPTY:
            cursor.advance(-1)
        row, col = cursor.square
        if letters[row][col] == BLOCK:
            return Replace(self._toggle_block(draft, cursor.square))
        return HANDLED if letters[row][col] == EMPTY else Replace(drafts.with_writes(draft, [(row, col, "")]))

    def _ask_for_clue(self, draft: CrosswordLevel, entry: Entry | None) -> Request:
        if entry is None:
            return Refuse("This square is in no entry.")

        def keep(clue: str) -> Request:
            self._cursor_in(draft).next_entry(1)
            return Replace(drafts.with_clue(draft, entry, clue))

        word = entry.pattern(drafts.letters_of(draft)).replace(EMPTY, "_")
        return Ask(f"Clue for {entry.name}, {word}", keep, draft.clue(entry))


def _is_block(draft: CrosswordLevel, square: Square) -> bool:
    row, col = square
    return drafts.letters_of(draft)[row][col] == BLOCK


def _autofill(draft: CrosswordLevel) -> Request:
    task = Task(jobs.autofill, draft, drafts.letters_of(draft))
    return Compute("Filling the grid…", task, lambda letters: Replace(drafts.redrawn(draft, letters)))


def _find_clues(draft: CrosswordLevel) -> Request:
    clued = drafts.with_bank_clues(draft)
    return Notice("No built-in clue was found for the words that need one.") if clued is draft else Replace(clued)


def _ask_for_words(draft: CrosswordLevel) -> Request:
    def use(name: str) -> Request:
        return Replace(draft.changed(words=name.strip() or "english").located(Path.cwd()).checked())

    return Ask('Word list: "english", or the path of a file', use, draft.words if isinstance(draft.words, str) else "")
