"""The facts that a knight's hint is worded from, and that the board draws.

Two squares are neighbours if they are a knight's jump apart. A neighbour is usable if the rest of the tour can still
touch it: it is unvisited, or the knight's own square, or the start of a closed tour.
"""

from dataclasses import dataclass
from typing import Literal

from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import Path

# Why there is no tour


@dataclass(frozen=True)
class NoJump:
    """The knight's square has no unvisited neighbour."""

    square: Square


@dataclass(frozen=True)
class NotClosed:
    """Every square is visited, and the last is no jump from the first."""

    last: Square
    home: Square


@dataclass(frozen=True)
class NoWayHome:
    """The start of a closed tour has no unvisited neighbour."""

    home: Square


@dataclass(frozen=True)
class Colours:
    """The board's numbers of light and dark squares allow no tour, or none from `start`."""

    light: int
    dark: int
    start: Square | None = None


@dataclass(frozen=True)
class Unreachable:
    """Unvisited squares with no usable neighbour."""

    squares: Path


@dataclass(frozen=True)
class Theorem:
    """A known result rules out this rectangle, or `start` on it."""

    name: Literal["four wide", "rectangle"]
    start: Square | None = None


@dataclass(frozen=True)
class TooManyEnds:
    """Squares with one usable neighbour each, so each must be an end of the tour, which has only `spare_ends` left."""

    squares: Path
    spare_ends: int


@dataclass(frozen=True)
class WrongColourEnd:
    """A square with one usable neighbour, so it must come last, but the last square has the other colour."""

    square: Square


@dataclass(frozen=True)
class Bottleneck:
    """Too many squares depend on one neighbour.

    A tour enters and leaves a square, so one with only two usable neighbours must use both. If three such squares
    share a neighbour, that one would need three jumps, and it can have two.
    """

    squares: Path
    neighbour: Square
    capacity: int  # the jumps that the neighbour can still have: 2, or 1 if it is an end of the path


@dataclass(frozen=True)
class Disconnected:
    """A connected component of the unvisited squares: no jump joins it to the others."""

    squares: Path


@dataclass(frozen=True)
class HallViolation:
    """Squares of one colour that need more jumps than their neighbours can give (Hall's condition)."""

    squares: Path
    need: int
    offer: int


@dataclass(frozen=True)
class ExhaustiveSearch:
    """A complete search found no tour."""

    unvisited: int
    has_begun: bool


@dataclass(frozen=True)
class Clash:
    """Printed numbers that no tour fits, whatever the others are."""

    numbers: tuple[int, ...]
    squares: Path


Proof = (
    NoJump
    | NotClosed
    | NoWayHome
    | Colours
    | Unreachable
    | Theorem
    | TooManyEnds
    | WrongColourEnd
    | Bottleneck
    | Disconnected
    | HallViolation
    | ExhaustiveSearch
    | Clash
)


@dataclass(frozen=True)
class Mistake:
    """The first square of the path after which it is proved that no tour is left."""

    square: Square
    number: int  # as the board labels it: the start is 1
    instead: Square | None  # a jump that would have kept a tour; None if an earlier move may be to blame


# Why to make a jump


@dataclass(frozen=True)
class LastWayIn:
    """A neighbour of the knight that would have only one usable neighbour if the knight went elsewhere."""

    square: Square
    other_way: Square


@dataclass(frozen=True)
class Corner:
    """A corner that may be played, and its usable neighbours."""

    square: Square
    ways: Path


@dataclass(frozen=True)
class ExitCounts:
    """Each legal move, with its number of exits."""

    counts: tuple[tuple[Square, int], ...]


@dataclass(frozen=True)
class WaysHome:
    """The unvisited squares on which a closed tour could end."""

    home: Square
    squares: Path


@dataclass(frozen=True)
class Trap:
    """A move that a rule picks, and that is proved to leave no tour."""

    square: Square
