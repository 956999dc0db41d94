"""The user's own code in the Lab: how soon a save is on the screen, and its frames while that code runs wild."""

import gc
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from driver import FRAME, Driver
from frame_times import frame_figures, timed_frame
from harness import Row, duration

from hintwise.game.lab import starters
from hintwise.levels import load

SAVES = 10
IDLE_SECONDS = 6 * FRAME  # as the frame loop sleeps when nothing moves
WILD = {
    "an endless loop": "def bfs(problem):\n    while True:\n        pass\n",
    "a memory hog": "def bfs(problem):\n    hoard = []\n    while True:\n        hoard.append(b'x' * 10**7)\n",
}


@contextmanager
def starter_in_lab(name: str) -> Iterator[Driver]:
    level = load(name).changed(id="")  # with no star at stake, the Lab opens with no question
    with tempfile.TemporaryDirectory() as folder, chdir(folder), Driver(Path(folder), level) as game:
        game.press("F2", "C", "Enter", "Enter", "Enter", "W")
        game.settle()
        gc.freeze()
        yield game


def turn(game: Driver) -> None:
    """One turn of the frame loop, at its own pace."""
    time.sleep(FRAME if game.app.frame(FRAME) else IDLE_SECONDS)


def save_to_screen(level: str, window: str) -> Row:
    """From writing the file until the frame that shows its new steps. Saves come a second after the last run ends."""
    times = []
    with starter_in_lab(level) as game:
        race = game.app.scene.race
        lane = race.lanes[-1]
        for number in range(SAVES):
            while not race.is_ready:
                turn(game)
            time.sleep(1)
            old, began = lane.record, time.perf_counter()
            Path("my_bfs.py").write_text(
                f"{starters.search('bfs', is_finished=True).text}# edit {number}\n", encoding="utf-8"
            )
            time.sleep(IDLE_SECONDS)  # the worst case: the loop has just gone to sleep
            while lane.record is old:
                turn(game)
            times.append(time.perf_counter() - began)
    figures = f"median {duration(statistics.median(times))}, worst {duration(max(times))}"
    return Row(f"From saving a search to its steps on the screen: {level} ({window})", figures)


def frames_beside(name: str, window: str) -> Row:
    times: list[float] = []
    with starter_in_lab("maze/many-ways-round") as game:
        while len(times) < 400:
            if not game.app.scene.race.awaits_own_code:
                Path("my_bfs.py").write_text(WILD[name], encoding="utf-8")
            times.append(timed_frame(game))
    return Row(f"Frames while a lane runs {name} (1280×800, {window})", frame_figures(times))


def rows(window: str) -> Iterator[Row]:
    for level in ("maze/many-ways-round", "sliding/hardest-eight"):
        yield save_to_screen(level, window)
    for name in WILD:
        yield frames_beside(name, window)
