"""Mazes: shortest paths beside other packages, generation, memory, and frame times.

Every package builds its graph before the clock starts, and is timed from a start and a goal to a path.
Hintwise prepares a grid during its first queries, so it first answers as many others, which do not count.
A peer counts only where all of its paths are shortest.
"""

import math
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from harness import Row, duration, public_cases, timed

from hintwise.levels import load_all, new
from hintwise.levels.maze.open_ends import far_ends
from hintwise.solvers.chance import Chance
from hintwise.solvers.maze import Maze
from hintwise.solvers.maze.layout import NAMES, STEPS, Layout, direction_between, layout_of

QUERIES = 24  # on each generated grid
FRAMES = 1000
SCENARIOS = 60  # of each Moving AI map, evenly spaced from its shortest to its longest


def rows() -> Iterator[Row]:
    new("maze", (200, 200), seed=0).solve()  # loads the kernels
    perfect = new("maze", (1001, 1001), seed=1, walls="tiles").grid
    yield race("Shortest path, 1001×1001 perfect maze", random_queries(perfect))
    yield race("Shortest path, 1000×1000 grid, 25% walls", random_queries(random_grid(1000, "#...")))
    yield race("The same with costs of 1 to 9", random_queries(random_grid(1000, "####....23456789")))
    folder = public_cases("maze/movingai")
    if folder is None:
        yield Row("Shortest path, Moving AI maps", "not run: set HINTWISE_CASES")
    for path in sorted(folder.glob("*.scen")) if folder else ():
        levels = load_all(path)
        sample = levels[:: math.ceil(len(levels) / (2 * SCENARIOS))]
        yield race(f"Shortest path, Moving AI {path.name.split('.')[0]}", [level.rules for level in sample])
    yield generation()
    yield memory()
    yield from frames()


def random_grid(side: int, squares: str) -> list[str]:
    chance = Chance(1)
    return ["".join(chance.choice(squares) for _ in range(side)) for _ in range(side)]


def random_queries(grid: list[str]) -> list[Maze]:
    """Mazes on one grid, between random squares of its largest region."""
    start, goal, _ = far_ends(layout_of(grid, diagonal=False, thin=False))
    layout, chance = Maze(grid, start=start, goal=goal).layout, Chance(2)
    region = [cell for cell, _ in layout.flood(layout.cell(start))]
    ends = [layout.square(chance.choice(region)) for _ in range(4 * QUERIES)]
    return [Maze(grid, start=start, goal=goal) for start, goal in zip(ends[::2], ends[1::2], strict=True)]


def race(task: str, mazes: list[Maze]) -> Row:
    """The mean time of a query for Hintwise and for each peer. They take turns, and so share any noise."""
    layout, notes = mazes[0].layout, []
    finders = {}
    for name, build in PEERS.items():
        try:
            finders[name] = build(layout)
        except ImportError:
            notes.append(f"{name} not installed")
    first, *_ = (timed(maze.solve)[1] for maze in mazes[::2])
    mazes, own, times = mazes[1::2], 0.0, dict.fromkeys(finders, 0.0)
    for maze in mazes:
        solution, seconds = timed(maze.solve)
        own += seconds
        for name in list(times):
            path, seconds = timed(partial(finders[name], maze.start, *maze.goals))
            times[name] += seconds
            cost = cost_of(maze, path, flipped=name.startswith("w9"))
            assert cost > solution.cost - 1e-6, f"{name} found a shorter path"
            if cost > solution.cost + 1e-3:
                del times[name]
                notes.append(f"{name} not shortest")
    figures = [f"{name} {duration(times[name] / len(mazes))}" for name in sorted(times, key=times.get)]
    ratio = f"; {min(times.values()) / own:.1f}× the fastest" if times else ""
    ours = f"{duration(own / len(mazes))} a query ({duration(first)} for the first)"
    return Row(task, ours, ", ".join(figures + notes) + ratio)


def cost_of(maze: Maze, path, flipped: bool) -> float:
    """What a peer's path costs by the maze's rules; infinite if it breaks them."""
    layout, squares = maze.layout, np.reshape(path, (-1, 2)).astype(np.int64)
    cells = squares @ ((1, layout.cols) if flipped else (layout.cols, 1))
    start = layout.cell(maze.start)
    cells = np.concatenate(([start], cells[cells != start]))  # some peers leave the start out
    is_legal = (layout.exits.ravel()[cells[:-1]] >> layout.directions(cells) & 1).all()
    return layout.cost_of(cells) if is_legal and layout.square(int(cells[-1])) in maze.goals else math.inf


def with_pyastar2d(layout: Layout) -> Callable:
    import pyastar2d

    weights = np.where(layout.costs, layout.costs, np.inf).astype(np.float32)
    return lambda start, goal: pyastar2d.astar_path(weights, start, goal, allow_diagonal=layout.diagonal)


def with_tcod_astar(layout: Layout) -> Callable:
    import tcod.path

    finder = tcod.path.AStar(layout.costs.astype(np.int8), diagonal=math.sqrt(2) if layout.diagonal else 0)
    return lambda start, goal: finder.get_path(*start, *goal)


def with_tcod_graph(layout: Layout) -> Callable:
    """Its general graph can forbid cutting corners, and needs whole numbers for costs."""
    import tcod.path

    straight, diagonal = (5741, 8119) if layout.diagonal else (1, 0)
    graph = tcod.path.CustomGraph(layout.costs.shape)
    for way, step in enumerate(STEPS[: 8 if layout.diagonal else 4]):
        is_open = (layout.exits >> way & 1).astype(np.int8)
        graph.add_edge(step, straight if way < 4 else diagonal, cost=layout.costs.copy(), condition=is_open)
    graph.set_heuristic(cardinal=straight, diagonal=diagonal)

    def find(start, goal):
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    return find


def with_w9(algorithm: str, layout: Layout) -> Callable:
    from w9_pathfinding import envs, pf

    movement = envs.DiagonalMovement
    grid = envs.Grid(
        np.where(layout.costs, layout.costs, -1.0).tolist(),
        diagonal_movement=movement.only_when_no_obstacle if layout.diagonal else movement.never,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    finder = getattr(pf, algorithm)(grid)
    return lambda start, goal: finder.find_path(start[::-1], goal[::-1])


def with_scipy(layout: Layout) -> Callable:
    from scipy.sparse import csgraph, csr_array

    cells, ways = np.nonzero(np.unpackbits(layout.exits.reshape(-1, 1), axis=1, bitorder="little"))
    ontos = cells + np.array(layout.offsets)[ways]
    prices = layout.costs.ravel()[ontos] * np.where(ways < 4, 1, math.sqrt(2))
    graph = csr_array((prices, (cells.astype(np.int32), ontos.astype(np.int32))), (layout.costs.size,) * 2)

    def find(start, goal):
        if layout.has_terrain or layout.diagonal:
            _, before = csgraph.dijkstra(graph, indices=layout.cell(start), return_predecessors=True)
        else:
            _, before = csgraph.breadth_first_order(graph, layout.cell(start))
        path, before = [layout.cell(goal)], before.data
        while before[path[-1]] >= 0:
            path.append(before[path[-1]])
        return np.column_stack(np.divmod(path[::-1], layout.cols))

    return find


PEERS = {
    "pyastar2d": with_pyastar2d,
    "tcod AStar": with_tcod_astar,
    "tcod Pathfinder": with_tcod_graph,
    "w9 A*": partial(with_w9, "AStar"),
    "w9 BiA*": partial(with_w9, "BiAStar"),
    "w9 BiBFS": partial(with_w9, "BiBFS"),
    "SciPy": with_scipy,
}


def generation() -> Row:
    new("maze", (500, 500), seed=0)
    own = statistics.median(timed(partial(new, "maze", (500, 500), seed=seed))[1] for seed in range(9))
    try:
        from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
    except ImportError:
        peer = "mazelib not installed"
    else:
        seconds = timed(BacktrackingGenerator(500, 500).generate)[1]
        peer = f"mazelib {duration(seconds)}; {seconds / own:,.0f}×"
    return Row("Generate a 500×500 backtracker maze", duration(own), peer)


_MAKE_AND_SOLVE = """
import re, time
from hintwise.levels import new
began = time.perf_counter()
solution = new("maze", (2000, 2000), seed=1).solve()
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(len(solution.moves), time.perf_counter() - began, peak)
"""


def memory() -> Row:
    task = "Generate and solve a 2000×2000 maze, in a new process"
    if sys.platform != "linux":
        return Row(task, "not run: the peak is read from /proc")
    output = subprocess.run([sys.executable, "-c", _MAKE_AND_SOLVE], capture_output=True, check=True).stdout
    steps, seconds, kilobytes = map(float, output.split())
    return Row(task, f"{kilobytes / 1024:.0f} MB at most, {duration(seconds)}, {steps:,.0f} steps")


def frames() -> Iterator[Row]:
    """Frame times of the real app, in a window of 1280×800 with no screen behind it."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from driver import FRAME, Driver

    def row(doing: str, times: list[float]) -> Row:
        share = sum(seconds <= 0.016 for seconds in times) / len(times)
        figures = f"{share:.1%} of {len(times):,} within 16 ms; median {duration(statistics.median(times))}"
        return Row(f"Frames of a 500×500 maze, {doing}", figures)

    def until_won() -> list[float]:
        times = []
        while not game.session.is_finished:
            times.append(timed(partial(game.frame, 2 * FRAME))[1])
        return times

    level = new("maze", (500, 500), seed=1)
    path = [level.rules.start, *level.solve().moves[:FRAMES]]
    keys = [NAMES[direction_between(*step)].title() for step in pairwise(path)]
    with TemporaryDirectory() as folder, Driver(Path(folder), level) as game:
        game.settle()
        yield row("played with a key a frame", [timed(partial(game.press, key))[1] for key in keys])
        game.press("Space")
        game.until(lambda: game.session.auto.is_moving)
        yield row("auto-solved", until_won())
