"""Several searches side by side: on one level, or summed up over many."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import tee
from statistics import fmean
from typing import TypeVar

from hintwise.solvers.answers import Move, Solution, solutions_table
from hintwise.solvers.rules import State
from hintwise.solvers.search.catalog import usual_name
from hintwise.solvers.search.searches import Own, Searches

OwnSearch = TypeVar("OwnSearch")  # the user's own algorithm: a function, or where to find one

_BISECTIONS = 60


def pairings(
    searches: Searches[State, Move], algorithms: Sequence[str | OwnSearch], heuristics: Sequence[str | Own | None]
) -> list[tuple[str | OwnSearch, str | Own | None]]:
    """The searches of a comparison: each algorithm with each heuristic that it takes. Raises ValueError."""
    algorithms = algorithms or [*(algorithm.name for algorithm in searches.algorithms()), "auto"]
    pairs = [(each, heuristic) for each in algorithms for heuristic in _heuristics_taken(searches, each, heuristics)]
    taken = [heuristic for _, heuristic in pairs]
    for heuristic in heuristics:
        if heuristic is not None and heuristic not in taken and not callable(heuristic):
            raise ValueError(f"none of these algorithms takes the heuristic {str(heuristic)!r}")
    return pairs


def _heuristics_taken(
    searches: Searches[State, Move], algorithm: object, heuristics: Sequence[str | Own | None]
) -> list[str | Own | None]:
    """Those of `heuristics` that an algorithm takes. If there are none, just None, which means its default."""
    names = searches.estimate_names()
    if isinstance(algorithm, str):
        chosen, _ = searches.choose(algorithm)
        if chosen is None or not chosen.heuristics:
            return [None]
        names = chosen.heuristics
    taken = [each for each in heuristics if not isinstance(each, str) or usual_name(each) in names]
    return taken if taken else [None]


def as_compared(solution: Solution[Move], algorithm: object) -> Solution[Move]:
    """In a comparison "auto" keeps that name, or it could be mistaken for the algorithm that it is a tuned form of."""
    return replace(solution, algorithm=usual_name(algorithm)) if isinstance(algorithm, str) else solution


class Comparison(Iterator[Solution[Move]]):
    """An iterator that runs each search when its solution is asked for. A notebook shows it as a table."""

    def __init__(self, searches: Iterator[Solution[Move]]) -> None:
        self._all, self._rest = tee(searches)  # so that showing the table does not use up the iterator

    def __next__(self) -> Solution[Move]:
        return next(self._rest)

    def _repr_html_(self) -> str:
        self._all, shown = tee(self._all)
        return solutions_table(list(shown))


@dataclass(frozen=True)
class Summary:
    """One algorithm and heuristic over many levels. The means are of the levels that it solved."""

    algorithm: str
    heuristic: str
    levels: int
    solved: int
    mean_cost: float | None = None
    mean_nodes: float | None = None
    mean_generated: float | None = None  # None too for an algorithm that grows no search tree
    branching_factor: float | None = None


def summarise(comparisons: Iterable[Iterable[Solution[Move]]]) -> list[Summary]:
    """Given each level's solutions, a summary for each algorithm and heuristic, in the order of first appearance."""
    groups: dict[tuple[str, str], list[Solution[Move]]] = {}
    for solutions in comparisons:
        once_each = {(solution.algorithm, solution.heuristic): solution for solution in solutions}
        for names, solution in once_each.items():
            groups.setdefault(names, []).append(solution)
    return [_summary(algorithm, heuristic, group) for (algorithm, heuristic), group in groups.items()]


def _summary(algorithm: str, heuristic: str, solutions: Sequence[Solution[Move]]) -> Summary:
    solved = [solution for solution in solutions if solution.status == "solved"]
    if not solved:
        return Summary(algorithm, heuristic, len(solutions), 0)
    cost = fmean(solution.cost for solution in solved if solution.cost is not None)
    nodes = fmean(solution.nodes for solution in solved)
    generated = fmean(solution.generated for solution in solved)
    factor = branching_factor(generated, cost) if generated and cost >= 1 else None
    return Summary(algorithm, heuristic, len(solutions), len(solved), cost, nodes, generated or None, factor)


def branching_factor(generated: float, depth: float) -> float:
    """The effective branching factor: the b for which b + b² + … + b^depth is `generated`. Found by bisection."""

    def tree_size(b: float) -> float:
        return depth if b == 1 else b * (b**depth - 1) / (b - 1)  # this form allows a depth that is not whole

    low, high = 0.0, max(1.0, generated ** (1 / depth))
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        if tree_size(middle) < generated:
            low = middle
        else:
            high = middle
    return high
