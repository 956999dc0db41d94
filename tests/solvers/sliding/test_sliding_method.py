"""The method and both styles of hint: every fact is checked against the position by playing it out."""

import re
from graphlib import TopologicalSorter
from itertools import accumulate, groupby, permutations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hintwise.levels import new
from hintwise.solvers.budget import Budget
from hintwise.solvers.chance import Chance
from hintwise.solvers.sliding import Sliding, facts, generator
from hintwise.solvers.sliding.goals import GOALS
from hintwise.solvers.sliding.rules import Shape
from hintwise.solvers.sliding.teaching import method


@st.composite
def puzzles(draw, sides=range(2, 7)):
    rows, cols = draw(st.sampled_from(sides)), draw(st.sampled_from(sides))
    chance = Chance(draw(st.integers(0, 10**6)))
    shape = Shape(rows, cols, GOALS[draw(st.sampled_from(list(GOALS)))](rows, cols, chance))
    return puzzle_of(shape, generator.shuffle(shape, chance))


def puzzle_of(shape, tiles):
    return Sliding(shape.as_rows(tiles), shape.as_rows(shape.goal))


def squares_passed(tile, positions):
    return tuple(square for square, _ in groupby(tiles.index(tile) for tiles in positions))


def check_pair(shape, pair, before, after):
    first, second = pair.first, pair.second
    homes = shape.home[first], shape.home[second]
    assert shape.distance(*homes) == 1
    assert (before.index(first), before.index(second)) != homes
    match pair:
        case facts.ParkFirst():
            assert after[homes[1]] == first
        case facts.BringSecond():
            assert before[homes[1]] == after[homes[1]] == first
            assert shape.distance(after.index(second), homes[1]) == 1
        case facts.TurnIn():
            assert before.index(first) in homes
            assert shape.distance(before.index(second), homes[1]) == 1
            assert (after.index(first), after.index(second)) == homes
        case facts.FreeSecond():
            assert before.index(first) in homes
            assert shape.distance(before.index(second), homes[0]) <= 1
            assert shape.distance(after.index(second), homes[0]) == 2


def check_lap(shape, lap, trail):
    on_ring = trail[trail.index(lap.ring[0]) :]
    assert on_ring == (lap.ring * 2)[: len(on_ring)]
    corners = [shape.row_col(square) for square in lap.ring]
    area = sum(
        x * next_y - next_x * y for (y, x), (next_y, next_x) in zip(corners, corners[1:] + corners, strict=False)
    )
    assert lap.is_clockwise == (area > 0)  # the shoelace formula, with y pointing down


def check_teaching_hint(puzzle, hint):
    shape, before = puzzle.shape, puzzle.start
    positions = list(accumulate(hint.step, puzzle.play, initial=before))
    after, trail = positions[-1], squares_passed(0, positions)
    assert 1 <= len(hint.places) <= 4
    assert all(after[row * shape.cols + col] == tile for tile, row, col in hint.places)
    assert not all(before[row * shape.cols + col] == tile for tile, row, col in hint.places)
    assert puzzle.teacher.reaches_aim(before, hint, after) and not puzzle.teacher.reaches_aim(before, hint, before)
    for fact in hint.facts:
        match fact:
            case facts.FinishedTiles(tiles):
                assert all(before[shape.home[tile]] == tile for tile in tiles)
                assert tiles.isdisjoint(hint.step)
            case facts.BringHome(tile):
                assert after[shape.home[tile]] == tile
            case facts.FinalTurn(tiles):
                assert after == shape.goal
                assert len(tiles) == 3 and set(tiles) >= set(hint.step)
            case facts.BlankRoute(squares):
                assert trail[: len(squares)] == squares
            case facts.TileRoute(tile, squares):
                assert squares_passed(tile, positions) == squares
            case facts.Lap():
                check_lap(shape, fact, trail)
            case _:
                check_pair(shape, fact, before, after)
    for tile, direction in re.findall(r"(\d+) (up|down|left|right)\b", hint.detail):
        played = zip(hint.step, puzzle.describe_all(before, hint.step), strict=True)
        assert next(words for move, words in played if move == int(tile)) == f"{tile} {direction}"
    (aim,) = hint.nudges
    assert (aim.moves, aim.places, aim.technique) == ((), hint.places, hint.technique)


@given(puzzles(), st.randoms(use_true_random=True))
def test_every_teaching_hint_is_true_and_they_finish_wherever_steps_are_broken_off(puzzle, chance):
    seen = set()
    while (hint := puzzle.hint(style="teach")).status == "move":
        assert puzzle.start not in seen
        seen.add(puzzle.start)
        check_teaching_hint(puzzle, hint)
        puzzle = puzzle_of(puzzle.shape, puzzle.after(hint.step[: chance.randint(1, 12)]))
    assert hint.status == "finished"


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 2)])
def test_no_way_of_breaking_steps_off_goes_in_circles(size):
    squares = size[0] * size[1]
    for blank_home in range(squares):
        shape = Shape(*size, (*range(1, blank_home + 1), 0, *range(blank_home + 1, squares)))
        stops = {
            tiles: list(accumulate(method.next_step(shape, tiles).moves, shape.slide, initial=tiles))[1:]
            for tiles in permutations(range(squares))
            if tiles != shape.goal and shape.is_solvable(tiles)
        }
        assert next(TopologicalSorter(stops).static_order()) == shape.goal  # a circle would raise CycleError


def test_a_random_fifteen_puzzle_takes_130_moves_or_fewer_on_average():
    assert mean(new("sliding", (4, 4), seed=seed).rules.teacher.method_cost() for seed in range(50)) <= 130


@pytest.mark.parametrize(
    ("rows", "headline", "kept"),
    [
        ([[1, 7, 3, 2], [5, 6, 4, 8], [9, 10, 11, 12], [13, 14, 15, 0]], "Bring 2 home", {1, 5, 9, 13}),
        ([[1, 2, 4, 8], [5, 6, 3, 7], [9, 10, 0, 11], [14, 13, 15, 12]], "Turn 4 and 3 in", {1, 2}),
    ],
    ids=["a column", "the other tile parked"],
)
def test_the_method_carries_on_from_what_the_player_built(rows, headline, kept):
    hint = Sliding(rows).hint(style="teach")
    assert hint.headline == headline
    assert kept.isdisjoint(hint.step)


@pytest.mark.parametrize("cols", [3, 4, 5, 6])
def test_a_row_begins_with_its_first_tile_whatever_is_home_at_its_far_end(cols):
    tiles = [*range(1, 3 * cols), 0]
    tiles[0], tiles[cols], tiles[cols + 1] = tiles[cols], tiles[cols + 1], tiles[0]
    rows = [tiles[start : start + cols] for start in range(0, len(tiles), cols)]
    assert Sliding(rows).hint(style="teach").headline == "Bring 1 home"


def test_an_unsolvable_board_gets_the_same_proof_in_both_styles():
    puzzle = Sliding([[2, 1, 3], [4, 5, 6], [7, 8, 0]])
    assert puzzle.hint(style="teach") == puzzle.hint()
    assert puzzle.hint().facts == (facts.WrongParity(are_swaps_even=False, fix=(1, 2)),)
    assert puzzle.teacher.method_cost() is None


@given(puzzles(sides=[2, 3]))
def test_the_facts_of_a_proved_hint_agree_with_a_search(puzzle):
    def distance(moves):
        return puzzle.solve(moves, algorithm="astar", heuristic="linear-conflict").cost

    hint = puzzle.hint()
    fewest = distance([])
    assert hint.facts_of(facts.MovesLeft) == [facts.MovesLeft(fewest, fewest)]
    for other in hint.facts_of(facts.OtherMove):
        assert 1 + distance([other.tile]) == (fewest if other.is_as_good else fewest + 2)


@pytest.mark.parametrize("seed", range(2))
def test_an_unproved_hint_never_brings_a_tile_to_where_it_is(seed):
    puzzle = new("sliding", (5, 5), seed=seed).rules
    plan = puzzle.hint().plan
    for played in range(0, len(plan) - 40, 2):
        hint, tiles = (
            puzzle.hint(plan[:played], plan=plan[played:], budget=Budget(nodes=1)),
            puzzle.after(plan[:played]),
        )
        (left,), (aim,) = hint.facts_of(facts.MovesLeft), hint.facts_of(facts.NextTilesHome)
        assert left.at_least < left.at_most == len(hint.plan)
        for tile in aim.tiles:
            assert tiles.index(tile) != tile - 1
            if " into " in hint.detail:
                assert tiles.index(tile) // 5 != (tile - 1) // 5
