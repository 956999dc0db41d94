"""What a search needs to know about a problem."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic

from hintwise.solvers.answers import Move, Square
from hintwise.solvers.rules import Rules
from hintwise.solvers.rules import State as State

SLACK = 1e-9  # costs that differ by less than this are equal, since sums of √2 are not exact
MAX_NODES_IN_MEMORY = 1_000_000  # where a search that keeps its nodes stops, unless the budget sets a limit


class Problem(Generic[State, Move]):
    """A graph to search. A subclass sets `start`, and writes at least `is_goal` and `successors`."""

    start: State
    admissible = True  # `estimate` is proved never to exceed the true cost
    equal_prices = False  # every move is proved to cost the same
    max_nodes = MAX_NODES_IN_MEMORY

    # The user's code is also given those of these that its puzzle has.
    rows: int
    cols: int
    goal: State  # sliding tiles
    goals: Sequence[Square]  # a maze
    gems: Callable[[State], Sequence[Square]]  # those that are left
    distance: Callable[[Square, Square], float]  # the cheapest cost, with items taken for floor
    jumps: Callable[[Square], Sequence[Square]]  # the knight

    def is_goal(self, state: State) -> bool:
        """Whether the search may end here."""
        raise NotImplementedError

    def successors(self, state: State) -> Iterable[tuple[Move, State, float]]:
        """Each move from `state`, with the state that it leads to and its price. The order breaks ties."""
        raise NotImplementedError

    def estimate(self, state: State) -> float:
        """A guess at the cost from `state` to the goal."""
        return 0

    def goal_states(self) -> Iterable[State]:
        """Every goal, for a search that runs backwards."""
        raise NotImplementedError

    def predecessors(self, state: State) -> Iterable[tuple[Move, State, float]]:
        """Each move that leads to `state`, with the state that it is played from and its price."""
        raise NotImplementedError


Heuristic = str | Callable[..., float] | None  # a built-in one's name, or a function of a position
SearchFunction = Callable[[Problem[State, Move]], Iterable[Move] | None]  # gives the moves to a goal, or None


class RulesProblem(Problem[State, Move]):
    """A puzzle's own rules as a problem: its states are the puzzle's positions."""

    def __init__(
        self, rules: Rules[State, Move], start: State, estimate: Callable[[State], float] = lambda state: 0
    ) -> None:
        self.start = start
        self._rules = rules
        self._estimate = estimate

    def is_goal(self, state: State) -> bool:
        return self._rules.is_finished(state)

    def successors(self, state: State) -> list[tuple[Move, State, float]]:
        rules = self._rules
        return [(move, rules.play(state, move), rules.price(state, move)) for move in rules.legal_moves(state)]

    def estimate(self, state: State) -> float:
        return self._estimate(state)
