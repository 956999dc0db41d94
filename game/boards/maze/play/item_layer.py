"""What the maze's board adds where there are items: their pictures, their sounds, and the marks of their hints."""

from collections.abc import Sequence
from functools import reduce

from pygame import FRect

from hintwise.game.boards.maze.drawing import item_view
from hintwise.game.boards.maze.drawing.camera import Marker
from hintwise.game.boards.maze.drawing.painter import Cells, Painter
from hintwise.game.boards.maze.play import item_marks
from hintwise.game.boards.maze.play.agent import Agent, MazeView
from hintwise.game.boards.maze.state_view import position_along
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.sound import Sound
from hintwise.game.ui.theme import Colour
from hintwise.solvers.answers import Square, listed, plural
from hintwise.solvers.maze.item_rules import COLOURS, ItemPosition, ItemRules
from hintwise.solvers.maze.layout import DOORS, GEM, ICE, KEYS

_SOUNDS: dict[str, Sound] = {DOORS: "door", KEYS: "key", GEM: "gem"}  # of several, the first is heard


class ItemLayer:
    """The items of one maze in play."""

    def __init__(self, maze: ItemRules) -> None:
        self._maze = maze
        self._bursts = item_view.Bursts()

    def update(self, seconds: float, view: MazeView, agent: Agent) -> bool:
        """Let time pass, and say whether the picture changed."""
        return self._bursts.update(seconds, self._shown(view, agent).gone, view.calm)

    def draw_inventory(self, canvas: Canvas, area: FRect, view: MazeView, agent: Agent) -> FRect:
        """The gems and keys in hand. Returns the room that is left."""
        return item_view.draw_inventory(canvas, area, self._maze, self._shown(view, agent))

    def lost_squares(self, view: MazeView) -> Sequence[Square]:
        """The squares that were entered since the move that lost the game, if the hint names one."""
        if not (view.hint and view.hint.undo):
            return ()
        kept = len(view.moves) - view.hint.undo
        return self._maze.walk(view.moves[kept:], self._maze.after(view.moves[:kept]))[1:]

    def draw_under_agent(self, painter: Painter, view: MazeView, agent: Agent) -> None:
        """The items, the start and the goals, and under them the route of a hint or a fatal move."""
        maze, position = self._maze, self._shown(view, agent)
        if view.fatal_move:
            self._draw_route(painter, view, [view.fatal_move], painter.canvas.theme.error)
        if view.hint:
            self._draw_route(painter, view, view.hint.step, painter.canvas.theme.hint)
        item_view.draw_items(painter, maze, position.gone)
        painter.ends(maze.start_square, maze.goals, len(maze.gems_left(position)))

    def draw_over_agent(self, painter: Painter, view: MazeView) -> None:
        """The squares that a hint names, the arrow that the agent stands on, and the bursts."""
        marks = item_marks.marks_of(view.hint) if view.hint else {}
        if view.fatal_move:
            marks[self._maze.play(_with_items(view.position), view.fatal_move).square] = item_marks.FATAL
        item_marks.draw_marks(painter, marks)
        if not view.motion:
            item_view.draw_arrow_underfoot(painter, self._maze, _with_items(view.position).square)
        self._bursts.draw(painter, self._maze)

    def markers(self, view: MazeView) -> list[Marker]:
        """The gems and keys that are left, for the minimap."""
        maze, gone = self._maze, _with_items(view.position).gone
        left = [square for square in (*maze.gems, *maze.keys) if square not in gone]
        return [Marker(square, item_view.colour_of(maze.sign(square))) for square in left]

    def sound(self, position: object, moves: Sequence[Square]) -> Sound:
        """The sound of the most telling thing that these moves do."""
        maze, before = self._maze, _with_items(position)
        taken = [maze.sign(square) for square in maze.after(moves, before).gone - before.gone]
        for signs, sound in _SOUNDS.items():
            if any(sign in signs for sign in taken):
                return sound
        return "slide" if maze.sign(moves[-1]) == ICE else "move"

    def completion(self, position: object) -> tuple[int, int, str] | None:
        """How many of the gems are collected, if there are any."""
        total = len(self._maze.gems)
        return (total - len(self._maze.gems_left(_with_items(position))), total, "gems") if total else None

    def holding(self, start: object, path: Cells) -> str:
        """What is in hand after a search's path, to follow its square's name: " with 2 gems and 1 red key"."""
        maze = self._maze
        position = position_along(maze, _with_items(start), path)
        keys = maze.keys_held(position)
        counts = {"gem": len(maze.gems) - len(maze.gems_left(position))}
        counts |= {f"{COLOURS[key]} key": keys.count(key) for key in KEYS}
        held = [plural(count, name) for name, count in counts.items() if count]
        return f" with {listed(held, 'and')}" if held else ""

    def instruction(self, view: MazeView) -> str:
        """What is left to do."""
        if not self._maze.gems_left(_with_items(view.position)):
            return "Reach the ring" if self._maze.goals else "Every gem is collected"
        return "Collect every gem, then reach the ring" if self._maze.goals else "Collect every gem"

    def _draw_route(self, painter: Painter, view: MazeView, moves: Sequence[Square], colour: Colour) -> None:
        position = _with_items(view.position)
        route = self._maze.walk(moves, position)
        ends_on_item = self._maze.sign(route[-1]) not in "." + ICE and route[-1] not in position.gone
        item_marks.draw_route(painter, route, colour, ends_on_item=ends_on_item)

    def _shown(self, view: MazeView, agent: Agent) -> ItemPosition:
        """The position to draw. An item stays until the agent has come to it."""
        motion = view.motion
        if not motion or motion.backward or not motion.moves:
            return _with_items(view.position)
        return reduce(self._maze.arrive, agent.passed, _with_items(motion.before))


def _with_items(position: object) -> ItemPosition:
    assert isinstance(position, ItemPosition), "a maze with items has no other kind of position"
    return position
