"""New mazes: a generator's passages become a grid, which then gets loops, terrain, a start and a goal."""

from collections.abc import Callable
from itertools import chain

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.generator import carvers
from hintwise.solvers.maze.generator.backtracker import backtracker
from hintwise.solvers.maze.generator.caves import caves, patches
from hintwise.solvers.maze.layout import FIRST_DIAGONAL, FLOOR, GOAL, START, STEPS, WALL, Bytes, Layout, squares_in

_CARVERS: dict[str, Callable[[int, int, Chance], carvers.Pairs]] = {
    "prim": carvers.prim,
    "kruskal": carvers.kruskal,
    "wilson": carvers.wilson,
    "aldous-broder": carvers.aldous_broder,
    "eller": carvers.eller,
    "hunt-and-kill": carvers.hunt_and_kill,
    "growing-tree": carvers.growing_tree,
    "recursive-division": carvers.recursive_division,
    "sidewinder": carvers.sidewinder,
    "binary-tree": carvers.binary_tree,
}
GENERATORS = ("backtracker", *_CARVERS, "caves")

MAX_ALDOUS_BRODER = 250_000  # cells; a random walk needs minutes to cover many more
_SHARE_NEARER = {"easy": 0.35, "medium": 0.7, "hard": 1.0}  # of the squares: nearer to the start than the goal is


class GeneratedMaze(Struct, frozen=True):
    """A new maze's grid of characters, with the history that lets the game animate its generator."""

    before: Bytes  # the grid that the generator began with
    after: Bytes  # the finished grid
    when: NDArray[np.int32]  # the step at which each character last changed

    @property
    def steps(self) -> int:
        """The step at which the maze is finished."""
        return int(self.when.max())

    def at(self, step: float) -> Bytes:
        """The grid as it was after a step."""
        return np.where(self.when <= step, self.after, self.before)


def generate(
    rows: int,
    cols: int,
    seed: int,
    *,
    generator: str = "backtracker",
    thin: bool = True,
    loops: float = 0,
    terrain: float = 0,
    difficulty: str | None = None,
) -> GeneratedMaze:
    """A solvable maze of at least 3 by 3 squares. Caves are always of tiles. Raises ValueError."""
    for name, share in (("loops", loops), ("terrain", terrain)):
        if not 0 <= share <= 1:
            raise ValueError(f"{name}: must be from 0 to 1, not {share}")
    chance = Chance(seed)
    if generator == "caves":
        maze, thin = _dig_caves(rows, cols, chance), False
    else:
        cells = (rows, cols) if thin else ((rows + 1) // 2, (cols + 1) // 2)
        maze = _carve(generator, *cells, chance)
        if loops:
            _open_dead_ends(maze, loops, chance)
        if not thin:
            maze = _as_tiles(maze, rows, cols)

    squares = squares_in(maze.after, thin)
    if terrain:
        costs = patches(rows, cols, terrain, chance)
        rough = (squares != WALL) & (costs > 1)
        squares[rough] = costs[rough] + ord("0")
    start, goal = _start_and_goal(squares)
    if difficulty:
        by_distance = [cell for cell, _ in Layout(maze.after, thin=thin).flood(start)]
        rank = int(_SHARE_NEARER[difficulty] * (len(by_distance) - 1))
        goal = by_distance[max(1, rank)]
    squares[divmod(start, cols)] = START
    squares[divmod(goal, cols)] = GOAL
    return maze


def _carve(generator: str, rows: int, cols: int, chance: Chance) -> GeneratedMaze:
    """A perfect maze with thin walls."""
    if generator == "aldous-broder" and rows * cols > MAX_ALDOUS_BRODER:
        raise ValueError(f"size: aldous-broder stops at {MAX_ALDOUS_BRODER:,} cells; wilson makes the same kind")
    if generator == "backtracker":
        pairs = backtracker(rows, cols, chance)
    else:
        pairs = np.fromiter(chain.from_iterable(_CARVERS[generator](rows, cols, chance)), np.int32)
    cells = pairs.reshape(-1, 2)
    width = 2 * cols + 1
    # Indices into the flat grid: of each cell's character, at [2 * row + 1, 2 * col + 1], and of each pair's wall.
    indices = 2 * cells + (cells // cols + 1) * (width + 1)
    between = (indices[:, 0] + indices[:, 1]) // 2
    steps = np.arange(1, len(cells) + 1, dtype=np.int32)

    before = np.full((2 * rows + 1, width), WALL, np.uint8)
    when = np.zeros(before.shape, np.int32)
    when.ravel()[between] = steps
    if generator == "recursive-division":
        before[1:-1, 1::2] = before[1::2, 1:-1] = FLOOR
        after = before.copy()
        after.ravel()[between] = WALL
    else:
        after = before.copy()
        after[1::2, 1::2] = after.ravel()[between] = FLOOR
        # A cell appears with the first of its passages.
        opened = np.where(when > 0, when, len(cells))
        above_or_below = np.minimum(opened[:-1:2, 1::2], opened[2::2, 1::2])
        left_or_right = np.minimum(opened[1::2, :-1:2], opened[1::2, 2::2])
        when[1::2, 1::2] = np.minimum(above_or_below, left_or_right)
    return GeneratedMaze(before, after, when)


def _open_dead_ends(maze: GeneratedMaze, share: float, chance: Chance) -> None:
    """Knock a second way out of that share of the dead ends. Each makes a loop."""
    grid, step = maze.after, maze.steps
    ends = chance.shuffled(Layout(grid, thin=True).dead_ends())
    for row, col in ends[: round(share * len(ends))]:
        sides = [(2 * row + 1 + down, 2 * col + 1 + right) for down, right in STEPS[:FIRST_DIAGONAL]]
        walls = [side for side in sides if grid[side] == WALL]
        if len(walls) == 3:  # unless a neighbour has broken in
            inner = [(y, x) for y, x in walls if 0 < y < grid.shape[0] - 1 and 0 < x < grid.shape[1] - 1]
            wall = chance.choice(inner)
            step += 1
            maze.before[wall], grid[wall] = WALL, FLOOR
            maze.when[wall] = step


def _as_tiles(maze: GeneratedMaze, rows: int, cols: int) -> GeneratedMaze:
    """The maze with walls that fill whole squares, and without its outer wall."""

    def lines(count: int) -> list[int]:
        """The rows or columns to keep. An even number is reached by repeating a line of walls in the middle."""
        if count % 2 == 1:
            return list(range(1, count + 1))
        middle = count // 4 * 2
        return sorted([*range(1, count), middle])

    kept = np.ix_(lines(rows), lines(cols))
    return GeneratedMaze(maze.before[kept], maze.after[kept], maze.when[kept])


def _dig_caves(rows: int, cols: int, chance: Chance) -> GeneratedMaze:
    rounds = [np.where(walls, np.uint8(WALL), np.uint8(FLOOR)) for walls in caves(rows, cols, chance)]
    when = np.zeros((rows, cols), np.int32)
    for number in range(1, len(rounds)):
        changed = rounds[number] != rounds[number - 1]
        when[changed] = when.max() + 1 + np.arange(changed.sum())
    return GeneratedMaze(rounds[0], rounds[-1], when)


def _start_and_goal(squares: Bytes) -> tuple[int, int]:
    """The open cells that are nearest the top left and the bottom right corner."""
    rows, cols = squares.shape
    if squares[0, 0] != WALL and squares[-1, -1] != WALL:
        return 0, rows * cols - 1
    cells = np.flatnonzero(squares != WALL)
    steps_from_corner = cells // cols + cells % cols
    nearest_first = cells[np.argsort(steps_from_corner, kind="stable")]
    return int(nearest_first[0]), int(nearest_first[-1])
