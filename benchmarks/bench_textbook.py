"""The speed of the textbook searches, which are plain Python."""

from collections.abc import Iterator
from time import process_time

from harness import Row, duration

from hintwise.levels import load, new
from hintwise.solvers import Budget

NODES = 200_000
ROUNDS = 3
CASES = {
    "Best-first (A*)": ("astar", ["sliding", "maze"]),
    "Breadth-first": ("bfs", ["sliding", "maze"]),
    "Depth-first (backtracking)": ("backtracking", ["knight", "maze", "crossword"]),
    "IDA*": ("idastar", ["sliding", "maze"]),
}


def measure(algorithm: str, puzzle: str) -> tuple[int, float]:
    """The nodes of one search, and its CPU time."""
    level = {
        "sliding": lambda: load("sliding/long-way-home"),
        "maze": lambda: new("maze", (300, 300), seed=1, loops=0.3, generator="kruskal"),
        "knight": lambda: load("knight/chessboard"),
        "crossword": lambda: load("crossword/blank-slate"),
    }[puzzle]()
    began = process_time()
    solution = level.solve(algorithm=algorithm, budget=Budget(seconds=None, nodes=NODES))
    return solution.nodes, process_time() - began


def rows() -> Iterator[Row]:
    """Each search on each puzzle: the best time of a few."""
    for title, (algorithm, puzzles) in CASES.items():
        for puzzle in puzzles:
            nodes, seconds = min(measure(algorithm, puzzle) for _ in range(ROUNDS))
            yield Row(f"{title}, {puzzle}, {nodes:,} nodes", duration(seconds))
