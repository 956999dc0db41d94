"""What a search needs to know of a problem."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from hintwise.solvers.answers import Move, Solution, counted
from hintwise.solvers.budget import Run

if TYPE_CHECKING:
    from hintwise.solvers.puzzle import Puzzle

State = TypeVar("State")

SLACK = 1e-9  # sums of √2 that differ by less than this are equal
MOST_NODES_IN_MEMORY = 1_000_000  # where a search that keeps its nodes stops, unless the budget says


class Problem(Generic[State, Move]):
    """A graph to search. Subclasses write `is_goal` and `successors`, and what else they can offer."""

    start: State
    admissible = True  # `estimate` is proved never to exceed the true cost
    equal_prices = True  # every move costs the same
    most_nodes = MOST_NODES_IN_MEMORY

    def is_goal(self, state: State) -> bool:
        """Whether the search may end here."""
        raise NotImplementedError

    def successors(self, state: State) -> Iterable[tuple[Move, State, float]]:
        """Each move from `state`, with the state that it leads to and its price. The order breaks ties."""
        raise NotImplementedError

    def estimate(self, state: State) -> float:
        """A guess at the cost from `state` to the goal."""
        return 0

    def goals(self) -> Iterable[State]:
        """Every goal, for a search that runs backwards."""
        raise NotImplementedError

    def predecessors(self, state: State) -> Iterable[tuple[Move, State, float]]:
        """Each move that leads to `state`, with the state that it is played from and its price."""
        raise NotImplementedError


class RulesProblem(Problem[State, Move]):
    """A puzzle's own rules as a problem: states are positions, and there is no estimate."""

    def __init__(self, puzzle: Puzzle[State, Move], start: State) -> None:
        self.puzzle = puzzle
        self.start = start

    def is_goal(self, state: State) -> bool:
        return self.puzzle.is_finished(state)

    def successors(self, state: State) -> Iterable[tuple[Move, State, float]]:
        for move in self.puzzle.legal_moves(state):
            yield move, self.puzzle.play(state, move), self.puzzle.price(state, move)


def moves_to(state: State, came_from: Mapping[State, tuple[State, Move]]) -> tuple[Move, ...]:
    """The moves that led to `state`, in order."""
    moves = []
    while state in came_from:
        state, move = came_from[state]
        moves.append(move)
    return tuple(reversed(moves))


def exhausted(run: Run) -> Solution[Any]:
    """The answer of a search that has tried everything."""
    return Solution("impossible", reason=f"Every way was tried ({counted(run.nodes, 'node')}), and none works.")
