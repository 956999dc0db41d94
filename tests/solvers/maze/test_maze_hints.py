import math

import pytest
from hypothesis import given, settings
from maze_reference import Reference, levels

from hintwise.levels import new
from hintwise.solvers.budget import Budget
from hintwise.solvers.maze import Maze


@pytest.mark.parametrize("keeps_plan", [False, True])
@given(level=levels())
def test_following_hints_costs_the_least(level, keeps_plan):
    reference = Reference(level)
    moves, plan = [], ()
    while (hint := reference.maze.hint(moves, plan=plan)).status == "move":
        assert hint.optimal
        assert len(hint.headline) <= 26
        assert len(hint.detail) <= 130
        moves += hint.moves
        plan = hint.plan[1:] if keeps_plan else ()
    if reference.least == math.inf:
        assert hint.status == "impossible"
    else:
        assert reference.cost(moves) == pytest.approx(reference.least)


@settings(max_examples=150)
@given(levels())
def test_what_is_called_a_dead_end_has_no_goal_and_no_other_way_out(level):
    reference = Reference(level)
    hint = reference.maze.hint()
    if hint.status == "move" and hint.squares:
        assert "dead end" in hint.detail
        assert not reference.maze.goals & set(hint.squares)
        reached = {onto for square in hint.squares for onto in reference.steps[square]}
        assert reached - set(hint.squares) == {reference.maze.start}


def test_a_hint_names_the_dead_end_straight_on():
    hint = Maze(["S....", "#.##.", "#.G##"]).hint([(0, 1)])
    assert hint.reason == "Go down. 3 steps remain, the fewest possible. Straight on is a dead end 4 squares deep."


def test_a_hint_says_what_the_short_way_would_cost():
    assert Maze(["S9G", "..."]).hint().detail.endswith("Going right would cost 6 more.")


def test_a_plan_is_kept_if_it_is_as_good_and_dropped_if_it_is_worse():
    maze = Maze(["S..", ".G.", "..."])
    for plan in (((0, 1), (1, 1)), ((1, 0), (1, 1))):
        assert maze.hint(plan=plan).plan == plan
    assert maze.hint(plan=[(0, 1), (0, 2), (1, 2), (1, 1)]).remaining == 2


def test_with_no_time_to_search_a_plan_is_followed_and_not_called_best():
    level = new("maze", (9, 9), seed=1)
    plan = level.solve(algorithm="dfs").moves
    hint = level.rules.hint(plan=plan, budget=Budget(nodes=3))
    assert (hint.plan, hint.optimal) == (plan, False)
    assert level.rules.hint(budget=Budget(nodes=3)).status == "unknown"


def test_with_no_way_out_the_hint_shows_the_region_with_the_nearest_square_first():
    hint = Maze(["S.#.", "..#G"]).hint()
    assert hint.status == "impossible"
    assert hint.squares[0] == (1, 1)
    assert set(hint.squares) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    assert "4 squares" in hint.detail
