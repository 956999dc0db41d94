"""The facts that a hint is worded from, in a maze with items."""

from dataclasses import dataclass

from hintwise.solvers.answers import Square


@dataclass(frozen=True)
class CostLeft:
    """What the hint's plan costs."""

    cost: int
    is_least: bool  # proved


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


@dataclass(frozen=True)
class TakenTooSoon(LosingMove):
    """It took a key or opened a door. With that item untouched, the maze could be finished from the same square."""


@dataclass(frozen=True)
class OverIce(LosingMove):
    """It slid, or left the ice, to a square from which the maze cannot be finished."""


@dataclass(frozen=True)
class OntoArrow(LosingMove):
    """It stepped on an arrow, from which the maze cannot be finished."""


@dataclass(frozen=True)
class OutOfReach:
    """The gems that are left and that no walk reaches, and the goals if no walk reaches any of them."""

    gems: tuple[Square, ...]
    goals: tuple[Square, ...]
