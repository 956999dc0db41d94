"""The moves that one click or one Shift+arrow makes. They are too simple to solve the maze for the player.

A route never makes a choice that cannot be walked back: it stops in front of a closed door, an arrow, ice, or a key
that would keep a door from stopping a slide. A step off the ice is such a choice too.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Generic

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.base import BaseMaze
from hintwise.solvers.maze.item_rules import ItemPosition, ItemRules
from hintwise.solvers.maze.layout import ARROWS, DIRECTIONS_IN, ICE, NAMES, ahead
from hintwise.solvers.puzzle import Position

STRAIGHT_DIRECTIONS = 4  # directions are numbered with the straight ones first, and then the diagonals

_MAX_STEPS = 400


class Routes(Generic[Position]):
    """The short ways from one position of a maze with no items."""

    def __init__(self, maze: BaseMaze[Position], position: Position) -> None:
        self._layout = maze.layout
        self._here = maze.square_of(position)
        self._ends = maze.goals  # where a walk is over

    def obstacle(self, direction: int) -> str:
        """What bars a step in this direction, in words, or nothing if it can be taken."""
        if self._layout.is_open(self._here, direction):
            return ""
        return "A wall is in the way" if direction < STRAIGHT_DIRECTIONS else "A diagonal cannot cut a corner"

    def is_commitment(self, onto: Square) -> bool:
        """Whether it may be impossible to walk back a step onto this square."""
        return False

    def run(self, direction: int) -> Sequence[Square]:
        """The moves from here to the next fork, dead end or goal, around any bends."""
        return self._as_moves(self._corridor(direction))

    def towards(self, target: Square) -> Sequence[Square]:
        """The moves for a target that lies along a corridor, in a line, or just past a bend; else none."""
        layout, here = self._layout, self._here
        ways = [way for way in DIRECTIONS_IN[layout.exits[here]] if not self.obstacle(way)]
        walks = [walk(way) for way in ways for walk in (self._line, self._corridor)]
        for first in (ahead(here, way) for way in ways):
            if first not in self._ends:
                walks += [[first, second] for second in layout.neighbours(first) if second != here]
        return self._choose([walk[: walk.index(target) + 1] for walk in walks if target in walk], target)

    def _choose(self, walks: list[list[Square]], target: Square) -> Sequence[Square]:
        """The moves of the best of these walks to the target."""
        return min(walks, key=len, default=[])

    def _as_moves(self, walk: list[Square]) -> list[Square]:
        """As much of a walk as one click or key may play."""
        return walk

    def _corridor(self, direction: int) -> list[Square]:
        def walk(behind: Square, here: Square) -> Iterator[Square]:
            yield here
            while here not in self._ends and here != self._here:
                onward = [onto for onto in self._layout.neighbours(here) if onto != behind]
                if len(onward) != 1:
                    return
                behind, here = here, onward[0]
                yield here

        return list(islice(walk(self._here, ahead(self._here, direction)), _MAX_STEPS))

    def _line(self, direction: int) -> list[Square]:
        square = self._here
        line: list[Square] = []
        while self._layout.is_open(square, direction) and len(line) < _MAX_STEPS:
            square = ahead(square, direction)
            line.append(square)
            if square in self._ends:
                break
        return line


class ItemRoutes(Routes[ItemPosition]):
    """The short ways from one position of a maze with items. A commitment is a move of its own."""

    def __init__(self, maze: ItemRules, position: ItemPosition) -> None:
        super().__init__(maze, position)
        self._maze = maze
        self._position = position
        if maze.gems_left(position):
            self._ends = frozenset()

    def obstacle(self, direction: int) -> str:
        maze, onto = self._maze, ahead(self._here, direction)
        if maze.going(self._position, direction):
            return ""
        if wall := super().obstacle(direction):
            return wall
        if maze.is_locked(self._position, onto):
            return f"This door needs a {maze.colour(onto)} key"
        return f"The arrow lets you go only {NAMES[ARROWS.index(maze.sign(self._here))]}"

    def is_commitment(self, onto: Square) -> bool:
        maze = self._maze
        if maze.sign(self._here) == ICE:  # the way back would slide past this square
            return True
        return maze.sign(onto) in maze.risky_signs + ARROWS + ICE and onto not in self._position.gone

    def _choose(self, walks: list[list[Square]], target: Square) -> Sequence[Square]:
        """Moves that reach the target if there are any, and else those that stop in front of a commitment."""
        choices = [self._as_moves(walk) for walk in sorted(walks, key=len)]
        arriving = [moves for moves in choices if target in self._maze.walk(moves, self._position)]
        stopping = [moves for moves in choices if not self.is_commitment(moves[0])]
        return next(iter(arriving + stopping), [])

    def _as_moves(self, walk: list[Square]) -> list[Square]:
        if self.is_commitment(walk[0]):
            return walk[:1]
        moves, position = [], self._position
        for onto in walk:
            if self.is_commitment(onto) or self._maze.is_finished(position):
                break
            moves.append(onto)
            position = self._maze.play(position, onto)
        return moves


def routes_from(maze: BaseMaze[Position], position: Position) -> Routes[Position] | ItemRoutes:
    """The routes of either kind of maze."""
    if isinstance(maze, ItemRules) and isinstance(position, ItemPosition):
        return ItemRoutes(maze, position)
    return Routes(maze, position)
