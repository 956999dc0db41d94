"""Random positions and goals. The seed alone decides them."""

from collections.abc import Iterator

from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.sliding.heuristics import manhattan
from hintwise.solvers.sliding.rules import BLANK, Shape, Tiles, swapped
from hintwise.solvers.sliding.tuned import full_table, pattern_database
from hintwise.solvers.sliding.tuned.full_table import FullTable
from hintwise.solvers.sliding.tuned.solver import Solver

MAX_DISTANCE = 10_000
_SHARE_OF_FARTHEST = {"easy": 0.3, "medium": 0.6, "hard": 0.9}  # on a board with a full table
_MOVES_PER_SQUARE = {"easy": 0.75, "medium": 1.5}  # on a larger one, where "hard" is a full shuffle
_SHARE_OF_A_SHUFFLE = 0.85  # of its Manhattan distance: from here on, a position counts as shuffled
_BEAM_WIDTHS = 1, 8, 64, 512  # how many walks away from the goal run side by side, at each try
_MAX_SQUARES_COPIED = 2 * 10**8  # by one such try
_MAX_NODES = 2 * 10**8  # spent on solving shuffles
_MAX_SHUFFLES = 100
_MAX_OVERSHOOT = 6  # a shuffle that is more moves than this beyond the distance is not worth solving


def shuffle(shape: Shape, chance: Chance) -> Tiles:
    """A solvable position other than the goal. All are equally likely."""
    while True:
        tiles = tuple(chance.shuffled(range(shape.size)))
        if tiles != shape.goal and shape.is_solvable(tiles):
            return tiles


def matching_goal(shape: Shape, start: Tiles, chance: Chance) -> Tiles:
    """A random goal that `start` can reach. Moves can be taken back, so it is a shuffle of `start`."""
    return shuffle(Shape(shape.rows, shape.cols, start), chance)


def of_difficulty(shape: Shape, difficulty: str | None, chance: Chance) -> Tiles:
    """A position that is "easy", "medium" or "hard" for its size, or else a full shuffle."""
    if difficulty and shape.size <= full_table.MAX_SQUARES:
        distance = round(_SHARE_OF_FARTHEST[difficulty] * FullTable(shape).farthest)
        return at_distance(shape, distance, chance)
    if difficulty in _MOVES_PER_SQUARE:
        distance = round(_MOVES_PER_SQUARE[difficulty] * shape.size)
        tiles, _ = _walk_from_goal(shape, distance, chance)
        return tiles
    return shuffle(shape, chance)


def as_far_as(shape: Shape, tiles: Tiles, chance: Chance) -> Tiles:
    """A position as far from the goal as this one: exactly on a small board, and else by Manhattan distance."""
    shuffled, estimate = shuffle(shape, chance), manhattan(shape)
    if tiles == shape.goal or not shape.is_solvable(tiles):
        return shuffled
    if shape.size <= full_table.MAX_SQUARES:
        return at_distance(shape, FullTable(shape).distance(tiles), chance)
    if estimate(tiles) >= _SHARE_OF_A_SHUFFLE * estimate(shuffled):
        return shuffled
    return _walk_from_goal(shape, estimate(tiles), chance)[0]


def at_distance(shape: Shape, distance: int, chance: Chance) -> Tiles:
    """A position whose shortest solution has exactly `distance` moves. Raises ValueError."""
    board = f"{shape.rows}x{shape.cols} board"
    if not 0 < distance <= MAX_DISTANCE:
        raise ValueError(f"distance: must be from 1 to {MAX_DISTANCE:,}, not {distance}")
    if shape.size <= full_table.MAX_SQUARES:
        table = FullTable(shape)
        if distance > table.farthest:
            raise ValueError(f"distance: no position of this {board} needs over {table.farthest} moves")
        return table.position_at(distance, chance.fraction())
    tiles, reached = _walk_from_goal(shape, distance, chance)
    if reached < distance and shape.size <= pattern_database.MAX_SQUARES:
        other, other_reached = _partly_solved_shuffle(shape, distance, chance)
        if other_reached > reached:
            tiles, reached = other, other_reached
    if reached < distance:
        raise ValueError(f"distance: the farthest position found on this {board} needs {reached} moves")
    return tiles


def _partly_solved_shuffle(shape: Shape, distance: int, chance: Chance) -> tuple[Tiles, int]:
    """A position `distance` moves from the goal, or the farthest that was found, and its distance.

    It solves shuffles until one is far enough, and plays the start of that solution.
    """
    solver, nodes_left = Solver(shape), _MAX_NODES
    farthest, reached = shape.goal, 0
    for _ in range(_MAX_SHUFFLES):
        tiles = shuffle(shape, chance)
        run = Run(Budget(seconds=None, nodes=nodes_left))
        moves, _prover = solver.try_to_prove(tiles, run, distance + _MAX_OVERSHOOT, in_order=True)
        nodes_left -= run.nodes
        if moves is None:
            continue
        if len(moves) >= distance:
            return shape.slide_all(tiles, moves[:-distance]), distance
        if len(moves) > reached:
            farthest, reached = tiles, len(moves)
    return farthest, reached


def _walk_from_goal(shape: Shape, distance: int, chance: Chance) -> tuple[Tiles, int]:
    """A position `distance` moves from the goal, or the farthest that was found, and its distance.

    Every move takes a tile farther from home, so Manhattan distance proves that no way back is shorter.
    Such a walk can get stuck, and then more walks are tried side by side.
    """
    farthest, reached = shape.goal, 0
    for width in _BEAM_WIDTHS:
        if reached == distance or width * distance * shape.size > _MAX_SQUARES_COPIED:
            break
        layer = [shape.goal]
        for depth in range(1, distance + 1):
            children = dict.fromkeys(child for tiles in layer for child in _one_move_farther(shape, tiles))
            if not children:
                break
            layer = chance.shuffled(children)[:width]
            if depth > reached:
                farthest, reached = layer[0], depth
    return farthest, reached


def _one_move_farther(shape: Shape, tiles: Tiles) -> Iterator[Tiles]:
    """The positions after each move that takes a tile away from its home."""
    blank = tiles.index(BLANK)
    for square in shape.neighbours[blank]:
        home = shape.home[tiles[square]]
        if shape.distance(blank, home) > shape.distance(square, home):
            yield swapped(tiles, square, blank)
