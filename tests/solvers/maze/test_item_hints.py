"""What H says in a maze with items. Every fact is checked by brute force."""

import math
import random
import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from item_reference import Reference, references

from hintwise.game.session import coach
from hintwise.levels import new
from hintwise.levels.lesson import techniques_used
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers import Budget, Maze
from hintwise.solvers.maze.hints import facts
from hintwise.solvers.maze.sight import look_around

STYLES = ("fewest", "teach")
TWO_DOORS = ["SrR.", "#.##", "#R.G"]


def check_move(reference, position, hint):
    positions, cost = reference.replay(hint.plan, position)
    assert reference.is_finished(positions[-1])
    assert hint.optimal
    assert cost == reference.distance[position]
    assert hint.plan[: len(hint.step)] == hint.step != ()
    taken = [after[0] for before, after in pairwise(positions) if before[1] != after[1]]
    for left in hint.facts_of(facts.Remaining):
        assert left == facts.Remaining(len(hint.plan), cost)
    for aim in hint.facts_of(facts.Aim):
        order = [*taken, positions[-1][0]]
        assert all(reference.sign[passed] in "ryb" for passed in order[: order.index(aim.square)])
        assert aim.square in hint.squares
        if aim.purpose:
            assert order.index(aim.purpose) > order.index(aim.square)
            assert (
                reference.sign[aim.square] in "RYB" or reference.sign[aim.square].upper() == reference.sign[aim.purpose]
            )
    for trap in hint.facts_of(facts.FatalItem):
        assert reference.distance[trap.square, position[1] | {trap.square}] == math.inf
    for arrow in hint.facts_of(facts.BarringArrow):
        assert reference.sign[arrow.square] in "<>^v"
        (*_, end), step_cost = reference.replay(hint.step, position)
        two_way = Reference([re.sub("[<>^v]", ".", row) for row in reference.grid], reference.walls)
        two_way.is_finished = lambda each, end=end: each[0] == end[0]
        assert two_way.explore(position) < step_cost
    if hint.facts_of(facts.Remaining):
        fatal = {move for move, (end, _, _) in reference.moves[position].items() if reference.distance[end] == math.inf}
        assert {each.onto for each in hint.facts_of(facts.FatalMove)} == fatal


def check_lost(reference, moves, hint):
    positions, _ = reference.replay(moves)
    alive = sum(reference.distance[position] < math.inf for position in positions)
    assert (hint.status, hint.undo) == (("dead_end", len(positions) - alive) if alive else ("impossible", 0))
    for lost in hint.facts_of(facts.OutOfReach):
        squares = {square for square, _ in reference.reachable(positions[-1])}
        assert set(lost.gems) == reference.gems - positions[-1][1] - squares
        assert set(lost.goals) == (set() if reference.goals & squares else reference.goals)
    if not alive:
        return
    [mistake] = hint.facts_of(facts.LosingMove)
    before, after = positions[alive - 1 : alive + 1]
    assert (mistake.number, mistake.square) == (alive, after[0])
    is_item_to_blame = reference.explore((after[0], before[1])) < math.inf
    assert is_item_to_blame == isinstance(mistake, facts.WrongDoor | facts.TakenTooSoon)
    match mistake:
        case facts.WrongDoor(right_door=right):
            assert right != mistake.square
            assert reference.sign[right] == reference.sign[mistake.square]
            opened_first = [
                each for each in reference.reachable(before) if right in each[1] and after[0] not in each[1]
            ]
            assert any(reference.distance[each] < math.inf for each in opened_first)
        case facts.OverIce():
            assert "~" in (reference.sign[before[0]], reference.sign[moves[alive - 1]])
        case facts.OntoArrow():
            assert reference.sign[mistake.square] in "<>^v"
        case _:
            assert reference.sign[mistake.square] in "rybRYB"


def check(reference, moves, hint):
    position = reference.replay(moves)[0][-1]
    if reference.distance[position] < math.inf:
        check_move(reference, position, hint)
    else:
        check_lost(reference, moves, hint)


@given(references(), st.integers(0, 1000))
def test_every_fact_and_the_undo_count_are_true(reference, seed):
    chance = random.Random(seed)
    for count in (0, 5, 15, 40):
        moves = reference.wander(chance, count)
        for style in STYLES:
            check(reference, moves, reference.maze.hint(moves, style=style))


@given(references(fog=True), st.integers(0, 1000))
def test_in_fog_a_hint_names_only_squares_that_were_seen(reference, seed):
    maze, moves = reference.maze, reference.wander(random.Random(seed), seed % 12)
    seen = np.zeros(maze.layout.costs.shape, bool)
    look_around(maze.layout, maze.layout.cells(maze.walk(moves)), seen)
    for style in STYLES:
        hint = maze.hint(moves, style=style)
        check(reference, moves, hint)
        for each in (hint, *hint.nudges):
            assert all(seen[square] for square in (*each.squares, *each.step))
            assert not each.facts_of(facts.Remaining)
            for word, signs in (("gem", "*"), ("key", "rybRYB"), ("ring", "G")):
                is_in_sight = any(seen[square] for sign in signs for square in reference.marked(sign))
                assert is_in_sight or word not in each.reason


@given(references(), st.sampled_from(STYLES))
def test_following_the_hints_is_cheapest_and_review_finds_no_fault(reference, style):
    level, moves = MazeLevel(grid=tuple(reference.grid), walls=reference.walls), ()
    while step := level.rules.hint(moves, style=style).step:
        moves += step
    if moves:
        assert reference.replay(moves)[1] == reference.distance[reference.start]
        *_, review = coach.review(level, Budget(), moves)
        assert {(grade.kind, grade.by_method.serves_aim) for grade in review.grades} == {("best", True)}


@pytest.mark.parametrize("style", STYLES)
def test_with_many_gems_the_hints_end_the_game_and_review_finds_no_fault(style, monkeypatch):
    monkeypatch.setattr("hintwise.solvers.maze.tuned.item_solver.MAX_GEMS_IN_TABLE", 4)
    level, moves = MazeLevel(grid=("*..*.#*R*", ".#*#.#.##", "*.S..>.*G", "r#*#*#.##", "*...*#**R")), ()
    while (hint := level.rules.hint(moves, style=style)).step and len(moves) < 200:
        moves += hint.step
    assert hint.status == "finished"
    *_, review = coach.review(level, Budget(), moves)
    assert not {grade.kind for grade in review.grades} & set(coach.MISTAKES)


@pytest.mark.parametrize(
    ("grid", "moves", "reason"),
    [
        (TWO_DOORS, [(0, 1), (0, 2), (0, 3)], "Dead end: undo 2. The red key went on the wrong door. The ring cannot"),
        (["*S>G"], [(0, 2)], "Dead end: undo 1. The arrow at move 1 led the wrong way. 1 gem cannot be reached."),
        (["rS~~R.", "###G##"], [(0, 0)], "Dead end: undo 1. The red key had to wait"),
        (["GS#", "#~#", "~~~"], [(1, 1), (2, 0)], "Dead end: undo 1. Move 2, on the ice, lost the game."),
        (["*<S>*"], [], "There is no way out. No walk from here finishes the maze."),
        (["SRG"], [], "There is no way out. The ring cannot be reached. The maze has no red key."),
        (["SrRBYG"], [], "There is no way out. The ring cannot be reached. The maze has no blue or yellow key."),
    ],
)
def test_a_lost_game_is_told_with_its_cause(grid, moves, reason):
    hint = Maze(grid).hint(moves)
    check(Reference(grid), moves, hint)
    assert hint.reason.startswith(reason)


def test_teach_me_names_the_key_with_its_door_and_then_the_door_to_avoid():
    maze = Maze(TWO_DOORS)
    [nudge] = maze.hint(style="teach").nudges
    assert (nudge.headline, nudge.technique, nudge.squares) == ("Fetch the red key", "keys", ((0, 1), (2, 1)))
    assert maze.hint([(0, 1)], style="teach").facts_of(facts.FatalItem) == [facts.FatalItem((0, 2))]


def test_one_of_several_items_is_told_by_its_place():
    assert Maze(TWO_DOORS).hint([(0, 1)], style="teach").detail == (
        "Open the red door (2 down), on the way to the ring. This part takes 2 moves. "
        "Opening the red door (1 right) next would lose the game."
    )


@pytest.mark.parametrize(
    ("row", "technique", "end"),
    [("S.*.G", "gems", 2), ("S~~.G", "ice", 3), ("S>..G", "arrows", 2), ("Sr..G", "corridor", 4)],
)
def test_each_item_has_its_technique(row, technique, end):
    maze = Maze([row])
    hint = maze.hint(style="teach")
    assert (hint.technique, maze.after(hint.step).square) == (technique, (0, end))


def test_teach_me_names_the_arrow_that_bars_a_cheaper_way():
    grid = ["S.<G", ".##.", "...."]
    hint = Maze(grid).hint(style="teach")
    check(Reference(grid), (), hint)
    assert hint.technique == "arrows"
    assert hint.detail.endswith("The arrow (2 right) bars a cheaper way.")


@pytest.mark.parametrize("items", ["gems", "keys", "ice", "arrows"])
def test_a_new_maze_calls_for_the_technique_of_its_item(items):
    level = new("maze", (6, 7), seed=1, items=items, difficulty="easy")
    assert items in {technique for _, technique in techniques_used(level)}


def test_the_last_stretch_is_a_matter_of_the_cheaper_way_if_it_has_a_fork():
    assert Maze(["S*..G", "##.##"]).hint([(0, 1)], style="teach").technique == "cheaper-way"


def test_review_marks_the_fatal_move():
    *_, review = coach.review(MazeLevel(grid=tuple(TWO_DOORS)), Budget(), ((0, 1), (0, 2), (0, 3)))
    assert [grade.kind for grade in review.grades] == ["best", "fatal", "too late"]
    assert review.grades[1].sentence.startswith("The aim was to open a red door")


@pytest.mark.parametrize(
    ("grid", "moves", "is_done"),
    [
        (["*S*.G"], [(0, 0)], False),
        (["*S*.G"], [(0, 2), (0, 1), (0, 0)], True),
        (TWO_DOORS, [(0, 1)], False),
        (TWO_DOORS, [(0, 1), (0, 2)], False),
        (TWO_DOORS, [(0, 1), (1, 1), (2, 1)], True),
        (["S~~.G"], [(0, 1)], True),
        (["S>.*G", "....#"], [(1, 0)], False),
        (["S>.#G", "#r...", "#####"], [(0, 1), (0, 2), (1, 2), (1, 1), (1, 2), (0, 2)], True),
    ],
)
def test_a_lesson_ends_with_the_last_gem_the_right_door_or_the_far_side(grid, moves, is_done):
    maze = Maze(grid)
    assert maze.teacher.completes_technique(maze.start, maze.hint(style="teach"), maze.after(moves)) == is_done


@given(references())
def test_following_the_hints_completes_the_first_technique(reference):
    maze, moves = reference.maze, ()
    first = maze.hint(style="teach")
    visited = []
    while step := maze.hint(moves, style="teach").step:
        moves += step
        visited.append(maze.after(moves))
    if moves:
        assert not maze.teacher.completes_technique(maze.start, first, maze.start)
        assert any(maze.teacher.completes_technique(maze.start, first, position) for position in visited)
