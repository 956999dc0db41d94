"""The facts that a maze's hint is worded from, and that the board draws."""

from collections.abc import Sequence
from dataclasses import dataclass

from hintwise.solvers.answers import Square


@dataclass(frozen=True)
class Remaining:
    """The length of the hint's plan."""

    moves: int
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
    """All that lies past one step that the hint does not take. Each subclass is a verdict on it."""

    onto: Square  # its first square


@dataclass(frozen=True)
class DeadEnd(Way):
    """A way that reaches no goal, except back through the agent's square."""

    squares: tuple[Square, ...]  # nearest first
    depth: int | None  # steps to the farthest square; None if there are too many squares to list them all


class Loop(DeadEnd):
    """A dead end that comes back to the agent's square from another side."""


@dataclass(frozen=True)
class Detour(Way):
    """A way that reaches a goal without coming back."""

    extra: float  # what its first step adds to the cheapest finish: 0 if it is just as good
    must_turn_back: bool  # going on along it costs more than that


class Unexplored(Way):
    """A way that is not known to be a dead end: the fog hides some of it, or it is too long to search in time."""


# With items


@dataclass(frozen=True)
class Aim:
    """The next gem, door or needed key that the plan takes, or else the goal that it ends on."""

    square: Square
    purpose: Square | None  # for a key, the door that the plan opens with it; for a door, the aim after it


@dataclass(frozen=True)
class FatalMove:
    """A legal move after which the maze cannot be finished."""

    onto: Square


@dataclass(frozen=True)
class FatalItem:
    """An item that can be the next one taken, after which the maze cannot be finished."""

    square: Square


@dataclass(frozen=True)
class BarringArrow:
    """The first arrow that forbids a way to the step's end which would be cheaper than the step."""

    square: Square


@dataclass(frozen=True)
class LosingMove:
    """The move before which the maze could be finished, and after which it cannot. Each subclass is a cause."""

    number: int  # from 1
    square: Square  # where it ended


@dataclass(frozen=True)
class WrongDoor(LosingMove):
    """It opened a door, where a way to finish opens another of that colour first."""

    right_door: Square


class TakenTooSoon(LosingMove):
    """It took a key or opened a door. With that item untouched, the maze could be finished from the same square."""


class OverIce(LosingMove):
    """It slid, or left the ice, to a square from which the maze cannot be finished."""


class OntoArrow(LosingMove):
    """It stepped on an arrow, from which the maze cannot be finished."""


@dataclass(frozen=True)
class OutOfReach:
    """The gems that are left and that no walk reaches, and the goals if no walk reaches any of them."""

    gems: tuple[Square, ...]
    goals: tuple[Square, ...]


def squares_of(facts: Sequence[object]) -> tuple[Square, ...]:
    """The squares that the words for these facts mention."""
    squares: list[Square | None] = []
    for fact in facts:
        match fact:
            case DeadEnd():
                squares += fact.squares
            case Aim():
                squares += [fact.square, fact.purpose]
            case FatalItem() | LosingMove() | BarringArrow():
                squares.append(fact.square)
            case OutOfReach():
                squares += [*fact.gems, *fact.goals]
    return tuple(dict.fromkeys(square for square in squares if square is not None))
