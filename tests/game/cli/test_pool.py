"""A pack that is shared among processes gives what one process gives."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from hintwise.game.cli import pool
from hintwise.levels import new, save

# The command with a fifth puzzle, on two cores, and sharing from the second level on.
SCRIPT = f"""
import os, sys
sys.path.append({str(Path(__file__).parents[3] / "examples")!r})
import lights_out
from hintwise.game.cli import main, pool
pool.cores = lambda: 2
pool._START_SECONDS = pool._SEND_SECONDS = 0
if __name__ == "__main__":
    main()
"""


@pytest.fixture
def shared(monkeypatch):
    """Call it, and from then on every pack is shared."""

    def share():
        monkeypatch.setattr(pool, "cores", lambda: 2)
        monkeypatch.setattr(pool, "_START_SECONDS", 0)
        monkeypatch.setattr(pool, "_SEND_SECONDS", 0)

    return share


def timeless(text):
    return [json.loads(line) | {"seconds": 0} for line in text.splitlines()]


def start(folder, *arguments):
    (folder / "script.py").write_text(SCRIPT)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "script.py", *arguments], cwd=folder, start_new_session=True, **pipes)


@pytest.mark.parametrize("command", [["solve", "--algorithm", "astar"], ["compare", "--algorithm", "bfs"], ["review"]])
def test_answers_are_the_same_and_in_order(run, shared, command):
    save([new("sliding", (2, 3), seed=seed) for seed in range(6)], "pack.json")
    alone = run(*command, "pack.json", "--json")
    shared()
    assert timeless(run(*command, "pack.json", "--json").out) == timeless(alone.out)
    assert not multiprocessing.active_children()


def test_a_new_pack_is_the_same_to_the_letter(run, shared):
    arguments = "new", "maze", "--walls", "tiles", "--size", "7", "--seed", "1", "--count", "4"
    alone = run(*arguments)
    shared()
    assert run(*arguments) == alone


def test_an_error_is_the_same(run, shared):
    arguments = "new", "maze", "--size", "9999", "--count", "3"
    alone = run(*arguments)
    shared()
    assert run(*arguments) == alone
    assert alone.status == 2


def test_out_spares_a_list_that_the_pool_reads(run, shared):
    Path("list.json").write_text("cat: It purrs\ntoad: It hops\ndog: It barks\n")
    shared()
    result = run(
        "new", "crossword", "--style", "criss-cross", "--words", "list.json", "--count", "3", "--out", "list.json"
    )
    assert "is this command's input" in result.err
    assert Path("list.json").read_text().startswith("cat")


def test_a_fifth_puzzle_is_made_as_in_one_process(tmp_path):
    pack, error = start(tmp_path, "new", "lights", "--seed", "4", "--count", "4").communicate(timeout=60)
    last, _ = start(tmp_path, "new", "lights", "--seed", "7").communicate(timeout=60)
    assert error == b""
    assert json.loads(pack)[3] == json.loads(last)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
@pytest.mark.parametrize(("ending", "status"), [("Ctrl+C", 130), ("closed pipe", 141), ("killed", -9), ("lost one", 3)])
def test_no_process_is_left_behind(tmp_path, ending, status):
    save([new("sliding", (5, 5), seed=seed) for seed in range(6)], tmp_path / "pack.json")
    command = start(tmp_path, "solve", "pack.json", "--json", "--algorithm", "ids", "--time-limit", "0.2")
    lines = [command.stdout.readline() for _ in range(2)]
    children = psutil.Process(command.pid).children()
    assert len(children) >= 2
    if ending == "Ctrl+C":
        os.killpg(command.pid, signal.SIGINT)
    elif ending == "closed pipe":
        command.stdout.close()
    elif ending == "killed":
        command.kill()
    else:
        children[-1].kill()
        assert len(lines + command.stdout.readlines()) == 6
    assert b"Traceback" not in command.stderr.read()  # it ends once every process has let go of it
    assert command.wait(60) == status
