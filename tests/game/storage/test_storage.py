"""Nothing is lost: saves, progress and settings."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from driver import Driver
from samples import SLIDING, THOROUGH, level, own_levels

from hintwise.game.storage.disk import Disk
from hintwise.game.storage.profile import Profile, Result
from hintwise.game.storage.saves import SaveFile, saved_games
from hintwise.levels import load

RESULT = Result(stars=2, cost=9, hints=1, seconds=30)
RELEASED = Path(__file__).parent / "format_1"


def test_continue_brings_back_the_game_with_its_history(tmp_path):
    with Driver(tmp_path, level(**SLIDING)) as game:
        game.press("Down", "Down", "R", "Left", "Left", "Ctrl+Z")
    with Driver(tmp_path) as game:
        game.press("Enter", "Ctrl+Y")
        assert game.moves == (5, 8)
        game.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
        assert game.moves == (7, 4)
    assert len(list((tmp_path / "saves").iterdir())) == 1


def test_opening_another_level_loses_neither_game(tmp_path):
    other = level(**SLIDING, title="Other")
    with Driver(tmp_path, level(**SLIDING)) as game:
        game.press("Down")
        game.app.navigator.play(other)
        game.press("Left")
        game.app.navigator.play(level(**SLIDING))
        assert game.moves == (7,)
        game.app.navigator.play(other)
        assert game.moves == (5,)


def test_two_windows_keep_each_others_progress_settings_and_games(tmp_path):
    first, second = Disk(tmp_path), Disk(tmp_path)
    one, two, slot = Profile(first), Profile(second), SaveFile(first)
    slot.write(level(**SLIDING, moves=[7]))
    first.flush()
    SaveFile(second, next(saved_games(second))).write(level(**SLIDING, moves=[7, 2]))
    slot.write(level(**SLIDING, moves=[7, 4]))
    one.record("a", RESULT)
    two.record("b", RESULT)
    two.record("a", Result(stars=1, cost=20, hints=0, seconds=5))
    one.change_settings(theme="light")
    two.change_settings(sound=False)
    assert first.close() and second.close()
    later = Profile(Disk(tmp_path))
    assert (later.result("a"), later.result("b")) == (RESULT, RESULT)
    assert (later.settings.theme, later.settings.sound) == ("light", False)
    assert {save.level.moves for save in saved_games(first)} == {(7, 2), (7, 4)}


@pytest.mark.parametrize("name", ["progress.json", "settings.json", "saves/game.json"])
@pytest.mark.parametrize(("content", "word"), [('{"format": 1, "lev', "damaged"), ('{"format": 2}', "newer")])
def test_a_damaged_file_is_set_aside_and_a_newer_one_left_alone(tmp_path, name, content, word):
    (tmp_path / "saves").mkdir()
    (tmp_path / name).write_text(content)
    with Driver(tmp_path, level(**SLIDING)) as game:
        assert word in game.app.notice
        game.app.profile.record("a", RESULT)
        game.press("Down")
    kept = [path for path in tmp_path.rglob("*.json*") if path.read_text() == content]
    assert len(kept) == 1
    assert (kept[0] == tmp_path / name) == (word == "newer")


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), OSError(30, "Read-only file system")])
def test_a_disk_that_refuses_is_reported_and_tried_again(tmp_path, monkeypatch, fault):
    def refuse(_):
        raise fault

    with Driver(tmp_path, level(**SLIDING)) as game:
        game.app.profile.record("a", RESULT)
        game.app.disk.flush()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            game.app.profile.record("b", RESULT)
            game.press("Down")
            game.until(lambda: fault.strerror.lower() in game.app.notice)
            assert Profile(Disk(tmp_path)).result("a") == RESULT
    assert Profile(Disk(tmp_path)).result("b") == RESULT
    assert next(saved_games(Disk(tmp_path))).level.moves == (7,)


def test_the_game_plays_where_its_folder_cannot_exist(tmp_path, capsys):
    (tmp_path / "file").touch()
    with Driver(tmp_path / "file" / "data", level(**SLIDING)) as game:
        game.press("Down")
        game.until(lambda: "Cannot save" in game.app.notice)
        assert game.moves == (7,)
    assert "could not be saved" in capsys.readouterr().err


def test_the_files_of_format_1_open_whole(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    with Driver(tmp_path) as game:
        assert (game.app.profile.settings.theme, game.app.profile.result("maze/first-steps").stars) == ("light", 3)
        assert [each.checked().title for each in own_levels(game.app.disk)] == ["Mine"]
        saves = list(saved_games(game.app.disk))
        saves.remove(next(save for save in saves if save.level.title == "Earlier"))  # it was inside the sliding save
        assert sorted(save.level.name() for save in saves) == ["crossword", "knight", "maze", "sliding"]
        for save in saves:
            game.app.navigator.play(save.level, save)
            assert game.moves == save.level.moves != ()
            released = load(next(RELEASED.glob(f"saves/{save.level.name()}-*.json")))
            game.press("Ctrl+Y", *["Ctrl+Z"] * (len(released.game.undo) + 1))
            assert (game.moves, game.app.notice) == ((), "")


# Plays at random, and prints the game's time and the moves in each frame, before they can be saved.
# Each half second of that time it lets the disk's thread catch up, so that a busy machine changes nothing.
PLAYER = """
import json, os, pathlib, random, sys, time
from driver import Driver
from hintwise.levels import new
game = Driver(pathlib.Path(sys.argv[1]), new("sliding", (4, 4), seed=1), size=(480, 360))
game.app.worker.poll = lambda: False  # no solver is needed, and each start of one is slow
open_game, update = game.app.navigator.game, game.app.navigator.game.update
disk, clock = game.app.disk, 0
def tell_and_update(seconds):
    global clock
    while (clock + seconds) // 0.5 > clock // 0.5 and (disk._writes or disk._writing.locked()):
        time.sleep(0.001)
    clock += seconds
    os.write(1, b"%b\\n" % json.dumps([clock, len(game.session.saved().game.undo), game.moves]).encode())
    update(seconds)
open_game.update = tell_and_update
game.frame()
while True:
    game.press(random.choice(["Left", "Right", "Up", "Down"]))
    game.frame(0.02)
"""


def test_a_killed_game_reopens_with_at_most_its_last_second_lost(tmp_path):
    chance, environment = random.Random(1), os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    command, played = [sys.executable, "-c", PLAYER, tmp_path], tmp_path / "played.txt"
    recent = [[0, []]]
    for _ in range(100 if THOROUGH else 3):
        # A file, because a full pipe would hold the player still.
        with played.open("w") as out, subprocess.Popen(command, stdout=out, env=environment) as player:
            frames = chance.randint(5, 120)
            while played.read_text().count("]\n") < frames:
                assert player.poll() is None
                time.sleep(0.005)
            player.kill()
        log = [json.loads(line) for line in played.read_text().split("\n")[:-1] if line.startswith("[")]
        assert log[0][1:] in recent, "it reopened on another position, or with another undo history"
        older = sum(moment < log[-1][0] - 1 for moment, *_ in log)
        recent = [entry[1:] for entry in log[max(0, older - 1) :]]
    assert recent[-1][0] > 0
    assert not list(tmp_path.rglob("*damaged*"))


def test_a_game_that_cannot_be_encoded_is_reported_and_stops_no_other_save(tmp_path):
    disk = Disk(tmp_path)
    SaveFile(disk).write(level(**SLIDING).changed(title="caf\udce9"))  # a name that is not UTF-8
    SaveFile(disk).write(level(**SLIDING, moves=[7]))
    assert [save.level.moves for save in saved_games(disk)] == [(7,)]
    assert not disk.close()
    assert "Cannot save" in disk.messages[0]
