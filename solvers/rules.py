"""The rules of a puzzle: all that a search, a teacher or a replay needs to know about it.

position    everything that decides what may be played next; an immutable value
move        what a player does to a position; a number, or a tuple of numbers and strings
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from hintwise.solvers.answers import Move

State = TypeVar("State")  # a position, or a search's own form of one


class IllegalMove(ValueError):
    """A move that the rules forbid. The message is written to follow the move: "is not beside the blank"."""


class Rules(ABC, Generic[State, Move]):
    """The moves of one level, and its goal. A subclass sets `start`, and writes the five abstract methods."""

    start: State

    @abstractmethod
    def legal_moves(self, position: State) -> Iterable[Move]:
        """The moves that may be played, in a fixed order."""

    @abstractmethod
    def play(self, position: State, move: Move) -> State:
        """The position after `move`. Raises IllegalMove."""

    @abstractmethod
    def is_finished(self, position: State) -> bool:
        """Whether the puzzle is solved."""

    @abstractmethod
    def describe(self, position: State, move: Move) -> str:
        """A few words for a move in a list of steps: "10 down"."""

    @abstractmethod
    def text(self, position: State) -> str:
        """The board in plain text."""

    def price(self, position: State, move: Move) -> float:
        """What a move adds to the cost of a solution. It is never negative."""
        return 1

    def after(self, moves: Sequence[Move], position: State | None = None) -> State:
        """The position after `moves`, played from `position` or the start. Raises IllegalMove."""
        position = self.start if position is None else position
        for number, move in enumerate(moves, 1):
            try:
                position = self.play(position, move)
            except IllegalMove as error:
                raise numbered(error, number, move) from None
        return position

    def describe_all(self, position: State, moves: Sequence[Move]) -> Iterable[str]:
        """`describe` for each move of a sequence."""
        for move in moves:
            yield self.describe(position, move)
            position = self.play(position, move)


def move_prices(rules: Rules[State, Move], position: State, moves: Sequence[Move]) -> Iterator[float]:
    """The price of each move of a sequence."""
    for move in moves:
        yield rules.price(position, move)
        position = rules.play(position, move)


def has_equal_prices(rules: Rules[State, Move]) -> bool:
    """Whether all moves are known to cost the same, which is so only while `price` is not overridden."""
    return type(rules).price is Rules.price


def numbered(error: IllegalMove, number: int, move: object) -> IllegalMove:
    """The same error, saying which move of a list caused it."""
    written = list(move) if isinstance(move, tuple) else move
    return IllegalMove(f"move {number}, {written}, {error}")
