"""Pencilling on a numbered tour, and setting its numbers in the editor."""

import pytest

from hintwise.game.boards.knight import jobs
from hintwise.game.boards.knight.editor import KnightEditor
from hintwise.game.requests import OpenLesson
from hintwise.levels.errors import LevelError
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.lesson import find_lesson
from hintwise.solvers.budget import Budget
from hintwise.solvers.knight.numbered.pencil import mark_of

LEVEL = KnightLevel(rows=5, cols=5, start=(0, 0), numbers=((4, 0, 3), (1, 1, 5), (0, 3, 20), (0, 4, 23)))


def marks(*claims):
    return {mark[:3]: mark[3] for mark in (mark_of(*claim) for claim in claims)}


def test_the_mouse_alone_pencils_erases_and_runs_along_a_chain(play):
    game = play(LEVEL)
    at = game.board.grid.centre
    game.click("2")
    game.click(at((2, 1)))
    game.drag([at((4, 0)), at((3, 2))])
    game.click("12")
    game.click(at((4, 4)))
    game.click(at((4, 4)), button=3)
    assert (game.session.state.marks, game.moves) == (marks(((2, 1), 2), ((4, 0), (3, 2))), ())
    game.click(at((1, 1)))
    assert game.moves == ((2, 1), (4, 0), (3, 2), (1, 1))
    game.press("Ctrl+Z", "Ctrl+Z")
    assert game.moves == ()
    assert game.session.state.marks[4, 4, "number"] == "12"


def test_the_keys_alone_pencil_and_erase(play):
    game = play(LEVEL)
    game.press("Right", "1", "2", "P", "Down", "Down", "Right", "P", "2", "9")
    assert game.session.state.marks == marks(((0, 1), 12), ((0, 1), (2, 2)), ((2, 2), 9))
    game.press("Delete", "Delete", "Left", "Enter")
    assert (game.session.state.marks, game.moves) == (marks(((0, 1), 12)), ((2, 1),))


def test_a_refused_jump_says_which_number_is_due(play):
    game = play(LEVEL.changed(moves=((2, 1),)))
    game.click(game.board.grid.centre((0, 2)))
    assert game.app.scene.view.refusal.reason == "3 comes next, and it is printed on a1."


def test_the_editor_drops_the_numbers_that_no_longer_fit(play):
    assert KnightEditor().resized(LEVEL, (4, 5)).numbers == ((1, 1, 5), (0, 3, 20))
    game = play(LEVEL.changed(moves=((2, 1),)))
    game.press("E")
    at = game.app.scene._editor.grid.centre
    game.click(at((1, 1)))
    game.press("P")
    game.click(at((2, 2)))
    game.type("7")
    game.press("Enter")
    assert game.app.scene.draft.board.square_of == {3: (4, 0), 7: (2, 2), 20: (0, 3), 23: (0, 4)}


@pytest.mark.parametrize(("given", "words"), [(1, "Several tours"), (24, "Exactly one tour fits. It is easy")])
def test_the_editor_says_how_many_tours_fit(given, words):
    tour = LEVEL.solve().moves
    level = LEVEL.changed(numbers=tuple((*square, number) for number, square in enumerate(tour[:given], 2)))
    *_, verdict = jobs.verdict(level, Budget(), (10,))
    assert verdict.reason.startswith(words)


def test_fewer_numbers_leave_one_tour():
    full = LEVEL.changed(numbers=tuple((*square, number) for number, square in enumerate(LEVEL.solve().moves, 2)))
    [thin] = jobs.fewer_numbers(full, Budget())
    assert (len(thin.numbers) < 12, thin.rules.count().count) == (True, 1)


def test_fewer_numbers_refuses_a_board_with_several_tours():
    with pytest.raises(LevelError, match="several tours"):
        next(jobs.fewer_numbers(LEVEL.changed(numbers=LEVEL.numbers[:1]), Budget()))


def test_a_lesson_goes_on_as_the_player_pencils(play):
    game = play(LEVEL)
    game.app.perform(OpenLesson(find_lesson("knight", "follow-link")))
    game.settle()
    tutor, centre = game.app.scene.tutor, game.app.scene.board.grid.centre
    game.drag([centre((1, 4)), centre((3, 3))])
    game.drag([centre((1, 4)), centre((2, 2))])
    assert tutor.step.marks == (mark_of((1, 4), 16),)
    game.click("16")
    game.click(game.app.scene.board.grid.centre((1, 4)))
    assert tutor.step.marks == (mark_of((2, 2), 15),)
