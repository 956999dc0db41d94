"""The maze's built-in levels."""

import shutil
from pathlib import Path

import pytest

from hintwise.game.storage.saves import path_for
from hintwise.levels.campaign import campaign, find_built_in, shelf

LEVELS = campaign("maze")
WITH_ITEMS = [level for level in LEVELS if level.maze.layout.has_items]

# A save is found by a hash of all of its level but the `about` line, so not even a released title may change.
RELEASED = {
    "first-steps": "f0aa4addfc41",
    "thin-walls": "3df76f642533",
    "the-mire": "22f8352cba6b",
    "three-doors": "cf384090e0a9",
    "the-slant": "4915c7ea8dc1",
    "cutting-across": "4ad3a4af6996",
    "thicket": "3564f30ab0d2",
    "by-lantern": "57bb89a2cbcd",
    "rooms": "93975688e475",
    "many-ways-round": "b5d9d2d50439",
    "winding-road": "a638b2cf1352",
    "toll-roads": "4e8c74f57f16",
    "no-pattern": "3b744ab3954d",
    "caverns": "0a0e2013d63b",
    "drowned-caves": "e8b50b63e9ae",
    "long-night": "c526749e780f",
    "off-the-map": "6344884016c7",
}


def test_a_released_level_still_finds_its_saves(play):
    disk = play().app.disk
    paths = {name: path_for(disk, find_built_in(f"maze/{name}"), "game", "writer", solved=False) for name in RELEASED}
    assert {name: path.name.split("-")[1] for name, path in paths.items()} == RELEASED


def test_stored_progress_keeps_its_stars_and_every_level_opens(play, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(Path(__file__).parents[2] / "game/storage/format_1/progress.json", tmp_path / "data")
    game = play()
    assert game.app.profile.result("maze/first-steps").stars == 3
    game.click("Lab")
    game.choose("A level from the shelf…")
    game.click(("level", 0))
    assert (game.session.level, game.app.scene.name) == (shelf()[0], "Lab")


@pytest.mark.parametrize("level", WITH_ITEMS, ids=lambda level: level.id)
def test_par_is_proved(level):
    solution = level.solve()
    assert (solution.cost, solution.optimal) == (level.par, True)
