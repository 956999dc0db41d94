"""The textbook algorithms that a maze offers."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from hintwise.solvers.answers import Solution, Square
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.problem import HEURISTICS, Edge, MazeProblem
from hintwise.solvers.maze.textbook import walkers
from hintwise.solvers.maze.textbook.jump_point import jump_point
from hintwise.solvers.search import catalog
from hintwise.solvers.search.best_first import dijkstra
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.problem import Problem, State
from hintwise.solvers.search.verdicts import run_best_first, run_depth_first
from hintwise.solvers.steps import Step

FILLED = "It had one way out at most, so it was filled in."


class _Unvisited(Problem[State, Square]):
    """A maze in which each state can be entered once, so that a search cannot go around a loop."""

    def __init__(self, maze: Problem[State, Square]) -> None:
        self.start = maze.start
        self._maze = maze
        self._seen = {maze.start}

    def is_goal(self, state: State) -> bool:
        return self._maze.is_goal(state)

    def successors(self, state: State) -> Iterator[tuple[Square, State, float]]:
        for move, onto, price in self._maze.successors(state):
            if onto not in self._seen:
                self._seen.add(onto)
                yield move, onto, price


def marked_backtracking(problem: Problem[State, Square], run: Run) -> Solution[Square]:
    """Depth-first search that marks the states it enters. The solution is its path when it reaches a goal."""
    run.cap(problem.max_nodes)
    return replace(run_depth_first(_Unvisited(problem), run), optimal=False)


class _Unfilled(MazeProblem):
    """A maze without the squares that were filled in."""

    def __init__(self, maze: MazeProblem) -> None:
        super().__init__(maze.layout, maze.start, maze.ends)
        self.filled: set[Square] = set()

    def successors(self, state: Square) -> Iterable[Edge]:
        return [(move, onto, price) for move, onto, price in super().successors(state) if onto not in self.filled]

    def exits(self, square: Square) -> list[Square]:
        return [onto for onto in self.layout.neighbours(square) if onto not in self.filled]

    def is_dead_end(self, square: Square) -> bool:
        return len(self.exits(square)) <= 1 and square != self.start and not self.is_goal(square)


def fill_dead_ends(maze: _Unfilled, waiting: deque[Square]) -> Iterator[Square]:
    """Fill in each waiting dead end, and each that this makes, until there are none. Yields the squares filled."""
    while waiting:
        square = waiting.popleft()
        if square not in maze.filled:
            maze.filled.add(square)
            waiting.extend(onto for onto in maze.exits(square) if maze.is_dead_end(onto))
            yield square


def run_dead_end_filling(problem: MazeProblem, run: Run) -> Solution[Square]:
    """Count and report the squares filled. Loops are never filled, so Dijkstra's search then picks the way."""
    run.cap(problem.max_nodes)
    maze = _Unfilled(problem)
    waiting = deque(square for square in problem.layout.dead_ends() if maze.is_dead_end(square))
    run.largest_frontier = len(waiting)  # filling one dead end makes at most one more
    for square in fill_dead_ends(maze, waiting):
        run.visit()
        if run.observer:
            run.observer(Step(square, frontier=len(waiting), note=FILLED))
    return run_best_first(maze, run, dijkstra)


def algorithms(diagonal: bool) -> tuple[Algorithm, ...]:
    """The maze's algorithms. The default heuristic is the largest that is never too high."""
    best = "octile" if diagonal else "manhattan"
    heuristics = best, *(name for name in HEURISTICS if name != best)
    return (
        catalog.DIJKSTRA,
        catalog.ASTAR.using(*heuristics),
        catalog.GREEDY.using(*heuristics),
        catalog.BFS,
        Algorithm(
            "dfs",
            "Depth-first",
            partial(walkers.run_walker, walker=walkers.depth_first_walk),
            how="Walks on to any new square, and back out of dead ends.",
            guarantee="Finds a way if there is one; its detours count.",
            rule="the first place among the new squares",
        ),
        replace(catalog.BACKTRACKING, search=marked_backtracking),
        catalog.WEIGHTED_ASTAR.using(*heuristics),
        catalog.IDASTAR.using(*heuristics),
        catalog.BIDIRECTIONAL,
        Algorithm(
            "jump-point",
            "Jump point",
            jump_point,
            how="A* that leaps over open ground, to where a wall ends.",
            guarantee="Cheapest, on even ground with diagonal steps.",
            rule="the lowest g + h of the jump points",
            heuristics=heuristics,
        ),
        Algorithm(
            "wall-follower",
            "Wall follower",
            partial(walkers.run_walker, walker=walkers.wall_follower),
            how="Walks with its right hand on the wall.",
            guarantee="Finds the goal if the maze has no loops.",
            rule="the wall on its right",
        ),
        Algorithm(
            "tremaux",
            "Trémaux",
            partial(walkers.run_walker, walker=walkers.tremaux),
            how="Marks each passage, and prefers those with fewest marks.",
            guarantee="Finds a way, using no passage more than twice.",
            rule="the fewest marks",
        ),
        Algorithm(
            "dead-end-filling",
            "Dead-end filling",
            run_dead_end_filling,
            how="Fills in every dead end, then searches what is left.",
            guarantee="Always cheapest, but it must see the whole maze.",
            rule="the lowest g of the squares left",
        ),
        catalog.ITERATIVE_DEEPENING,
    )


def algorithms_with_items(*heuristics: str) -> tuple[Algorithm, ...]:
    """Those that assume neither that a square is a state, nor that every step can be walked back."""
    names = "dijkstra", "astar", "greedy", "bfs", "backtracking", "weighted-astar", "idastar", "iterative-deepening"
    general = [algorithm for algorithm in algorithms(diagonal=False) if algorithm.name in names]
    return tuple(algorithm.using(*heuristics) if algorithm.heuristics else algorithm for algorithm in general)
