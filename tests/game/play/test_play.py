"""The game through posted events: hints, auto-solve, and the shell around every puzzle."""

import json

import pygame
import pytest
from samples import ALL, CLUED, HOPELESS, KNIGHT, MAZE, SLIDING, astray, level

from hintwise.game.home.scene import HomeScene
from hintwise.game.ui.window import copy_text
from hintwise.levels import load, new


def answer(game, key="?"):
    game.press(key)
    game.until(lambda: not game.session.is_waiting)


@pytest.mark.parametrize("name", ALL)
def test_hints_alone_win_after_wrong_moves(play, name):
    game = play(astray(name))
    for _ in range(80):
        answer(game)
        if game.session.is_finished:
            break
    assert game.session.is_finished
    assert game.app.navigator.game.result.hints > 0


@pytest.mark.parametrize("name", ALL)
def test_auto_solve_wins_after_wrong_moves_and_is_one_undo_step(play, name):
    game = play(astray(name))
    before = game.moves
    game.press("F5")
    if name == "clued":
        game.choose("Show them, as hints")
    game.until(lambda: game.session.is_finished, 0.1)
    game.press("Ctrl+Z")
    assert game.moves == before


def test_auto_solve_first_rewinds_from_a_dead_end(play):
    game, lengths = play(astray("knight")), []
    game.press("Space")
    game.until(lambda: lengths.append(len(game.moves)) or game.session.is_finished, 0.1)
    assert min(lengths) == lengths[0] - astray("knight").hint().undo < lengths[0]


def test_h_shows_a_move_and_h_again_plays_it(play):
    game = play(level(**SLIDING))
    answer(game, "H")
    assert (game.moves, game.session.hint.move, game.session.hint.remaining) == ((), 7, 6)
    game.press("H")
    assert (game.moves, game.session.hint, game.session.state.hints) == ((7,), None, 1)


def test_the_transport_pauses_steps_scrubs_and_gives_way(play):
    game = play(level(**SLIDING))
    game.click("Auto-solve")
    game.until(lambda: len(game.moves) == 2)
    game.press("Space")
    game.wait(1)
    assert game.moves == (7, 4)
    game.press(".", ".", ",")
    assert game.moves == (7, 4, 1)
    game.click(("step", 4))
    assert game.moves == (7, 4, 1, 2, 5)
    scrubber = game.app.controls.find("scrubber").rect
    game.drag([scrubber.center, scrubber.midleft])
    assert game.moves == ()
    game.press("+", "Space", "Left")
    game.wait(1)
    assert (game.moves, game.session.auto.is_moving, game.session.auto.pace.rate) == ((5,), False, 10)


def test_an_illegal_move_is_refused_where_it_can_be_seen(play):
    game = play(level(**SLIDING))
    game.press("Right")
    assert game.moves == ()
    assert game.app.scene.view.refusal.reason == game.app.notice != ""


def test_house_is_typed_and_hints_still_work(play):
    game = play(level(**CLUED))
    game.type("house")
    assert game.session.state.position[0] == "HOUSE"
    assert game.session.state.hints == 0
    answer(game, "Ctrl+H")
    assert game.session.hint.status == "move"


@pytest.mark.parametrize("interrupt", ["A", "Esc"])
def test_a_move_or_esc_stops_the_solver(play, interrupt):
    game = play(level(**HOPELESS))
    game.press("?")
    game.wait(1)
    assert game.session.hints.is_thinking
    game.press(interrupt)
    assert (game.session.hints.is_thinking, game.session.hint) == (False, None)


def test_restart_and_a_new_puzzle_can_be_undone(play):
    game = play(astray("sliding"))
    game.press("R", "Ctrl+Shift+N")
    game.click(("rows", "+"))
    game.press("N")
    game.until(lambda: not game.app.dialog)
    assert game.session.level.size == (4, 3)
    game.press("Ctrl+Z", "Ctrl+Z")
    assert game.session.level.changed(moves=game.moves) == astray("sliding")


def test_the_options_of_a_new_puzzle_last_as_long_as_their_window(play):
    def title_of_a_new_puzzle(game):
        game.press("Ctrl+Shift+N", "N")
        game.until(lambda: not game.app.dialog)
        return game.session.level.title

    first = play(level(**SLIDING))
    first.press("Ctrl+Shift+N")
    first.click(("distance", "+"))
    first.press("Esc")
    assert "5 moves" in title_of_a_new_puzzle(first)
    assert "shuffled" in title_of_a_new_puzzle(play(level(**SLIDING)))


@pytest.mark.parametrize("puzzle", ["sliding", "maze", "knight", "crossword"])
def test_events_in_the_frame_that_changes_the_level_reach_the_new_level_s_board(play, puzzle, monkeypatch):
    game, small, sizes = play(astray(puzzle)), astray(puzzle).size, []
    board_type, respond = type(game.board), type(game.board).respond

    def watch(board, event, view):
        sizes.append((board.level.size, game.session.level.size))
        return respond(board, event, view)

    monkeypatch.setattr(board_type, "respond", watch)
    game.app.navigator.game.start(new(puzzle, (7, 7), seed=1))
    game.frame()
    for key in ("Ctrl+Z", "Ctrl+Y"):
        with game.in_one_frame():
            game.press(key)
            game.hover((400, 400))
            game.post(pygame.Event(pygame.TEXTINPUT, text="é"))
    assert set(sizes) == {(small, small), ((7, 7), (7, 7))}


def test_what_was_said_of_one_level_is_not_shown_on_the_next(play):
    game = play(level(**SLIDING))
    game.press("T", "Right")
    game.settle()
    game.press("Right")
    assert game.app.scene.view.refusal
    game.app.navigator.game.start(level(puzzle="sliding", tiles=[[2, 1], [3, 0]]))
    game.frame()
    assert game.app.scene.view.refusal is None
    game.press("Esc")  # with no verdict left to put away, it leaves the game
    assert isinstance(game.app.scene, HomeScene)


def test_stepping_through_the_moves_that_came_with_a_level_is_no_hint(play):
    game = play(level(**SLIDING))
    game.app.navigator.game.start(level(**SLIDING, title="Another", moves=[7, 4, 1]))
    game.press(",", ",", ".", ".")
    assert (game.moves, game.session.state.hints) == ((7, 4, 1), 0)


def test_the_keyboard_alone_goes_from_home_to_a_win_and_on(play):
    game = play()
    game.press("Right", "Right", "Enter")
    first = game.session.level
    arrows, square = {(0, 1): "Right", (0, -1): "Left", (1, 0): "Down", (-1, 0): "Up"}, first.rules.start
    for move in first.solve().moves:
        game.press(arrows[move[0] - square[0], move[1] - square[1]])
        square = move
    assert game.app.profile.result(first.id).stars == 3
    game.press("Enter")
    assert game.session.level.id not in ("", first.id)
    game.press("Esc", "Esc")
    assert isinstance(game.app.scene, HomeScene)


def test_the_mouse_alone_opens_the_daily_puzzle_and_changes_the_theme(play):
    game = play()
    game.click(("daily", "maze"))
    game.until(lambda: game.app.navigator.game)
    assert game.session.level.id.startswith("daily/maze/")
    dark = game.surface().get_at((0, 0))
    game.menu("Light theme")
    assert sum(game.surface().get_at((0, 0))) > sum(dark)


def test_a_dropped_file_opens_and_a_bad_one_leaves_the_game_alone(play, tmp_path):
    (tmp_path / "good.json").write_text(json.dumps(KNIGHT))
    (tmp_path / "bad.json").write_text('{"puzzle": "maze", "grid": ["S.."]}')
    game = play()
    game.drop(tmp_path / "good.json")
    game.drop(tmp_path / "bad.json")
    assert game.session.level == level(**KNIGHT)
    assert game.app.notice.startswith("bad.json: ")


def test_a_file_is_picked_without_dragging(play, tmp_path, monkeypatch):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "pack.json").write_text(json.dumps([KNIGHT, MAZE]))
    monkeypatch.chdir(tmp_path / "folder")
    game = play()
    game.press("Ctrl+O", "Enter", "Down", "Enter")
    assert game.session.level == level(**MAZE)


def test_a_position_is_copied_and_pasted(play):
    game = play(astray("maze"))
    game.press("Ctrl+C")
    assert load(pygame.scrap.get_text()) == astray("maze")
    copy_text("1 5 2 7 10 14 11 6 15 12 9 3 13 0 8 4")
    game.press("Ctrl+V")
    assert game.session.level.tiles[0] == (1, 5, 2, 7)


def test_a_level_too_large_for_the_window_points_to_the_command(play, tmp_path):
    (tmp_path / "large.json").write_text('{"puzzle": "knight", "rows": 900, "cols": 900}')
    game = play()
    game.drop(tmp_path / "large.json")
    assert "hintwise solve" in game.app.notice


def test_hints_keep_to_one_plan_where_none_is_proved_shortest(play):
    game, left = play(new("sliding", (6, 6), seed=1)), []
    for _ in range(10):
        answer(game, "H")
        left.append(game.session.hint.remaining)
        game.press("H")
    assert left == sorted(set(left), reverse=True)


def test_reduced_motion_leaves_nothing_moving(play):
    game = play(level(**SLIDING))
    game.press("Down")
    assert game.app.scene.view.motion
    game.app.profile.change_settings(reduce_motion=True)
    game.press("Down")
    assert game.app.scene.view.motion is None


@pytest.mark.parametrize("driver", ["dummy", "no such device"])
def test_the_game_plays_with_and_without_a_sound_device(play, monkeypatch, driver):
    from hintwise.game.ui import sound

    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    pygame.mixer.quit()
    sound._has_device.cache_clear()
    sound._synthesized.cache_clear()
    game = play(level(**SLIDING))
    game.press("M", "Down")
    assert game.moves == (7,)
    assert bool(pygame.mixer.get_init()) == (driver == "dummy")


def test_stepping_through_ones_own_moves_after_undoing_a_restart_is_no_hint(play):
    game = play(level(**SLIDING, moves=[7, 4, 1]))
    game.press("R", "Left", "Ctrl+Z", "Ctrl+Z", ",", ".")
    assert (game.moves, game.session.state.hints) == ((7, 4, 1), 0)


def test_what_was_assumed_about_a_file_is_said_when_it_opens(play, tmp_path):
    (tmp_path / "old.json").write_bytes(json.dumps(SLIDING | {"title": "Año"}, ensure_ascii=False).encode("cp1252"))
    game = play()
    game.drop(tmp_path / "old.json")
    game.choose("Western European (cp1252)")
    assert game.session.level.title == "Año"
    (tmp_path / "tiles.txt").write_text("1 2 3 4 5 6 7 9 8")
    game.drop(tmp_path / "tiles.txt")
    assert "9 was taken for the blank" in game.app.notice
