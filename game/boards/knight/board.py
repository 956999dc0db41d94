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
from hintwise.game.boards.knight.painter import AMBER, TourPainter
from hintwise.game.boards.knight.piece import FLIGHT, STANDING, Pose
from hintwise.game.requests import HANDLED, Action, Play, Refuse, Request
from hintwise.game.tasks.task import Question, Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.keys import ARROWS, is_click, key_of
from hintwise.game.ui.layout import Place
from hintwise.game.ui.motion import between
from hintwise.game.ui.sound import Sound
from hintwise.game.ui.theme import WIN_SECONDS, faded
from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.answers import Deduction, Square
from hintwise.solvers.knight.chessboard import Path, attacks
from hintwise.solvers.knight.rules import is_tour

TourView = View[Path, Square]

_LEAP_SECONDS, _LONGEST_RUN_SECONDS = 0.32, 1.5
_LAP_SECONDS = 0.7 * WIN_SECONDS  # how long a win takes to run along the tour
_LARGE_PICTURE = 320  # a picture of this size has its files and ranks named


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
            if before == self._hovered:
                return None
            self._cursor = None
            return HANDLED
        if is_click(event) and (square := self.grid.square_at(event.pos)):
            self._cursor = None
            return self._jump(view, square)
        if key in ARROWS:
            return self._move_cursor(path, ARROWS[key])
        if key == "Enter":
            cursor = self._cursor_in(path)
            if not cursor and path and len(choices := self._board.choices(path)) == 1:
                [cursor] = choices  # a forced jump needs no aiming
            return self._jump(view, cursor) if cursor else self._move_cursor(path, (0, 0))
        return None

    def _jump(self, view: TourView, square: Square) -> Request:
        path, name, due = view.position, self._board.name, len(view.position) + 1
        if square not in self._board:
            return Refuse(f"{name(square)} is a hole.", (square,))
        if square in path:
            where = "The knight is already on" if square == path[-1] else "The knight has already visited"
            return Refuse(f"{where} {name(square)}.", (square,))
        if path and not attacks(path[-1], square):
            return Refuse(f"{name(square)} is not a knight's jump from {name(path[-1])}.", (square,))
        if not self._board.allows(due, square):
            there = self._board.square_of.get(due)
            why = f"it is printed on {name(there)}" if there else f"{name(square)} is {self._board.number_on[square]}"
            return Refuse(f"{due} comes next, and {why}.", (square,))
        return self._play(path, [square])

    def _play(self, path: Path, jumps: Sequence[Square]) -> Play:
        after = (*path, *jumps)
        return Play(jumps, notice=self._why_stuck(after) if self._is_stuck(after) else "")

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
        self._cursor = path, target or cursor or next(iter(choices))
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

    # Motion and drawing

    def duration(self, position: Path, moves: Sequence[Square]) -> float:
        return min(_LEAP_SECONDS * math.sqrt(len(moves)), _LONGEST_RUN_SECONDS)

    def sound(self, position: Path, moves: Sequence[Square]) -> Sound:
        return "leap" if position else "land"

    def draw(self, canvas: Canvas, area: FRect, view: TourView) -> None:
        painter = TourPainter(canvas, area, self._board, labels=not view.picture or min(area.size) > _LARGE_PICTURE)
        painter.squares()
        theme, is_live = painter.canvas.theme, not view.picture and view.won is None
        if not view.picture:
            self.grid = painter.grid
        path, landing, share = _jump_under_way(view)
        knight = between(path[-1], landing, min(1, share / FLIGHT)) if path and landing else None
        if is_live and not view.plan:
            self._show_jumps(painter, view.position)
        ahead = view.plan or (view.hint.moves if view.hint else ())
        painter.trail((*view.position[-1:], *ahead)[::-1], AMBER)
        self._draw_lines(painter, view, path, knight)
        self._draw_numbers(painter, view, path)
        if is_live and not view.plan and not (view.hint and view.hint.facts_of(Deduction)):
            self._draw_choices(painter, view)
        if view.hint:
            draw_hint(painter, view.hint, view.position)
        if path:
            self._draw_knight(painter, view, (*path, landing) if landing else path, knight, share)
        if is_live and not (view.hint or view.motion) and self._is_stuck(view.position):
            painter.mark_errors(path[-1:])
        if is_live and (cursor := self._cursor_in(view.position)):
            painter.outline(cursor, theme.text)
        if view.refusal:
            painter.mark_errors(view.refusal.squares)
        if view.fatal_move:
            painter.mark_errors([view.fatal_move])

    def _draw_knight(self, painter: TourPainter, view: TourView, path: Path, place: Place | None, share: float) -> None:
        """The knight faces the way of its latest jump, and at first the middle of the board."""
        pose = STANDING
        if place:
            pose = Pose.leaping(share)
        elif view.won is not None:
            pose = Pose.cheering(view.won)
        faces_right = path[-1][1] > path[-2][1] if len(path) > 1 else path[0][1] < self._board.cols / 2
        painter.knight(place or path[-1], pose, faces_right=faces_right)
        if self._board.numbers and not place:
            painter.plate((path[-1][0] + 0.29, path[-1][1] + 0.29), len(path), painter.canvas.theme.player, 0.38)

    def _show_jumps(self, painter: TourPainter, path: Path) -> None:
        """Tint the square that is pointed at, and dot those that are a jump from it."""
        square = self._cursor_in(path) or self._hovered
        if square and square in self._board and square not in path[-1:]:
            painter.wash([square, *self._board.jumps(square)], faded(painter.canvas.theme.player, 0.2))
            painter.dots(self._board.jumps(square), painter.canvas.theme.player)

    def _draw_lines(self, painter: TourPainter, view: TourView, path: Path, knight: Place | None) -> None:
        theme = painter.canvas.theme
        won, kept = _parts_of(path, view)
        painter.trail(path[:kept], theme.player)
        painter.line(path[:won], faded(theme.done, 0.7))
        painter.line(path[max(0, kept - 1) :], theme.error)
        if knight:
            ends = [painter.grid.centre(path[-1]), painter.grid.centre(knight)]
            painter.canvas.line(ends, theme.player, painter.thickness)
        if self._board.closed and path:
            painter.outline(path[0], theme.done)
            if is_tour(self._board, path):
                painter.line([path[-1], path[0]], theme.done)

    def _draw_numbers(self, painter: TourPainter, view: TourView, path: Path) -> None:
        theme = painter.canvas.theme
        won, kept = _parts_of(path, view)
        behind = path if view.motion and view.motion.moves else path[:-1]  # the knight stands on the last
        for first, last, colour in (0, won, theme.done), (won, kept, theme.player), (kept, len(path), theme.error):
            painter.stops(behind[first:last], first + 1, colour, hollow=colour == theme.error)
        painter.printed(len(path))

    def _draw_choices(self, painter: TourPainter, view: TourView) -> None:
        for square, exits in self._board.choices(view.position).items() if view.position else ():
            if self._shows_jumps:
                painter.exits(square, exits)
            elif not self._is_kept_for_later(view, square):
                painter.ring(square)
        for square, is_safe in (self._safe_moves.answer or {}).items():
            painter.badge(square, good=is_safe)

    def _is_kept_for_later(self, view: TourView, square: Square) -> bool:
        return False

    def _is_stuck(self, path: Path) -> bool:
        return bool(path) and not self._board.choices(path) and not is_tour(self._board, path)

    def _why_stuck(self, path: Path) -> str:
        why = "No jump leads home" if len(path) == len(self._board) else "No jump is left"
        if square := self._board.square_of.get(len(path) + 1):
            why = f"{len(path) + 1} comes next, and {self._board.name(square)} is out of reach"
        return f"{why}. Undo, or ask for a hint."

    def completion(self, position: Path) -> tuple[int, int, str]:
        return len(position), len(self._board), "squares"


def _parts_of(path: Path, view: TourView) -> tuple[int, int]:
    """How many squares the green of a win has run along, and how many a hint would not undo."""
    won = round(min(1, (view.won or 0) / _LAP_SECONDS) * len(path))
    return won, min(len(path), len(view.position) - view.hint.undo) if view.hint else len(path)


def _jump_under_way(view: TourView) -> tuple[Path, Square | None, float]:
    """The squares that the knight has reached so far in this motion, any that it is flying to, and how far it is."""
    path, motion = view.position, view.motion
    if not (motion and motion.moves and motion.before and path):
        return path, None, 0
    length = len(motion.before) + (len(path) - len(motion.before)) * motion.progress
    path = max(path, motion.before, key=len)
    reached, share = int(length), length % 1
    return path[:reached], path[reached] if share else None, share
