"""The knight's tour's board."""

import math
from collections.abc import Sequence

import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.board import Board, View
from hintwise.game.boards.knight import jobs
from hintwise.game.boards.knight.cursor import nearest_ahead, stepped
from hintwise.game.boards.knight.hint_marks import draw_hint
from hintwise.game.boards.knight.painter import LARGE_SIDE, TourPainter
from hintwise.game.boards.question import Question
from hintwise.game.requests import HANDLED, Action, Play, Refuse, Request
from hintwise.game.tasks.task import Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.keys import ARROWS, is_click, key_of
from hintwise.game.ui.layout import Place
from hintwise.game.ui.motion import between
from hintwise.game.ui.theme import BODY, WIN_SECONDS, faded, mix
from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import Path, attacks
from hintwise.solvers.knight.rules import is_tour

TourView = View[Path, Square]

_HOP = 0.14  # how much larger the knight is at the top of a jump
_LAP_SECONDS = 0.7 * WIN_SECONDS  # how long a win takes to run along the tour
_POSTER_MOVES = 7


class KnightBoard(Board[KnightLevel, Path, Square]):
    """The board, with a cursor for the keyboard and the two aids."""

    help = (
        "Visit every square exactly once. The knight jumps two squares one way and one to the side. "
        "A closed tour must end one jump from its start. Click a ringed square, or pick one with the arrows "
        "and press Enter. A marks each jump as safe or fatal and shows its number of exits; S shows where "
        "a tour can start. Switching either on counts as a hint."
    )

    def __init__(self, level: KnightLevel) -> None:
        super().__init__(level)
        self.has_par = False  # every tour is as long as any other
        self.grid = Grid()  # where the squares were last drawn
        self._board = level.board
        self._cursor: tuple[Path, Square] | None = None  # it lasts only while the position does
        self._hovered: Square | None = None
        self._shows_jumps = self._shows_starts = False
        self._safe_moves = Question[dict[Square, bool]]()

    # Input

    def respond(self, event: Event, view: TourView) -> Request | None:
        key, path = key_of(event), view.position
        if view.won is not None:
            return None
        if event.type == pygame.MOUSEMOTION:
            before, self._hovered = self._hovered, self.grid.square_at(event.pos)
            return HANDLED if before != self._hovered else None
        if is_click(event) and (square := self.grid.square_at(event.pos)):
            self._cursor = None
            return self._jump(path, square)
        if key in ARROWS:
            return self._move_cursor(path, ARROWS[key])
        if key == "Enter":
            cursor = self._cursor_in(path)
            return self._jump(path, cursor) if cursor else self._move_cursor(path, (0, 0))
        return None

    def _jump(self, path: Path, square: Square) -> Request:
        name = self._board.name
        if square not in self._board:
            return Refuse(f"{name(square)} is a hole.", (square,))
        if square in path:
            where = "The knight is already on" if square == path[-1] else "The knight has already visited"
            return Refuse(f"{where} {name(square)}.", (square,))
        if path and not attacks(path[-1], square):
            return Refuse(f"{name(square)} is not a knight's jump from {name(path[-1])}.", (square,))
        return Play([square])

    def _move_cursor(self, path: Path, step: tuple[int, int]) -> Request:
        """Move the cursor: over the squares before the first move, and over the legal jumps after it."""
        cursor = self._cursor_in(path)
        if not path:
            bottom_left = self._board.rows - 1, 0
            self._cursor = path, stepped(self._board, cursor, step) if cursor else bottom_left
            return HANDLED
        choices = self._board.choices(path)
        if not choices:
            return Refuse(self._why_stuck(path), path[-1:])
        target = nearest_ahead(choices, cursor or path[-1], step)
        if target:
            self._cursor = path, target
        elif cursor is None:
            self._cursor = path, next(iter(choices))
        return HANDLED

    def _cursor_in(self, path: Path) -> Square | None:
        return self._cursor[1] if self._cursor and self._cursor[0] == path else None

    def instruction(self, view: TourView) -> str:
        if not view.position:
            return "Choose a square to start on"
        if self._is_stuck(view.position):
            return self._why_stuck(view.position)
        if self._board.closed:
            return f"Visit every square once, and end a jump from {self._board.name(view.position[0])}"
        return "Jump to a ring, and visit every square once"

    def keys(self, view: TourView) -> Sequence[tuple[str, str]]:
        if view.won is not None:
            return ()
        return ("Arrows", "aim"), ("Enter", "jump" if view.position else "start")

    # The aids

    def actions(self, view: TourView) -> Sequence[Action]:
        jumps = Action("Safe jumps", self._toggle_jumps, ("A",), on=self._shows_jumps)
        if self.level.start:
            return (jumps,)
        is_empty = not view.position
        return jumps, Action("Possible starts", self._toggle_starts, ("S",), on=self._shows_starts, enabled=is_empty)

    def _toggle_jumps(self) -> Request:
        self._shows_jumps = not self._shows_jumps
        return Play((), hints=1) if self._shows_jumps else HANDLED

    def _toggle_starts(self) -> Request:
        self._shows_starts = not self._shows_starts
        return Play((), hints=1) if self._shows_starts else HANDLED

    def question(self, view: TourView) -> Question[dict[Square, bool]]:
        wanted = self._shows_jumps if view.position else self._shows_starts
        if not wanted or view.won is not None:
            return self._safe_moves.ask(None)
        return self._safe_moves.ask(Task(jobs.safe_moves, self.level, view.moves))

    # Drawing

    def draw(self, canvas: Canvas, area: FRect, view: TourView) -> None:
        painter = TourPainter(canvas, area, self._board, labels=not view.picture)
        painter.squares()
        is_live = not view.picture and view.won is None
        if not view.picture:
            self.grid = painter.grid
        path, knight, size = _knight_in_motion(view)
        if is_live:
            self._tint_choices(painter, view)
        self._draw_path(painter, view, path, knight)
        if is_live:
            self._draw_choices(painter, view)
        if view.hint:
            draw_hint(painter, view.hint, view.position)
        if knight:
            painter.knight(knight, size)
        if is_live and not (view.hint or view.motion) and self._is_stuck(view.position):
            self._draw_stuck(painter, view.position)
        if is_live and (cursor := self._cursor_in(view.position)):
            painter.outline(cursor, canvas.theme.text)
        if view.refusal:
            painter.mark_errors(view.refusal.squares)

    def _tint_choices(self, painter: TourPainter, view: TourView) -> None:
        """Tint the squares that can be played, beneath the path."""
        theme, path = painter.canvas.theme, view.position
        verdicts = self._safe_moves.answer or {}
        choices = self._board.choices(path) if path else {}
        painter.wash(choices.keys() - verdicts.keys(), faded(theme.player, 0.14))
        for good, colour in ((True, theme.done), (False, theme.error)):
            painter.wash([square for square in verdicts if verdicts[square] == good], faded(colour, 0.16))
        if self._hovered and self._hovered in (choices if path else self._board):
            painter.wash([self._hovered], faded(theme.player, 0.25))

    def _draw_path(self, painter: TourPainter, view: TourView, path: Path, knight: Place | None) -> None:
        theme = painter.canvas.theme
        if not (path and knight):
            return
        # The path has up to three parts: what a win has run along, the plain, and what a hint would undo.
        lap = _victory_lap(view)
        won = round(lap * len(path))
        kept = min(len(path), len(view.position) - view.hint.undo) if view.hint else len(path)
        parts = (0, won, theme.done), (won, kept, theme.player), (kept, len(path), theme.error)
        for first, last, colour in parts:
            painter.line(path[max(0, first - 1) : last], mix(colour, theme.panel, 0.25))
        if knight != path[-1]:
            ends = [painter.grid.centre(path[-1]), painter.grid.centre(knight)]
            painter.canvas.line(ends, mix(theme.player, theme.panel, 0.25), painter.thickness)
        if self._board.closed and len(path) == len(self._board) and attacks(path[-1], path[0]):
            painter.line([path[-1], path[0]], mix(theme.done if lap else theme.player, theme.panel, 0.25))
        for first, last, colour in parts:
            painter.stops(path[first:last], first + 1, colour, hollow=colour == theme.error)
        if self._board.closed:
            share = 0.33 if painter.side > LARGE_SIDE else 0.48
            radius = max(painter.side * share, min(6, painter.side))
            painter.canvas.disc(painter.grid.centre(path[0]), radius, theme.done, outline=painter.thickness)
        if 0 < won < len(path):
            painter.canvas.disc(painter.grid.centre(path[won - 1]), painter.side * 0.46, faded(theme.done, 0.4))

    def _draw_choices(self, painter: TourPainter, view: TourView) -> None:
        theme, verdicts = painter.canvas.theme, self._safe_moves.answer or {}
        if not view.position:
            for good in (True, False):
                painter.verdicts([square for square in verdicts if verdicts[square] == good], good=good)
            if self._hovered and self._hovered in self._board:
                painter.knight(self._hovered, 0.7)
            return
        for square, exits in self._board.choices(view.position).items():
            if self._shows_jumps:
                painter.ring(square, theme.text, exits)
            else:
                painter.ring(square, theme.player)
            if square in verdicts:
                painter.badge(square, good=verdicts[square])

    def _draw_stuck(self, painter: TourPainter, path: Path) -> None:
        """Mark a knight that cannot go on, and say so across the half of the board that it is not in."""
        canvas, bounds = painter.canvas, painter.grid.bounds
        painter.mark_errors(path[-1:])
        words = self._why_stuck(path)
        is_low = painter.grid.centre(path[-1])[1] > bounds.centery
        middle = bounds.centerx, bounds.top + 28 if is_low else bounds.bottom - 28
        plate = FRect(0, 0, canvas.measure(words, BODY, bold=True) + 32, 36).move_to(center=middle)
        canvas.box(plate, canvas.theme.error, 18)
        canvas.text(words, middle, BODY, canvas.theme.on_colour, bold=True, align="center")

    def _is_stuck(self, path: Path) -> bool:
        return bool(path) and not self._board.choices(path) and not is_tour(self._board, path)

    def _why_stuck(self, path: Path) -> str:
        why = "No jump leads home" if len(path) == len(self._board) else "No jump is left"
        return f"{why}. Undo, or ask for a hint."

    def completion(self, position: Path) -> tuple[int, int, str]:
        return len(position), len(self._board), "squares"

    def poster(self) -> Sequence[Square]:
        given = self.level.rules.start
        path = given or (next(iter(self._board)),)
        jumps = min(_POSTER_MOVES, len(self._board) - 3)
        while len(path) <= jumps and (choices := self._board.choices(path)):
            path += (min(choices, key=choices.__getitem__),)  # Warnsdorff's rule
        return tuple(path[len(given) :])


def _victory_lap(view: TourView) -> float:
    """How far the green of a win has run along the tour, from 0 to 1."""
    if view.won is None:
        return 0
    return 1 if view.calm else min(1, view.won / _LAP_SECONDS)


def _knight_in_motion(view: TourView) -> tuple[Path, Place | None, float]:
    """The squares that the knight has reached so far in this motion, where it is, and how large."""
    path, motion = view.position, view.motion
    if motion and motion.moves and not view.calm:
        length = len(motion.before) + (len(path) - len(motion.before)) * motion.progress
        path = max(path, motion.before, key=len)
        reached, share = int(length), length % 1
        if share and not reached:  # it grows on its first square
            return (), path[0], share
        if share:
            place = between(path[reached - 1], path[reached], share)
            return path[:reached], place, 1 + _HOP * math.sin(math.pi * share)
        path = path[:reached]
    knight = path[-1] if path else None
    return path, knight, 1
