"""The processes that the user's code starts share its limits, and end with it."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from hintwise.game.tasks import sandbox

CORRIDOR = {"puzzle": "maze", "grid": ["S.G"]}
HEAD = """\
import os, subprocess, sys, time

def note(*pids):
    with open("draft", "w") as file:
        print(*pids, file=file)
    os.replace("draft", "pids")

def start(code="", **options):
    return subprocess.Popen([sys.executable, "-c", f"{code}\\nimport time; time.sleep(60)"], **options).pid

def fork():
    if not (pid := os.fork()):
        time.sleep(60)
        os._exit(0)
    return pid

def search(problem):
"""
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork")


def soon(condition):
    for _ in range(1000):
        if condition():
            return True
        time.sleep(0.02)
    return False


def have_ended(folder):
    for pid in (folder / "pids").read_text().split():
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE:
                return False
    return True


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("note(start(), start(start_new_session=True)); return [(0, 1), (0, 2)]", "Solved"),
        ("note(start('hoard = b\"x\" * 2**29')); time.sleep(60)", "MB of memory"),
        pytest.param("note(fork()); os._exit(0)", "ended its process", marks=needs_fork),
    ],
)
def test_children_share_the_limits_and_end_with_the_search(run, tmp_path, monkeypatch, body, reason):
    monkeypatch.setattr(sandbox, "MAX_BYTES", 400 * 2**20)
    Path("mine.py").write_text(f"{HEAD}    {body}\n")
    assert reason in run("solve", CORRIDOR, "--algorithm", "mine.py:search", "--json").out
    assert soon(lambda: have_ended(tmp_path))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says how much memory is shared")
def test_memory_that_forks_share_counts_once(run, monkeypatch):
    monkeypatch.setattr(sandbox, "MAX_BYTES", 400 * 2**20)
    body = "hoard = b'x' * 2**27; fork(); fork(); fork(); time.sleep(0.4); return [(0, 1), (0, 2)]"
    Path("mine.py").write_text(f"{HEAD}    {body}\n")
    assert run("solve", CORRIDOR, "--algorithm", "mine.py:search").status == 0


@pytest.mark.parametrize("wait", ["time.sleep(60)", "sum(range(10**10))"], ids=["asleep", "in a long C call"])
def test_the_process_tree_ends_when_the_command_is_killed(tmp_path, wait):
    (tmp_path / "mine.py").write_text(f"{HEAD}    note(os.getpid(), start(), start(start_new_session=True)); {wait}\n")
    call = [sys.executable, "-P", "-m", "hintwise.game", "solve", json.dumps(CORRIDOR), "--algorithm", "mine.py:search"]
    with subprocess.Popen(call, cwd=tmp_path) as command:
        has_begun = soon((tmp_path / "pids").exists)
        command.kill()
    assert has_begun
    assert soon(lambda: have_ended(tmp_path))
