"""The map, and where a win leads."""

from datetime import date, timedelta

import pytest

from hintwise.game.home import onward
from hintwise.game.home.journey import MapScene
from hintwise.game.lessons.scene import LessonScene
from hintwise.game.requests import OpenLevel
from hintwise.game.tasks import jobs
from hintwise.game.ui.theme import DARK
from hintwise.levels import load
from hintwise.levels.campaign import daily, daily_id, journey
from hintwise.solvers.budget import Budget

MONDAY = date(2025, 3, 3)


def win(game):
    game.session.play(game.session.level.solve().moves)
    game.frame()
    return game.app.scene.card.message(DARK)


@pytest.mark.parametrize("size", [(1280, 800), (800, 600)])
@pytest.mark.parametrize("puzzle", ["sliding", "maze", "knight", "crossword"])
def test_the_keys_reach_the_last_level_and_back_returns_to_it(play, puzzle, size):
    game, last = play(size=size), journey(puzzle).levels[-1]
    game.click(("puzzle", puzzle))
    game.press(*["Down"] * 10, *["Right"] * 12, "Enter")
    assert game.session.level.id == last
    game.click("back")
    assert isinstance(game.app.scene, MapScene)
    assert game.app.controls.focus == last


def test_next_leads_through_a_lesson_only_once(play):
    game = play(load("maze/three-doors"))
    win(game)
    game.press("Enter")
    assert isinstance(game.app.scene, LessonScene)
    game.press("Esc", "Enter")
    assert game.session.level.id == "maze/wet-feet"
    assert game.app.scene.heading()[1].startswith("Setting out · room 3 of 4")


def test_a_lesson_on_the_way_leads_to_the_next_level(play):
    game = play()
    game.click(("continue", "sliding"))
    game.click(("card", 2))  # Skip lesson
    assert game.session.level.id == "sliding/first-slide"


def test_continue_goes_on_from_the_last_win_and_not_with_a_game_that_was_left(play):
    game = play(load("maze/first-steps"))
    game.session.play(game.session.level.solve().moves[:1])
    game.app.perform(OpenLevel(load("maze/spiral")))
    game.app.disk.flush()
    win(game)
    game.press("Esc")
    game.click(("continue", "maze"))
    assert game.session.level.id == "maze/side-door"


@pytest.mark.parametrize("aside", ["maze/toll-roads", "S.G"])
def test_continue_and_the_map_keep_their_place_through_a_win_off_the_journey(play, aside):
    game = play(load("maze/spiral"))
    win(game)
    game.app.perform(OpenLevel(load(aside)))
    win(game)
    game.settle()
    game.press("Esc")
    game.click(("puzzle", "maze"))
    assert game.app.controls.focus == "maze/side-door"
    game.press("Esc")
    game.click(("continue", "maze"))
    assert game.session.level.id == "maze/side-door"


def test_the_map_is_as_it_was_left_after_a_lesson(play):
    game = play()
    game.click(("puzzle", "maze"))
    game.press("Down", "Down", "Down", "Enter")
    assert isinstance(game.app.scene, LessonScene)
    game.press("Esc")
    assert game.app.controls.focus == "lesson/maze/ice"


def test_a_finale_is_celebrated(play):
    message = win(play(load("maze/the-fen")))
    assert message.headline == "Finale won!"
    assert "Setting out: 1 of 4 rooms · 3 stars" in message.detail
    assert [action.label for action in message.buttons] == ["Next chapter", "Another like this", "Review"]


def test_one_press_gives_another_like_this(play):
    game = play(load("sliding/eight"))
    game.press("N")
    game.until(lambda: not game.app.dialog)
    assert (game.session.level.id, game.session.level.solve().cost) == ("", 8)


def test_a_large_custom_tour_is_plain(play):
    game = play(load("knight/five"))
    game.press("Ctrl+Shift+N")
    game.click("12×12")
    game.click("Start")
    game.until(lambda: not game.app.dialog)
    assert (game.session.level.size, game.session.level.numbers) == ((12, 12), ())


def test_a_daily_shows_the_week_copies_a_result_and_leads_to_the_next(play, monkeypatch):
    copied, game = [], play(daily("sliding", MONDAY))
    monkeypatch.setattr(onward, "copy_text", copied.append)
    game.settle()
    assert "Mon ●○○○○○○ Sun" in win(game).detail
    game.press("C")
    assert copied == ["Hintwise, Monday 3 March 2025\n★★★ Sliding tiles, 0:00\nMon ●○○○○○○ Sun"]
    game.press("Enter")
    game.until(lambda: game.session.level.id == daily_id("maze", MONDAY))


def test_a_daily_that_was_made_ahead_opens_at_once(play, monkeypatch, tmp_path):
    monkeypatch.setattr(jobs, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(jobs, "LEVEL_TYPES", ["crossword"])
    next(jobs.make_dailies(None, Budget(seconds=None), date.today()))
    game = play()
    game.click(("daily", "crossword"))
    assert (game.app.dialog, game.session.level) == (None, daily("crossword", date.today()))
    assert jobs.kept_daily("crossword", date.today() - timedelta(7)) is None
