"""The rules and the solvers of mazes with items, against brute force."""

import copy
import math
import random
from functools import cache
from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from item_reference import references

from hintwise.solvers import Budget, IllegalMove, Maze
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.rules import ItemPosition
from hintwise.solvers.maze.tuned.gem_kernels import KERNELS
from hintwise.solvers.maze.tuned.tour import Tour


def some_positions(reference, count):
    positions = sorted(reference.distance, key=lambda position: (position[0], sorted(position[1])))
    return [ItemPosition(*each) for each in random.Random(0).sample(positions, min(count, len(positions)))]


def check(reference, solution):
    """The answer is a real way at its stated cost, or truly there is none, and it claims no more than is so."""
    least = reference.distance[reference.start]
    assert solution.status == ("solved" if least < math.inf else "impossible")
    if solution.status == "solved":
        positions, cost = reference.replay(solution.moves)
        assert reference.is_finished(positions[-1])
        assert solution.cost == cost
        assert (solution.lower_bound or 0) <= least
        assert cost == least or not solution.optimal


def scattered(gems, seed, floors="....#", extra="", side=12):
    chance = random.Random(seed)
    signs = [chance.choice(floors) for _ in range(side * side)]
    things = "S" + "*" * gems + extra
    for place, thing in zip(chance.sample(range(len(signs)), len(things)), things, strict=True):
        signs[place] = thing
    return ["".join(signs[first : first + side]) for first in range(0, len(signs), side)]


@given(references())
def test_every_move_goes_where_the_rules_say(reference):
    maze = reference.maze
    for position in some_positions(reference, 30):
        expected = reference.moves[position]
        found = {
            move: (maze.play(position, move), maze.price(position, move), list(maze.entered(position, move)))
            for move in maze.legal_moves(position)
        }
        assert found == expected
        assert maze.is_finished(position) == reference.is_finished(position)
        for move in set(maze.layout.neighbours(position.square)) - expected.keys():
            with pytest.raises(IllegalMove, match=r"door|arrow"):
                maze.play(position, move)


@given(references())
def test_the_tuned_solver_proves_the_least_cost_from_every_position(reference):
    solution = reference.maze.solve()
    check(reference, solution)
    assert solution.optimal or solution.status == "impossible"
    for position in some_positions(reference, 20):
        evaluation, least = reference.maze.evaluate(position), reference.distance[position]
        assert (evaluation.alive, evaluation.distance) == ((True, least) if least < math.inf else (False, None))


@given(references())
def test_the_textbook_searches_claim_no_more_than_is_so(reference):
    for name in ("dijkstra", "astar", "greedy", "bfs", "backtracking", "weighted-astar"):
        check(reference, reference.maze.solve(algorithm=name))


@given(references())
def test_the_cheapest_ways_are_counted(reference):
    @cache
    def ways_from(position):
        if reference.is_finished(position):
            return 1
        onward = reference.moves[position].values()
        least = reference.distance[position]
        return sum(ways_from(end) for end, cost, _ in onward if cost + reference.distance[end] == least < math.inf)

    count = reference.maze.count()
    assert (count.count, count.complete) == (ways_from(reference.start), True)


@given(references())
def test_the_heuristics_are_admissible_and_consistent(reference):
    for heuristic in reference.maze.searches.heuristics:
        problem = reference.maze.searches.problem_with(reference.maze.start, heuristic, Run())
        for position in some_positions(reference, 30):
            estimate = problem.estimate(position)
            assert estimate <= reference.distance[position]
            assert all(estimate <= price + problem.estimate(after) for _, after, price in problem.successors(position))


@pytest.mark.parametrize(
    ("floors", "extra"), [(".....#3", ""), (".....#", "G"), (".......~>^", "G"), (".....#", "rRRG")]
)
def test_a_tour_and_its_bound_lie_either_side_of_the_least_cost(floors, extra, monkeypatch):
    grids = [scattered(9, seed, floors, extra, side=7) for seed in range(4)]
    proved = [Maze(grid).solve() for grid in grids]
    assert any(each.status == "solved" for each in proved)
    monkeypatch.setattr("hintwise.solvers.maze.tuned.item_solver.MAX_GEMS_IN_TABLE", 4)
    for grid, least in zip(grids, proved, strict=True):
        maze = Maze(grid)
        tour = maze.solve(budget=Budget(nodes=800))
        assert tour.status == least.status
        if tour.status == "solved":
            assert maze.is_finished(maze.after(tour.moves))
            assert 0.7 * least.cost <= tour.lower_bound <= least.cost <= tour.cost <= 1.2 * least.cost
            assert tour.cost == least.cost or not tour.optimal


@given(st.integers(1, 6), st.integers(0, 10**6), st.booleans())
def test_the_integer_program_finds_the_least_cost_of_any_order(gems, seed, is_symmetric):
    costs = np.random.default_rng(seed).integers(1, 30, (gems + 2, gems)).astype(np.float32)
    from_start, to_finish, between = costs[0], costs[1], costs[2:]
    if is_symmetric:
        between = between + between.T

    def cost_of(order):
        return from_start[order[0]] + sum(between[pair] for pair in pairwise(order)) + to_finish[order[-1]]

    least = min(map(cost_of, permutations(range(gems))))
    tour = Tour(list(range(gems)), from_start, between, to_finish)
    tour.raise_bound(Run(), whole_edges=False)
    assert tour.lower_bound <= least
    tour.raise_bound(Run(), whole_edges=True)
    assert tour.lower_bound == least
    tour.improve(Run())
    assert tour.cost == cost_of(tour.order) == least


@given(references())
def test_a_tour_is_called_cheapest_only_if_it_is(reference):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hintwise.solvers.maze.tuned.item_solver.MAX_GEMS_IN_TABLE", 0)
        check(reference, reference.maze.solve())


def test_fifty_gems_are_proved():
    assert Maze(scattered(50, seed=3, floors=".....#", side=20)).solve(budget=Budget(seconds=None)).optimal


@pytest.mark.parametrize("floors", [".", "......~3>"])
def test_the_plain_loops_give_the_same_route_as_the_compiled(floors, monkeypatch):
    grid, budget = scattered(25, seed=1, floors=floors), Budget(seconds=None, nodes=600)
    assert Run().has(KERNELS)
    compiled = Maze(grid).solve(budget=budget)
    monkeypatch.setattr(KERNELS, "_works", False)
    assert Maze(grid).solve(budget=budget).moves == compiled.moves != ()


def test_eighteen_gems_are_proved():
    solution = Maze(scattered(18, seed=1, floors=".")).solve()
    assert solution.optimal
    assert solution.nodes < 100


def test_a_hundred_gems_get_a_tour_near_its_bound():
    solution = Maze(scattered(100, seed=1, floors=".", side=16)).solve(budget=Budget(nodes=1500))
    assert solution.lower_bound <= solution.cost <= 1.1 * solution.lower_bound


def test_the_spanning_tree_saves_more_nodes_than_the_farthest_gem():
    maze = Maze(scattered(7, seed=2, floors=".", side=8))
    answers = [maze.solve(algorithm="astar", heuristic=name) for name in ("spanning-tree", "farthest-gem", "zero")]
    assert len({answer.cost for answer in answers}) == 1
    assert answers[0].nodes < answers[1].nodes < answers[2].nodes


def test_an_item_under_the_start_counts_once_it_is_entered():
    assert Maze(["*."], start=(0, 0)).solve().moves == ((0, 1), (0, 0))


def test_only_a_maze_with_items_has_more_than_a_square_for_its_position():
    assert copy.deepcopy(Maze(["S.G"])).start == (0, 0)
    assert isinstance(Maze(["S*G"]), Maze)
    maze = Maze(["Sr~~R*"])
    assert maze.after([(0, 1), (0, 2)]) == ((0, 4), {(0, 1), (0, 4)})
    assert maze.text(maze.after([(0, 1)])) == "S@~~R*"


@pytest.mark.parametrize(
    ("grid", "keys", "message"),
    [
        (["S*G"], {"diagonal": True}, "diagonal: does not go with gems"),
        (["S" + "*" * 501], {}, "501 gems, past the limit of 500"),
        (["SG" + "rR" * 17], {}, "34 keys and doors, past the limit of 32"),
        (["S*" + "." * 398] + ["." * 400] * 250, {}, "251x400 is past the limit of 100,000 squares"),
        (["S" + "*" * 201 + "." * 48] + ["." * 250] * 39, {}, "201 gems, keys and doors, past the limit of 200"),
        (["Sr~"], {}, "has no goal"),
        (["###", "#S*", "###"], {"walls": "thin"}, "is not in a cell"),
    ],
)
def test_a_maze_that_cannot_be_played_is_refused_with_the_cause(grid, keys, message):
    with pytest.raises(ValueError, match=message):
        Maze(grid, **keys)
