import re

import pytest
from hypothesis import given
from maze_reference import Reference, levels

from hintwise.solvers.maze import Maze
from hintwise.solvers.rules import IllegalMove


@given(levels())
def test_the_legal_steps_and_their_prices_are_those_of_the_rules(level):
    reference = Reference(level)
    maze = reference.maze
    for square, steps in reference.steps.items():
        assert {onto: maze.price(square, onto) for onto in maze.legal_moves(square)} == pytest.approx(steps)
        for onto in reference.steps.keys() - steps.keys():
            with pytest.raises(IllegalMove):
                maze.play(square, onto)


@pytest.mark.parametrize(
    ("keys", "moves", "message"),
    [
        ({}, [(0, 1), (1, 1)], "move 2, [1, 1], is a wall"),
        ({}, [(-1, 0)], "is outside the maze"),
        ({}, [(0, 2)], "is not one step from [0, 0]"),
        ({}, [(0, 1), (1, 2)], "does not allow"),
        ({"diagonal": True}, [(0, 1), (1, 2)], "cuts a corner"),
    ],
)
def test_an_illegal_move_says_why(keys, moves, message):
    with pytest.raises(IllegalMove, match=re.escape(message)):
        Maze(["S..", ".#G"], **keys).after(moves)


@pytest.mark.parametrize(
    ("grid", "keys", "message"),
    [
        ([], {}, "grid: is empty"),
        (["S.."], {}, "has no goal"),
        (["G.."], {}, "has no start"),
        (["SGS"], {}, "more than one S, at [0, 0] and [0, 2]"),
        (["S..", "..", "..G"], {}, "row 1 has 2 characters and the others 3"),
        (["S.", "éG"], {}, "'é' at [1, 0]"),
        (["S#G"], {"start": (0, 1)}, "start: [0, 1] is a wall"),
        (["S#G"], {"goal": (-1, 0)}, "goal: [-1, 0] is outside the 1x3 maze"),
        (["S.", ".G"], {"walls": "thin"}, "thin walls need"),
        (["#S#", "#G#", "###"], {"walls": "thin"}, "'S' at [0, 1] is not in a cell"),
        (["SG" + "." * 5000], {}, "past the limit"),
        (["S" + "G" * 1001], {}, "limit of 1,000 goals"),
    ],
)
def test_a_faulty_maze_says_where(grid, keys, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        Maze(grid, **keys)


def test_squares_replace_the_letters():
    maze = Maze(["S.G", "3.G"], start=[1, 1], goal=[1, 0])
    assert not maze.is_finished((0, 2))
    assert maze.solve().cost == 3
    assert maze.text((0, 1)) == ".@.\nGS."
