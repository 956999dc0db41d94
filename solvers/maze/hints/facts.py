"""The facts that a maze's hint is worded from, and that the board draws."""

from dataclasses import dataclass

from hintwise.solvers.answers import Square


@dataclass(frozen=True)
class Remaining:
    """The length of the hint's plan."""

    steps: int
    least_cost: float | None  # None if the plan is not proved cheapest


@dataclass(frozen=True)
class Passage:
    """The squares from here to the next fork, or to a goal."""

    squares: tuple[Square, ...]
    ends_at_goal: bool


@dataclass(frozen=True)
class Fork:
    """The first square of each way that there is to choose from."""

    ways: tuple[Square, ...]


@dataclass(frozen=True)
class Way:
    """A way that the hint does not take. Each subclass is a verdict on it."""

    onto: Square  # its first square


@dataclass(frozen=True)
class DeadEnd(Way):
    """A way that reaches no goal, except back through the agent's square."""

    squares: tuple[Square, ...]  # nearest first
    depth: int | None  # steps to the farthest square; None if there are too many squares to list them all


@dataclass(frozen=True)
class Loop(DeadEnd):
    """A dead end that comes back to the agent's square from another side."""


@dataclass(frozen=True)
class Detour(Way):
    """A way that reaches a goal without coming back."""

    extra: float  # what its first step adds to the cheapest finish: 0 if it is just as good
    must_turn_back: bool  # going on along it costs more than that


@dataclass(frozen=True)
class Unexplored(Way):
    """A way that is not known to be a dead end: the fog hides some of it, or it is too long to search in time."""
