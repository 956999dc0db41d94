"""What every hint knows of the agent: where it stands, how it came there, and what it has seen."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct

from hintwise.solvers.answers import Hint, Square, figure, plural
from hintwise.solvers.maze.hints.facts import Remaining, squares_of
from hintwise.solvers.maze.layout import NAMES, Mask, direction_between
from hintwise.solvers.maze.rules import MazeRules, Moves, Position
from hintwise.solvers.maze.sight import seen_from


class Viewpoint(Struct, frozen=True):
    """A position, the moves that led to it, and in fog the squares that were seen on the way."""

    maze: MazeRules
    position: Position
    moves: Moves = ()
    seen: Mask | None = None  # None with no fog

    @classmethod
    def after(cls, maze: MazeRules, moves: Moves, position: Position) -> Self:
        """The viewpoint in a game."""
        return cls(maze, position, moves, seen_from(maze.layout, maze.walk(moves)) if maze.fog else None)

    @property
    def here(self) -> Square:
        """The agent's square."""
        return self.maze.square_of(self.position)

    @property
    def behind(self) -> Square | None:
        """The square that the last move came from. It is None at the start, and where there are items."""
        if not self.moves or self.maze.has_items:
            return None
        row, col = self.moves[-2] if len(self.moves) > 1 else self.maze.start_square
        return row, col

    def has_seen(self, squares: Iterable[Square]) -> bool:
        """Whether the fog hides none of these squares."""
        return self.seen is None or all(self.seen[square] for square in squares)

    def as_far_as_seen(self, moves: Moves) -> Moves:
        """The moves up to the first that leaves the squares seen. There is always one, though it may slide away."""
        if self.seen is None:
            return moves
        position = self.position
        for count, move in enumerate(moves):
            if count and not self.has_seen(self.maze.entered(position, move)):
                return moves[:count]
            position = self.maze.play(position, move)
        return moves

    def direction(self, onto: Square) -> str:
        """The name of a step: "left"."""
        return NAMES[direction_between(self.here, onto)]

    def hint(
        self, step: Moves, plan: Moves, sentences: Sequence[str], facts: Sequence[object], *, optimal: bool
    ) -> Hint[Square]:
        """The hint to play `step`, the first part of a plan."""
        headline, detail = self._headline(step[0]), " ".join(sentences) or "The solver chose this way."
        return Hint("move", headline, detail, step, plan, optimal, squares=squares_of(facts), facts=tuple(facts))

    def _headline(self, onto: Square) -> str:
        if onto == self.behind:
            return f"Turn back: go {self.direction(onto)}"
        verb = "Slide" if self.maze.item(onto).is_slippery else "Go"
        return f"{verb} {self.direction(onto)}"

    def say_remaining(self, remaining: Remaining) -> str:
        """How long the plan is, and what is proved about it."""
        noun = "move" if self.maze.has_items else "step"
        length = plural(remaining.moves, f"{noun} remains", f"{noun}s remain")
        if remaining.least_cost is None:
            return f"{length} on this route; a better one may exist."
        if self.maze.has_equal_costs:
            return f"{length}, the fewest possible."
        return f"{length}, at a cost of {figure(remaining.least_cost)}: the least possible."
