"""The moves that one click or one Shift+arrow makes.

A route stops in front of a risky step, which may be impossible to walk back: onto a closed door, an arrow, ice or a
key that would keep a door from stopping a slide, or off the ice.
"""

from collections.abc import Collection, Iterable, Sequence

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FIRST_DIAGONAL, Mask, ahead, direction_between
from hintwise.solvers.maze.problem import Edge, MazeProblem
from hintwise.solvers.maze.rules import MazeRules, Position
from hintwise.solvers.search.best_first import astar, best_first
from hintwise.solvers.search.frontier import PriorityQueue

_MAX_STEPS = 400
_MAX_SEARCHED = 50_000  # squares, for one click: the window waits for this search
_RISK = 1e7  # added to the price of a risky step, so that any safe way is cheaper


class Routes:
    """The short ways from one position."""

    def __init__(self, maze: MazeRules, position: Position) -> None:
        self._maze = maze
        self._layout = maze.layout
        self._position = position
        self._here = maze.square_of(position)
        self.ends = frozenset() if maze.gems_left(position) else maze.goals  # where a walk is over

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

    def towards(self, target: Square, seen: Mask | None = None, limit: int = _MAX_SEARCHED) -> Sequence[Square]:
        """The moves of the cheapest way to a target over `seen` squares, as far as it is safe.

        There are none if a search of `limit` squares finds no way.
        """
        maze, position = self._maze, self._position
        for move in maze.legal_moves(position):
            if self.is_risky(move) and target in maze.entered(position, move):
                return [move]
        walk = best_first(_Walk(maze, self, self._here, target, seen, limit), PriorityQueue(astar), reopen=False)
        return self._as_moves(walk) if walk and not self.is_risky(walk[0]) else []

    def forks_decided(self, route: Sequence[Square], walked: Collection[Square]) -> int:
        """At how many forks a click's route chose for the player, where finding the way is the puzzle.

        It is not in a maze with items, nor on ground already walked, nor where every step heads for the target.
        """
        (row, col), (last_row, last_col) = self._here, route[-1]
        is_direct = len(route) <= abs(last_row - row) + abs(last_col - col) and not self._layout.has_terrain
        is_straight = len(set(map(direction_between, [self._here, *route], route))) == 1
        if self._maze.items or is_direct or is_straight:
            return 0
        return sum(square not in walked and len(self._layout.neighbours(square)) > 2 for square in route[:-1])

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
        while walk[-1] not in self.ends and walk[-1] != self._here and len(walk) <= _MAX_STEPS:
            onward = [onto for onto in self._layout.neighbours(walk[-1]) if onto != walk[-2]]
            if len(onward) != 1:
                break
            walk += onward
        return walk[1:]


class _Walk(MazeProblem):
    """The search for a clicked square."""

    def __init__(
        self, maze: MazeRules, routes: Routes, start: Square, target: Square, seen: Mask | None, limit: int
    ) -> None:
        super().__init__(maze.layout, start, [target], "octile" if maze.layout.diagonal else "manhattan")
        self._maze, self._routes, self._seen, self._squares_left = maze, routes, seen, limit

    def successors(self, state: Square) -> Iterable[Edge]:
        self._squares_left -= 1
        if self._squares_left < 0 or state in self._routes.ends:
            return
        for move, onto, price in super().successors(state):
            is_seen = self._seen is None or self._seen[onto]
            if is_seen and self._maze.item(state).lets_leave(direction_between(state, onto)):
                yield move, onto, price + _RISK if self._routes.is_risky(onto) else price
