"""The home screen's cards and doors, and the library."""

import json
from pathlib import Path

import pytest
from samples import MAZE, SLIDING, level, own_levels

from hintwise.game import menu
from hintwise.game.home.scene import HomeScene
from hintwise.game.requests import Go
from hintwise.game.storage.own_levels import save_own_level
from hintwise.levels import load, to_json
from hintwise.levels.campaign import journey, stop_with_id

TITLES = ["Sliding tiles", "Maze", "Knight's tour", "Crossword"]


def answer(game, text):
    game.press("Ctrl+A")
    game.type(text)
    game.press("Enter")


def test_one_press_goes_on_with_the_game_in_progress_and_then_with_the_next_level(play):
    first, second = (stop_with_id("maze", id) for id in journey("maze").levels[:2])
    moves, game = tuple(first.solve().moves), play()
    game.click(("continue", "maze"))
    game.session.play(moves[:2])
    game.press("Esc", "Enter")
    assert (game.session.level.id, game.moves) == (first.id, moves[:2])
    game.session.play(moves[2:])
    game.press("Esc")
    game.click(("continue", "maze"))
    assert game.session.level.id == second.id


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize(("door", "mode"), [("Lab", "Lab"), ("Make", "Edit")])
def test_a_door_opens_with_no_game_in_hand_and_leads_back_home(play, door, mode, title):
    game = play()
    game.click(door)
    game.choose(title)
    game.until(lambda: game.app.navigator.game)
    game.frame()
    assert (game.app.scene.name, game.session.level.kind.title, game.session.level.id) == (mode, title, "")
    game.click("back")
    assert isinstance(game.app.scene, HomeScene)
    assert not list(game.app.disk.folder.glob("saves/*"))


def test_an_own_level_is_renamed_copied_deleted_and_brought_back_by_keys(play):
    game = play()
    save_own_level(game.app.disk, level(**SLIDING, title="Old"))

    def titles():
        return sorted(each.title for each in own_levels(game.app.disk))

    game.press("G", "3", "Space", "Esc", "Space", "Down", "Down", "Enter")
    answer(game, "new")
    game.press("Space", "Down", "Down", "Down", "Enter")
    assert titles() == ["new", "new (copy)"]
    game.wait(0.2)
    game.press("Delete")
    assert len(titles()) == 1
    game.press("Ctrl+Z")
    assert titles() == ["new", "new (copy)"]


def test_a_file_in_another_format_is_not_rewritten_by_a_rename(play):
    game = play()
    path = game.app.disk.folder / "levels" / "tiles.txt"
    path.parent.mkdir(parents=True)
    path.write_text("1 2\n0 3\n")
    game.press("G", "3", "Space")
    game.choose("Rename…")
    answer(game, "other")
    assert game.app.dialog and path.read_text() == "1 2\n0 3\n"


def test_a_renamed_game_keeps_its_moves_and_exports_without_them(play, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    game = play(level(**SLIDING))
    game.press("Down", "Esc", "G", "Space")
    game.choose("Rename…")
    answer(game, "mine")
    game.press("Space")
    game.choose("Export the puzzle…")
    game.press("Enter", "Enter")
    assert to_json(load(tmp_path / "mine.json")) == to_json(level(**SLIDING, title="mine"))
    assert (game.session.level.title, len(game.moves)) == ("mine", 1)


def test_a_level_that_was_solved_points_to_that_game(play):
    fill = level(puzzle="crossword", grid=["..."], words=["cat"])
    game = play(fill)
    game.type("cat")
    game.app.perform(Go.HOME)
    game.app.perform(game.app.navigator.play(fill))
    game.frame()
    game.click("offer")
    assert game.session.state.position == ("CAT",)


def test_a_pasted_level_and_an_edited_one_get_names_of_their_own(play, monkeypatch):
    monkeypatch.setattr(menu, "pasted_text", lambda: json.dumps(MAZE))
    game = play(load("sliding/eight"))
    title = game.session.level.title
    game.press("E")
    assert game.app.scene.draft.title == f"{title} (edited)"
    game.press("Ctrl+V")
    assert game.session.level.title.startswith("Pasted maze, ")
