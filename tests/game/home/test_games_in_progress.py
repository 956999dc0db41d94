"""Every game begun has a save of its own, and can be found, deleted and brought back."""

import json
import os
import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from driver import Driver
from samples import MAZE, SLIDING, level

from hintwise.game.requests import Go
from hintwise.game.session.history import History
from hintwise.game.session.wording import time_ago
from hintwise.game.storage import migration, saves
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.migration import migrate_saves
from hintwise.game.storage.saves import SaveFile, saved_games
from hintwise.levels import json_text, load, to_json

EMBEDDED = Path(__file__).parents[1] / "storage" / "format_1" / "embedded_games"
SMALL = 800, 600


def listed(folder, solved=False):
    return [(save.level.title, save.level.moves) for save in saved_games(Disk(folder), solved=solved)]


def start(game, title):
    game.app.navigator.game.start(level(**SLIDING, title=title))  # what N does, without the wait
    game.frame()


def test_a_new_puzzle_leaves_the_old_game_a_save_that_undo_still_reaches(tmp_path):
    with Driver(tmp_path, level(**SLIDING, title="Old"), SMALL) as game:
        game.press("Down", "Down")
        start(game, "Never begun")
        start(game, "Old")  # the same level, and another game
        game.press("Left")
    assert sorted(listed(tmp_path)) == [("Old", (5,)), ("Old", (7, 4))]
    with Driver(tmp_path, size=SMALL) as game:
        game.press("Enter", "Ctrl+Z", "Ctrl+Z")
        assert game.moves == (7, 4)
        game.press("Ctrl+Y", "Ctrl+Y")
        assert game.moves == (5,)
        game.press("Ctrl+Z", "Ctrl+Z", "Left", "Ctrl+Y")
        assert game.moves == (7, 4, 1)
    assert sorted(listed(tmp_path)) == [("Old", ()), ("Old", (7, 4, 1))]


def test_a_solved_game_is_not_in_progress_until_its_win_is_undone(tmp_path):
    with Driver(tmp_path, level(**SLIDING), SMALL) as game:
        game.session.play(game.session.level.solve().moves)
        start(game, "Next")
        game.wait(1)
        game.app.disk.flush()
        assert listed(tmp_path) == []
        game.press("Ctrl+Z")
        assert game.session.is_finished
        game.press("Ctrl+Z")
    assert listed(tmp_path) == [("", ())]


# Saves of the first release


def walk(history, can_go, go):
    """Each state that undo or redo passes through."""
    states = []
    while can_go():
        go()
        states.append((history.state.level, history.state.moves, history.state.hints))
    return states


def unsolved_games_in(path):
    """The games that undo and redo come upon in an old save, each with the moves that it was left at."""
    games = []
    for side in ("undo", "redo"):
        history = History(load(path))
        while steps := getattr(history, f"{side}s"):
            changes_game = steps[-1].level is not None
            getattr(history, side)()
            if changes_game:
                games.append(history.state.level.changed(moves=history.state.moves))
    games.append(load(path))
    return [(game.title, game.moves) for game in games if not game.rules.is_finished(game.rules.after(game.moves))]


@pytest.fixture
def old(tmp_path):
    shutil.copytree(EMBEDDED, tmp_path / "saves")
    return sorted(game for path in EMBEDDED.iterdir() for game in unsolved_games_in(path))


def test_each_game_in_an_old_save_shows_in_the_list_and_opens(tmp_path, old):
    assert len(old) == 11
    assert [moves for title, moves in old if title == "Twice"] == [(5,), (7, 7)]
    with Driver(tmp_path) as game:
        opened = []
        for index in range(len(old)):  # a game that is opened goes to the top, and those below it keep their places
            game.press("G")
            game.click(("game", index))
            opened.append((game.session.level.title, game.moves))
            game.app.perform(Go.HOME)
    assert sorted(opened) == sorted(listed(tmp_path)) == old
    archived = {path.name: path.read_bytes() for path in (tmp_path / "old-saves").glob("*.json")}
    assert archived == {path.name: path.read_bytes() for path in EMBEDDED.iterdir()}


@pytest.mark.parametrize("as_a_file", [False, True])
@pytest.mark.parametrize("path", sorted(EMBEDDED.glob("[cms]*")), ids=lambda path: path.stem)
def test_undo_and_redo_go_where_they_went_in_the_old_save(tmp_path, path, as_a_file):
    before = History(load(path))
    (tmp_path / "saves").mkdir()
    if not as_a_file:
        shutil.copy(path, tmp_path / "saves")
    with Driver(tmp_path, load(path) if as_a_file else None, (480, 360)) as driver:
        if not as_a_file:
            driver.press("Enter")
        game = driver.app.navigator.game
        assert walk(game.session, lambda: game.can_redo, game.redo) == walk(before, lambda: before.redos, before.redo)
        assert walk(game.session, lambda: game.can_undo, game.undo) == walk(before, lambda: before.undos, before.undo)
    assert len(listed(tmp_path)) == len(unsolved_games_in(path))


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("error", [PowerCut(), OSError(28, "No space left on device")])
def test_a_migration_cut_short_at_any_step_loses_and_doubles_nothing(tmp_path, old, monkeypatch, error):
    replace, step, is_cut = Path.replace, 0, True
    monkeypatch.setattr(os, "fsync", lambda _: None)
    while is_cut:
        folder, steps = tmp_path / str(step), iter(range(step))
        shutil.copytree(EMBEDDED, folder / "saves")

        def replace_until_cut(path, target, steps=steps):
            if next(steps, None) is None:
                raise error
            return replace(path, target)

        with monkeypatch.context() as patch, suppress(PowerCut):
            patch.setattr(Path, "replace", replace_until_cut)
            migrate_saves(Disk(folder))
        is_cut = any((folder / "saves" / path.name).exists() for path in EMBEDDED.iterdir())
        migrate_saves(Disk(folder))
        assert sorted(listed(folder)) == old
        step += 1
    assert step > len(old)


def test_another_word_list_or_a_restart_is_not_another_game():
    history = History(level(**SLIDING, moves=[7]))
    history.start(level(**SLIDING, title="Other rules", moves=[7]), same_game=True)
    history.start(history.state.level)
    assert migration.split_games(history.saved(), Path()) == ([history.saved()], 0)


# Large saves


def test_whatever_is_written_can_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(json_text, "MAX_VALUES", 200)
    disk, history = Disk(tmp_path), History(level(**SLIDING))
    file = SaveFile(disk)
    for _ in range(50):
        history.play((7,))
    file.write(history.saved())
    save = next(saved_games(disk))
    assert load(save.path).moves == history.state.moves  # as a command reads it
    assert save.level.game.undo == tuple(history.undos[-len(save.level.game.undo) :])
    history.play((7,) * 500)
    file.write(history.saved())
    assert next(saved_games(disk)).level.moves == history.state.moves


def test_a_save_that_was_called_damaged_for_its_size_comes_back(tmp_path):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves" / "large.json.damaged-0a0b0c").write_text(to_json(level(**SLIDING, moves=[7])))
    (tmp_path / "saves" / "cut.json.damaged-0a0b0c").write_text("{")
    migrate_saves(Disk(tmp_path))
    assert listed(tmp_path) == [("", (7,))]
    assert (tmp_path / "saves" / "cut.json.damaged-0a0b0c").exists()


@pytest.mark.parametrize("side", [3, 120, 400])
def test_an_idle_minute_writes_under_100_kb_and_closing_keeps_the_clock(tmp_path, monkeypatch, side):
    written, write_whole = [], saves.write_whole
    monkeypatch.setattr(saves, "write_whole", lambda path, data: written.append(len(data)) or write_whole(path, data))
    grid = ["S".ljust(side, "."), *["." * side] * (side - 2), "G".rjust(side, ".")]
    with Driver(tmp_path, level(**MAZE | {"grid": grid}), (480, 360)) as game:
        game.press("Right")
        game.wait(1)
        game.app.disk.flush()
        written.clear()
        for _ in range(60):
            game.frame(1)
            game.app.disk.flush()
        assert sum(written) < 100_000
        assert bool(written) == (side < 400)
    assert next(saved_games(Disk(tmp_path))).level.game.seconds >= 61


def test_the_clock_alone_does_not_save_a_level_that_came_with_moves(tmp_path):
    with Driver(tmp_path, level(**SLIDING, moves=[7]), (480, 360)) as game:
        game.frame(60)
        game.app.disk.flush()
        assert listed(tmp_path) == []
    assert listed(tmp_path) == [("", (7,))]


# The list


@pytest.fixture
def many(tmp_path):
    """300 saves, with game 0 the last played."""
    (tmp_path / "saves").mkdir()
    for number in range(300):
        path = tmp_path / "saves" / f"sliding-{number:016x}-00000000.json"
        path.write_text(json.dumps(SLIDING | {"title": f"Game {number}", "moves": [7]}))
        os.utime(path, (10**9 - number,) * 2)
    return {path: path.read_bytes() for path in (tmp_path / "saves").iterdir()}


def test_the_keyboard_reaches_deletes_and_brings_back_any_of_hundreds(tmp_path, many):
    with Driver(tmp_path, size=SMALL) as game:
        game.press("G", "End", "Up", "Left")
        game.wait(1)
        game.press("Delete")
        assert "Game 296" in game.app.notice
        game.press("Delete")
        assert len(list((tmp_path / "saves").iterdir())) == 298
        game.press("Ctrl+Z", "Esc", "G", "Ctrl+Z")
        assert {path: path.read_bytes() for path in (tmp_path / "saves").iterdir()} == many
        game.press("Enter")
        assert game.session.level.title == "Game 296"


def test_the_mouse_deletes_undoes_and_scrolls_the_list(tmp_path, many):
    with Driver(tmp_path, size=SMALL) as game:
        game.click("Library")
        game.wait(0.2)
        game.click(("more", 1))
        game.choose("Delete")
        assert [title for title, _ in listed(tmp_path)[:2]] == ["Game 0", "Game 2"]
        game.click("offer")
        assert [title for title, _ in listed(tmp_path)[:2]] == ["Game 0", "Game 1"]
        game.scroll((400, 300), -10)
        game.click(("game", 41))
        assert game.session.level.title == "Game 41"


@pytest.mark.parametrize(
    ("minutes", "words"),
    [(-5, "just now"), (5, "5 min ago"), (61, "1 hour ago"), (780, "yesterday"), (4320, "3 days ago")],
)
def test_when_a_game_was_last_played(minutes, words):
    noon = datetime(2026, 3, 10, 12)
    assert time_ago(noon - timedelta(minutes=minutes), noon) == words
