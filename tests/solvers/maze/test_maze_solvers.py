import math
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from maze_reference import Reference, levels

from hintwise.levels import new
from hintwise.solvers.budget import Budget
from hintwise.solvers.maze import Maze
from hintwise.solvers.maze.tuned import solver

ALWAYS_CHEAPEST = ["auto", "dijkstra", "astar", "bidirectional", "dead-end-filling"]
COMPLETE = ["bfs", "dfs", "backtracking", "greedy", "weighted-astar", "tremaux"]


@pytest.fixture
def compiled(monkeypatch):
    """Small mazes go to the kernels too, with queues so short that they must grow."""
    monkeypatch.setattr(solver, "SMALL", 0)
    monkeypatch.setattr("hintwise.solvers.maze.tuned.path_finder._FIRST_CAPACITY", 9)
    monkeypatch.setattr("hintwise.solvers.maze.tuned.path_finder._SLICE", 7)


def check(reference, solution, *, cheapest):
    assert solution.status == ("solved" if reference.least < math.inf else "impossible")
    if solution.status == "solved":
        assert solution.cost == pytest.approx(reference.cost(solution.moves))
        assert (solution.lower_bound or 0) <= reference.least + 1e-6
        assert solution.optimal or not cheapest
        assert not solution.optimal or solution.cost == pytest.approx(reference.least)


@settings(max_examples=100)
@given(levels())
def test_every_complete_algorithm_finds_a_way_and_claims_only_what_is_true(level):
    reference = Reference(level)
    for name in ALWAYS_CHEAPEST + COMPLETE:
        check(reference, reference.maze.solve(algorithm=name), cheapest=name in ALWAYS_CHEAPEST)
    for heuristic in reference.maze.searches.heuristics:
        solution = reference.maze.solve(algorithm="astar", heuristic=heuristic)
        check(reference, solution, cheapest=heuristic != "manhattan" or not level["diagonal"])


@given(levels(largest=3))
def test_idastar_is_cheapest(level):
    reference = Reference(level)
    check(reference, reference.maze.solve(algorithm="idastar"), cheapest=True)


@settings(max_examples=100)
@given(levels(largest=14, floors=".", diagonal=True, thin=False))
def test_jump_point_search_is_cheapest(level):
    reference = Reference(level)
    check(reference, reference.maze.solve(algorithm="jump-point"), cheapest=True)


@pytest.mark.parametrize(("keys", "word"), [({}, "diagonal"), ({"diagonal": True}, "terrain")])
def test_jump_point_search_says_why_it_does_not_apply(keys, word):
    solution = Maze(["S3", ".G"], **keys).solve(algorithm="jump-point")
    assert solution.status == "unknown"
    assert word in solution.reason


def test_a_students_heuristic_is_never_trusted():
    solution = Maze(["S.", ".G"]).solve(algorithm="astar", heuristic=lambda square: 0)
    assert (solution.cost, solution.optimal) == (2, False)


def test_depth_first_walks_out_of_a_dead_end_and_backtracking_leaves_it_out():
    maze = Maze(["G.S.."])
    assert maze.solve(algorithm="dfs").moves == ((0, 3), (0, 4), (0, 3), (0, 2), (0, 1), (0, 0))
    assert maze.solve(algorithm="backtracking").moves == ((0, 1), (0, 0))


@pytest.mark.parametrize("seed", range(5))
def test_the_wall_follower_solves_a_maze_without_loops(seed):
    level = new("maze", (7, 9), seed=seed, generator="wilson").changed(start=(3, 4))
    assert level.rules.after(level.solve(algorithm="wall-follower").moves) == (6, 8)


def test_the_wall_follower_misses_an_island_and_does_not_call_it_impossible():
    solution = Maze(["S....", ".....", "..G..", ".....", "....."]).solve(algorithm="wall-follower")
    assert solution.status == "unknown"
    assert "full circle" in solution.reason


@given(levels())
def test_tremaux_takes_no_passage_a_third_time(level):
    steps = []
    Maze(**level).solve(algorithm="tremaux", observer=steps.append)
    passages = Counter(frozenset((before.state, after.state)) for before, after in pairwise(steps))
    assert max(passages.values(), default=0) <= 2


@given(levels(largest=4))
def test_the_count_is_that_of_listing_every_cheapest_path(level):
    reference = Reference(level)

    def paths(square, left):
        if square in reference.maze.goals:
            return 1
        steps = reference.steps[square].items()
        return sum(paths(onto, left - price) for onto, price in steps if price + reference.distance[onto] < left + 1e-6)

    count = reference.maze.count()
    assert count.complete
    assert count.count == (paths(reference.maze.start, reference.least) if reference.least < math.inf else 0)


@settings(max_examples=150)
@given(level=levels(largest=16))
def test_the_kernels_are_cheapest_query_after_query(compiled, level):
    reference = Reference(level)
    check(reference, reference.maze.solve(), cheapest=True)
    floor = [square for square, steps in reference.steps.items() if steps]
    for square in floor[:: 1 + len(floor) // 8]:
        solution, least = Maze(**level, start=square).solve(), reference.distance[square]
        assert (reference.cost(solution.moves, square) if solution.status == "solved" else math.inf) == pytest.approx(
            least
        )
        assert reference.maze.evaluate(square).distance == (None if least == math.inf else pytest.approx(least))


def test_labels_are_handed_out_afresh_when_they_run_out(compiled, monkeypatch):
    monkeypatch.setattr("hintwise.solvers.maze.tuned.path_finder._HIGHEST_LABEL", 50)
    maze = Maze(["S.3.", ".9..", "...G"])
    assert [maze.solve().cost for _ in range(10)] == [5] * 10


@pytest.mark.parametrize("options", [{}, {"loops": 0.5, "terrain": 0.3}, {"generator": "caves", "diagonal": True}])
def test_on_a_large_maze_the_kernels_agree_with_the_textbook(options):
    level = new("maze", (150, 150), seed=3, difficulty="hard", **options)
    solution = level.solve()
    assert solution.algorithm in ("bucket-astar", "jump-point")
    assert solution.cost == pytest.approx(level.solve(algorithm="astar").cost)
    assert level.rules.is_finished(level.rules.after(solution.moves))


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_kernels_keep_to_the_budget(diagonal):
    level = new("maze", (120, 120), seed=1, loops=1.0, diagonal=diagonal)
    stopped = level.solve(budget=Budget(nodes=50))
    assert (stopped.status, stopped.nodes) == ("unknown", 50)
    assert level.solve(budget=Budget(cancelled=lambda: True)).status == "unknown"
    assert level.solve().optimal


def test_plain_python_answers_until_the_kernels_are_built(monkeypatch):
    level = new("maze", (110, 110), seed=1, loops=0.5)
    least = level.solve().cost
    monkeypatch.setattr(solver.KERNELS, "load", lambda: False)
    solution = level.solve(budget=Budget(wait=False))
    assert (solution.cost, solution.algorithm) == (least, "distance-field")
