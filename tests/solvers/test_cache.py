"""Whatever happens to the cache or to Numba costs time, and never the answer."""

import errno
import importlib
import json
import os
import subprocess
import sys
import time

import faulty_jobs
import pytest
from samples import MAZE, level

from hintwise.game.tasks import jobs
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.worker import Worker
from hintwise.solvers import cache
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.crossword import filling
from hintwise.solvers.knight import counting, finishing
from hintwise.solvers.maze.generator import backtracker
from hintwise.solvers.maze.tuned import solver
from hintwise.solvers.preparation import Kernels
from hintwise.solvers.sliding.tuned import beam, pattern_database, provers

USERS_OF_KERNELS = filling, counting, finishing, backtracker, solver, beam, pattern_database, provers
ALL_KERNELS = dict.fromkeys(
    value for module in USERS_OF_KERNELS for value in vars(module).values() if isinstance(value, Kernels)
)
PACKAGE = "some.solvers.doubling"
SOURCE = """
from hintwise.solvers.kernel import kernel
from some.solvers.doubling import factors

@kernel
def double(number):
    return factors.TWO * number

def warm_up():
    double(1)
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives a module of one tiny kernel as a new process would find it: in the cache, or nowhere."""
    folder = tmp_path.joinpath(*PACKAGE.split("."))
    folder.mkdir(parents=True)
    (folder / "kernels.py").write_text(SOURCE)
    (folder / "factors.py").write_text("from some.solvers.constants import (\n    TWO,\n)")
    (folder.parent / "constants.py").write_text("TWO = 2")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("HINTWISE_HOME", str(tmp_path / "home"))

    def start():
        for name in [name for name in sys.modules if name.split(".")[0] == "some"]:
            del sys.modules[name]
        cache.fingerprint.cache_clear()
        cache._source_and_imports.cache_clear()
        return Kernels(f"{PACKAGE}.kernels", "Compiling")

    return start


def double(number):
    return importlib.import_module(f"{PACKAGE}.kernels").double(number)


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes(byte ^ 1 for byte in data[middle : middle + 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data)), flip_a_bit]
)
def test_a_damaged_kernel_is_built_again_but_not_while_a_player_waits(start, damage):
    assert Run().has(start()) and start().load()
    for path in filter(os.path.isfile, cache.cache_folder().rglob("*")):
        path.write_bytes(damage(path.read_bytes()))
    assert not Run(Budget(wait=False)).has(start())
    assert Run().has(start())
    assert start().load() and double(21) == 42


def test_a_kernel_is_built_again_when_a_constant_that_it_imports_indirectly_changes(start, tmp_path):
    assert Run().has(start()) and double(21) == 42
    (tmp_path / "some/solvers/constants.py").write_text("TWO = 200")
    assert not start().load()
    assert Run().has(start()) and double(21) == 4200


def test_a_table_is_built_again_when_its_builder_changes_and_replaces_the_old_one(tmp_path, monkeypatch):
    def database():
        return pattern_database.PatternDatabase(pattern_database.TableKey(2, 3, 0), "AAB ABB")

    monkeypatch.setattr(pattern_database, "cache_folder", lambda: tmp_path)
    assert Run().has(database()) and database().load()
    os.utime(database().path, (0, 0))
    read = cache._source_and_imports

    def upgraded(module):
        source, imported = read(module)
        return source + "#" * module.endswith("pattern_kernels"), imported

    monkeypatch.setattr(cache, "_source_and_imports", upgraded)
    monkeypatch.setattr(pattern_database, "fingerprint", cache.fingerprint.__wrapped__)
    assert not database().load()
    assert Run().has(database())
    assert list(tmp_path.rglob("*.table")) == [database().path]


def test_kernels_work_on_a_full_disk_and_a_read_only_cache_is_still_read(start, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", refuse)
        assert Run().has(start()) and double(21) == 42
        assert not start().load()
    assert Run().has(start())
    monkeypatch.setattr(cache, "replace_file", refuse)
    assert start().load() and double(21) == 42


def test_kernels_work_where_no_cache_folder_can_be_made(start, tmp_path):
    (tmp_path / "home").touch()
    assert Run().has(start()) and double(21) == 42


def run_with_broken(library, folder, *arguments, stdin=""):
    (folder / f"{library}.py").write_text("raise ImportError('it was built for another machine')")
    paths = os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")])
    command = [sys.executable, "-m", "hintwise.game", *arguments]
    return subprocess.run(command, input=stdin, env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True)


@pytest.mark.parametrize("kernels", ALL_KERNELS, ids=lambda kernels: kernels._module.partition("solvers.")[2])
def test_cached_kernels_run_in_a_new_process_that_has_compiled_nothing(kernels):
    assert Run().has(kernels)
    load = f"from hintwise.solvers.preparation import Kernels; print(Kernels({kernels._module!r}, '').load())"
    done = subprocess.run([sys.executable, "-c", load], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True\n", "")


def test_without_numba_the_plain_solvers_answer_every_puzzle(tmp_path):
    pack = [
        {"puzzle": "sliding", "tiles": [[14, 1, 9, 6], [4, 8, 12, 5], [7, 2, 3, 0], [10, 11, 15, 13]]},
        {"puzzle": "maze", "grid": ["S" + "." * 299, *["." * 300] * 298, "." * 299 + "G"]},
        {"puzzle": "knight", "rows": 8, "cols": 8, "closed": True},
        {"puzzle": "crossword", "grid": ["....", "....", "....", "...."]},
    ]
    done = run_with_broken("numba", tmp_path, "solve", "-", "--json", stdin=json.dumps(pack))
    assert done.returncode == 0, done.stderr
    for keys, line in zip(pack, done.stdout.splitlines(), strict=True):
        solved = level(**keys, moves=json.loads(line)["moves"])
        assert solved.rules.is_finished(solved.rules.after(solved.moves))
    assert done.stderr.count("another machine") == 1 and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("command", "position", "status", "says"),
    [
        ("solve", "1 5 2 7 10 14 11 6 15 12 9 3 13 0 8 4", 0, '"optimal": true'),
        ("hint", "1 5 2 7 10 14 11 6 15 12 9 3 13 0 8 4", 0, "34 moves left"),
        ("hint", "knight/chessboard", 0, "A full tour goes on"),
        ("hint", '{"puzzle": "knight", "rows": 5, "cols": 5, "moves": [[0, 1], [2, 2]]}', 1, "undo 2"),
    ],
)
def test_an_easy_question_is_proved_without_touching_numba(tmp_path, command, position, status, says):
    done = run_with_broken("numba", tmp_path, command, position, "--json")
    assert (done.returncode, done.stderr) == (status, "")
    assert says.replace(" ", "") in done.stdout.replace(" ", "")


def test_a_plain_try_that_gives_up_costs_no_time_and_is_not_repeated(monkeypatch):
    monkeypatch.setattr("hintwise.solvers.budget.PLAIN_NODES", 10)
    clock = [0]
    monkeypatch.setattr("hintwise.solvers.budget.perf_counter", lambda: clock[0])
    kernels, run = Kernels("never.loaded", ""), Run()
    assert run.can_put_off(kernels) and not Run(Budget(nodes=100)).can_put_off(kernels)
    with run.putting_off(kernels):
        while True:
            run.visit()
            clock[0] += 0.02
    assert run.nodes == 10 and clock[0] > 0 and run.seconds == 0
    assert not Run().can_put_off(kernels)


def test_a_broken_install_is_not_reported_as_impossible(tmp_path):
    done = run_with_broken("numpy", tmp_path, "solve", "1 2 3 0")
    assert done.returncode == 70
    assert "install Hintwise again" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("content", ["", "import pygame.base"], ids=["plain pygame, with no FRect", "files removed"])
def test_a_pygame_that_is_not_a_whole_pygame_ce_gets_advice(tmp_path, content):
    (tmp_path / "pygame").mkdir()
    (tmp_path / "pygame" / "__init__.py").write_text(content)
    done = run_with_broken("unused", tmp_path, "play")
    assert done.returncode == 70
    assert "uninstall -y pygame pygame-ce" in done.stderr and "Traceback" not in done.stderr


def test_a_killed_builder_is_started_again(monkeypatch):
    monkeypatch.setattr(jobs, "prepare", faulty_jobs.ready_once_built)
    failures = []
    worker = Worker(failures.append)
    builder = BackgroundBuilder(worker)
    builder.prepare(level(**MAZE))
    deadline = time.perf_counter() + 60
    try:
        while not (worker.is_idle and builder.is_idle):
            assert time.perf_counter() < deadline
            worker.poll()
            builder.poll()
            if not failures and (process := builder._builder._process):
                process._process.kill()
            time.sleep(0.005)
    finally:
        worker.close()
        builder.close()
    assert (len(failures), builder.builds) == (1, 1)
