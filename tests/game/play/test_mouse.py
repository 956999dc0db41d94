"""Playing with the mouse alone."""

import pygame
import pytest

from hintwise.game.requests import OpenLevel, Play
from hintwise.levels import load
from hintwise.levels.campaign import campaign


def test_the_letter_pad_has_a_button_and_stays_for_later_crosswords(play):
    first, second, third = campaign("crossword")[:3]
    game = play(first, size=(800, 600))
    game.click("Letters")
    game.app.perform(OpenLevel(second))
    game.frame()
    game.click(("letter", "P"))  # which is given
    game.click(("letter", "L"))
    assert [letter for *_, letter in game.moves] == ["L"]
    game.click("Letters")
    game.app.perform(OpenLevel(third))
    game.frame()
    assert not game.app.controls.find(("letter", "L"))


def test_the_knight_says_when_it_is_stuck(play):
    game = play(load("knight/dozen"))
    for square in (0, 1), (1, 3), (2, 1), (0, 0), (1, 2):
        assert not game.app.notice
        game.click(game.board.grid.centre(square))
    assert game.app.notice == "No jump is left. Undo, or ask for a hint."


def test_a_right_click_opens_the_menu_of_a_card_and_a_bare_name_exports(play, tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    game = play(load("maze/thin-walls"))
    game.click(game.board.camera.grid.centre((0, 1)))
    game.click("back")
    game.click("Library")
    game.frame()
    game.click(("game", 0), button=pygame.BUTTON_RIGHT)
    game.choose("Export the puzzle…")
    game.press(*["Backspace"] * len(".json"), "Enter")
    assert load(tmp_path / "thin-walls.json").grid == load("maze/thin-walls").grid


@pytest.mark.parametrize("name", ["thin-walls", "three-doors"])
def test_one_click_on_the_ring_earns_no_three_stars(play, name):
    game = play(load(f"maze/{name}"))
    game.click(game.board.camera.grid.centre(min(game.board.maze.goals)))
    game.frame()
    assert game.app.profile.result(f"maze/{name}").stars == 2


def test_a_lesson_leaves_the_word_on_a_move_to_its_tutor(play):
    game = play()
    game.click(("continue", "sliding"))
    game.app.perform(Play([6], notice="No jump is left."))
    assert not game.app.notice
