"""Setting up a knight's tour: holes, the start, numbers, and open or closed."""

import secrets
from collections.abc import Sequence
from typing import Literal

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.editor import Editor
from hintwise.game.boards.knight import jobs
from hintwise.game.boards.knight.cursor import kept_on, stepped
from hintwise.game.boards.knight.painter import TourPainter
from hintwise.game.requests import HANDLED, Action, Ask, Compute, Replace, Request
from hintwise.game.tasks.task import Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.keys import ARROWS, is_click, is_drag, key_of
from hintwise.game.ui.theme import faded
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.level import Size
from hintwise.solvers.answers import Square

Tool = Literal["holes", "start", "numbers"]
Edit = Literal["cut", "fill", "start"]  # a change to one square


class KnightEditor(Editor[KnightLevel]):
    """Tools for holes, the start and numbers, which the pointer or a cursor applies."""

    instruction = "Click to cut holes or set numbers, and drag the knight to move the start"
    verdict = staticmethod(jobs.verdict)

    def __init__(self) -> None:
        self.grid = Grid()  # where the squares were last drawn
        self._tool: Tool = "holes"
        self._drag: Edit | None = None  # what the held button does
        self._drag_has_changed = False
        self._cursor: Square | None = None

    def adopt(self, level: KnightLevel) -> KnightLevel:
        """The level with its visited squares as holes. A closed or numbered tour needs them, and keeps them."""
        path = level.rules.after(level.moves)
        if level.closed or level.numbers or len(path) in (0, len(level.board)):
            return level.changed(moves=(), start=path[0] if path else None)
        return level.changed(moves=(), start=path[-1], holes=tuple(sorted({*level.holes, *path[:-1]})))

    def resized(self, draft: KnightLevel, size: Size) -> KnightLevel:
        rows, cols = size
        holes = tuple((row, col) for row, col in draft.holes if row < rows and col < cols)
        start = draft.start if draft.start and draft.start[0] < rows and draft.start[1] < cols else None
        return _with_fitting_numbers(draft.changed(rows=rows, cols=cols, holes=holes, start=start))

    def draw(self, canvas: Canvas, area: FRect, draft: KnightLevel, marked: Sequence[Square]) -> None:
        painter = TourPainter(canvas, area, draft.board, labels=True)
        self.grid = painter.grid
        painter.squares()
        painter.printed()
        if hovered := self.grid.square_at(canvas.controls.pointer):
            painter.wash([hovered], faded(painter.canvas.theme.player, 0.25))
        if draft.start:
            painter.knight(draft.start)
        painter.mark_errors(marked)
        if self._cursor:
            painter.outline(kept_on(draft.board, self._cursor), painter.canvas.theme.text)

    def respond(self, event: Event, draft: KnightLevel) -> Request | None:
        key = key_of(event)
        if key in ARROWS or (key == "Enter" and not self._cursor):
            self._cursor = stepped(draft.board, self._cursor, ARROWS[key]) if self._cursor else (draft.rows - 1, 0)
            return HANDLED
        if key == "Enter" and self._cursor:
            square = kept_on(draft.board, self._cursor)  # the board may have shrunk under it
            if self._tool == "numbers":
                return _ask_number(draft, square)
            return Replace(_edited(draft, square, self._edit_at(draft, square)))
        if is_click(event) and (clicked := self.grid.square_at(event.pos)):
            self._cursor, self._drag_has_changed = None, False
            if self._tool == "numbers" and clicked != draft.start:
                return _ask_number(draft, clicked)
            self._drag = "start" if clicked == draft.start else self._edit_at(draft, clicked)
            return self._drag_to(draft, clicked)
        if not is_drag(event):
            self._drag = None
        elif passed := self.grid.square_at(event.pos):
            return self._drag_to(draft, passed)
        return None

    def _edit_at(self, draft: KnightLevel, square: Square) -> Edit:
        """What the tool would do to a square."""
        if self._tool == "start":
            return "start"
        return "fill" if square in draft.holes else "cut"

    def _drag_to(self, draft: KnightLevel, square: Square) -> Request:
        # A dragged knight passes over holes and numbers, and a dragged cut passes around the knight.
        taken = *draft.holes, *draft.board.number_on
        in_the_way = taken if self._drag == "start" and self._drag_has_changed else (draft.start,)
        if not self._drag or square in in_the_way:
            return HANDLED
        edited = _edited(draft, square, self._drag)
        if edited == draft:
            return HANDLED
        request = Replace(edited, continues=self._drag_has_changed)
        self._drag_has_changed = True
        return request

    def actions(self, draft: KnightLevel) -> Sequence[Action]:
        def choose(tool: Tool) -> None:
            self._tool = tool

        def change(**keys: object) -> Request:
            return Replace(draft.changed(**keys))

        cut = Compute("Cutting holes", Task(jobs.random_holes, draft, secrets.randbelow(10**6)), Replace)
        thin = Compute("Taking numbers away", Task(jobs.fewer_numbers, draft), Replace)
        return (
            Action("Cut holes", lambda: choose("holes"), ("X",), on=self._tool == "holes"),
            Action("Set start", lambda: choose("start"), ("S",), on=self._tool == "start"),
            Action("Clear holes", lambda: change(holes=()), enabled=bool(draft.holes)),
            Action("Any start", lambda: change(start=None), enabled=bool(draft.start)),
            Action("Random holes", lambda: cut),
            Action("Closed tour", lambda: change(closed=not draft.closed), ("C",), on=draft.closed),
            Action("Set numbers", lambda: choose("numbers"), ("P",), on=self._tool == "numbers"),
            Action("Fewer numbers", lambda: thin, enabled=bool(draft.numbers)),
        )

    def keys(self) -> Sequence[tuple[str, str]]:
        return ("Arrows", "move"), ("Enter", "use the tool")


def _edited(draft: KnightLevel, square: Square, edit: Edit) -> KnightLevel:
    """The draft with a square cut out, filled in, or made the start."""
    holes = {*draft.holes, square} if edit == "cut" else set(draft.holes) - {square}
    start = square if edit == "start" else draft.start
    if start in holes:
        start = None
    return _with_fitting_numbers(draft.changed(holes=tuple(sorted(holes)), start=start))


def _with_fitting_numbers(draft: KnightLevel) -> KnightLevel:
    """The draft less the numbers that are off its board, under its knight, or higher than its count of squares."""
    board = draft.changed(numbers=()).board
    kept = [(row, col, n) for row, col, n in draft.numbers if (row, col) in board and n <= len(board)]
    return draft.changed(numbers=tuple(given for given in kept if given[:2] != draft.start))


def _ask_number(draft: KnightLevel, square: Square) -> Request:
    def place(text: str) -> Request:
        if text and not text.isdecimal():
            raise ValueError(f"Type a number from 2 to {len(draft.board)}, or nothing to take it away.")
        others = tuple(given for given in draft.numbers if given[:2] != square)
        return Replace(draft.changed(numbers=(*others, (*square, int(text))) if text else others).checked())

    return Ask(f"The number on {draft.board.name(square)}", place, str(draft.board.number_on.get(square, "")))
