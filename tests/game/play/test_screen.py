"""The play screen: the board comes first, every command has a key and a click, and auto-solve runs evenly."""

from itertools import pairwise

import pygame
import pytest
from samples import ALL, SLIDING, level

from hintwise.game.requests import Go, Play
from hintwise.game.ui import canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.text import rendered
from hintwise.levels import load, new
from hintwise.levels.campaign import campaign

SHARES = {(1280, 800): (0.72, 0.85), (800, 600): (0.65, 0.65)}  # of the window's height, or else of its width


@pytest.fixture
def grids(monkeypatch):
    """Each grid that is fitted into an area, as boards are drawn."""
    seen, fitted = [], Grid.fitted
    monkeypatch.setattr(Grid, "fitted", lambda *args, **options: seen.append(fitted(*args, **options)) or seen[-1])
    return seen


def squares_on_screen(game, grids):
    grids.clear()
    game.surface()
    return max((grid.bounds for grid in grids), key=lambda bounds: bounds.height)


@pytest.mark.parametrize("size", SHARES)
@pytest.mark.parametrize("name", ["sliding/fifteen", "knight/chessboard", "maze/the-vault"])
def test_the_board_takes_the_window_and_nothing_moves_or_covers_it(play, grids, name, size):
    game = play(load(name).changed(id=""), size=size, style="teach")
    board, (height, width) = squares_on_screen(game, grids), SHARES[size]
    assert board.height >= height * size[1] or board.width >= width * size[0]
    stages = {
        "H": lambda: game.session.hint,
        "Space": lambda: game.moves,
        "+": lambda: game.session.is_finished,
        "R": lambda: game.app.notice,
    }
    for key, has_happened in stages.items():
        game.press(*[key] * (6 if key == "+" else 1))
        game.until(has_happened, 0.2)
        assert squares_on_screen(game, grids) == board
        assert [spot.name for spot in game.app.controls.hotspots if spot.rect.colliderect(board)] == []


@pytest.mark.parametrize("size", SHARES)
def test_level_1_shows_at_most_seven_controls(play, size):
    first = campaign("sliding")[0]
    game = play(first.changed(moves=first.solve().moves[:1]), size=size)
    assert {spot.name for spot in game.app.controls.hotspots} == {
        "back",
        "menu",
        "Undo",
        "Restart",
        "Hint",
        "Auto-solve",
    }


def name_of_scene(game):
    return game.app.scene.name


def title_of_dialog(game):
    return type(game.app.dialog).__name__


# The keys, the entry of the menu that does the same, and something that they change.
COMMANDS = [
    (["Ctrl+Z"], "Undo", lambda game: game.moves),
    (["Ctrl+Y"], "Redo", lambda game: game.moves),
    (["R", "Ctrl+R"], "Restart", lambda game: game.moves),
    (["N", "Ctrl+N"], "Another like this", title_of_dialog),
    (["Ctrl+Shift+N"], "Custom…", title_of_dialog),
    (["T", "F6"], "On track?", lambda game: game.app.scene.card.is_open),
    (["Ctrl+T"], "Hints: Teach me", lambda game: game.session.hints.style),
    (["V", "F4"], "Review", name_of_scene),
    (["L", "F2"], "Lab", name_of_scene),
    (["E", "F3"], "Edit", name_of_scene),
    (["G"], "Show the goal", lambda game: game.board.actions(game.app.scene.view)[0].on),
    (["P"], "Picture…", title_of_dialog),
    (["M"], "Sound", lambda game: game.app.profile.settings.sound),
    (["F11"], "Fullscreen", lambda game: game.app.window.is_fullscreen),
    (["Ctrl+O"], "Open a file", title_of_dialog),
    (["Ctrl+C"], "Copy the position", lambda game: game.app.notice),
    (["F1"], "Help and keys", title_of_dialog),
]


@pytest.mark.parametrize(("keys", "label", "watched"), COMMANDS, ids=[label for _, label, _ in COMMANDS])
def test_a_command_has_the_same_effect_by_key_and_by_mouse(play, keys, label, watched):
    effects = []
    for key in [*keys, None]:
        game = play(level(**SLIDING, moves=[7, 4, 1]))
        game.click("Undo")
        before = watched(game)
        game.press(key) if key else game.menu(label)
        effects.append(watched(game))
    assert effects == [effects[0]] * len(effects) != [before] * len(effects)


@pytest.mark.parametrize("mode", ["Play", "Review", "Edit"])
@pytest.mark.parametrize("name", ALL)
def test_every_key_has_a_row_to_click_in_the_help(play, name, mode):
    game = play(level(**ALL[name]), size=(800, 600))
    game.app.navigator.switch(mode)
    game.frame()
    actions = game.app.scene.with_working_keys(game.app.scene.actions())
    game.menu("Help and keys")
    listed = {action.keys[0] for action in game.app.dialog.request.actions if action.keys}
    assert mode != "Play" or len(listed) <= 4
    for group in [spot.name for spot in game.app.controls.hotspots if str(spot.name).endswith("keys…")]:
        game.click(group)
        listed |= {action.keys[0] for action in game.app.dialog.request.actions}
        game.press("Esc", "F1")
    assert {action.keys[0] for action in actions if action.enabled and action.keys} <= listed
    game.click("Settings keys…")
    game.choose("Fullscreen")
    assert game.app.window.is_fullscreen


@pytest.mark.parametrize("name", ALL)
def test_the_menu_is_short_and_no_page_of_it_scrolls(play, name):
    game = play(level(**ALL[name]), size=(800, 600))
    game.click("menu")
    assert len(game.entries) <= 11
    for group in [label for label in game.entries if label.endswith("…")]:
        game.choose(group)
        assert game.app.controls.find(("choice", len(game.entries) - 1))
        game.choose("Back")


@pytest.mark.parametrize("name", ALL)
def test_esc_and_the_mouses_back_button_each_leave_a_game_at_once(play, name):
    for leave in (lambda game: game.press("Esc"), lambda game: game.click((400, 300), pygame.BUTTON_X1)):
        game = play(level(**ALL[name]))
        leave(game)
        assert game.app.navigator.game is None


def test_no_room_has_its_instruction_cut_in_a_small_window(play, monkeypatch):
    game, drawn = play(size=(800, 600)), []
    monkeypatch.setattr(canvas, "rendered", lambda words, *rest: drawn.append(words) or rendered(words, *rest))
    for room in campaign("maze"):
        game.app.navigator.play(room)
        drawn.clear()
        game.surface()
        assert any(words.endswith(game.board.instruction(game.app.scene.view)) for words in drawn), room.id


def test_custom_hides_and_ignores_the_rows_that_a_room_does_not_have(play):
    game = play(campaign("maze")[0])
    game.press("Ctrl+Shift+N")
    game.click(("loops", "+"))
    game.click(("style", "+"))
    assert not game.app.controls.find("loops")
    game.click(("difficulty", "+"))
    game.click("Start")
    game.until(lambda: not game.app.dialog)
    assert game.session.level.size == (7, 9)


def test_the_mouse_alone_takes_a_hint_drives_auto_solve_and_quits(play):
    game = play(level(**SLIDING))
    game.click("Hint")
    game.until(lambda: game.session.hint)
    game.click(("card", 0))
    game.click("Auto-solve")
    game.until(lambda: len(game.moves) == 2)
    for control in ("play or pause", "step forward", "step forward", "step back", ("speed", "+"), "close"):
        game.click(control)
    assert (game.moves, game.session.auto.pace.rate) == ((7, 4, 1), 10)
    assert game.app.controls.find("Undo")
    game.menu("Quit")
    assert not game.app.is_open


@pytest.mark.parametrize("key", ["Space", "."])
def test_a_stray_key_costs_no_star_and_a_second_space_starts_auto_solve(play, key):
    game = play(campaign("sliding")[0])
    game.press(key)
    game.settle()
    assert (game.session.state.hints, game.app.navigator.game.is_watched) == (0, False)
    game.press("Esc", key, "Space")
    game.until(lambda: game.session.is_finished, 0.1)
    assert game.app.navigator.game.result.stars == 0


@pytest.mark.parametrize("place", [Go.HOME, Go.DAILIES])
def test_f1_lists_the_keys_outside_a_game_too(play, place):
    game = play()
    game.app.perform(place)
    game.press("F1")
    game.click("Game keys…")
    assert game.entries == ["Menu", "Quit"]


@pytest.mark.parametrize("size", [(4, 4), (7, 7)])
def test_auto_solve_shows_its_whole_route_and_plays_it_evenly_in_about_half_a_minute(play, size):
    game, played = play(new("sliding", size, seed=1), style="teach"), []
    game.press("Space")
    game.until(lambda: game.session.auto.is_under_way)
    route = game.app.scene.view.plan
    assert game.moves == ()
    game.until(lambda: game.moves)
    while not game.session.is_finished:
        game.frame(0.25)
        played.append(len(game.moves))
    strides = [after - before for before, after in pairwise(played[:-1])]
    assert game.moves == route
    assert max(strides) - min(strides) <= 1 <= min(strides)
    assert len(played) * 0.25 <= 35


def test_restart_clears_a_board_that_has_only_pencil_marks(play):
    game = play(level(**ALL["knight"]))
    game.app.perform(Play((), marks=[(2, 2, "pencil", "5")]))
    assert game.session.state.marks
    game.press("R")
    assert not game.session.state.marks
