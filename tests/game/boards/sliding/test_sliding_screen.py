"""The board, the Lab's view and the editor, through real events."""

import numpy as np
import pygame
import pytest
from PIL import Image

from hintwise.game.boards.board import View
from hintwise.game.boards.registry import search_view_for
from hintwise.game.boards.sliding.board import SlidingBoard
from hintwise.game.boards.sliding.picture import TileImage
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.theme import DARK
from hintwise.levels import LevelError, load, new
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.recording.record import record_search

EIGHT = "8 1 3\n4 6 2\n7 5 0"


@pytest.fixture(autouse=True)
def no_picture(monkeypatch):
    monkeypatch.setattr(SlidingBoard, "picture", None)


def drawn(paint, size=(600, 400)):
    canvas = Canvas(pygame.Surface(size), DARK)
    paint(canvas, canvas.bounds)
    return pygame.image.tobytes(canvas.surface, "RGB")


def test_keys_and_clicks_slide_tiles_and_runs(play):
    game = play(load(EIGHT))
    game.press("Right", "S")
    assert game.moves == (5, 6)
    game.press("Ctrl+Z", "Ctrl+Z", "Shift+Down")
    assert game.moves == (2, 3)
    game.click(game.board.grid.centre((0, 0)))
    assert game.moves == (2, 3, 1, 8)
    game.press("Ctrl+Z")
    assert game.moves == (2, 3)


def test_a_move_that_cannot_be_made_is_refused(play):
    game = play(load(EIGHT))
    before = pygame.image.tobytes(game.surface(), "RGB")
    game.press("Left")
    assert pygame.image.tobytes(game.surface(), "RGB") != before
    game.click(game.board.grid.centre((0, 0)))
    assert game.moves == ()


def test_the_goal_can_be_looked_at_without_moving(play):
    game = play(load(EIGHT))
    game.press("G", "Right")
    assert game.moves == ()
    game.press("Right")
    assert game.moves == (5,)


def test_a_dropped_picture_is_cut_so_that_the_goal_shows_it_whole(play, tmp_path):
    image = Image.new("RGB", (90, 30), (0, 0, 255))
    image.paste((255, 0, 0), (30, 0, 40, 10))  # the top left ninth of the square in the middle
    image.save(tmp_path / "photo.PNG")
    game = play(load(EIGHT))
    game.drop(tmp_path / "photo.PNG")
    surface, grid = game.surface(), game.board.grid
    red = [square for square in grid.squares() if surface.get_at(game.pixel(grid.centre(square))).r > 200]
    assert red == [(0, 1)]  # where tile 1 is


def test_a_damaged_picture_is_named_and_another_file_is_left_alone(tmp_path):
    for name in "cut.png", "notes.txt":
        (tmp_path / name).write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    assert TileImage.of_file(tmp_path / "notes.txt") is None
    with pytest.raises(LevelError, match=r"cut\.png: cannot be read"):
        TileImage.of_file(tmp_path / "cut.png")


@pytest.mark.parametrize("size", [(2, 2), (2, 20), (20, 2), (20, 20)])
@pytest.mark.parametrize("room", [(600, 400), (40, 30)])
def test_any_board_draws_in_any_room_and_shows_its_hint(size, room):
    pygame.font.init()
    level = new("sliding", size, seed=1, goal="spiral")
    board, start, hint = SlidingBoard(level), level.rules.start, level.hint(budget=Budget(wait=False))
    plain, hinted = (
        drawn(lambda canvas, area, shown=shown: board.draw(canvas, area, View(start, hint=shown)), room)
        for shown in (None, hint)
    )
    assert plain != hinted


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "bidirectional"])
@pytest.mark.parametrize("room", [(600, 400), (360, 200), (1200, 300)])
def test_the_lab_draws_each_step_differently_and_the_same_on_return(algorithm, room):
    level = load("sliding/ring-road")
    record = record_search(level.rules, (), algorithm, None, Budget())
    search_view, view = search_view_for(level), View(level.rules.start)
    pictures = [
        drawn(lambda canvas, area, steps=steps: search_view.draw(canvas, area, view, record.frame(steps)), room)
        for steps in (0, 1, 2, 30, len(record), 30)
    ]
    assert len(set(pictures)) == 5 and pictures[3] == pictures[5]


@pytest.fixture
def editing(play):
    game = play(load(EIGHT))
    game.press("E")
    return game


def test_the_editor_swaps_by_key_by_click_and_by_drag(editing):
    scene = editing.app.scene
    start, goal = scene._editor.grids
    editing.press("Enter", "Right", "Enter")
    editing.click(start.centre((2, 0)))
    editing.click(start.centre((2, 2)))
    editing.drag([goal.centre((0, 0)), goal.centre((1, 1))])
    assert scene.draft.tiles == ((1, 8, 3), (4, 6, 2), (0, 5, 7))
    assert scene.draft.goal == ((5, 2, 3), (4, 1, 6), (7, 8, 0))


def test_the_editor_takes_typed_tiles_in_both_boards(editing):
    scene = editing.app.scene
    editing.type("123456708")
    editing.press("Right", "Right", "Right", "0")
    assert scene.draft.tiles == ((1, 2, 3), (4, 5, 6), (7, 0, 8))
    assert scene.draft.goal == ((0, 2, 3), (4, 5, 6), (7, 8, 1))
    editing.click("Type goal…")
    editing.type("123456780")
    editing.press("Enter")
    assert scene.draft.goal is None and scene.draft.solve().moves == (8,)


def test_the_editor_waits_for_a_second_digit_only_where_there_can_be_one(play):
    game = play(load("1 2 3 4\n5 6 7 8\n9 10 11 0"))
    game.press("E", "1", "1", "7", "1", "Enter")
    assert game.app.scene.draft.tiles[0][:3] == (11, 7, 1)


def test_a_board_too_large_to_show_twice_is_edited_one_side_at_a_time(play):
    game = play(new("sliding", (20, 20), seed=1), size=(800, 600))
    game.press("E")
    game.click("To the goal")
    start, goal = game.app.scene._editor.grids
    game.drag([goal.centre((0, 0)), goal.centre((0, 1))])
    assert start.rows == 0 and game.app.scene.draft.goal[0][:3] == (2, 1, 3)


@pytest.mark.parametrize("button", ["Random start", "Matching goal", "Make solvable", "Copy the goal"])
def test_each_tool_of_the_editor_leaves_a_level_that_can_be_solved(editing, button):
    if editing.app.scene.draft.solve().status == "solved":
        editing.press("Enter", "Right", "Enter")
    editing.click(button)
    assert editing.app.scene.draft.solve().status == "solved"


def test_a_teaching_hint_lights_its_tile_dims_the_finished_ones_and_then_shows_the_way():
    level = load("1 2 3 4\n5 9 8 7\n10 11 12 15\n13 14 6 0")
    hint = level.hint(style="teach")
    board, pictures = SlidingBoard(level), []
    for shown in None, *hint.nudges, hint:
        canvas = Canvas(pygame.Surface((600, 600)), DARK)
        board.draw(canvas, canvas.bounds, View(level.rules.start, hint=shown))
        pictures.append(canvas.surface)
    plain, aim, how = pictures

    def colour(surface, place):
        return tuple(surface.get_at(board.grid.centre(place)))[:3]

    assert hint.places == ((6, 1, 1),)
    assert colour(aim, (3.3, 2.3)) == pytest.approx(DARK.highlight, abs=40)  # gold, under the grain
    assert sum(colour(aim, (0.3, 0.3))) < sum(colour(plain, (0.3, 0.3)))
    assert colour(aim, (3.3, 0.3)) == colour(plain, (3.3, 0.3))
    assert colour(how, (2.5, 2)) == DARK.highlight != colour(aim, (2.5, 2))


@pytest.mark.parametrize(
    ("name", "number_type", "white"),
    [("a.png", "<u2", 65535), ("a.tif", ">u2", 65535), ("a.tif", "<i4", 255 * 2**20), ("a.tif", "<f4", 1)],
)
@pytest.mark.parametrize("side", [20, 2400])
def test_deep_grey_gives_the_same_tiles_as_8_bits(tmp_path, name, number_type, white, side):
    shades = np.array([[0, 51, 153, 255]]).repeat(side, axis=1).repeat(20, axis=0)
    Image.fromarray((shades / 255 * white).astype(number_type)).save(tmp_path / name)
    picture = TileImage.of_file(tmp_path / name)._image
    middles = [(picture.width * eighths // 8, 0) for eighths in (1, 3, 5, 7)]
    assert [picture.get_at(middle).r for middle in middles] == [0, 51, 153, 255]
