"""The maze's built-in levels."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from hintwise.game.storage.saves import path_for
from hintwise.levels.campaign import campaign, daily, find_built_in
from hintwise.solvers.maze.generator.items import KINDS
from hintwise.solvers.maze.rooms.ideas import IDEAS
from hintwise.solvers.maze.rooms.room import Room

LEVELS = campaign("maze")
WITH_ITEMS = [level for level in LEVELS if level.maze.layout.has_items]

# Each chapter's idea, with its first room and its finale.
CHAPTERS = {
    "last-gem": ("on-the-way", "the-gallery"),
    "wrong-door": ("walk-round", "locksmith"),
    "back-away": ("first-slide", "the-rink"),
    "one-way": ("last-call", "clockwork"),
    "foothold": ("stepping-stone", "constellation"),
    "gem-waits": ("while-you-can", "avalanche"),
    "brake": ("bump", "ice-palace"),
    "current": ("caught", "the-vault"),
}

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


def kinds_in(level):
    return {item.technique for item in level.maze.items.values()}


def test_a_released_level_still_finds_its_saves(play):
    disk = play().app.disk
    paths = {name: path_for(disk, find_built_in(f"maze/{name}"), "game", "writer", solved=False) for name in RELEASED}
    assert {name: path.name.split("-")[1] for name, path in paths.items()} == RELEASED


def test_stored_progress_keeps_its_stars_and_every_level_opens(play, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(Path(__file__).parents[2] / "game/storage/format_1/progress.json", tmp_path / "data")
    game = play()
    assert game.app.profile.result("maze/first-steps").stars == 3
    game.click(("puzzle", "maze"))
    game.press(*["PageDown"] * 5)
    game.click(("level", len(LEVELS) - 1))
    assert game.session.level == LEVELS[-1]


@pytest.mark.parametrize("level", WITH_ITEMS, ids=lambda level: level.id)
def test_par_is_proved(level):
    solution = level.solve()
    assert (solution.cost, solution.optimal) == (level.par, True)


@pytest.mark.parametrize("idea", CHAPTERS)
def test_each_room_has_its_chapters_idea_and_the_difficulty_rises(idea):
    first, last = (LEVELS.index(find_built_in(f"maze/{name}")) for name in CHAPTERS[idea])
    rooms = {level.id: Room(level.maze) for level in LEVELS[first : last + 1]}
    assert [name for name, room in rooms.items() if not IDEAS[idea].is_in(room)] == []
    difficulties = [room.difficulty() for room in rooms.values()]
    assert difficulties == sorted(difficulties)
    assert difficulties[-1] >= 2 * difficulties[0]


def test_the_daily_maze_has_items():
    assert kinds_in(daily("maze", date(2027, 1, 1))) == set(KINDS)
