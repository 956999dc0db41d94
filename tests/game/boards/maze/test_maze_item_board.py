"""Items and fog in the window."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
from board_picture import picture
from driver import key_events
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence
from pygame import FRect, Surface

from hintwise.game.boards.board import Motion, View
from hintwise.game.boards.maze.board import MazeBoard
from hintwise.game.boards.maze.editor.sketch import Sketch
from hintwise.game.boards.maze.play.agent import EnteredSquares
from hintwise.game.boards.maze.play.marks import marks_of
from hintwise.game.boards.maze.play.routes import Routes
from hintwise.game.boards.registry import search_view_for
from hintwise.game.boards.screen import stage
from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.theme import DARK
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.budget import Budget
from hintwise.solvers.maze.items import ITEMS
from hintwise.solvers.search.recording.record import record_search

ONE_OF_EACH = MazeLevel(grid=("S.r.R.*.~~~.>.G",))
TWO_DOORS = MazeLevel(grid=("r.S.R..RG", "##.###.##", "##.....##"))
WRONG_DOOR = ((0, 1), (0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6))
FOGGY = MazeLevel(grid=("S.........", "#########.", "..........", ".#########", ".........G"), fog=True)


@st.composite
def item_games(draw):
    """A small level with items, in either kind of walls, with some moves played at random."""
    squares = draw(st.lists(st.sampled_from("......#3~~" + "".join(ITEMS)), min_size=17, max_size=17))
    text = "".join(["S", *squares, "*G"])
    level = MazeLevel(grid=tuple(text[first : first + 5] for first in range(0, 20, 5)), fog=draw(st.booleans()))
    if draw(st.booleans()):
        sketch = Sketch(level)
        sketch.switch_walls()
        level = sketch.level()
    moves, position = [], level.rules.start
    for choice in draw(st.lists(st.integers(0, 11), max_size=12)):
        if (legal := level.rules.legal_moves(position)) and not level.rules.is_finished(position):
            moves.append(legal[choice % len(legal)])
            position = level.rules.play(position, moves[-1])
    return level, tuple(moves)


def square(game):
    return game.session.state.position.square


def click(game, target):
    game.click(game.board.camera.grid.centre(target))


def thumbnail(level):
    canvas = Canvas(Surface((200, 120)), DARK)
    draw_thumbnail(canvas, FRect(0, 0, 200, 120), level)
    return pygame.surfarray.array3d(canvas.surface)


def test_a_run_stops_before_a_door_ice_and_an_arrow_and_each_thing_has_its_sound(play, monkeypatch):
    heard = []
    monkeypatch.setattr(stage, "play_sound", heard.append)
    game = play(ONE_OF_EACH)
    game.app.profile.change_settings(sound=True)
    stops = []
    while not game.session.is_finished:
        game.press("Shift+Right")
        stops.append(square(game)[1])
    assert stops == [3, 4, 7, 11, 12, 14]
    assert heard == ["key", "door", "gem", "slide", "step", "step", "win"]


def test_a_click_stops_before_a_commitment_which_takes_a_click_of_its_own(play):
    game = play(ONE_OF_EACH)
    stops = []
    for col in (6, 6, 4, 13, 13, 10):
        click(game, (0, col))
        stops.append(square(game)[1])
    assert stops == [3, 3, 4, 7, 7, 11]


def test_a_click_goes_the_long_way_round_a_step_that_may_be_final(play):
    game = play(MazeLevel(grid=("S>.*G", ".##.#", "....#")))
    click(game, (0, 2))
    assert game.moves == ((1, 0), (2, 0), (2, 1), (2, 2), (2, 3), (1, 3), (0, 3), (0, 2))


def test_neither_a_drag_nor_a_held_key_spends_a_key(play):
    game = play(ONE_OF_EACH)
    game.drag([game.board.camera.grid.centre((0, col)) for col in range(7)])
    assert square(game) == (0, 3)
    held = key_events("Right")[0]
    held.repeat = True
    assert not hasattr(game.board.respond(held, game.app.scene.view), "moves")


def test_a_locked_door_and_an_arrow_say_why_they_refuse(play):
    game = play(MazeLevel(grid=("BS>.G",)))
    game.press("Left")
    assert game.app.scene.view.refusal.reason == "This door needs a blue key"
    game.press("Right", "Left")
    assert game.app.scene.view.refusal.reason == "The arrow lets you go only right"


def test_a_run_stops_before_a_key_that_would_take_away_a_doorstop(play):
    game = play(MazeLevel(grid=("r..S~~RG", "#####*##")))
    game.press("Shift+Left")
    assert square(game) == (0, 1)
    game.press("Left", "H")
    game.settle()
    assert game.app.scene.view.hint.status == "dead_end"


def test_a_held_key_does_not_step_off_the_ice():
    level = MazeLevel(grid=("S~~#", "##..", "###G"))
    held, moves = key_events("Down")[0], ((0, 1),)
    held.repeat = True
    assert not hasattr(MazeBoard(level).respond(held, View(level.rules.after(moves), moves)), "moves")


@given(item_games(), st.integers(0, 3), st.integers(0, 4))
def test_a_route_of_several_moves_is_legal_and_never_loses_the_game(game, row, col):
    level, moves = game
    maze, position = level.maze, level.rules.after(moves)
    routes = Routes(maze, position)
    found = [routes.run(way) for way in range(4) if not routes.obstacle(way)]
    for route in [*found, routes.towards((row, col))] if not maze.is_finished(position) else []:
        entered = maze.walk(route, position)[1:]
        if len(route) > 1:
            assert all(maze.item(onto).sign in ".*ryb" or onto in position.gone for onto in entered)
            assert maze.evaluate(maze.after(route, position)).alive == maze.evaluate(position).alive


def test_the_agent_glides_over_every_square_of_a_slide():
    maze = MazeLevel(grid=("S~~~.G",)).maze
    moves = ((0, 1),)
    views = [View(maze.after(moves), moves, Motion(maze.start, moves, False, share)) for share in (0, 0.5, 0.875)]
    assert [EnteredSquares(maze).agent(view).place for view in views] == [(0, 0), (0, 2), (0, 3.5)]


@given(item_games(), st.sampled_from([(3, 3), (30, 24), (400, 300)]), st.sampled_from(["fewest", "teach"]))
def test_any_game_with_items_draws_the_same_whatever_was_drawn_before(game, size, style):
    level, moves = game
    board, maze = MazeBoard(level), level.maze
    hint = level.changed(moves=moves).hint(style=style)
    for played in (moves, moves[:1], moves[:3]):
        picture(board, View(maze.after(played), played, Motion(maze.start, played, False, 0.5)), size)
    view = View(maze.after(moves), moves, hint=hint, picture=True, keeps_secrets=True)
    assert (picture(board, view, size) == picture(MazeBoard(level), view, size)).all()
    record = record_search(maze, moves, "bfs", None, Budget(nodes=200))
    first, _, again = (picture(board, view, size, record.frame(at)) for at in (5, len(record), 5))
    assert (first == again).all()


def test_a_hint_marks_its_aim_and_its_trap_apart():
    marks = marks_of(TWO_DOORS.hint(style="teach"))
    assert {square: mark.badge for square, mark in marks.items()} == {(0, 0): "1", (0, 7): "2"}
    marks = marks_of(TWO_DOORS.changed(moves=WRONG_DOOR[:2]).hint(style="teach"))
    assert (marks[0, 4].badge, marks[0, 7].is_warning) == ("×", False)


def test_a_dead_end_marks_the_move_and_what_it_lost():
    marks = marks_of(TWO_DOORS.changed(moves=WRONG_DOOR).hint())
    assert {square: mark.badge for square, mark in marks.items()} == {(0, 4): "×", (0, 8): "!"}


def test_review_opens_at_the_first_mistake_at_no_cost_and_marks_the_fatal_move(play):
    game = play(TWO_DOORS.changed(moves=WRONG_DOOR))
    game.press("V")
    game.settle()
    assert (game.app.scene.view.moves, game.session.state.hints) == (WRONG_DOOR[:5], 0)
    game.press("Space", "H")
    assert game.app.scene.view.fatal_move == (0, 4)
    game.press("Enter")
    assert game.moves == WRONG_DOOR[:5]
    board, view = MazeBoard(TWO_DOORS), View(game.session.state.position, game.moves, picture=True)
    assert (picture(board, view, (400, 300)) != picture(board, replace(view, fatal_move=(0, 4)), (400, 300))).any()


def test_the_new_puzzle_dialog_makes_a_maze_with_items(play):
    game = play(MazeLevel(grid=("S.......",) + ("........",) * 6 + (".......G",)))
    game.press("Ctrl+Shift+N")
    game.click(("items", "+"))
    game.click("Start")
    game.until(lambda: game.session.level.maze.layout.has_items)
    assert {item.sign for item in game.session.level.maze.items.values()} == {"*"}


def test_the_new_puzzle_dialog_makes_a_room_of_the_usual_size(play):
    game = play(MazeLevel(grid=("S..", "...", "..G")))
    game.press("Ctrl+Shift+N")
    game.click(("style", "+"))
    game.click(("difficulty", "+"))
    game.click("Start")
    game.until(lambda: game.session.level.maze.layout.has_items)
    assert game.session.level.size == (7, 9)


def test_an_exported_animation_shows_each_gem_being_taken(run):
    assert run("export", "maze/three-gems", "--out", "gems.gif").status == 0
    counts = []
    with Image.open("gems.gif") as animation:
        for frame in ImageSequence.Iterator(animation):
            red, green, blue = np.asarray(frame.convert("RGB"), int).T
            counts.append(((red - green > 80) & (blue - green > 60)).sum())
    assert counts[-1] < counts[len(counts) // 2] < counts[0]


def test_the_lab_names_the_states_in_which_one_square_is_expanded():
    level = MazeLevel(grid=("r.S.*..RG",))
    record = record_search(level.rules, (), "bfs", None, Budget())
    search_view = search_view_for(level)
    names = [search_view.name_node(View(level.rules.start), record.frame(at + 1)) for at in range(len(record))]
    assert {name.removeprefix("square [0, 2]") for name in names if name.startswith("square [0, 2]")} == {
        "",
        " with 1 gem",
        " with 1 red key",
        " with 1 gem and 1 red key",
    }


def test_the_editor_paints_and_erases_items_and_judges_each_draft(play):
    game = play(MazeLevel(grid=("S....G", "######", "######")))
    game.press("E")
    scene = game.app.scene

    def paint(target):
        game.click(scene._editor.camera.grid.centre(target))
        game.settle()
        return scene.draft.grid[0], scene._verdict.status

    game.click(("item", "R"))
    assert paint((0, 3)) == ("S..R.G", "impossible")
    game.click(("item", "r"))
    assert paint((0, 1)) == ("Sr.R.G", "solved")
    game.click(("item", "*"))
    assert paint((0, 4)) == ("Sr.R*G", "solved")
    game.press("G")
    assert paint((0, 5)) == ("Sr.R*.", "solved"), "with a gem, the goal may go"
    game.press("I")
    assert paint((0, 4))[0] == "Sr.R.."
    assert scene.draft.maze.goals, "and without one, a goal comes back"
    game.click("Diagonals")
    assert not scene.draft.diagonal


def test_the_editor_refuses_a_door_past_the_limit_and_keeps_the_draft(play):
    level = MazeLevel(grid=("S......G", *["rRrRrRrR"] * 4))
    game = play(level)
    game.press("E", "I", "I", "Right", "Enter")
    assert game.app.scene.draft.grid == level.grid
    game.press("I", "I", "I", "I", "I", "I", "Enter")
    assert game.app.scene.draft.grid[0] == "S~.....G"


def test_a_slide_goes_as_far_when_thin_walls_become_tiles():
    sketch = Sketch(MazeLevel(grid=("#########", "#S.~.~#G#", "#.#.###.#", "#.......#", "#########"), walls="thin"))
    sketch.switch_walls()
    assert sketch.level().grid[1] == "#S.~~~#G#"


def test_a_thumbnail_keeps_the_fog():
    other = FOGGY.changed(grid=(*FOGGY.grid[:3], "....#.....", "..*......G"))
    assert (thumbnail(FOGGY) == thumbnail(other.changed(grid=(*other.grid[:4], FOGGY.grid[4])))).all()
    moved = other.changed(grid=(*other.grid[:4], "*........G"))
    assert (thumbnail(other) == thumbnail(moved)).all()
    assert (thumbnail(other.changed(fog=False)) != thumbnail(moved.changed(fog=False))).any()


def test_lifting_the_fog_is_one_hint_and_a_restart_brings_it_back(play):
    game = play(FOGGY)
    game.press("Right", "F")
    assert (game.board.fog, game.session.state.hints) == (False, 1)
    game.press("F", "F", "L")
    assert (game.app.scene.name, game.session.state.hints) == ("Lab", 1)
    game.press("L", "R")
    assert (game.board.fog, game.session.state.hints) == (True, 0)


def test_fog_that_the_player_switched_on_is_free_to_lift(play):
    game = play(FOGGY.changed(fog=False))
    game.press("F", "F", "F", "V")
    assert (game.app.scene.name, game.session.state.hints) == ("Review", 0)


@pytest.mark.parametrize(("key", "mode"), [("V", "Review"), ("L", "Lab"), ("E", "Edit")])
def test_the_other_modes_ask_before_they_show_what_the_fog_hides(play, key, mode):
    game = play(FOGGY)
    game.press(key)
    game.choose("Keep playing")
    assert (game.app.scene.name, game.session.state.hints) == ("Play", 0)
    game.press(key)
    game.choose("Show it, as a hint")
    assert (game.app.scene.name, game.session.state.hints) == (mode, 1)
