"""Wrappers that watch a search from outside: they count its nodes against the budget, and report its steps.

A built-in search is watched through its frontier, where each node taken out counts. Anyone else's function keeps
its frontier to itself, so it is watched through its problem, where each call of `successors` counts.
"""

import math
from collections.abc import Callable, Iterable

from hintwise.solvers.answers import Move, plural
from hintwise.solvers.budget import OutOfBudget, Run
from hintwise.solvers.search.frontier import Frontier, SearchNode, Stack
from hintwise.solvers.search.problem import SLACK, Problem, State
from hintwise.solvers.steps import Opened, Step


class WatchedFrontier(Frontier[State, Move]):
    """A frontier that counts and reports the nodes taken from it. Call `report` when the search ends."""

    def __init__(self, frontier: Frontier[State, Move], run: Run, *, backward: bool = False) -> None:
        self.latest: SearchNode[State, Move] | None = None  # the last node taken
        self.opposite: WatchedFrontier[State, Move] | None = None  # the other half of a bidirectional search
        self._frontier = frontier
        self._run = run
        self._backward = backward
        self._opened: list[Opened] | None = None  # what the latest node has added, until it is reported

    def add(self, node: SearchNode[State, Move]) -> None:
        self._frontier.add(node)
        if self._opened is not None:
            self._opened.append((node.state, node.move, node.cost, node.estimate, self.priority(node)))

    def pop(self) -> SearchNode[State, Move] | None:
        if self._run.observer:
            self.report()
        waiting = len(self._frontier)
        if not waiting:
            return None
        self._run.visit(waiting if self.opposite is None else waiting + len(self.opposite))
        self.latest = self._frontier.pop()
        if self._run.observer:
            self._opened = []
        return self.latest

    def report(self) -> None:
        """Tell the observer of the latest step, now that all its children are known."""
        sides = [self] if self.opposite is None else [self, self.opposite]
        for side in sides:
            node, opened = side.latest, side._opened
            side._opened = None
            if self._run.observer and node and opened is not None:
                waiting = sum(map(len, sides))
                self._run.observer(Step(node.state, node.cost, node.estimate, waiting, opened, backward=side._backward))

    def peek(self) -> SearchNode[State, Move] | None:
        return self._frontier.peek()

    def priority(self, node: SearchNode[State, Move]) -> float:
        return self._frontier.priority(node)

    def __len__(self) -> int:
        return len(self._frontier)


class WatchedStack(Stack[State, Move]):
    """A stack that counts and reports the nodes taken from it. If `bounded`, a root's estimate is its round's bound."""

    def __init__(self, problem: Problem[State, Move], run: Run, *, bounded: bool = False) -> None:
        super().__init__()
        self.latest: SearchNode[State, Move] | None = None  # the last node taken
        self.bound: float | None = None
        self._problem = problem
        self._run = run
        self._bounded = bounded

    def pop(self) -> SearchNode[State, Move] | None:
        node = self.latest = Stack.pop(self)
        if node is None:
            return None
        depth = node.depth
        if depth == 0 and self._bounded:
            self.bound = node.estimate
        if depth > self._problem.max_nodes and self._run.budget.nodes is None:
            raise OutOfBudget(f"The search stopped when its path was {plural(depth, 'move')} long.")
        self._run.visit(depth)
        if self._run.observer:
            self._run.observer(self._step(node))
        return node

    def _step(self, node: SearchNode[State, Move]) -> Step:
        estimate = self._problem.estimate(node.state) if node.parent or self._bounded else 0
        return Step(node.state, node.cost, estimate, node.depth, depth=node.depth, move=node.move, bound=self.bound)


class CountedProblem(Problem[State, Move]):
    """A problem that counts the states that it generates, from which the effective branching factor is found."""

    def __init__(self, problem: Problem[State, Move], run: Run) -> None:
        self.start = problem.start
        self._problem = problem
        self._run = run

    def is_goal(self, state: State) -> bool:
        return self._problem.is_goal(state)

    def estimate(self, state: State) -> float:
        return self._problem.estimate(state)

    def goal_states(self) -> Iterable[State]:
        return self._problem.goal_states()

    def successors(self, state: State) -> list[tuple[Move, State, float]]:
        edges = list(self._problem.successors(state))
        self._run.generated += len(edges)
        return edges

    def predecessors(self, state: State) -> list[tuple[Move, State, float]]:
        edges = list(self._problem.predecessors(state))
        self._run.generated += len(edges)
        return edges


class WatchedProblem(CountedProblem[State, Move]):
    """A problem that counts and reports each call of `successors`.

    The search's own frontier is hidden. A step counts the states that were handed out and not yet expanded, which may
    be far more than the search holds.
    """

    def __init__(self, problem: Problem[State, Move], run: Run, estimate: Callable[[State], float]) -> None:
        super().__init__(problem, run)
        self._estimate = estimate
        self._cost_so_far: dict[State, float] = {problem.start: 0}
        self._waiting: dict[State, float | None] = {problem.start: None}  # with its estimate, if it was reported

    def estimate(self, state: State) -> float:
        return self._estimate(state)

    def successors(self, state: State) -> list[tuple[Move, State, float]]:
        run, waiting, cost_so_far = self._run, self._waiting, self._cost_so_far
        run.visit()
        estimate_here = waiting.pop(state, None)
        successors = super().successors(state)
        cost_here = cost_so_far.get(state, 0)
        opened = []
        for move, child, price in successors:
            cost = cost_here + price
            if cost < cost_so_far.get(child, math.inf) - SLACK:
                cost_so_far[child] = cost
                estimate = None
                if run.observer:
                    estimate = self._estimate(child)
                    opened.append((child, move, cost, estimate, cost + estimate))
                waiting[child] = estimate
        if run.observer:
            if estimate_here is None:
                estimate_here = self._estimate(state)
            run.observer(Step(state, cost_here, estimate_here, len(waiting), opened))
        return successors
