"""The maze editor: paint walls, terrain and items, drag the start and the goals, or run a generator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.editor import Editor
from hintwise.game.boards.maze.drawing.camera import Marker, MazeCamera
from hintwise.game.boards.maze.drawing.item_view import draw_items
from hintwise.game.boards.maze.drawing.palette import Tint, materials
from hintwise.game.boards.maze.editor import brushes
from hintwise.game.boards.maze.editor.brushes import Brush, square_of
from hintwise.game.boards.maze.editor.generator_animation import GeneratorAnimation
from hintwise.game.boards.maze.editor.item_tray import TRAY, draw_tray
from hintwise.game.boards.maze.editor.sketch import Sketch
from hintwise.game.requests import HANDLED, Action, Choose, Refuse, Replace, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import ARROWS, is_click, is_drag, key_of
from hintwise.game.ui.layout import Place, clamp
from hintwise.levels.level import Size
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FLOOR, WALL

Tool = Literal["Wall", "Floor", "Start", "Goal", "Cost", "Item"]

_COST_KEYS = tuple("123456789")


@dataclass
class _Stroke:
    """A drag with the main button, from its press on."""

    brush: Brush
    last: Place  # how far it has come
    has_changed: bool = False  # once it has changed the draft, its further changes join that undo step


class MazeEditor(Editor[MazeLevel]):
    """Paints a maze with the chosen tool. A stroke, from press to release, is one undo step."""

    instruction = "Drag to paint, or to move the start and the goal"

    def __init__(self) -> None:
        self.tool: Tool = "Wall"
        self.cost = 5  # that the terrain tool paints
        self.item = TRAY[0]  # the sign that the item tool paints
        self.cursor: Square = (0, 0)
        self.camera = MazeCamera()
        self._animation = GeneratorAnimation()
        self._shows_cursor = False
        self._stroke: _Stroke | None = None

    def adopt(self, level: MazeLevel) -> MazeLevel:
        sketch = Sketch(level)
        position = level.maze.after(level.moves)
        # A level cannot begin with keys in hand, so one with items is taken from its start.
        if not (level.maze.is_finished(position) or level.maze.layout.has_items):
            sketch.start = level.maze.square_of(position)
        self.cursor = sketch.start
        return sketch.level()

    def resized(self, draft: MazeLevel, size: Size) -> MazeLevel:
        sketch = Sketch(draft)
        sketch.resize(size)
        return sketch.level()

    def draw(self, canvas: Canvas, area: FRect, draft: MazeLevel, marked: Sequence[Square]) -> None:
        maze, theme = draft.maze, canvas.theme
        growing = self._animation.layout(draft)
        layout, cursor = growing or maze.layout, self._cursor_in(draft)
        area = draw_tray(canvas, area, self.item if self.tool == "Item" else None, self._choose_item)
        with canvas.clipped(area):
            painter = self.camera.painter(canvas, area, layout, cursor)
            if growing:
                self._animation.tint(painter)
                painter.ground()
                return
            marked = [square for square in marked if layout.contains(square)]
            painter.tints[painter.mask(layout.cells(marked))] = Tint.ERROR
            painter.ground()
            if layout.thin and painter.has_room:  # the corners show where walls can go
                painter.dots(layout.costs[painter.window] > 0, 0.06, materials(theme).wall, (0.5, 0.5))
            draw_items(painter, maze, maze.start)
            painter.ends(maze.start_square, maze.goals)
            painter.agent(maze.start_square)
            if marked:
                painter.outline(marked[0], theme.error)
            if self._shows_cursor:
                painter.outline(cursor, theme.text)
            elif hovered := self.camera.square_at(canvas.controls.pointer):
                painter.outline(hovered, theme.quiet)
            goals = [Marker(goal, theme.done, is_ring=True) for goal in maze.goals]
            self.camera.draw_minimap(painter, [Marker(maze.start_square, theme.player), *goals])

    def update(self, seconds: float, calm: bool) -> bool:
        return self._animation.update(seconds, calm)

    def keys(self) -> Sequence[tuple[str, str]]:
        return (
            ("Arrows", "move"),
            ("Enter", "paint"),
            ("I", "next item"),
            ("Shift+Arrows", "wall"),
            ("1–9", "cost"),
            ("Z X", "zoom"),
        )

    def actions(self, draft: MazeLevel) -> Sequence[Action]:
        def tool(name: Tool, key: str) -> Action:
            return Action(name, partial(self._choose_tool, name), (key,), on=self.tool == name)

        return [
            tool("Wall", "W"),
            tool("Floor", "F"),
            tool("Start", "S"),
            tool("Goal", "G"),
            Action(f"Cost {self.cost}", self._cost_menu, ("C",), on=self.tool == "Cost"),
            Action("Generate", lambda: self._animation.menu(draft), ("B",)),
            Action("Thin walls", lambda: _changed(draft, Sketch.switch_walls), on=draft.walls == "thin"),
            Action("Diagonals", lambda: Replace(draft.changed(diagonal=not draft.diagonal)), on=draft.diagonal),
            Action("Fog", lambda: Replace(draft.changed(fog=not draft.fog)), on=draft.fog),
            Action("Clear", lambda: _changed(draft, Sketch.clear)),
        ]

    def _choose_tool(self, tool: Tool, cost: int | None = None) -> Request:
        self.tool, self.cost = tool, cost or self.cost
        return HANDLED

    def _choose_item(self, sign: str) -> Request:
        self.item = sign
        return self._choose_tool("Item")

    def _next_item(self) -> Request:
        """Choose the item tool or, if it is chosen already, the next item."""
        step = 1 if self.tool == "Item" else 0
        return self._choose_item(TRAY[(TRAY.index(self.item) + step) % len(TRAY)])

    def _cost_menu(self) -> Request:
        costs = [
            Action(str(cost), partial(self._choose_tool, "Cost", cost), on=cost == self.cost) for cost in range(2, 10)
        ]
        return Choose("Paint terrain that costs", costs)

    def respond(self, event: Event, draft: MazeLevel) -> Request | None:
        if request := self.camera.respond(event):
            return request
        if key := key_of(event):
            return self._press_key(key, draft)
        place = self.camera.place_at(self.camera.pointer)
        if is_click(event):
            self._stroke = self._begin_stroke(draft, place) if place else None
        elif not is_drag(event):
            return None
        return _continue_stroke(draft, self._stroke, place) if self._stroke and place else None

    def _begin_stroke(self, draft: MazeLevel, place: Place) -> _Stroke | None:
        if not draft.maze.layout.contains(square_of(place)):
            return None
        self._animation.stop()
        self.cursor = square_of(place)
        self._shows_cursor = self.camera.follows = False
        return _Stroke(self._brush_at(draft, place), place)

    def _press_key(self, key: str, draft: MazeLevel) -> Request | None:
        row, col = self._cursor_in(draft)
        down, right = ARROWS.get(key.removeprefix("Shift+"), (0, 0))
        if key in ("Z", "X"):
            return self.camera.zoom(1 if key == "Z" else -1)
        if key == "I":
            return self._next_item()
        if not (down or right or key == "Enter" or key in _COST_KEYS):
            return None
        self._animation.stop()
        self._shows_cursor = self.camera.follows = True
        if key in ARROWS:
            self.cursor = row + down, col + right
            self.cursor = self._cursor_in(draft)
            return HANDLED
        sketch = Sketch(draft)
        if key == "Enter":
            self._tool_brush(draft, (row, col))(sketch, (row, col))
        elif key.isdigit():
            sketch.paint((row, col), FLOOR if key == "1" else ord(key))
        else:
            _toggle_wall(draft, sketch, (row, col), (down, right))
        level = sketch.level()
        return Replace(level) if level != draft else Refuse("That would change nothing", ((row, col),))

    def _brush_at(self, draft: MazeLevel, place: Place) -> Brush:
        """The brush for a press at this place. The start and the goals can be dragged with any tool."""
        maze, square = draft.maze, square_of(place)
        wall = brushes.wall_near(place) if maze.layout.thin else None
        if square == maze.start_square and not wall:
            return brushes.move_start
        if square in maze.goals and not wall and (self.tool != "Goal" or not _can_remove_a_goal(draft)):
            return brushes.goal_mover(square)
        if maze.layout.thin and self.tool == "Wall":
            return brushes.wall_painter(FLOOR if wall and maze.layout.characters[wall] == WALL else WALL)
        return self._tool_brush(draft, square)

    def _tool_brush(self, draft: MazeLevel, square: Square) -> Brush:
        """The chosen tool's brush. Begun on a square that already has what it paints, it erases."""
        maze = draft.maze
        if self.tool == "Start":
            return brushes.move_start
        if self.tool == "Goal" and square in maze.goals and _can_remove_a_goal(draft):
            return lambda sketch, place: sketch.goals.discard(square)
        if self.tool == "Goal":
            return brushes.goal_mover(None)
        if self.tool == "Floor":
            return brushes.floor_painter(square)
        character = {"Wall": WALL, "Cost": ord(str(self.cost)), "Item": ord(self.item)}[self.tool]
        return brushes.square_painter(FLOOR if Sketch(draft).squares[square] == character else character)

    def _cursor_in(self, draft: MazeLevel) -> Square:
        rows, cols = draft.size
        return clamp(self.cursor[0], 0, rows - 1), clamp(self.cursor[1], 0, cols - 1)


def _can_remove_a_goal(draft: MazeLevel) -> bool:
    """Whether there is another goal, or a gem, to play for."""
    return len(draft.maze.goals) > 1 or bool(draft.maze.gems)


def _continue_stroke(draft: MazeLevel, stroke: _Stroke, end: Place) -> Request:
    sketch = Sketch(draft)
    for place in brushes.places_along(stroke.last, end):
        if draft.maze.layout.contains(square_of(place)):
            stroke.brush(sketch, place)
    stroke.last = end
    level = sketch.level()
    if level == draft:
        return HANDLED
    request = Replace(level, continues=stroke.has_changed)
    stroke.has_changed = True
    return request


def _toggle_wall(draft: MazeLevel, sketch: Sketch, square: Square, step: tuple[int, int]) -> None:
    """Put up or take down the wall on one side of a square."""
    (row, col), (down, right) = square, step
    if sketch.thin:
        wall = 2 * row + 1 + down, 2 * col + 1 + right
        if sketch.is_inner_wall(wall):
            sketch.characters[wall] = FLOOR if sketch.characters[wall] == WALL else WALL
    else:
        beside = row + down, col + right
        if draft.maze.layout.contains(beside):
            sketch.paint(beside, FLOOR if sketch.squares[beside] == WALL else WALL)


def _changed(draft: MazeLevel, change: Callable[[Sketch], None]) -> Request:
    sketch = Sketch(draft)
    change(sketch)
    return Replace(sketch.level())
