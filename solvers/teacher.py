"""The base class for teaching a puzzle by the method that people use."""

from abc import ABC, abstractmethod
from typing import Generic

from hintwise.solvers.answers import Hint, MethodVerdict, Move
from hintwise.solvers.budget import Run
from hintwise.solvers.rules import Rules, State


class Teacher(ABC, Generic[State, Move]):
    """Gives a puzzle's teaching hints, and judges a player's moves by the same method. Only `hint` must be written."""

    def __init__(self, rules: Rules[State, Move]) -> None:
        self.rules = rules

    @abstractmethod
    def hint(self, position: State, moves: tuple[Move, ...], plan: tuple[Move, ...], run: Run, /) -> Hint[Move] | None:
        """One step of the method, with its `technique`, and its aim as a nudge. None asks for the usual hint.

        `moves` led to the position, which is unfinished. The plan is empty, or finishes. Raises OutOfBudget.
        """

    def judge(self, position: State, move: Move, /) -> MethodVerdict | None:
        """Whether a legal move serves the aim that the hint would name. None if the method does not say."""
        return None

    def reaches_aim(self, start: State, hint: Hint[Move], position: State, /) -> bool:
        """Whether `position` meets the aim of the hint for `start`. Override it to accept other ways there."""
        return position == self.rules.after(hint.step, start)

    def completes_technique(self, start: State, hint: Hint[Move], position: State, /) -> bool:
        """Whether a lesson that began with this hint is done. Override it for a technique that takes several hints."""
        return self.reaches_aim(start, hint, position)

    def method_cost(self) -> float | None:
        """What following the hints from the start costs, where stars should allow for that."""
        return None
