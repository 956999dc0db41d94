"""What a course needs of the commands: marking a class, heuristics that see their problem, CSP parts, debugging."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hintwise.game.lab import starters
from hintwise.levels import load
from hintwise.solvers import Knight, Maze, Sliding

ASTAR = starters.search("astar", is_finished=True).text
GRID = {"puzzle": "crossword", "grid": ["..", ".."], "words": ["ab", "ba", "be", "by", "yo", "eo"]}
PARTS = """
def infer(csp, assignment, entry):
    for other in csp.neighbors(entry):
        here, there = csp.overlap(entry, other)
        for word in csp.domains[other]:
            if word[there] != assignment[entry][here]:
                csp.prune(other, word)
def greedy(csp, assignment, entry):
    for other in csp.neighbors(entry):
        for word in csp.domains[other]:
            csp.prune(other, word)
def everything(csp, assignment, entry):
    return ["AB", "BA", "nonsense", 7, "BY", "BE", "YO", "EO"]
def first(csp, assignment):
    return csp.variables[0]
"""


def hintwise(folder, *arguments, **options):
    command = [sys.executable, "-m", "hintwise.game", *arguments]
    return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def test_a_class_gets_a_row_each_and_no_submission_spoils_another(run, monkeypatch):
    monkeypatch.setenv("PYTHONBREAKPOINT", "")
    handed_in = {
        "import builtins, heapq\nheapq.heappop = list.pop\n" + ASTAR: "wrong-order",
        "breakpoint()\n" + ASTAR: "",
        ASTAR.replace("frontier:", "frontier"): "error",
        ASTAR.replace("def astar", "def a_star"): "error",
        ASTAR.replace("return moves", "return moves[1:]"): "illegal",
        "import os\nos._exit(0)": "error",
        "import queue\ndef astar(problem):\n    queue.PriorityQueue().get()": "time-limit",
    }
    for number, text in enumerate(handed_in):
        Path(f"class/{number}").mkdir(parents=True)
        Path(f"class/{number}/search.py").write_text(text)
    done = run(
        "check", "maze/the-mire", "--algorithm", "class/*/search.py:astar", "--as", "a*", "--csv", "--time-limit", 1
    )
    rows = list(csv.DictReader(io.StringIO(done.out)))
    assert ([row["fault"] for row in rows], done.status) == (list(handed_in.values()), 1)
    assert (rows[1]["cost"], rows[1]["best"]) == ("11", "11")
    assert "SyntaxError" in rows[2]["reason"] and "has no function astar" in rows[3]["reason"]


def test_a_way_need_be_cheapest_only_where_its_kind_promises_that(run):
    starters.search("bfs", is_finished=True).write(Path("my.py"))
    assert run("check", "maze/the-mire", "--algorithm", "my.py:bfs", "--as", "bfs").status == 0
    assert run("check", "maze/the-mire", "--algorithm", "my.py:bfs").status == 1


def test_a_reversed_path_on_a_level_is_called_that(run):
    Path("my.py").write_text(ASTAR.replace("return moves", "return moves[::-1]"))
    assert (
        json.loads(run("check", "maze/the-mire", "--algorithm", "my.py:astar", "--json").out)["fault"]
        == "reversed-path"
    )


@pytest.mark.parametrize(
    "flags",
    [
        "--algorithm my.py:infer",
        "--algorithm astar --as astar",
        "--algorithm my.py:infer --as best",
        "--algorithm no*.py:infer --as bfs",
        "maze/the-mire --algorithm bfs --infer my.py:infer",
        "crossword/blank-slate --algorithm min-conflicts --infer my.py:infer",
        "crossword/blank-slate --algorithm mrv --infer arc-consistency",
    ],
)
def test_flags_that_do_not_go_together_are_bad_input(run, flags):
    Path("my.py").write_text(PARTS)
    assert run("check", *flags.split()).status == 2


def test_a_heuristic_sees_its_problem_and_a_default_argument_is_left_alone():
    seen = []
    maze = Maze(["S9*", "..G"])
    maze.solve(algorithm="astar", heuristic=lambda state, problem: seen.append(problem) or 0)
    problem = seen[0]
    assert (problem.rows, problem.cols, problem.goals, problem.gems(maze.start)) == (2, 3, ((1, 2),), ((0, 2),))
    assert [problem.distance((0, 0), square) for square in ((0, 2), (0, 1))] == [4, 9]
    assert maze.solve(algorithm="astar", heuristic=lambda state, h=0: h + 0).status == "solved"
    assert Sliding([[1, 0], [3, 2]]).problem().goal == (1, 2, 3, 0)
    assert set(Knight(3, 4).problem().jumps((0, 0))) == {(1, 2), (2, 1)}


def test_the_search_refuses_clashes_and_undoes_pruning_and_no_fill_proves_nothing(run):
    Path("my.py").write_text(PARTS)

    def solve(*flags):
        return json.loads(run("solve", GRID, "--algorithm", "backtracking", *flags, "--json").out)

    rules = load(json.dumps(GRID)).rules
    moves = solve("--order", "my.py:everything", "--infer", "my.py:infer")["moves"]
    assert rules.is_finished(rules.after(list(map(tuple, moves))))
    assert solve("--infer", "my.py:greedy")["status"] == "unknown"
    assert solve("--choose", "my.py:first")["reason"].startswith("choose gave '1 Across', which is not")


def test_check_says_which_needed_word_an_inference_strikes_out(run):
    Path("my.py").write_text(PARTS)
    assert run("check", GRID, "--algorithm", "mrv", "--infer", "my.py:infer").status == 0
    report = json.loads(run("check", GRID, "--algorithm", "mrv", "--infer", "my.py:greedy", "--json").out)
    assert (report["fault"], "out of 1 Down" in report["reason"]) == ("prunes-a-fill", True)


def test_printing_is_cut_off_and_a_traceback_has_only_the_users_frames(tmp_path):
    (tmp_path / "my.py").write_text("def f(problem):\n    print('x' * 10**6)\n    g()\ndef g():\n    1 / 0")
    _, err = hintwise(tmp_path, "solve", "maze/the-mire", "--algorithm", "my.py:f").communicate()
    assert len(err) < 101_000 and "cut off after 100 kB" in err
    assert (err.count("File "), err.count("my.py")) == (2, 2)
    assert err.endswith("ZeroDivisionError: division by zero\n")


def test_a_breakpoint_prompts_and_stops_the_clock(tmp_path):
    (tmp_path / "my.py").write_text(ASTAR.replace("    closed = set()", "    closed = set(); breakpoint()"))
    flags = "--algorithm", "my.py:astar", "--time-limit", "0.5"
    options = {"stdin": subprocess.PIPE, "env": os.environ | {"PYTHONBREAKPOINT": ""}}
    process = hintwise(tmp_path, "solve", "maze/the-mire", *flags, **options)
    _, err = process.communicate("p problem.rows * 1111\n!import time; time.sleep(1)\nc\n")
    assert ("6666" in err, process.returncode) == (True, 0)


@pytest.mark.parametrize("level", [[], ["maze/the-mire"]])
def test_a_row_tells_a_pass_from_a_search_that_was_not_decided(run, level):
    Path("a.py").write_text(ASTAR)
    Path("b.py").write_text(ASTAR.replace("    closed = set()", "    closed = set(); problem.goals"))
    done = run("check", *level, "--algorithm", "*.py:astar", "--as", "astar", "--csv")
    rows = csv.DictReader(io.StringIO(done.out))
    assert [(row["fault"], row["legal"].lower()) for row in rows] == [("", "true"), ("", "")]
