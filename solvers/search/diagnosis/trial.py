"""One run of a search on a graph: what it expanded, and what it answered."""

from collections.abc import Iterable

from hintwise.solvers.search.diagnosis.graphs import Graph
from hintwise.solvers.search.own_code import CodeFailed, failures_located
from hintwise.solvers.search.problem import Problem, SearchFunction

_MAX_CALLS = 2000  # of `successors`, on a graph of under ten states


class _Endless(BaseException):
    """Stops a search that goes round in circles. It is no Exception, which the search might catch."""


class GraphProblem(Problem[str, str]):
    """A graph as a problem that notes each expansion. The move from S to A is "S-A".

    Not every call of `successors` is an expansion. A search may ask twice in a row, walk along a path from the start
    to add up its cost, or look up the moves once it has its goal.
    """

    rows = cols = 10  # every problem has a size

    def __init__(self, graph: Graph) -> None:
        self.start = graph.start
        self.expanded: list[str] = []
        self.calls: list[str] = []  # every state given to `successors`
        self._graph = graph
        self._asked = self._tested = ""  # the state last given to `successors`, and since then to `is_goal`
        self._walks_to: Iterable[str] = ()  # where a walk from the start may go next
        self._has_goal = False

    def is_goal(self, state: str) -> bool:
        self._tested = state
        self._has_goal |= state in self._graph.goals
        return state in self._graph.goals

    def estimate(self, state: str) -> float:
        return self._graph.estimates[state]

    def successors(self, state: str) -> list[tuple[str, str, float]]:
        if state not in self._graph.estimates:
            raise ValueError(f"successors was given {state!r}, which is not a state")
        self.calls.append(state)
        if len(self.calls) > _MAX_CALLS:
            raise _Endless
        children = self._graph.children(state)
        is_walk = state in self.expanded and state != self._tested and state in (self.start, *self._walks_to)
        if not (state == self._asked or is_walk or self._has_goal):
            self.expanded.append(state)
        self._asked, self._tested = state, ""
        self._walks_to = children if is_walk else ()
        return [(f"{state}-{child}", child, cost) for child, cost in children.items()]


class Trial:
    """Runs a search on a graph, and holds what came of it."""

    def __init__(self, search: SearchFunction[str, str], graph: Graph) -> None:
        self.graph = graph
        self.answer: object = None
        self.failure: CodeFailed | None = None
        self.is_endless = False
        self.problem = problem = GraphProblem(graph)  # kept, or a cache by id(problem) would meet that id again
        try:
            with failures_located():
                answer = search(problem)
                self.answer = list(answer) if isinstance(answer, Iterable) and not isinstance(answer, str) else answer
        except _Endless:
            self.is_endless = True
        except CodeFailed as failure:
            self.failure = failure
        self.expanded = problem.expanded
        self.path = self.walked(self.answer)  # the states from the start to a goal; empty if the answer is no way

    @property
    def taken(self) -> list[str]:
        """The states that it expanded, and then the goal that it ended on."""
        return [*self.expanded, *self.path[-1:]]

    def walked(self, moves: object) -> list[str]:
        """The states that some moves go through, or none if they are not a way to a goal."""
        if not isinstance(moves, list):
            return []
        path = [self.graph.start]
        for move in moves:
            leads_to = {f"{path[-1]}-{child}": child for child in self.graph.children(path[-1])}
            if not isinstance(move, str) or move not in leads_to:
                return []
            path.append(leads_to[move])
        return path if path[-1] in self.graph.goals else []
