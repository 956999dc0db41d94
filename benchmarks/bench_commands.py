"""Long commands from start to end, with their memory: exports, and packs on one core and on two."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, suppress

import psutil
from harness import Row, duration, timed

from hintwise.levels import new, save

COMMAND = [sys.executable, "-m", "hintwise.game"]
EXPORTS = {
    "A 4×4 as a GIF of 1,080 pixels": "export four.json --out film.gif --pixels 1080",
    "The same at 2,000 pixels": "export four.json --out film.gif --pixels 2000",
    "A 20×20 as a PNG": "export twenty.json --out still.png",
}
PACKS = {
    "`solve`, 12 5×5s for 2 s each": "solve fives.json --time-limit 2 --json",
    "`compare`, 30 4×4s by IDA* and A* to 50,000 nodes": (
        "compare fours.json --algorithm idastar --algorithm astar --node-limit 50000 --summary"
    ),
    "`review`, 60 5×5 games": "review games.json --json",
    "`new`, 24 rooms": "new maze --style room --count 24 --seed 1",
}


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_levels()
        for task, arguments in EXPORTS.items():
            yield Row(task, figures(*measure(arguments)))
        for task, arguments in PACKS.items():
            yield on_two_cores(task, arguments)


def write_levels() -> None:
    """Write the commands' inputs in the current folder, and see that the cache holds their kernels and tables."""
    fives = [new("sliding", (5, 5), seed=seed) for seed in range(60)]
    save(new("sliding", (4, 4), seed=5), "four.json")
    save(new("sliding", (20, 20), seed=5), "twenty.json")
    save([new("sliding", (4, 4), seed=seed) for seed in range(30)], "fours.json")
    save(fives[:12], "fives.json")
    save([level.changed(moves=level.hint().plan) for level in fives], "games.json")
    for name in ("four.json", "twenty.json", "fives.json"):
        measure(f"prepare {name}")


def on_two_cores(task: str, arguments: str) -> Row:
    cores = psutil.Process().cpu_affinity() if sys.platform != "darwin" else []
    if len(cores) < 2:
        return Row(task, "not run: it needs two cores to choose from")
    one, two = measure(arguments, cores[:1]), measure(arguments, [cores[0], cores[-1]])
    return Row(f"{task}, on two cores", figures(*two), f"on one core {figures(*one)} ({one[0] / two[0]:.2f}×)")


def measure(arguments: str, cores: list[int] | None = None) -> tuple[float, int]:
    """The seconds that a command takes, and the most bytes that its processes hold together."""
    command = psutil.Popen([*COMMAND, *arguments.split()], stdout=subprocess.DEVNULL)
    if cores:
        command.cpu_affinity(cores)
    peak, seconds = timed(lambda: peak_memory(command))
    assert command.returncode in (0, 3), arguments  # 3 is a search that met its limit
    return seconds, peak


def peak_memory(command: psutil.Popen) -> int:
    """Wait for a command to end, and look at its memory twenty times a second."""
    peak = 0
    while command.returncode is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_info().rss for each in (command, *command.children())))
        with suppress(psutil.TimeoutExpired):
            command.wait(0.05)
    return peak


def figures(seconds: float, peak: int) -> str:
    return f"{duration(seconds)}, {peak / 2**20:,.0f} MB"
