"""New mazes with items, and the commands that make and read them."""

import json
import math
from itertools import accumulate

import pytest
from item_reference import Reference

from hintwise.levels import LevelError, new
from hintwise.solvers import Maze
from hintwise.solvers.budget import Run

SIGNS = {"gems": "*", "keys": "rybRYB", "ice": "~", "arrows": "<>^v"}


def least_cost(grid, walls):
    reference = Reference(grid, walls)
    return reference.distance[reference.start]


def without(level, squares):
    """The level's grid, with floor on these squares."""
    rows = [list(row) for row in level.grid]
    for square in squares:
        row, col = (2 * number + 1 for number in square) if level.walls == "thin" else square
        rows[row][col] = "."
    return ["".join(row) for row in rows]


@pytest.mark.parametrize(("walls", "size"), [("thin", (6, 7)), ("tiles", (9, 11))])
@pytest.mark.parametrize("items", [*SIGNS, "gems,keys,ice,arrows"])
def test_a_new_maze_can_be_solved_and_every_item_matters(items, walls, size):
    level = new("maze", size, seed=5, items=items, walls=walls)
    placed = {square: item.sign for square, item in level.rules.items.items()}
    par = least_cost(level.grid, walls)
    kinds = {kind for kind, signs in SIGNS.items() if set(signs) & set(placed.values())}
    assert kinds == set(items.split(","))
    assert Maze(without(level, placed), walls=walls).solve().cost < par < math.inf
    ice = [square for square, sign in placed.items() if sign == "~"]
    pieces = [[square] for square in placed if square not in ice]
    for piece in [*pieces, ice] if ice else pieces:
        assert Maze(without(level, piece), walls=walls).solve().cost != par


def ways_to_lose(maze):
    """How many items lose the game if they are taken next, at some moment of the cheapest way."""
    solver, run, losing = maze.solver, Run(), set()
    for position in accumulate(maze.solve().moves, maze.play, initial=maze.start):
        onward = solver.graph.next_items(solver.graph.pack(position), run)
        losing |= {state[0] for _, state in onward if not solver.prover.can_finish(state, run)}
    return len(losing)


def test_a_harder_maze_is_longer_and_has_more_ways_to_lose():
    easy, medium, hard = (
        [new("maze", (9, 11), seed=seed, difficulty=difficulty, items="all").rules for seed in range(2)]
        for difficulty in ("easy", "medium", "hard")
    )
    for measure in (ways_to_lose, lambda maze: maze.solve().cost):
        assert sum(map(measure, easy)) < sum(map(measure, medium)) < sum(map(measure, hard))


def test_the_seed_alone_decides_the_maze():
    first, again, other = (new("maze", (6, 6), seed=seed, items="all").grid for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"items": "gem"}, 'no item "gem": did you mean "gems"'),
        ({"items": "gems", "diagonal": True}, "diagonal: does not go with gems"),
        ({"items": "keys", "generator": "caves"}, "caves have no corridors"),
        ({"items": "ice", "size": (100, 100)}, "up to 3,000 squares"),
    ],
)
def test_a_maze_that_cannot_be_made_is_refused_with_the_cause(options, message):
    with pytest.raises(LevelError, match=message):
        new("maze", **options)


def test_the_commands_make_a_maze_and_search_it_with_either_heuristic(run):
    assert run("new", "maze", "--items", "gems,keys", "--size", "6x7", "--seed", "2", "--out", "maze.json").status == 0
    par = json.loads(run("solve", "maze.json", "--json").out)["cost"]
    for heuristic in ("farthest-gem", "spanning-tree"):
        answer = json.loads(run("solve", "maze.json", "--algorithm", "astar", "--heuristic", heuristic, "--json").out)
        assert (answer["cost"], answer["optimal"]) == (par, True)


def test_a_layout_with_several_dots_opens_with_gems(run, tmp_path):
    (tmp_path / "corners.lay").write_text("%%%%%%\n%. P.%\n%%%%%%\n")
    assert json.loads(run("solve", "corners.lay", "--json").out)["moves"] == [[1, 4], [1, 3], [1, 2], [1, 1]]
