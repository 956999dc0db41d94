import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from knight_reference import assert_tour, brute_force, can_finish, games, wander

from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight import Knight
from hintwise.solvers.knight.counting import FRONTIER_KERNELS
from hintwise.solvers.knight.obstacles.finder import find_obstacle, rectangle_has_tour
from hintwise.solvers.knight.plain_solver import finish_plainly
from hintwise.solvers.rules import IllegalMove


@settings(max_examples=300)
@given(games())
def test_both_solvers_and_every_obstacle_agree_with_brute_force(game):
    puzzle, moves = game
    path = puzzle.after(moves)
    possible = can_finish(puzzle, path)
    solution = puzzle.solve(moves)
    assert solution.status == ("solved" if possible else "impossible")
    if puzzle.is_finished(path):
        return
    plain = finish_plainly(puzzle.board, path, Run())
    assert (plain is not None) == possible
    if possible:
        assert_tour(puzzle, path + solution.moves)
        assert_tour(puzzle, path + plain)


@settings(max_examples=150)
@given(games())
def test_a_hint_is_safe_or_takes_back_the_fewest_moves(game):
    puzzle, moves = game
    hint = puzzle.hint(moves)
    alive = [undo for undo in range(len(moves) + 1) if can_finish(puzzle, puzzle.after(moves[: len(moves) - undo]))]
    if not alive:
        assert hint.status == "impossible"
    elif alive[0]:
        assert (hint.status, hint.undo) == ("dead_end", alive[0])
    elif hint.status != "finished":
        assert_tour(puzzle, puzzle.after(moves) + hint.plan)
    assert len(hint.headline) <= 26
    assert len(hint.detail) <= 140


@settings(max_examples=150)
@given(games())
def test_listing_and_both_counts_agree_with_brute_force(game):
    puzzle, moves = game
    path = puzzle.after(moves)
    tours = set(brute_force(puzzle, path))
    listed = list(puzzle.tours(moves))
    if puzzle.board.closed and not path:
        tours = {tour for tour in tours if tour[0] == min(tour) and tour[1] <= tour[-1]}
    assert sorted(listed) == sorted(tours)
    assert puzzle.count(moves).count == len(tours)
    if len(puzzle.board) > max(2, len(path)) and Run().has(FRONTIER_KERNELS):
        from hintwise.solvers.knight.tuned.frontier import count_by_frontier

        assert count_by_frontier(puzzle.board, path, Run()) == len(tours)


@given(games())
def test_safe_moves_agree_with_brute_force(game):
    puzzle, moves = game
    path = puzzle.after(moves)
    assert puzzle.safe_moves(moves) == {move: can_finish(puzzle, (*path, move)) for move in puzzle.legal_moves(path)}


@given(games(), st.sampled_from(["backtracking", "warnsdorff-backtracking", "astar", "warnsdorff"]))
def test_textbook_algorithms_claim_only_what_is_true(game, algorithm):
    puzzle, moves = game
    path, steps = puzzle.after(moves), []
    solution = puzzle.solve(moves, algorithm=algorithm, observer=steps.append)
    assert len(steps) == solution.nodes
    if solution.status == "solved":
        assert_tour(puzzle, path + solution.moves)
    elif algorithm == "warnsdorff":
        assert solution.status == "unknown"
    else:
        assert (solution.status, can_finish(puzzle, path)) == ("impossible", False)


@pytest.mark.parametrize("heuristic", ["roth", "pohl", "first", lambda path: path[-1][0]])
def test_warnsdorff_always_takes_a_square_with_the_fewest_exits(heuristic):
    puzzle = Knight(8, 8, start=(0, 0))
    path = puzzle.after(puzzle.solve(algorithm="warnsdorff-backtracking", heuristic=heuristic).moves)
    assert_tour(puzzle, path)
    for length in range(1, 40):
        exits = {move: len(puzzle.legal_moves((*path[:length], move))) for move in puzzle.legal_moves(path[:length])}
        assert exits[path[length]] == min(exits.values())


def test_roths_tie_break_finishes_a_board_that_the_plain_rule_cannot():
    puzzle = Knight(150, 150, start=(70, 30))
    assert puzzle.solve(algorithm="warnsdorff", heuristic="roth").status == "solved"
    assert puzzle.solve(algorithm="warnsdorff", heuristic="first").status == "unknown"


@pytest.mark.parametrize(
    ("rows", "cols", "closed", "count"),
    [(3, 7, False, 104), (5, 5, False, 1728), (6, 5, False, 37568), (3, 10, True, 16), (6, 6, True, 9862)],
)
def test_published_counts(rows, cols, closed, count):
    answer = Knight(rows, cols, closed=closed).count()
    assert (answer.count, answer.complete) == (count, True)


def test_a_count_past_64_bits_is_the_same_from_any_start():
    loops = Knight(3, 60, closed=True).count().count
    assert loops > 2**64
    assert Knight(60, 3, closed=True, start=(31, 1)).count().count == 2 * loops


def test_a_count_out_of_budget_is_a_lower_bound():
    answer = Knight(8, 8).count(budget=Budget(nodes=20_000))
    assert not answer.complete
    assert answer.count > 0


def test_the_first_tours_of_a_large_board_come_without_a_long_search():
    puzzle = Knight(12, 12, closed=True)
    tours = set(islice(puzzle.tours(), 20))
    assert len(tours) == 20
    for tour in tours:
        assert_tour(puzzle, tour)


@pytest.mark.parametrize("closed", [False, True])
def test_the_search_agrees_with_the_theorems_on_rectangles(closed):
    for rows in range(1, 8):
        for cols in range(1, 14):
            solved = Knight(rows, cols, closed=closed).solve().status == "solved"
            assert solved == rectangle_has_tour(rows, cols, closed=closed), (rows, cols)


@pytest.mark.parametrize(("rows", "cols"), [(3, 50), (4, 50), (50, 5), (20, 20), (50, 50)])
def test_hard_shapes_and_long_wanderings_take_few_nodes(rows, cols):
    chance = Chance(rows)
    for closed in (False, rows != 4):
        puzzle = Knight(rows, cols, closed=closed)
        tour = puzzle.solve().moves
        for _ in range(5):
            moves = wander(puzzle, 40, chance, tour[: chance.below(len(tour))])
            hint = puzzle.hint(moves, budget=Budget(nodes=2000))
            assert hint.optimal is not False
            kept = moves[: len(moves) - hint.undo]
            assert_tour(puzzle, kept + puzzle.solve(kept).moves)


def test_a_large_closed_tour():
    puzzle = Knight(100, 100, closed=True)
    assert_tour(puzzle, puzzle.solve().moves)


@pytest.mark.parametrize("remembers", [False, True])
def test_following_hints_ends_the_game(remembers):
    puzzle = Knight(8, 8, closed=True)
    moves, plan = wander(puzzle, 64, Chance(3)), ()
    for _ in range(66):
        hint = puzzle.hint(moves, plan=plan)
        moves = moves[: len(moves) - hint.undo] + hint.moves
        plan = hint.plan[1:] if remembers else ()
    assert_tour(puzzle, moves)


@pytest.mark.parametrize(
    ("puzzle", "moves", "words", "marked"),
    [
        (Knight(5, 5, closed=True), [], "12 light squares and 13 dark", []),
        (Knight(5, 5, start=(0, 1)), [], "must start on dark", [(0, 1)]),
        (Knight(3, 3), [], "No jump can reach b2", [(1, 1)]),
        (Knight(4, 8, closed=True), [], "Schwenk", []),
        (Knight(3, 8, closed=True), [], "Schwenk", []),
        (Knight(4, 6, start=(1, 1)), [], "outer line", [(1, 1)]),
        (Knight(8, 8, closed=True, start=(4, 4)), [(6, 3), (5, 1), (3, 2)], "a1 has a way in but no way", [(7, 0)]),
    ],
)
def test_reasons_name_the_facts(puzzle, moves, words, marked):
    solution = puzzle.solve(moves)
    assert words in solution.reason
    assert list(solution.squares) == marked


def test_a_shortage_of_jumps_is_counted_rightly():
    puzzle, chance, found = Knight(4, 12), Chance(1), 0
    for _ in range(60):
        path = wander(puzzle, 6, chance)
        obstacle = find_obstacle(puzzle.board, path)
        if obstacle and "neighbours" in obstacle.reason:
            need, offer = (int(word) for word in obstacle.reason.split("need")[1].split() if word.isdigit())
            assert offer < need <= 2 * len(obstacle.squares)
            assert puzzle.solve(path).status == "impossible"
            found += 1
    assert found


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ((1, 1), r"move 2, \[1, 1\], is not a knight's jump from \[1, 2\]"),
        ((0, 0), "visited"),
        ((2, 0), "hole"),
        ((-1, 1), "off"),
    ],
)
def test_an_illegal_move_says_why(move, words):
    with pytest.raises(IllegalMove, match=words):
        Knight(5, 5, start=[0, 0], holes=[[2, 0]]).after([(1, 2), move])


def test_before_the_kernels_are_compiled_plain_python_answers(tmp_path, monkeypatch):
    monkeypatch.setenv("HINTWISE_HOME", str(tmp_path))
    script = """
import sys
from hintwise.solvers.budget import Budget
from hintwise.solvers.knight import Knight

budget = Budget(wait=False)
for side in (6, 8, 20, 50):
    puzzle = Knight(side, side, closed=True)
    assert puzzle.is_finished(puzzle.hint(budget=budget).plan)
hint = Knight(8, 8, closed=True, start=(4, 4)).hint([(6, 3), (5, 1), (3, 2), (1, 1)], budget=budget)
assert (hint.status, hint.undo) == ("dead_end", 2), hint
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
