"""Random keys, clicks, drags and resizes over every scene."""

import random
import re
import time

import faulty_jobs
import pygame
import pytest
from samples import ALL, THOROUGH, level

from hintwise.game.boards.screen.play_scene import PlayScene
from hintwise.game.requests import Compute
from hintwise.game.tasks.task import Task
from hintwise.levels import built_in

KEYS = [
    *["Left", "Right", "Up", "Down"] * 5,
    *["Enter", "Tab", "H", "Space", "?"] * 3,
    *"ABCDEFGIKLMNOPQRSTVWXZ0123456789,.-+#é",
    *["Esc", "Backspace", "Delete", "Home", "End", "PageUp", "PageDown", "Shift+Tab"],
    *["Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+C", "Ctrl+V", "Ctrl+S", "Ctrl+N", "Ctrl+O"],
    *[f"F{number}" for number in range(1, 13)],
]
SIZES = [(800, 600), (800, 600), (1280, 800), (480, 360), (1300, 420), (500, 900)]
SEEDS = 4


def faults(game):
    """The tasks that failed, but for those that told the player of a refusal, or that the time ran out."""
    game.app.disk.flush()
    log = "".join(path.read_text(encoding="utf-8") for path in game.app.disk.folder.glob("errors.log*"))
    entries = re.split(r"^\d{4}-\d\d-\d\d ", log, flags=re.MULTILINE)[1:]
    return [entry for entry in entries if not re.search(r"^hintwise\S+\.(LevelError|OutOfBudget): ", entry, re.M)]


def test_a_solvers_value_error_counts_as_a_fault(play):
    game = play()
    game.app.perform(Compute("Failing", Task(faulty_jobs.raises_value_error, None), print))
    game.until(lambda: not game.app.dialog)
    assert len(faults(game)) == 1


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_raises_and_the_position_stays_legal(play, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # so that the file dialog begins among the test's own files
    monkeypatch.setenv("HOME", str(tmp_path))
    chance, game, seen = random.Random(seed), play(size=SIZES[0]), set()
    levels = [*built_in(), *(level(**keys) for keys in ALL.values())]

    def point():
        bounds = game.app.window.native.size
        return tuple(chance.uniform(0, side / game.app.window.zoom) for side in bounds)

    def gesture():
        roll, spots = chance.random(), [spot for spot in game.app.controls.hotspots if spot.name != "Up"]
        if roll < 0.6:
            game.press(chance.choice(KEYS))
        elif roll < 0.75 and spots:
            game.click(chance.choice(spots).rect.center)
        elif roll < 0.87:
            game.click(point(), chance.choice([1, 1, 1, 2, 3]))
        elif roll < 0.94:
            game.drag([point() for _ in range(3)], chance.choice([1, 1, 3]))
        elif roll < 0.97:
            game.scroll(point(), chance.choice([-3, -1, 1, 3]))
        elif roll < 0.98:
            game.resize(chance.choice(SIZES))
        else:
            time.sleep(0.05)  # let some answers arrive
            game.frame(chance.choice([0.05, 0.25]))

    for turn in range((20_000 if THOROUGH else 1_600) // SEEDS):
        if turn % 100 == 20:
            game.app.navigator.play(chance.choice(levels))
        elif turn % 100 == 60 and isinstance(game.app.scene, PlayScene) and not game.app.dialog:
            # What N does, without the wait: from here, undo and redo go between levels of different sizes.
            game.app.navigator.game.start(
                chance.choice([each for each in levels if each.puzzle == game.session.level.puzzle])
            )
            game.frame()
            game.press("Ctrl+Z")
        if chance.random() < 0.2:
            with game.in_one_frame():
                for _ in range(chance.randint(1, 3)):
                    gesture()
                    game.hover(point())
        else:
            gesture()
        seen.add(type(game.app.scene).__name__)
        if game.app.navigator.game:
            state = game.session.state
            assert state.level.rules.after(state.moves) == state.position
    assert not faults(game)
    assert len(seen) >= 4
    game.post(pygame.Event(pygame.QUIT))
    assert not game.app.is_open
