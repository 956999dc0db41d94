"""The maze's board."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.board import Board, Secret
from hintwise.game.boards.maze import jobs
from hintwise.game.boards.maze.drawing import item_view
from hintwise.game.boards.maze.drawing.camera import Marker, MazeCamera, whole_maze
from hintwise.game.boards.maze.drawing.painter import Cells, Painter
from hintwise.game.boards.maze.drawing.palette import ITEM_COLOURS, Tint
from hintwise.game.boards.maze.play import marks
from hintwise.game.boards.maze.play.acting import Actor
from hintwise.game.boards.maze.play.agent import Agent, EnteredSquares, MazeView
from hintwise.game.boards.maze.play.picture_view import PictureView
from hintwise.game.boards.maze.play.race import STANDINGS_HEIGHT, Lineup, RivalRace
from hintwise.game.boards.maze.play.routes import Routes
from hintwise.game.boards.maze.play.trail import Trail
from hintwise.game.requests import HANDLED, Action, Compute, Play, Refuse, Request
from hintwise.game.tasks.task import Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import is_click, is_drag, movement_key
from hintwise.game.ui.layout import cut_top
from hintwise.game.ui.motion import between
from hintwise.game.ui.sound import Sound
from hintwise.game.ui.theme import DARK, MOVE_SECONDS, faded
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.answers import Hint, Square
from hintwise.solvers.maze.items import Arrow, Door, Gem, Key
from hintwise.solvers.maze.layout import DIRECTION, FIRST_DIAGONAL, STEPS, Mask, ahead
from hintwise.solvers.maze.rules import Position

_KEYS = (  # for each direction
    ("Right", "D", "6"),
    ("Down", "S", "2"),
    ("Left", "A", "4"),
    ("Up", "W", "8"),
    ("K", "3", "PageDown"),
    ("J", "1", "End"),
    ("U", "7", "Home"),
    ("I", "9", "PageUp"),
)
_DIRECTION_OF = {key: direction for direction, keys in enumerate(_KEYS) for key in keys}
_SOUNDS: dict[type, Sound] = {Door: "door", Key: "key", Gem: "gem"}  # of several, the first is heard
_GLIDE_SECONDS = 0.04  # added for each square of a slide, so that the eye can follow it
_LONGEST_WALK_SECONDS = 1.2
_FREE_FORKS = 2  # a click past more of them is the solver at play
_DRAG_SQUARES = 12  # the most that a drag searches, so that a slip over a wall starts no long walk


class MazeBoard(Board[MazeLevel, Position, Square]):
    """An agent that walks, leaves footprints, and may be in fog or in a race."""

    help = (
        "Walk from the start to a ring. Use the arrows or WASD, with Shift to run to the next fork, "
        "or click a square to walk there. A number is what its square costs to enter. "
        "Collect every gem first. A door uses up a key of its colour and shape, ice slides you on until "
        "something stops you, and an arrow is left only the way it points. "
        "Where diagonal steps are allowed, U I J K or the number pad take them. "
        "In a large maze the wheel zooms; the right button, Alt with an arrow, and the minimap scroll."
    )

    def __init__(self, level: MazeLevel) -> None:
        super().__init__(level)
        self.maze = level.maze
        if self.maze.layout.has_terrain or self.maze.layout.has_diagonals:
            self.unit = None
        elif not self.maze.has_equal_costs:  # a move may slide over several
            self.unit = "square"
        self.secret = Secret("shows what the fog hides", "Show it, as a hint") if level.fog else None
        self.camera = MazeCamera()
        self.race: RivalRace | None = None
        self._lineup = Lineup(self.maze.searches.algorithms())
        self._dragging = False
        self._walks_by_keys = False  # since the mouse last moved
        self._position = self.maze.start  # as last seen
        self._walk = EnteredSquares(self.maze)
        self._actor = Actor(self.maze)
        self._bursts = item_view.Bursts()
        self._shaded: tuple[Hint[Square] | None, Cells] = None, np.zeros(0, np.int64)  # the cache of `_shaded_by`
        self.picture_view: PictureView | None = None  # shown in place of the maze, until play begins
        self._toggle_picture()

    @cached_property
    def _trail(self) -> Trail:
        return Trail(self.maze.layout, self.maze.layout.cells([self.maze.start_square]))

    # Drawing

    def draw(self, canvas: Canvas, area: FRect, view: MazeView) -> None:
        if self.picture_view and not view.picture:
            self.picture_view.draw(canvas, area)
            return
        layout, agent = self.maze.layout, self._walk.agent(view)
        self._trail.follow(self._walk.squares(view.moves))
        self._trail.show(agent.steps)
        area = item_view.draw_inventory(canvas, area, self.maze, agent.position)
        if view.picture:
            seen = self._seen(view) if view.keeps_secrets else None
            self._draw_maze(whole_maze(canvas, area, layout), view, agent, seen, race=None)
            return
        if self.race:
            standings, area = cut_top(area, STANDINGS_HEIGHT, 8)
            self.race.draw_standings(canvas, standings, len(view.moves))
        seen = self._seen(view)
        painter = self.camera.painter(canvas, area, layout, agent.place)
        with canvas.clipped(area if self.camera.is_zoomed else canvas.bounds):  # a hop may rise above the frame
            self._draw_maze(painter, view, agent, seen, self.race)
            self._draw_minimap(painter, view, agent, in_fog=seen is not None)
            if self.race:
                self.race.draw_countdown(canvas, area)

    def _draw_maze(
        self, painter: Painter, view: MazeView, agent: Agent, seen: Mask | None, race: RivalRace | None
    ) -> None:
        maze, won = self.maze, view.won
        if race:
            race.tint(painter)
        marks.tint_trail(painter, self._trail, won)
        if view.hint:
            painter.tints[painter.mask(self._shaded_by(view.hint, view))] = Tint.ERROR
        painter.ground(seen)
        marks.draw_footprints(painter, self._trail)
        if view.plan and painter.has_room:
            marks.draw_plan(painter, maze, self._trail, view.position, view.plan)
        if view.fatal_move:
            marks.draw_route(painter, maze, view.position, [view.fatal_move], DARK.error)
        if view.hint:
            marks.draw_route(painter, maze, view.position, view.hint.step, DARK.hint)
        item_view.draw_items(painter, maze, agent.position)
        painter.ends(maze.start_square, maze.goals, len(maze.gems_left(agent.position)))
        if not (view.picture or view.motion or self._walks_by_keys) and won is None and painter.has_room:
            square = self.camera.square_at(painter.canvas.controls.pointer)
            if square and (self.fog or maze.layout.costs[square]):
                painter.canvas.box(painter.grid.rect(square), faded(painter.canvas.theme.text, 0.4), 8, outline=2)
        if race:
            race.draw(painter, seen, view.calm)
        if view.hint and not maze.has_items:
            marks.draw_verdicts(painter, view.hint)
        if view.refusal:
            marks.draw_refusal(painter, view.refusal, maze.square_of(view.position))
        self._bursts.draw(painter, maze)
        self._actor.draw(painter, view, agent, is_pleased=bool(self._bursts.ages))
        if maze.has_items:
            self._draw_over_agent(painter, view)

    def _draw_over_agent(self, painter: Painter, view: MazeView) -> None:
        """The squares that a hint names, and the arrow that the agent hides by standing on it."""
        named = marks.marks_of(view.hint) if view.hint else {}
        if view.fatal_move:
            named[self.maze.square_of(self.maze.play(view.position, view.fatal_move))] = marks.FATAL
        marks.draw_marks(painter, named)
        underfoot = self.maze.item(view.position.square)
        if isinstance(underfoot, Arrow) and not view.motion:
            edge = between(view.position.square, ahead(view.position.square, underfoot.direction), 0.45)
            painter.pointer(edge, STEPS[underfoot.direction], DARK.search, 0.5)

    def _shaded_by(self, hint: Hint[Square], view: MazeView) -> Cells:
        """The cells that a hint shades: its dead ends, or those entered since the move that lost the game."""
        if self._shaded[0] is not hint:
            squares: Sequence[Square] = () if self.maze.has_items else hint.squares
            if hint.undo:
                squares = self.maze.walk(view.moves[-hint.undo :], self.maze.after(view.moves[: -hint.undo]))[1:]
            self._shaded = hint, self.maze.layout.cells(squares)
        return self._shaded[1]

    def _draw_minimap(self, painter: Painter, view: MazeView, agent: Agent, *, in_fog: bool) -> None:
        maze, theme = self.maze, painter.canvas.theme
        markers = [Marker(goal, theme.done, is_ring=True) for goal in maze.goals]
        for square in (*maze.gems, *maze.keys_and_doors):
            if not (in_fog or square in view.position.gone or maze.items[square].can_block):
                markers.append(Marker(square, ITEM_COLOURS[maze.items[square].colour]))
        if maze.has_items and view.hint:
            markers += [Marker(square, theme.hint, is_ring=True) for square in view.hint.squares]
        if self.race and not in_fog:
            markers += map(Marker, self.race.places(view.calm), theme.series[1:])
        markers.append(Marker(agent.place, theme.player))
        self.camera.draw_minimap(painter, markers, self._trail.walked, fog=in_fog)

    def _seen(self, view: MazeView) -> Mask | None:
        """The squares that the fog leaves in sight, or None with no fog. A win lifts it."""
        return self._trail.seen() if self.fog and view.won is None else None

    def completion(self, position: Position) -> tuple[int, int, str] | None:
        total = len(self.maze.gems)
        return (total - len(self.maze.gems_left(position)), total, "gems") if total else None

    def duration(self, position: Position, moves: Sequence[Square]) -> float:
        squares = len(self.maze.walk(moves, position)) - 1
        slid = squares - len(moves)
        return min(MOVE_SECONDS * max(1, squares) ** 0.7 + _GLIDE_SECONDS * slid, _LONGEST_WALK_SECONDS)

    def sound(self, position: Position, moves: Sequence[Square]) -> Sound:
        maze = self.maze
        taken = {type(maze.item(square)) for square in maze.gone(maze.after(moves, position)) - maze.gone(position)}
        step: Sound = "slide" if maze.item(moves[-1]).is_slippery else "step"
        return next((sound for kind, sound in _SOUNDS.items() if kind in taken), step)

    def update(self, seconds: float, view: MazeView) -> bool:
        self._actor.update(seconds, view)
        if view.moves or view.hint or self.race:
            self.picture_view = None
        if view.position != self._position:
            self._position, self.camera.follows = view.position, True
        if self.level.fog and view.keeps_secrets:  # as after a restart
            self.fog = True
        if self.maze.has_items:
            return self._bursts.update(seconds, self._walk.agent(view).position.gone, view.calm)
        return self.race is not None and self.race.update(seconds, self.maze.is_finished(view.position))

    # Input

    def respond(self, event: Event, view: MazeView) -> Request | None:
        if hasattr(event, "pos"):
            self._walks_by_keys = False
        if self.picture_view and (request := self.picture_view.respond(event)):
            return request
        if request := self.camera.respond(event):
            return request
        if self.maze.is_finished(view.position):
            return None
        request = self._moves_for(event, view)
        if isinstance(request, Play) and self.race and self.race.seconds < 0:
            return Refuse("Wait for the start")
        return request

    def _moves_for(self, event: Event, view: MazeView) -> Request | None:
        direction = _DIRECTION_OF.get(movement_key(event))
        if direction is not None and (direction < FIRST_DIAGONAL or self.level.diagonal):
            self._walks_by_keys = True
            return self._step(view.position, direction, event)
        square = self.camera.square_at(self.camera.pointer)
        if is_click(event):
            self._dragging = square is not None
            if square and square != self.maze.square_of(view.position):
                return self._walk_to(square, view)
        elif is_drag(event) and self._dragging and square:
            routes = Routes(self.maze, view.position)
            route = routes.towards(square, self._seen(view), _DRAG_SQUARES)
            return Play(route) if route and not routes.is_risky(route[0]) else HANDLED
        return None

    def _step(self, position: Position, direction: int, event: Event) -> Request:
        routes, onto = Routes(self.maze, position), ahead(self.maze.square_of(position), direction)
        obstacle = routes.obstacle(direction)
        if getattr(event, "repeat", False) and (obstacle or routes.is_risky(onto)):
            return HANDLED  # a held key comes to rest
        if obstacle:
            return Refuse(obstacle, (onto,))
        return Play(routes.run(direction) if event.mod & pygame.KMOD_SHIFT else [onto])

    def _walk_to(self, square: Square, view: MazeView) -> Request:
        routes = Routes(self.maze, view.position)
        route = routes.towards(square, self._seen(view))
        if not route:
            return self._refuse_click(square, view)
        forks = routes.forks_decided(route, walked=set(view.moves))
        if forks <= _FREE_FORKS:
            return Play(route)
        return Play(route, hints=forks, notice=f"The robot chose the way at {forks} forks, and each counts as a hint.")

    def _refuse_click(self, square: Square, view: MazeView) -> Refuse:
        (row, col), seen = self.maze.square_of(view.position), self._seen(view)
        direction = DIRECTION.get((square[0] - row, square[1] - col), FIRST_DIAGONAL)
        if direction < FIRST_DIAGONAL and (obstacle := Routes(self.maze, view.position).obstacle(direction)):
            reason = obstacle
        elif seen is not None and not seen[square]:
            reason = "You have not seen a way there"
        elif self.maze.risky and self.maze.layout.costs[square]:
            reason = "A step onto ice, an arrow or a door takes a click of its own"
        else:
            reason = "No way there was found"
        return Refuse(reason, (square,))

    def instruction(self, view: MazeView) -> str:
        if self.picture_view:
            return "Check the maze that was read, then play it"
        if self.maze.gems_left(view.position):
            return "Collect every gem, then reach the ring" if self.maze.goals else "Collect every gem"
        if self.maze.has_items:
            return "Reach the ring" if self.maze.goals else "Every gem is collected"
        if self.maze.layout.has_terrain:
            return "Reach the ring cheaply: a number is a square's cost"
        return "Walk to the ring: use the arrows, or click a square"

    def keys(self, view: MazeView) -> Sequence[tuple[str, str]]:
        keys = [("Arrows", "walk")]
        if self.level.diagonal:
            keys.append(("U I J K", "diagonals"))
        return keys

    def actions(self, view: MazeView) -> Sequence[Action]:
        if self.race:
            race = Action("End race", partial(setattr, self, "race", None), ("G",))
        else:
            offer = partial(self._lineup.offer, partial(self._start_race, view))
            race = Action("Race", offer, ("G",), enabled=not self.maze.is_finished(view.position))
        if self.picture_view:
            return [Action("Play this maze", self._toggle_picture, ("Enter",))]
        actions = [] if self.maze.has_items else [race]
        actions += [self._fog_action(view), *self.camera.actions()]
        if self.level.tracing:
            actions.append(Action("Picture", self._toggle_picture, enabled=not (view.moves or view.hint or self.race)))
        return actions

    def _toggle_picture(self) -> None:
        tracing = self.level.tracing
        self.picture_view = PictureView(self.level, tracing) if tracing and not self.picture_view else None

    @property
    def fog(self) -> bool:
        """Whether the fog is on now."""
        return self.level_as_shown.fog

    @fog.setter
    def fog(self, is_on: bool) -> None:
        if is_on != self.fog:
            self.level_as_shown = self.level if is_on == self.level.fog else self.level.changed(fog=is_on)

    def _fog_action(self, view: MazeView) -> Action:
        if self.level.fog and view.keeps_secrets:
            return Action("Lift the fog, as a hint", self._lift_fog, ("F",), enabled=view.won is None)
        return Action("Fog", partial(setattr, self, "fog", not self.fog), ("F",), on=self.fog)

    def _lift_fog(self) -> Request:
        self.fog = False
        return Play((), hints=1, reveals=True)

    def _start_race(self, view: MazeView) -> Request:
        def begin(rivals: list[jobs.RivalPath]) -> None:
            self.race = RivalRace(self.maze.layout, rivals, self._lineup.pace, len(view.moves))

        task = Task(jobs.rival_paths, self.level, self.maze.square_of(view.position), tuple(self._lineup.names))
        return Compute("Preparing the rivals", task, begin)
