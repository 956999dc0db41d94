"""An input method is told where the text goes, shows what it has so far, and keeps its own keys."""

import os

import pygame
import pytest
from samples import CLUED, SLIDING, level, own_levels


@pytest.fixture
def rects(monkeypatch):
    told = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", told.append)
    return told


def compose(game, text):
    game.post(pygame.Event(pygame.TEXTEDITING, text=text, start=0, length=0))


def test_the_list_of_candidates_is_switched_on(play, monkeypatch):
    monkeypatch.delenv("SDL_IME_SHOW_UI", raising=False)
    play()
    assert os.environ["SDL_IME_SHOW_UI"] == "1"


@pytest.mark.parametrize("size", [(640, 480), (1920, 1200)])
def test_candidates_open_at_the_crosswords_cursor_in_play_and_in_the_editor(play, rects, size):
    game = play(level(**CLUED | {"solution": None}), size=size)
    game.type("ho")
    game.wait(1)
    assert rects[-1].collidepoint(game.pixel(game.board.camera.grid.centre((0, 2))))
    game.press("F3", "Right", "Right")
    game.wait(1)
    editor = game.app.scene._editor
    assert rects[-1].collidepoint(game.pixel(editor.camera.grid.centre(editor._cursor.square)))


def test_a_text_field_shows_the_composition_and_leaves_enter_to_the_input_method(play, rects):
    game = play(level(**SLIDING))
    game.press("F3", "Ctrl+S")
    game.type("ab")
    assert game.app.controls.find("dialog").rect.contains(rects[-1])
    assert rects[-1].left > rects[0].left
    before = pygame.image.tobytes(game.surface(), "RGB")
    compose(game, "neko")
    assert pygame.image.tobytes(game.surface(), "RGB") != before
    game.press("Backspace", "Enter")
    game.post(pygame.Event(pygame.TEXTINPUT, text="猫"))
    compose(game, "x")
    compose(game, "")  # it was cancelled
    game.press("Enter")
    assert [each.title for each in own_levels(game.app.disk)] == ["ab猫"]
