"""The window: its first frame, its frames while a solver or the user's code runs, its idle cost, and scrubbing.

With a DISPLAY, all but the last run in a real window; without one, on SDL's dummy driver.
"""

import gc
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import Row, duration, timed

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SDL_VIDEODRIVER"] = "x11" if os.environ.get("DISPLAY") else "dummy"
sys.path.append(str(Path(__file__).parents[1] / "tests"))

WINDOW = "a real window" if os.environ.get("DISPLAY") else "no display"

# Runs the real command, and leaves as soon as it has shown a frame.
FIRST_FRAME = """
import os
from hintwise.game import cli
from hintwise.game.ui import window
show = window.Window.show
window.Window.show = lambda *arguments: (show(*arguments), os._exit(0))
cli.main()
"""


def rows() -> Iterator[Row]:
    import own_code_in_window

    starts = [timed(lambda: subprocess.run([sys.executable, "-c", FIRST_FRAME], check=True))[1] for _ in range(6)]
    yield Row(f"First frame after the command ({WINDOW}, median of 5)", duration(statistics.median(starts[1:])))
    yield from frames_while_solving()
    yield from frames_while_running()
    yield from own_code_in_window.rows(WINDOW)
    yield idle()
    for puzzle in ("sliding", "maze", "knight"):
        found = subprocess.run([sys.executable, __file__, puzzle], capture_output=True, text=True, check=True)
        yield Row(*json.loads(found.stdout))


def frames_while_solving() -> Iterator[Row]:
    from driver import Driver
    from frame_times import frame_figures, timed_frame

    from hintwise.levels import load, new

    hard = {
        "an open 8×8 fill": load(json.dumps({"puzzle": "crossword", "grid": ["." * 8] * 8})),
        "10×10 tiles": new("sliding", (10, 10), seed=1),
    }
    for name, level in hard.items():
        with tempfile.TemporaryDirectory() as folder, Driver(Path(folder), level) as game:
            game.wait(1)
            game.until(lambda: game.app.builder.is_idle and not game.app.worker.is_busy("prepare"))
            gc.freeze()
            times: list[float] = []
            while len(times) < 500:
                if not game.session.hints.is_thinking:
                    game.session.auto.stop()
                    game.app.scene.card.press_hint()
                times.append(timed_frame(game))
        yield Row(f"Frames while H works on {name} (1280×800, {WINDOW})", frame_figures(times))


def frames_while_running() -> Iterator[Row]:
    """Auto-solve from its first move to the end of the confetti."""
    from driver import Driver
    from frame_times import frame_figures, timed_frame

    from hintwise.game.ui.theme import WIN_SECONDS
    from hintwise.levels import load

    for name in ("maze/the-vault", "knight/chessboard", "sliding/fifteen"):
        with tempfile.TemporaryDirectory() as folder, Driver(Path(folder), load(name), style="teach") as game:
            game.settle()
            game.press("Space", "Space")
            game.until(lambda: game.moves)
            gc.freeze()
            times = []
            while (game.app.scene.view.won or 0) < WIN_SECONDS:
                times.append(timed_frame(game))
        yield Row(f"Frames while auto-solve plays {name} (1280×800, {WINDOW})", frame_figures(times))


def idle() -> Row:
    """The processor time of the window and its worker, with a game begun and its clock running."""

    def seconds_used(session: int) -> float:
        ticks = 0
        for process in Path("/proc").glob("[0-9]*"):
            fields = (process / "stat").read_text().rpartition(")")[2].split() if process.exists() else []
            ticks += int(fields[11]) + int(fields[12]) if fields and int(fields[3]) == session else 0
        return ticks / os.sysconf("SC_CLK_TCK")

    task = f"Idle, with the clock running ({WINDOW})"
    if sys.platform != "linux":
        return Row(task, "measured on Linux only")
    from hintwise.solvers.cache import cache_folder

    begun = '{"puzzle": "sliding", "tiles": [[4, 1, 3], [7, 2, 6], [0, 5, 8]], "moves": [5]}'
    with tempfile.TemporaryDirectory() as home:
        Path(home, "cache").symlink_to(cache_folder())
        command, environment = [sys.executable, "-m", "hintwise.game", "play", begun], {"HINTWISE_HOME": home}
        with subprocess.Popen(command, env=os.environ | environment, start_new_session=True) as game:
            time.sleep(5)
            before = seconds_used(game.pid)
            time.sleep(15)
            share = (seconds_used(game.pid) - before) / 15
            game.kill()
    return Row(task, f"{share:.1%} of a core")


def scrubbing(puzzle: str) -> Row:
    """Record a million steps and show random ones in the Lab, all in this process, whose peak memory is given."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from driver import Driver

    from hintwise.levels import load, new
    from hintwise.solvers import Budget
    from hintwise.solvers.chance import Chance
    from hintwise.solvers.search.recording.record import record_search

    level, algorithm = {
        "sliding": lambda: (load("sliding/long-way-home"), "idastar"),
        "maze": lambda: (new("maze", (1024, 1024), seed=1, loops=0.3), "dijkstra"),
        "knight": lambda: (load("knight/chessboard"), "backtracking"),
    }[puzzle]()
    record = record_search(level.rules, (), algorithm, None, Budget(seconds=None, nodes=1_000_000))
    with tempfile.TemporaryDirectory() as folder, Driver(Path(folder), level.changed(id="")) as game:
        game.press("F2", "Delete")
        race, chance = game.app.scene.race, Chance(1)
        race.suspend()
        race.lanes[0].record = record
        first, times = timed(game.surface)[1], []
        for _ in range(100):
            race.seek(chance.below(len(record) + 1))
            times.append(timed(game.surface)[1])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    figures = f"median {duration(statistics.median(times))}, worst {duration(max(first, *times))}; peak {peak:.0f} MB"
    return Row(f"Scrub to any of {len(record):,} steps: {puzzle}, {algorithm}", figures)


if __name__ == "__main__":
    print(json.dumps(scrubbing(sys.argv[1])))
