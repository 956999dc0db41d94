"""The sliding puzzle's board."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.board import Board, View
from hintwise.game.boards.sliding.marks import draw_hint
from hintwise.game.boards.sliding.picture import SUFFIXES, TileImage
from hintwise.game.boards.sliding.tray import Tray, is_legible, side_within
from hintwise.game.requests import HANDLED, Action, Browse, Notice, Play, Refuse, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.keys import ARROWS, is_click, movement_key
from hintwise.game.ui.layout import Place, Point, centred, clamp, cut_left, cut_right, cut_top
from hintwise.game.ui.motion import between, swell
from hintwise.game.ui.sound import Sound
from hintwise.game.ui.theme import DARK, GAP, SMALL
from hintwise.levels.sliding.level import SlidingLevel
from hintwise.solvers.answers import Hint, Square
from hintwise.solvers.sliding.facts import BlankRoute, Lap
from hintwise.solvers.sliding.rules import BLANK, DIRECTIONS, Tiles, inverse

SlidingView = View[Tiles, int]

_STEPS = ARROWS | {"W": ARROWS["Up"], "A": ARROWS["Left"], "S": ARROWS["Down"], "D": ARROWS["Right"]}
_GOAL_SHARE = 0.26  # of the board's area that the goal beside it takes
_GOAL_GAP = 24
_CAPTION_HEIGHT = 24
_WAVE_SECONDS = 1.0  # for the win's wave to cross the board
_HOVER_GLOW = 0.3
_CONTACT = 0.85  # how far a slide's motion has come when the tile knocks into the next
_JOLT, _WIN_HOP = 0.04, 0.08  # in squares


class SlidingBoard(Board[SlidingLevel, Tiles, int]):
    """A tray of numbered tiles, or of pieces of a picture."""

    help = (
        "Slide tiles into the blank until they match the goal, which is in order with the blank last unless it is "
        "shown. An arrow key or W, A, S, D slides a tile that way. Shift with an arrow, or a click, slides a "
        "whole run. G shows the goal at full size. Drop an image on the window to play with a picture."
    )
    picture: ClassVar[TileImage | None] = None  # kept from level to level

    def __init__(self, level: SlidingLevel) -> None:
        super().__init__(level)
        self.shape = level.shape
        self.grid = Grid()
        self._numbered = True
        self._shows_goal = False  # the goal is shown in place of the position
        self._last_seen: tuple[Tiles, Hint[int] | None] | None = None  # the position and the hint

    # Drawing

    def draw(self, canvas: Canvas, area: FRect, view: SlidingView) -> None:
        if view.picture:
            self._draw_tiles(canvas, Tray.fitted(canvas, area, self.shape), view)
            return
        if self.picture or not self.shape.is_usual:
            area = self._draw_goal(canvas, area)
        tray = self._tray(canvas, area)
        self.grid = tray.grid
        if self._shows_goal:
            replace(tray, marks_home=False).draw(canvas, self.shape.goal)
            blank = tray.face(canvas, self.shape.row_col(self.shape.home[BLANK]))
            canvas.text("Goal", blank.center, blank.width / 4, DARK.text, bold=True, align="center")
            return
        self._draw_tiles(canvas, tray, view, hovered=self._run_under(canvas.controls.pointer, view))
        if view.refusal:
            for square in view.refusal.squares:
                tray.outline(canvas, square, DARK.error)

    def completion(self, position: Tiles) -> tuple[int, int, str]:
        goal = self.level.shape.goal
        at_home = [tile for tile, wanted in zip(position, goal, strict=True) if tile == wanted != BLANK]
        return len(at_home), len(goal) - 1, "tiles"

    def _tray(self, canvas: Canvas, area: FRect) -> Tray:
        return replace(Tray.fitted(canvas, area, self.shape), picture=self.picture, numbered=self._numbered)

    def _draw_goal(self, canvas: Canvas, area: FRect) -> FRect:
        """Draw the goal beside the board or above it, whichever leaves more room, and return that room."""
        beside, left = cut_right(area, _GOAL_SHARE * area.width, _GOAL_GAP)
        above, below = cut_top(area, _GOAL_SHARE * area.height, GAP)
        if side_within(left, self.shape) >= side_within(below, self.shape):
            board = Tray.fitted(canvas, left, self.shape).bounds
            width = min(beside.width, 0.6 * board.width)
            pair = centred(area, board.width + _GOAL_GAP + width, area.height)
            room, spot = cut_left(pair, board.width + 1, _GOAL_GAP - 1)
            spot = FRect(spot.left, board.top, width, _CAPTION_HEIGHT + width * self.shape.rows / self.shape.cols)
            spot.height = min(spot.height, area.height)
        else:
            room, spot = below, above
        caption, spot = cut_top(spot, _CAPTION_HEIGHT)
        if not (is_legible(spot, self.shape) or (self.picture and is_legible(room, self.shape))):
            return area  # the player can still look at it at full size
        tray = replace(self._tray(canvas, spot), marks_home=False)
        canvas.text("Goal", (tray.bounds.left, caption.top + 8), SMALL, canvas.theme.quiet, bold=True)
        key = "goal", self.shape, self.picture, self._numbered
        canvas.layer(key, tray.bounds, lambda layer: tray.draw(layer, self.shape.goal))
        return room

    def _draw_tiles(self, canvas: Canvas, tray: Tray, view: SlidingView, hovered: Sequence[int] = ()) -> None:
        tray.draw_base(canvas)
        now, motion = inverse(view.position), view.motion
        before = inverse(motion.before) if motion else now
        where: list[Place] = [self.shape.row_col(square) for square in now]
        moved = [tile for tile in range(1, self.shape.size) if before[tile] != now[tile]]
        if motion:
            self._slide(where, {tile: self.shape.row_col(before[tile]) for tile in moved}, motion.progress)
        # Moving tiles are drawn last, so that they pass over the others.
        for tile in sorted(range(1, self.shape.size), key=lambda tile: before[tile] != now[tile]):
            settled = before[tile] if motion and motion.progress < 0.5 else now[tile]
            (row, col), joy = where[tile], self._win_glow(where[tile], view)
            glow = _HOVER_GLOW if tile in hovered else joy
            tray.draw_tile(canvas, tile, (row - _WIN_HOP * joy, col), settled == self.shape.home[tile], glow)
        if view.won is not None and tray.picture and not motion:
            replace(tray, numbered=False).draw_tile(canvas, BLANK, where[BLANK], at_home=True)
        if view.hint:
            draw_hint(canvas, tray, view.hint, where)

    def _slide(self, where: list[Place], came_from: dict[int, Place], progress: float) -> None:
        """Put the moving tiles back on their way. Each goes a little too far, and jolts the tile beyond it."""
        jolt, tile_at = _JOLT * swell(progress, _CONTACT, 1 - _CONTACT), {at: tile for tile, at in enumerate(where)}
        for tile, start in came_from.items():
            end = where[tile]
            knocked = tile_at.get(between(start, end, 2), BLANK)
            if knocked != BLANK and knocked not in came_from:
                where[knocked] = between(start, end, 2 + jolt / 2)
            where[tile] = between(start, end, min(1, progress / _CONTACT) + 2 * jolt)

    def _win_glow(self, place: Place, view: SlidingView) -> float:
        if view.won is None or view.calm:
            return 0
        return swell(view.won, _WAVE_SECONDS * sum(place) / (self.shape.rows + self.shape.cols))

    # Input

    def respond(self, event: Event, view: SlidingView) -> Request | None:
        clicked = self.grid.square_at(event.pos) if is_click(event) else None
        step = _STEPS.get(movement_key(event))
        if not (step or clicked):
            return None
        if self._shows_goal:
            return self._toggle_goal()
        row, col = blank = self.shape.row_col(view.position.index(BLANK))
        if step:
            reach = max(self.level.size) if event.mod & pygame.KMOD_SHIFT else 1
            rows, cols = self.level.size
            end = clamp(row - reach * step[0], 0, rows - 1), clamp(col - reach * step[1], 0, cols - 1)
            run = self._run_to(end, view.position)
            return Play(run) if run else Refuse(_why_no_slide(step), (blank,))
        if clicked and clicked != blank:
            run = self._run_to(clicked, view.position)
            return Play(run) if run else Refuse("Only a tile in line with the blank can slide.", (clicked,))
        return HANDLED

    def _run_to(self, square: Square, tiles: Tiles) -> list[int]:
        """The tiles from the blank to a square in line with it, nearest the blank first."""
        blank, end = tiles.index(BLANK), square[0] * self.shape.cols + square[1]
        row, col = self.shape.row_col(blank)
        if row != square[0] and col != square[1]:
            return []
        step = 1 if row == square[0] else self.shape.cols
        if end < blank:
            step = -step
        return [tiles[passed] for passed in range(blank + step, end + step, step)]

    def _run_under(self, pointer: Point | None, view: SlidingView) -> list[int]:
        square = self.grid.square_at(pointer)
        return self._run_to(square, view.position) if square and view.won is None else []

    # Time, words and buttons

    def update(self, seconds: float, view: SlidingView) -> bool:
        # The goal gives way as soon as there is a move or a new hint to see.
        gives_way = self._shows_goal and self._last_seen != (view.position, view.hint)
        self._last_seen = view.position, view.hint
        if gives_way:
            self._shows_goal = False
        return gives_way

    def sound(self, position: Tiles, moves: Sequence[int]) -> Sound:
        return "knock"

    def instruction(self, view: SlidingView) -> str:
        if view.hint and view.hint.places:  # a key to the marks
            blank_moves = any(len(route.squares) > 1 for route in view.hint.facts_of(BlankRoute))
            if blank_moves or view.hint.facts_of(Lap):
                return "Click along the dotted arrows"
            if view.hint.moves:
                return "Slide each gold tile along its gold arrows"
            return "Gold tiles go to the dashed squares"
        return "Slide the tiles into order" if self.shape.is_usual else "Slide the tiles to match the goal"

    def keys(self, view: SlidingView) -> Sequence[tuple[str, str]]:
        return (("Arrows", "slide"),)

    def actions(self, view: SlidingView) -> Sequence[Action]:
        actions = [
            Action("Show the goal", self._toggle_goal, ("G",), on=self._shows_goal),
            Action("Picture…", lambda: Browse("Choose a picture", SUFFIXES), ("P",)),
        ]
        if self.picture:
            actions.append(Action("Numbers", self._toggle_numbers, ("U",), on=self._numbered))
            actions.append(Action("No picture", lambda: self._use_picture(None), ("X",)))
        return actions

    def dropped(self, path: Path, view: SlidingView) -> Request | None:
        picture = TileImage.of_file(path)
        return self._use_picture(picture) if picture else None

    def _use_picture(self, picture: TileImage | None) -> Request:
        SlidingBoard.picture = picture
        return Notice("The tiles are cut from your picture.") if picture else HANDLED

    def _toggle_goal(self) -> Request:
        self._shows_goal = not self._shows_goal
        return HANDLED

    def _toggle_numbers(self) -> None:
        self._numbered = not self._numbered


def _why_no_slide(step: Square) -> str:
    """For a key that moves nothing, most likely pressed by someone who meant to steer the blank."""
    way, opposite = DIRECTIONS[step], DIRECTIONS[-step[0], -step[1]]
    return f"No tile can slide {way}. Keys move the tiles: to take the blank {way}, press {opposite.title()}."
