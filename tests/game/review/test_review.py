"""The coach."""

import pytest
from samples import MAZE, SLIDING, astray, level

from hintwise.game.session import coach
from hintwise.levels import load, new
from hintwise.levels.lesson import techniques_used
from hintwise.solvers.answers import Evaluation
from hintwise.solvers.budget import Budget


def grades(game):
    *_, (_, graded) = coach.review(game, Budget(), game.moves)
    return [grade.label for grade in graded]


def test_waste_adds_up_to_the_cost_over_the_least():
    # The least is 9, through the 3. This goes down and back first, and then straight there.
    moves = [[1, 0], [0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 3], [2, 4], [3, 4]]
    assert grades(level(**MAZE, moves=moves)) == ["wasteful, +2"] + ["best"] * 8


@pytest.mark.parametrize("name", ["knight", "crossword"])
def test_the_fatal_move_is_the_one_that_the_hint_would_undo(name):
    game = astray(name)
    undo = game.hint().undo
    assert grades(game) == ["best"] * (len(game.moves) - undo) + ["fatal"] + ["too late"] * (undo - 1)


@pytest.mark.parametrize("unproved", [Evaluation(None), Evaluation(True)])
def test_nothing_is_said_of_a_move_without_proof_on_both_sides(unproved):
    assert coach.grade(unproved, Evaluation(True, 4), 1).kind == coach.grade(Evaluation(True, 4), unproved, 1).kind
    assert coach.grade(unproved, Evaluation(True, 4), 1).kind == "unjudged"
    assert coach.grade(Evaluation(None), Evaluation(False), 1).kind == "unjudged"


@pytest.mark.parametrize(
    ("cost", "hints", "stars"), [(10, 0, 3), (11, 0, 2), (20, 3, 2), (10, 1, 2), (21, 0, 1), (10, 4, 1)]
)
def test_stars_weigh_the_cost_against_par_and_count_hints(cost, hints, stars):
    assert coach.stars(cost, 10, hints) == stars


@pytest.mark.parametrize(
    ("game", "headline"),
    [(level(**SLIDING, moves=[7]), "On track"), (astray("sliding"), "Still solvable"), (astray("knight"), "Off track")],
)
def test_on_track_tells_how_things_stand(game, headline):
    assert next(coach.on_track(game, Budget(), game.moves))[1] == headline


def test_on_track_is_no_hint(play):
    game = play(astray("sliding"))
    game.press("T")
    game.settle()
    assert (game.session.hint, game.session.state.hints) == (None, 0)
    game.press("Esc")
    assert game.app.navigator.game, "Esc puts the answer away before it leaves the game"


def test_the_player_tries_again_from_a_mistake(play):
    game = play(level(**SLIDING, moves=[7, 2, 5]))
    game.press("V")
    game.settle()
    game.click(("grade", 1))
    game.settle()
    assert game.app.scene._better.move == 4
    game.click(("card", 1))
    assert game.moves == (7,)
    game.press("Ctrl+Z")
    assert game.moves == (7, 2, 5)


def test_review_opens_at_the_first_mistake_with_that_move_on_the_board(play):
    start = level(**SLIDING)
    game = play(start.changed(moves=(7, 2, 5)))
    game.press("V")
    game.settle()
    assert game.app.scene.view.position == start.rules.after((7, 2))
    game.press("H")
    game.settle()
    assert (game.app.scene.view.position, game.app.scene.view.hint.move) == (start.rules.after((7,)), 4)


def by_the_method(game):
    *_, (moves, _) = techniques_used(game)
    return moves + game.rules.hint(moves, style="teach").step


@pytest.mark.parametrize(("size", "goal"), [((4, 4), "usual"), ((3, 5), "spiral"), ((5, 3), "random")])
def test_every_move_of_the_methods_own_play_serves_its_aim(size, goal):
    for seed in range(15):
        game = new("sliding", size, seed=seed, goal=goal)
        assert all(verdict.serves_aim for verdict in coach.method_verdicts(game.rules, by_the_method(game)))


def test_a_clean_solve_by_rows_is_the_method_and_is_not_called_the_fewest():
    game = new("sliding", (3, 3), seed=1)
    moves = by_the_method(game)
    *_, (_, graded) = coach.review(game, Budget(), moves)
    assert {grade.kind for grade in graded} == {"best", "method"}
    assert sum(grade.waste for grade in graded) == len(moves) - game.solve().cost
    assert all("not the fewest" in grade.sentence for grade in graded if grade.kind == "method")
    assert coach.costliest_technique(graded) is None


def test_parking_the_other_tile_of_a_pair_serves_the_aim_and_moving_a_finished_tile_does_not():
    puzzle = load("1 0 3\n4 2 5\n7 8 6").rules
    assert puzzle.teacher.judge(puzzle.start, 2).serves_aim
    assert not puzzle.teacher.judge(puzzle.start, 1).serves_aim
    puzzle = load("1 0 3\n5 4 6\n7 2 8").rules
    assert puzzle.teacher.judge(puzzle.start, 3).serves_aim


def test_review_names_the_aim_of_a_mistake_and_opens_the_drill_for_it(play):
    game = play(load("1 2 3\n4 0 6\n7 5 8").changed(moves=(2,)), style="teach")
    game.press("V")
    game.settle()
    (grade,) = game.app.scene._grades
    assert grade.sentence == "The aim was to turn the last three home. This move made the best finish cost 2 more."
    game.click("drill")
    assert game.app.scene._lesson.technique == "final-turn"


@pytest.mark.parametrize("is_fewest", [False, True])
def test_the_method_earns_three_stars_and_the_fewest_moves_a_mark_as_well(play, is_fewest):
    board = new("sliding", (3, 3), seed=1)
    shortest, long_way = board.solve().moves, by_the_method(board)
    assert len(long_way) > 1.2 * len(shortest)
    game = play(board.changed(id="sliding/tried", par=len(shortest)))
    game.session.play(shortest if is_fewest else long_way)
    game.settle()
    result = game.app.profile.result("sliding/tried")
    assert (result.stars, result.is_fewest) == (3, is_fewest)


def test_the_heading_counts_moves_and_a_row_gives_the_cost(play):
    game = play(level(**MAZE, moves=[[1, 0], [0, 0], [0, 1]]))
    game.press("V")
    game.settle()
    assert game.app.scene.heading()[1] == "3 moves: 2 best, 1 wasteful"
    assert coach.Grade("method", 2).label == "by the method, +2"
