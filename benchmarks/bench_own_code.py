"""A student's search: diagnosed, marked with a class, and recorded by the Lab, which must keep half of its speed."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import process_time

from harness import Row, duration, timed

from hintwise.game.lab import starters
from hintwise.levels import load, new
from hintwise.solvers import Budget
from hintwise.solvers.search.recording.record import record_search
from hintwise.solvers.search.recording.tracing import SourceLines

NODES = {"sliding": 100_000, "maze": 100_000, "knight": 25_000, "crossword": 25_000}  # what a lane does in its 2 s
ROUNDS = 7
CLASS_SIZE = 100
MISTAKES = [
    ("if state in closed", "if False"),
    (" + problem.estimate(child)", ""),
    ("g + cost + problem", "problem"),
    ("return moves", "return moves[::-1]"),
    ("while frontier:", "while frontier"),
]


def cpu_seconds(function: Callable[[], object]) -> float:
    """The CPU time of one call."""
    began = process_time()
    function()
    return process_time() - began


def rows() -> Iterator[Row]:
    """All the rows."""
    yield from checking_rows()
    yield from recording_rows()


def checking_rows() -> Iterator[Row]:
    """`check --as astar`, from start to exit. Of a class's files, half are right, and a tenth has each of MISTAKES."""
    right = starters.search("astar", is_finished=True).text
    texts = [right.replace(*mistake) for mistake in MISTAKES] + [right] * len(MISTAKES)
    with tempfile.TemporaryDirectory() as folder:

        def seconds(*arguments: str) -> float:
            command = [sys.executable, "-m", "hintwise.game", "check", "--as", "astar", "--csv", *arguments]
            done, spent = timed(lambda: subprocess.run(command, cwd=folder, capture_output=True, check=False))
            assert done.returncode in (0, 1), done.stderr
            return spent

        for number in range(CLASS_SIZE):
            Path(folder, f"{number}.py").write_text(texts[number % len(texts)], encoding="utf-8")
        slowest = max(seconds("--algorithm", f"{number}.py:astar") for number in range(len(texts)))
        yield Row("A diagnosis, the slowest of ten", duration(slowest), "")
        spent = seconds("maze/the-mire", "--algorithm", "*.py:astar")
        yield Row(f"Marking a class of {CLASS_SIZE}, half of it wrong", duration(spent), "")


def recording_rows() -> Iterator[Row]:
    """The Lab's starter file on each puzzle. Recorded and unrecorded take turns, and the best time of each counts."""
    levels = {
        "sliding": load("sliding/hardest-eight"),
        "maze": new("maze", (300, 300), seed=1, loops=0.3, generator="kruskal"),
        "knight": load("knight/chessboard"),
        "crossword": load("crossword/blank-slate"),
    }
    with tempfile.TemporaryDirectory() as folder:
        code = starters.search("bfs", is_finished=True).write(Path(folder, "my_search.py"))
        breadth_first = code.load()  # it does little itself, so the recording shows most
        source = [SourceLines.of_file(code.path)]  # the Lab follows the lines too
    for puzzle, level in levels.items():
        budget = Budget(seconds=None, nodes=NODES[puzzle])
        unrecorded = partial(level.solve, algorithm=breadth_first, budget=budget)
        recorded = partial(record_search, level.rules, (), breadth_first, None, budget, source)
        nodes = unrecorded().nodes
        times = [(cpu_seconds(recorded), cpu_seconds(unrecorded)) for _ in range(ROUNDS)]
        slow, fast = map(min, zip(*times, strict=True))
        peer = f"unrecorded {duration(fast)}; {fast / slow:.2f}× its speed"
        yield Row(f"Breadth-first, recorded, {puzzle}, {nodes:,} nodes", duration(slow), peer)
