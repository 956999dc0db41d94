"""The searches and heuristics that sliding tiles offer."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from hintwise.solvers.answers import Solution
from hintwise.solvers.budget import OutOfBudget, Run
from hintwise.solvers.preparation import Prerequisite
from hintwise.solvers.search import catalog
from hintwise.solvers.search.catalog import ASTAR, GREEDY, IDASTAR, WEIGHTED_ASTAR, Algorithm
from hintwise.solvers.search.problem import Heuristic, Problem, RulesProblem
from hintwise.solvers.search.searches import Searches
from hintwise.solvers.sliding.heuristics import linear_conflict, manhattan, misplaced
from hintwise.solvers.sliding.hints import parity_proof
from hintwise.solvers.sliding.rules import SlidingRules, Tiles
from hintwise.solvers.sliding.textbook import TileProblem, node_limit
from hintwise.solvers.sliding.tuned import pattern_database
from hintwise.solvers.sliding.tuned.solver import Solver
from hintwise.solvers.sliding.tuned.symmetry import StandardView

_ESTIMATES = {"manhattan": manhattan, "linear-conflict": linear_conflict, "misplaced": misplaced}


class SlidingSearches(Searches[Tiles, int]):
    """The searches for sliding tiles."""

    rules: SlidingRules
    heuristics: ClassVar[Mapping[str, str]] = {
        "manhattan": "The rows and columns between each tile and its home, added up.",
        "linear-conflict": "Manhattan, plus 2 for each tile that must leave its line to let others by.",
        "pdb": "The exact costs of groups of tiles, looked up in tables and added.",
        "misplaced": "The number of tiles that are not at home.",
    }

    def algorithms(self) -> Sequence[Algorithm]:
        informed = (each.using(*self.heuristics) for each in (ASTAR, IDASTAR, GREEDY, WEIGHTED_ASTAR))
        return *informed, catalog.BFS, catalog.BIDIRECTIONAL, catalog.ITERATIVE_DEEPENING, catalog.DIJKSTRA

    def prerequisites(self, *, large: bool = False) -> Sequence[Prerequisite]:
        return Solver(self.rules.shape).prerequisites(large)

    def problem(self, position: Tiles) -> Problem[Tiles, int]:
        problem = RulesProblem(self.rules, position, manhattan(self.rules.shape))
        problem.max_nodes = node_limit(self.rules.shape, sys.getsizeof(position))
        return problem

    def attributes(self) -> dict[str, object]:
        shape = self.rules.shape
        return {"rows": shape.rows, "cols": shape.cols, "goal": shape.goal}

    def named_estimate(self, name: str, run: Run) -> Callable[[Sequence[int]], float]:
        if name != "pdb":
            return _ESTIMATES[name](self.rules.shape)
        if database := pattern_database.best_database(StandardView(self.rules.shape).key, run):
            return database.estimate(self.rules.shape)
        if self.rules.shape.size > pattern_database.MAX_SQUARES:
            raise OutOfBudget(f"Pattern databases are for boards of up to {pattern_database.MAX_SQUARES} squares.")
        raise OutOfBudget("The pattern databases are not built yet.")

    def search(self, position: Tiles, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[int]:
        if proof := parity_proof(self.rules, position):
            return proof
        if callable(heuristic):
            problem = TileProblem(self.rules.shape, position, lambda tiles: heuristic(tuple(tiles)), admissible=False)
        elif heuristic:
            problem = TileProblem(self.rules.shape, position, self.named_estimate(heuristic, run))
        else:
            problem = TileProblem(self.rules.shape, position, lambda tiles: 0)
        return algorithm.search(problem, run)
