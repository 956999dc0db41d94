"""What a sliding hint claims. Its sentences are made from these facts, and the board draws them.

Squares are indexes into a position, and are those of the position that the hint was asked about.
"""

from dataclasses import dataclass

# The aim of a teaching hint.


@dataclass(frozen=True)
class BringHome:
    """`tile` is the next of its line, and is to go home."""

    tile: int


@dataclass(frozen=True)
class PairAim:
    """An aim for a line's last two tiles. They are not both home, and `first` is the one to park."""

    first: int
    second: int


class ParkFirst(PairAim):
    """The first is to wait on the second's home."""


class BringSecond(PairAim):
    """The first is parked, and the second is to stand beside it, in the next line."""


class TurnIn(PairAim):
    """The first is parked with the second beside it, or has just left for home. Both are to go home."""


class FreeSecond(PairAim):
    """The second is on the first's home or in the square beside it, where the parked first would shut it in."""


@dataclass(frozen=True)
class FinalTurn:
    """Every tile is finished but these three, which share a block of four squares with the blank."""

    tiles: tuple[int, ...]


Aim = BringHome | PairAim | FinalTurn


@dataclass(frozen=True)
class FinishedTiles:
    """These tiles are home, and the step does not move them."""

    tiles: frozenset[int]


# How a teaching hint reaches its aim


@dataclass(frozen=True)
class BlankRoute:
    """The step begins by taking the blank over these squares. The first is where it stands."""

    squares: tuple[int, ...]


@dataclass(frozen=True)
class TileRoute:
    """In the step, `tile` passes over these squares. The first is where it stands."""

    tile: int
    squares: tuple[int, ...]


@dataclass(frozen=True)
class Lap:
    """Once the blank is on `ring[0]`, it keeps to this ring of squares, in this order, to the end of the step."""

    ring: tuple[int, ...]
    is_clockwise: bool


# A hint for the fewest moves


@dataclass(frozen=True)
class MovesLeft:
    """Bounds on the fewest moves that finish. They are equal once it is proved."""

    at_least: int
    at_most: int


@dataclass(frozen=True)
class OtherMove:
    """Sliding `tile` instead also begins a shortest solution, or else it costs 2 more."""

    tile: int
    is_as_good: bool


@dataclass(frozen=True)
class NextTilesHome:
    """These are the next tiles that the plan brings home for good. None is home now."""

    tiles: tuple[int, ...]


@dataclass(frozen=True)
class WrongParity:
    """The swaps that sort the board and the blank's steps home are not both even or both odd."""

    are_swaps_even: bool
    fix: tuple[int, int]  # two tiles whose exchange makes the position solvable
