"""A student's search while the Lab records it, beside the same search unrecorded. It must keep half of its speed."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import process_time

from harness import Row, duration

from hintwise.game.lab import starters
from hintwise.levels import load, new
from hintwise.solvers import Budget
from hintwise.solvers.search.recording.record import record_search
from hintwise.solvers.search.recording.tracing import SourceLines

NODES = {"sliding": 100_000, "maze": 100_000, "knight": 25_000, "crossword": 25_000}  # what a lane does in its 2 s
ROUNDS = 7


def cpu_seconds(function: Callable[[], object]) -> float:
    """The CPU time of one call."""
    began = process_time()
    function()
    return process_time() - began


def rows() -> Iterator[Row]:
    """The Lab's starter file on each puzzle. Recorded and unrecorded take turns, and the best time of each counts."""
    levels = {
        "sliding": load("sliding/hardest-eight"),
        "maze": new("maze", (300, 300), seed=1, loops=0.3, generator="kruskal"),
        "knight": load("knight/chessboard"),
        "crossword": load("crossword/blank-slate"),
    }
    with tempfile.TemporaryDirectory() as folder:
        code = starters.SEARCH.write(Path(folder, "my_search.py"))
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
