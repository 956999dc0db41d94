"""The moves that one click or one Shift+arrow makes. They are too simple to solve the maze for the player.

A route stops in front of a risky step, which may be impossible to walk back: onto a closed door, an arrow, ice or a
key that would keep a door from stopping a slide, or off the ice.
"""

from collections.abc import Sequence

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import DIRECTIONS_IN, FIRST_DIAGONAL, ahead
from hintwise.solvers.maze.rules import MazeRules, Position

_MAX_STEPS = 400


class Routes:
    """The short ways from one position."""

    def __init__(self, maze: MazeRules, position: Position) -> None:
        self._maze = maze
        self._layout = maze.layout
        self._position = position
        self._here = maze.square_of(position)
        self._ends = frozenset() if maze.gems_left(position) else maze.goals  # where a walk is over

    def obstacle(self, direction: int) -> str:
        """What bars a step in this direction, in words, or nothing if it can be taken."""
        if not self._layout.is_open(self._here, direction):
            return "A wall is in the way" if direction < FIRST_DIAGONAL else "A diagonal cannot cut a corner"
        if self._maze.going(self._position, direction):
            return ""
        return self._maze.refusal(self._position, ahead(self._here, direction)).capitalize()

    def is_risky(self, onto: Square) -> bool:
        """Whether it may be impossible to walk back a step onto this square."""
        if self._maze.item(self._here).is_slippery:  # the way back would slide past this square
            return True
        return onto in self._maze.risky and onto not in self._maze.gone(self._position)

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
        to_target = [walk[: walk.index(target) + 1] for walk in walks if target in walk]
        choices = [self._as_moves(walk) for walk in sorted(to_target, key=len)]
        arriving = [moves for moves in choices if target in self._maze.walk(moves, self._position)]
        stopping_short = [moves for moves in choices if not self.is_risky(moves[0])]
        return next(iter(arriving + stopping_short), [])

    def _as_moves(self, walk: list[Square]) -> list[Square]:
        """As much of a walk as one click or key may play. A risky step is played alone."""
        if self.is_risky(walk[0]):
            return walk[:1]
        position = self._position
        for count, onto in enumerate(walk):
            if self.is_risky(onto) or self._maze.is_finished(position):
                return walk[:count]
            position = self._maze.arrive(position, onto)
        return walk

    def _corridor(self, direction: int) -> list[Square]:
        walk = [self._here, ahead(self._here, direction)]
        while walk[-1] not in self._ends and walk[-1] != self._here and len(walk) <= _MAX_STEPS:
            onward = [onto for onto in self._layout.neighbours(walk[-1]) if onto != walk[-2]]
            if len(onward) != 1:
                break
            walk += onward
        return walk[1:]

    def _line(self, direction: int) -> list[Square]:
        walk = [self._here, ahead(self._here, direction)]
        while walk[-1] not in self._ends and self._layout.is_open(walk[-1], direction) and len(walk) <= _MAX_STEPS:
            walk.append(ahead(walk[-1], direction))
        return walk[1:]
