"""The sliding puzzle's editor: a start and a goal, side by side."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.editor import Editor
from hintwise.game.boards.sliding.tray import Tray, is_legible, side_within
from hintwise.game.requests import HANDLED, Action, Ask, Choose, Refuse, Replace, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.keys import ARROWS, is_click, is_release, key_of
from hintwise.game.ui.layout import Point, columns, cut_top, rows
from hintwise.game.ui.theme import DARK, GAP, SMALL
from hintwise.levels.level import Size
from hintwise.levels.sliding.level import SlidingLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.chance import Chance
from hintwise.solvers.sliding import generator
from hintwise.solvers.sliding.goals import GOALS, KNOWN_GOALS, known_shape
from hintwise.solvers.sliding.hints import fixing_swap
from hintwise.solvers.sliding.rules import BLANK, Shape, Tiles, parse_tiles, swapped

START, GOAL = 0, 1
_NAMES = "Start", "Goal"
_CAPTION_HEIGHT = 28


class Spot(NamedTuple):
    """A square of the start or of the goal."""

    side: int  # START or GOAL
    square: int


class SlidingEditor(Editor[SlidingLevel]):
    """Edits the start and the goal by swaps, so each tile is always there exactly once."""

    instruction = "Pick two tiles to swap, or type numbers"

    def __init__(self) -> None:
        self.grids = [Grid(), Grid()]
        self._size: Size | None = None
        self._stacked = False  # the goal is under the start, and not beside it
        self._cursor = Spot(START, 0)
        self._held: Spot | None = None
        self._digits = ""  # of a number that may go on

    def adopt(self, level: SlidingLevel) -> SlidingLevel:
        return _with_tiles(level, START, level.rules.after(level.moves))

    def resized(self, draft: SlidingLevel, size: Size) -> SlidingLevel:
        """A solved board with the same kind of goal, since the tiles of one size mean nothing in another."""
        names = (name for name in KNOWN_GOALS if known_shape(name, *draft.size) == draft.shape)
        shape = known_shape(next(names, "usual"), *size)
        fresh = SlidingLevel.of(shape, shape.goal)
        return draft.changed(tiles=fresh.tiles, goal=fresh.goal)

    def draw(self, canvas: Canvas, area: FRect, draft: SlidingLevel, marked: Sequence[Square]) -> None:
        self._follow_size(draft)
        theme, shape = canvas.theme, draft.shape
        self.grids = [Grid(), Grid()]
        for side, half in self._arrange(area, shape).items():
            tray = replace(Tray.fitted(canvas, half, shape), marks_home=side == START)
            self.grids[side] = tray.grid
            canvas.text(_NAMES[side], (tray.bounds.left, tray.bounds.top - GAP), SMALL, theme.quiet, bold=True)
            tiles = _tiles(draft, side)
            canvas.layer(("draft", shape, tiles, side), tray.bounds, partial(tray.draw, tiles=tiles))
            if side == START:
                for square in marked:
                    tray.outline(canvas, square, DARK.error)
            if self._held and self._held.side == side:
                tile = tiles[self._held.square]
                self._draw_lifted_tile(canvas, tray, self._held, "" if tile == BLANK else str(tile))
            if self._cursor.side == side:
                if self._digits:
                    self._draw_lifted_tile(canvas, tray, self._cursor, f"{self._digits}_")
                tray.outline(canvas, shape.row_col(self._cursor.square), DARK.text, weight=0.8)

    def _arrange(self, area: FRect, shape: Shape) -> dict[int, FRect]:
        """The area of each side. If both together would be too small to read, only the cursor's is shown."""
        beside = [_below_caption(half) for half in columns(area, 2, 2 * GAP)]
        stacked = [_below_caption(half) for half in rows(area, 2, GAP)]
        self._stacked = side_within(stacked[0], shape) > side_within(beside[0], shape)
        start, goal = stacked if self._stacked else beside
        if is_legible(start, shape):
            return {START: start, GOAL: goal}
        return {self._cursor.side: _below_caption(area)}

    def _draw_lifted_tile(self, canvas: Canvas, tray: Tray, spot: Spot, text: str) -> None:
        """A tile that is picked up or being typed: larger, and in reversed colours."""
        side = tray.grid.side
        face = tray.grid.rect(tray.shape.row_col(spot.square)).inflate(side / 20, side / 20)
        canvas.box(face, canvas.theme.player, side / 7)
        canvas.text(text, face.center, 0.42 * side, canvas.theme.on_colour, bold=True, align="center")

    def respond(self, event: Event, draft: SlidingLevel) -> Request | None:
        self._follow_size(draft)
        key = key_of(event)
        if is_click(event) and (spot := self._spot_at(event.pos)):
            self._cursor, self._digits = spot, ""
            return self._pick(draft)
        if is_release(event) and self._held:
            spot = self._spot_at(event.pos)
            if spot and spot != self._held and spot.side == self._held.side:  # the end of a drag
                self._cursor = spot
                return self._pick(draft)
        if key.isascii() and key.isdigit():
            self._digits += key
            self._held = None
            may_go_on = 0 < 10 * int(self._digits) < draft.shape.size
            return HANDLED if may_go_on else self._enter_number(draft)
        if self._digits and key in ("Enter", "Space", ","):
            return self._enter_number(draft)
        if key in ("Enter", "Space"):
            return self._pick(draft)
        if key in ("Esc", "Backspace") and self.takes(key):
            self._held, self._digits = None, ""
            return HANDLED
        if key in ARROWS:
            self._cursor, self._digits = self._neighbour(draft.shape, ARROWS[key]), ""
            return HANDLED
        return None

    def actions(self, draft: SlidingLevel) -> Sequence[Action]:
        shape, start = draft.shape, draft.rules.start

        def put(side: int, tiles: Tiles) -> Request:
            return Replace(_with_tiles(draft, side, tiles))

        def ask(side: int) -> Request:
            return Ask(f"{_NAMES[side]}, with 0 for the blank", lambda text: put(side, _typed(draft, side, text)))

        def named_goal(name: str) -> Request:
            return put(GOAL, GOALS[name](*draft.size, _chance()))

        def make_solvable() -> Request:
            return put(START, swapped(start, *fixing_swap(shape, start)))

        goals = [Action(name.replace("-", " ").capitalize(), partial(named_goal, name)) for name in GOALS]
        return (
            Action("Random start", lambda: put(START, generator.shuffle(shape, _chance())), ("S",)),
            Action("Matching goal", lambda: put(GOAL, generator.matching_goal(shape, start, _chance())), ("G",)),
            Action("Type start…", partial(ask, START)),
            Action("Type goal…", partial(ask, GOAL)),
            Action("Copy the goal", lambda: put(START, shape.goal), enabled=start != shape.goal),
            Action("Known goals…", lambda: Choose("Goal", goals)),
            Action("Make solvable", make_solvable, enabled=not shape.is_solvable(start)),
            Action(f"To the {_NAMES[1 - self._cursor.side].lower()}", self._change_sides, ("B",)),
        )

    def keys(self) -> Sequence[tuple[str, str]]:
        return ("Arrows", "choose"), ("Enter", "pick or swap"), ("0–9", "type")

    def takes(self, key: str) -> bool:
        return key in ("Esc", "Backspace") and bool(self._held or self._digits)

    def _change_sides(self) -> None:
        self._cursor, self._digits = Spot(1 - self._cursor.side, self._cursor.square), ""

    def _pick(self, draft: SlidingLevel) -> Request:
        """Pick up the tile under the cursor, put it back, or swap it with the one that is held."""
        held = self._held
        side, square = self._cursor
        if held and held.side == side and held.square != square:
            self._held = None
            return Replace(_with_tiles(draft, side, swapped(_tiles(draft, side), held.square, square)))
        self._held = None if held == self._cursor else self._cursor
        return HANDLED

    def _enter_number(self, draft: SlidingLevel) -> Request:
        """Bring the typed tile to the cursor, and go on to the next square."""
        tile, size = int(self._digits), draft.shape.size
        side, square = self._cursor
        self._digits = ""
        if tile >= size:
            return Refuse(f"There is no {tile}: the tiles go up to {size - 1}.")
        tiles = _tiles(draft, side)
        self._cursor = Spot(side, (square + 1) % size)
        if tiles[square] == tile:
            return HANDLED
        return Replace(_with_tiles(draft, side, swapped(tiles, square, tiles.index(tile))))

    def _neighbour(self, shape: Shape, step: tuple[int, int]) -> Spot:
        """The spot beside the cursor. Past the edge that faces the other board lies that board."""
        row, col = shape.row_col(self._cursor.square)
        row, col = row + step[0], col + step[1]
        if 0 <= row < shape.rows and 0 <= col < shape.cols:
            return Spot(self._cursor.side, row * shape.cols + col)
        side = self._cursor.side + (step[0] if self._stacked else step[1])
        if side == self._cursor.side or side not in (START, GOAL):
            return self._cursor
        return Spot(side, (row % shape.rows) * shape.cols + col % shape.cols)

    def _spot_at(self, point: Point) -> Spot | None:
        for side, grid in enumerate(self.grids):
            if square := grid.square_at(point):
                return Spot(side, square[0] * grid.cols + square[1])
        return None

    def _follow_size(self, draft: SlidingLevel) -> None:
        """Reset the cursor when the draft changes size, as its square may be gone."""
        if self._size != draft.size:
            self._size, self.grids = draft.size, [Grid(), Grid()]
            self._cursor, self._held, self._digits = Spot(START, 0), None, ""


def _below_caption(area: FRect) -> FRect:
    return cut_top(area, _CAPTION_HEIGHT)[1]


def _tiles(draft: SlidingLevel, side: int) -> Tiles:
    return draft.shape.goal if side == GOAL else draft.rules.start


def _with_tiles(draft: SlidingLevel, side: int, tiles: Tiles) -> SlidingLevel:
    """The draft with another start or goal."""
    start = tiles if side == START else draft.rules.start
    goal = tiles if side == GOAL else draft.shape.goal
    fresh = SlidingLevel.of(Shape(*draft.size, goal), start)
    return draft.changed(tiles=fresh.tiles, goal=fresh.goal, moves=())


def _typed(draft: SlidingLevel, side: int, text: str) -> Tiles:
    """The position in a line of text. Raises ValueError."""
    level = SlidingLevel.typed(draft.size, text)
    if level is None or level.size != draft.size:
        rows, cols = draft.size
        raise ValueError(f"Type {rows} rows of {cols} numbers, or all of them in one row.")
    return parse_tiles(_NAMES[side], level.tiles)


def _chance() -> Chance:
    return Chance(secrets.randbits(32))
