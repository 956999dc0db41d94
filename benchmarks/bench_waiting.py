"""What a user waits for: H in play, and commands from start to end."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from harness import Row, duration, timed

README_TILES = "1 5 2 7 10 14 11 6 15 12 9 3 13 0 8 4"
PAUSE_SECONDS = 0.3
MOVES = 20  # in each game
GAMES = (("sliding", 4), ("sliding", 6), ("knight", 8), ("knight", 20), ("maze", 30), ("maze", 1024), ("crossword", 9))


def rows() -> Iterator[Row]:
    yield from commands()
    yield from hints_in_play()
    yield from dailies()


def dailies() -> Iterator[Row]:
    """A week of dailies: how long each takes to make in the background, and then to open."""
    from hintwise.game.tasks import jobs
    from hintwise.levels.registry import LEVEL_TYPES
    from hintwise.solvers.budget import Budget
    from hintwise.solvers.cache import cache_folder

    days = [date(2027, 1, 4) + timedelta(ahead) for ahead in range(7)]
    for path in cache_folder().glob("daily-*"):
        path.unlink()
    making = [timed(partial(next, jobs.make_dailies(None, Budget(seconds=None), day)))[1] for day in days]
    yield Row("Making a day's four dailies ahead, at worst", duration(max(making)))
    opening = [timed(partial(jobs.kept_daily, puzzle, day)) for day in days for puzzle in LEVEL_TYPES]
    assert all(level for level, _ in opening)
    yield Row("Reading a daily that was made ahead, at worst", duration(max(seconds for _, seconds in opening)))


def commands() -> Iterator[Row]:
    cases = [
        ("`hintwise --version`", ["--version"], False),
        ("A hint on the chessboard", ["hint", "knight/chessboard"], False),
        ("With an empty cache: the README's `solve`", ["solve", README_TILES], True),
        ("With an empty cache: that hint", ["hint", "knight/chessboard"], True),
    ]
    for task, arguments, is_cold in cases:
        runs = 1 if is_cold else 10
        yield Row(task, duration(statistics.median(command_time(arguments, is_cold) for _ in range(runs))))


def command_time(arguments: list[str], is_cold: bool) -> float:
    environment = dict(os.environ)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    with tempfile.TemporaryDirectory() as empty:
        if is_cold:
            environment["HINTWISE_HOME"] = empty
        command = [sys.executable, "-m", "hintwise.game", *arguments]
        return timed(lambda: subprocess.run(command, env=environment, capture_output=True, check=True))[1]


def hints_in_play() -> Iterator[Row]:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    games = {game: play(*game) for game in GAMES}
    task = f"H after a move and a pause of {duration(PAUSE_SECONDS)}, in {len(GAMES)} games"
    yield Row(task, summary([wait for waits in games.values() for wait in waits[1:]]))
    yield Row("The same, on the 1024×1024 maze alone", summary(games["maze", 1024][1:]))
    first = [waits[0] for waits in games.values()]
    yield Row("H after that pause, on opening each from the home screen", summary(first))


def summary(waits: list[float]) -> str:
    """`waits` has 0 for each hint that the next frame showed."""
    return f"{waits.count(0)} of {len(waits)} on the next frame; worst wait {duration(max(waits))}"


def play(puzzle: str, side: int) -> list[float]:
    """The wait for H at each move of a game, in a new window. A third of the moves are random, the rest the hint's."""
    from driver import FRAME, Driver

    from hintwise.levels import new

    def pause(seconds: float) -> None:
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            time.sleep(max(0, FRAME - timed(game.frame)[1]))

    level, chance = new(puzzle, (side, side), seed=1), random.Random(1)
    with tempfile.TemporaryDirectory() as folder, Driver(Path(folder), level) as game:
        game.settle()  # so that the cache holds its kernels and tables
    waits = []
    with tempfile.TemporaryDirectory() as folder, Driver(Path(folder)) as game:
        pause(1)
        game.app.navigator.play(level)
        session, position = game.session, level.rules.start
        for _ in range(MOVES + 1):
            pause(PAUSE_SECONDS)
            game.app.scene.card.press_hint()
            game.frame()
            waits.append(0 if session.hint else timed(lambda: game.until(lambda: session.hint))[1] + FRAME)
            moves = session.hint.moves[:1]
            if not moves or chance.random() < 1 / 3:
                moves = chance.sample(list(level.rules.legal_moves(position)), 1)
            session.play(moves)
            position = level.rules.play(position, moves[0])
    return waits
