"""The board of a numbered tour, on which the player can also pencil numbers and links."""

from collections.abc import Sequence

import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.knight.board import KnightBoard, TourView
from hintwise.game.boards.knight.cursor import stepped
from hintwise.game.boards.knight.hint_marks import draw_reasons
from hintwise.game.boards.knight.painter import TourPainter
from hintwise.game.boards.knight.pencil import Notes, NumberPad
from hintwise.game.requests import HANDLED, Request
from hintwise.game.session.history import listed_marks
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import is_click, is_release, key_of
from hintwise.game.ui.layout import clamp, cut_left, cut_right
from hintwise.game.ui.theme import faded
from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.answers import Deduction, Square
from hintwise.solvers.knight.chessboard import Path
from hintwise.solvers.knight.numbered.pencil import read_pencil

_CAPTION = "Pencil: type on a square, or click a number first. Drag or P links. Right-click or Delete erases."


class NumberedBoard(KnightBoard):
    """A click jumps, a drag links, and digits are pencilled at the cursor or the pointer."""

    help = (
        "Visit every square once, and each printed number in its turn. Point at a square to see its jumps. "
        f"{_CAPTION} Press P on both ends of a link. "
        "Click further along your pencil marks, and the knight runs there. A marks safe jumps, and counts as a hint."
    )

    def __init__(self, level: KnightLevel) -> None:
        super().__init__(level)
        self.pad = NumberPad()
        self._anchor: Square | None = None  # where a link was begun, by P or by the held button
        self._typed_on: Square | None = None  # the next digit here goes on with the number

    def _notes(self, view: TourView) -> Notes:
        return Notes(self._board, view.position, read_pencil(self._board, listed_marks(view.marks)))

    def _is_kept_for_later(self, view: TourView, square: Square) -> bool:
        return self._notes(view).numbers.get(square, 0) > len(view.position) + 1

    def respond(self, event: Event, view: TourView) -> Request | None:
        if view.won is not None:
            return None
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return self._press_button(event, view)
        key, square = key_of(event), self._cursor_in(view.position) or self._hovered
        if key == "Esc" and (self._anchor or self.pad.held):
            self._anchor = self.pad.held = None
            return HANDLED
        if square and square in self._board and (request := self._press_key(key, square, self._notes(view))):
            return request
        return super().respond(event, view)

    def _press_key(self, key: str, square: Square, notes: Notes) -> Request | None:
        if key.isdecimal():
            longer = 10 * notes.numbers.get(square, 0) + int(key)
            number = longer if square == self._typed_on and longer <= len(self._board) else int(key)
            self._typed_on = square
            return notes.write(square, number) if 0 < number <= len(self._board) else HANDLED
        if key or square != self._typed_on:
            self._typed_on = None
        if key == "P":
            anchor, self._anchor = self._anchor, None if self._anchor else square
            return notes.link(anchor, square) if anchor and anchor != square else HANDLED
        return notes.erase(square) if key in ("Backspace", "Delete") else None

    def _press_button(self, event: Event, view: TourView) -> Request | None:
        square, notes = self.grid.square_at(event.pos), self._notes(view)
        if is_click(event):
            self._anchor, self._cursor = square, None
            return HANDLED
        if square and event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            return notes.erase(square)
        if not is_release(event):
            return None
        anchor, self._anchor = self._anchor, None
        if not square or square not in self._board or not (anchor or self.pad.held):
            return HANDLED
        if number := self.pad.held:
            self.pad.held = None
            return notes.write(square, number)
        if anchor and anchor in self._board and anchor not in (square, *view.position[-1:]):
            return notes.link(anchor, square)
        return self._jump(view, square)

    def _jump(self, view: TourView, square: Square) -> Request:
        self._anchor = None
        run = self._notes(view).run_to(square)
        return self._play(view.position, run) if run else super()._jump(view, square)

    def _move_cursor(self, path: Path, step: tuple[int, int]) -> Request:
        """The cursor goes anywhere, and sets out from the knight."""
        origin = path[-1] if path else (self._board.rows - 1, 0)
        self._cursor = path, stepped(self._board, self._cursor_in(path) or origin, step)
        return HANDLED

    def instruction(self, view: TourView) -> str:
        if not view.position or self._is_stuck(view.position):
            return super().instruction(view)
        rule = "Visit every square, and each number in its turn"
        return f"Jump to {len(view.position) + 1}. {rule}" if view.won is None else rule

    def keys(self, view: TourView) -> Sequence[tuple[str, str]]:
        return *super().keys(view), ("0-9", "pencil a number"), ("P", "begin or end a link"), ("Delete", "erase")

    def draw(self, canvas: Canvas, area: FRect, view: TourView) -> None:
        if not view.picture:
            beside, rest = cut_right(area, min(area.width / 5, 240), 8)
            _, area = cut_left(rest, clamp(rest.width - rest.height, 0, beside.width + 8))  # to centre the board
            if view.won is None:
                self.pad.draw(canvas, beside, len(self._board), set(self._notes(view).known.values()), _CAPTION)
        super().draw(canvas, area, view)

    def _draw_numbers(self, painter: TourPainter, view: TourView, path: Path) -> None:
        """Under the other numbers: the pencil, with the steps that a hint rests on, and the hint's own lines."""
        assumed = [mark for stage in (*view.hint.nudges, view.hint) for mark in stage.marks] if view.hint else []
        notes = Notes(self._board, path, read_pencil(self._board, [*listed_marks(view.marks), *assumed]))
        pointed = None if view.picture else self._cursor_in(path) or self._hovered
        if len(run := notes.run_to(pointed)) > 1:
            painter.line((path[-1], *run), faded(painter.canvas.theme.player, 0.5))
        links = [link for link in notes.lines() if not link <= set(path)]
        if self._anchor and pointed:
            painter.outline(self._anchor, painter.canvas.theme.player)
            links.append(frozenset((self._anchor, pointed)))
        for link in links:
            painter.dotted(min(link), max(link))
        for step in view.hint.facts_of(Deduction) if view.hint else ():
            draw_reasons(painter, step, notes.known)
        painter.pencil_numbers(notes.numbers)
        super()._draw_numbers(painter, view, path)
