"""Data folders as each release left them open whole. In each, games.json says how the games stood on its screen."""

import json
import shutil
from pathlib import Path

import pytest
from driver import Driver
from samples import own_levels

from hintwise.game.storage.disk import Disk
from hintwise.game.storage.migration import migrate_saves
from hintwise.game.storage.saves import save_paths, saved_games

RELEASED = Path(__file__).parent / "format_1"


def as_shown(session):
    state = session.state
    return {
        "title": session.level.title,
        "moves": json.loads(json.dumps(state.moves)),
        "hints": state.hints,
        "marks": sorted([*place, text] for place, text in state.marks.items()),
        "solved": session.is_finished,
    }


@pytest.mark.parametrize("name", ["first_release", "second_release", "first_then_second"])
def test_a_released_folder_opens_whole(tmp_path, name):
    shutil.copytree(RELEASED / name, tmp_path, dirs_exist_ok=True)
    with Driver(tmp_path, size=(480, 360), style=None) as game:
        profile, disk, navigator = game.app.profile, game.app.disk, game.app.navigator
        assert (profile.settings.theme, profile.settings.reduce_motion) == ("light", True)
        assert profile.result("maze/first-steps").stars == 3
        assert profile.drills_solved("corridor") == (name == "second_release")
        assert [each.checked().title for each in own_levels(disk)] == ["mine"]
        saves = {save.level.title: save for solved in (False, True) for save in saved_games(disk, solved=solved)}
        for expected in json.loads((tmp_path / "games.json").read_text()):
            save = saves[expected["title"]]
            navigator.play(save.level, save)
            assert as_shown(game.session) == expected
            if expected["title"] in ("Sliding", "Maze", "Knight", "Crossword"):
                game.press("Ctrl+Y")
                assert len(game.moves) == len(expected["moves"]) + 1
        if name != "first_then_second":  # whose solved game was taken out of its chain
            navigator.play(saves["After"].level.changed(moves=(), game=None))
            game.press("Ctrl+Z", "Ctrl+Z")
            assert game.session.level.title == ("Filled" if name == "first_release" else "Before")
        assert game.app.notice in ("", "This is your previous puzzle.")


def test_a_solved_game_that_was_recovered_stays_deleted(tmp_path):
    shutil.copytree(RELEASED / "first_then_second", tmp_path, dirs_exist_ok=True)
    disk = Disk(tmp_path)
    migrate_saves(disk)
    [solved] = save_paths(disk, solved=True)
    solved.unlink()
    migrate_saves(disk)
    assert save_paths(disk, solved=True) == []
