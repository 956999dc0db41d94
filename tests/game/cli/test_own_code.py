"""The user's own code at the command line: it runs only when named, and its faults cost only that run."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from samples import ALL, MAZE, SLIDING, level

from hintwise.game.pictures import LevelPainter
from hintwise.game.tasks import sandbox
from hintwise.game.ui.canvas import Canvas
from hintwise.solvers import Budget
from hintwise.solvers.search.recording.record import record_search

BFS = """\
from collections import deque

def bfs(problem):
    paths, queue = {problem.start: []}, deque([problem.start])
    while queue:
        state = queue.popleft()
        if problem.is_goal(state):
            return paths[state]
        for move, child, _ in problem.successors(state):
            if child not in paths:
                paths[child] = [*paths[state], move]
                queue.append(child)

def one_too_many(position):
    return 1
"""
ITEMS = {"puzzle": "maze", "grid": ["S.R*", "r#.G"]}
CORRIDOR = {"puzzle": "maze", "grid": ["S.G"]}

# What a search does before it goes on as usual, and what its reason then says. None stands for "solved".
FAULTS = [
    ("1 / 0", "ZeroDivisionError"),
    ("sys.exit(0)", "SystemExit"),
    ("os._exit(0)", "ended its process"),
    ("input()", "EOFError"),
    ("while True: pass", "ran out of time here"),
    ("faulty(problem)", "RecursionError"),
    ("return None", "does not prove"),
    ("return 42", "is not a list of moves"),
    ("return ['up']", "is not a list of moves"),
    ("return [(9, 9)]", "breaks the rules"),
    ("return []", "do not finish"),
    ("problem.start = (0, 2)", "do not finish"),
    ("problem.is_goal = lambda state: True", "do not finish"),
    ("problem.successors(problem.start).clear()", None),
    ("print('{noise'); os.write(1, b'{noise')", None),
    ("sys.stdout.close()", None),
    ("pass", None),
]


def lines_of(text):
    """Strict JSON, with no NaN or Infinity."""
    return [json.loads(line, parse_constant=pytest.fail) for line in text.splitlines()]


def command(folder, *arguments):
    """Run the command in a process of its own, as its installed script does."""
    words = [word if isinstance(word, str) else json.dumps(word) for word in arguments]
    call = [sys.executable, "-P", "-m", "hintwise.game", *words]
    return subprocess.run(call, cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.fixture(autouse=True)
def students_file(tmp_path):
    (tmp_path / "mine.py").write_text(BFS)


def test_one_function_solves_every_puzzle_and_proves_nothing(run):
    pack = [*ALL.values(), ITEMS]
    result = run("solve", pack, "--algorithm", "mine.py:bfs", "--json")
    assert result.status == 0
    for keys, answer in zip(pack, lines_of(result.out), strict=True):
        played = level(**keys, moves=answer["moves"])
        assert played.rules.is_finished(played.rules.after(played.moves))
        assert (answer["algorithm"], answer["optimal"]) == ("mine.py:bfs", False)
        assert answer["nodes"] >= len(answer["moves"])


def test_each_fault_costs_only_its_own_run_and_never_spoils_json(tmp_path):
    # Each level is a corridor in another row, by which the search knows what to do wrong.
    pack = [CORRIDOR | {"grid": ["###"] * row + ["S.G"]} for row in range(len(FAULTS))]
    branches = [
        f"    if row == {row}:\n        {code.replace('(0, 2)', '(row, 2)')}\n" for row, (code, _) in enumerate(FAULTS)
    ]
    head = "import os, sys\nfrom mine import bfs\ndef faulty(problem):\n    row = problem.start[0]\n"
    (tmp_path / "bad.py").write_text(head + "".join(branches) + "    return bfs(problem)\n")
    result = command(tmp_path, "solve", pack, "--algorithm", "bad.py:faulty", "--time-limit", "0.5", "--json")
    assert result.returncode == 3
    answers = lines_of(result.stdout)
    for (code, cause), answer in zip(FAULTS, answers, strict=True):
        assert answer["status"] == ("unknown" if cause else "solved"), code
        assert (cause or "") in answer["reason"], code
    assert answers[0]["reason"].startswith("bad.py, line 6:")
    assert result.stderr.count("{noise") == 2
    assert "own_jobs.py" not in result.stderr


@pytest.mark.parametrize(
    ("limit", "value", "body", "cause"),
    [
        ("MAX_BYTES", 200 * 2**20, "hoard = b'x' * 2**28\n    while True: pass", "MB of memory"),
        ("GRACE_SECONDS", -9.0, "import time; time.sleep(60)", "ran out of time"),
    ],
    ids=["memory hog", "deaf to interruption"],
)
def test_code_that_must_be_killed_leaves_the_other_rows(run, monkeypatch, limit, value, body, cause):
    monkeypatch.setattr(sandbox, limit, value)
    Path("bad.py").write_text(f"def search(problem):\n    {body}\n")
    result = run("compare", MAZE, "--algorithm", "bad.py:search", "--algorithm", "bfs", "--time-limit", "6", "--json")
    killed, ours = lines_of(result.out)
    assert (killed["algorithm"], killed["status"], ours["status"]) == ("bad.py:search", "unknown", "solved")
    assert cause in killed["reason"]


def test_two_files_of_one_name_stay_apart_and_do_not_meet(run):
    Path("other").mkdir()
    Path("other/mine.py").write_text("import collections\ncollections.deque = None\ndef bfs(problem): pass\n")
    flags = "--algorithm", "other/mine.py:bfs", "--algorithm", "mine.py:bfs"
    rows = lines_of(run("compare", [MAZE, SLIDING], *flags, "--summary", "--json").out)
    assert [(row["algorithm"], row["solved"]) for row in rows] == [("other/mine.py:bfs", 0), ("mine.py:bfs", 2)]


def test_no_level_pack_save_or_neighbouring_file_runs_code(run, tmp_path):
    for name in ("trap.py", "random.py", "struct.py"):
        Path(name).write_text("open('ran', 'w').close()\ndef f(problem): pass\n")
    naming = [{key: "trap.py:f"} for key in ("title", "id", "algorithm", "heuristic")]
    for keys in [*(MAZE | each for each in naming), ALL["crossword"] | {"words": "trap.py"}]:
        Path("level.json").write_text(json.dumps([keys, keys | {"game": {"previous": "trap.py:f"}}]))
        for arguments in (["solve", "level.json"], ["review", "."], ["solve", "trap.py"], ["solve", "trap.py:f"]):
            assert run(*arguments).status != 70
    assert command(tmp_path, "solve", MAZE, "--algorithm", "mine.py:bfs").returncode == 0
    assert not Path("ran").exists()
    run("solve", MAZE, "--algorithm", "trap.py:f")
    assert Path("ran").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", MAZE, "--algorithm", "missing.py:bfs"], "missing.py: no such file"),
        (["solve", MAZE, "--algorithm", "mine.py"], "name a function too"),
        (["solve", MAZE, "--algorithm", "bfs", "--heuristic", "mine.py:h"], "bfs takes no heuristic"),
        (["solve", MAZE, "--algorithm", "mine.py:bfs", "--heuristic", "pdb"], "choose from manhattan"),
        (["compare", MAZE, "--algorithm", "bfs", "--heuristic", "mine.py:h"], "takes the heuristic 'mine.py:h'"),
        (["check", MAZE], "needs --algorithm, or --heuristic"),
        (["check", ALL["crossword"], "--heuristic", "zero"], "has no built-in ones"),
    ],
)
def test_a_bad_choice_is_bad_input(run, arguments, message):
    result = run(*arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_export_draws_the_users_own_search(run):
    assert (
        run("export", MAZE, "--search", "--algorithm", "mine.py:bfs", "--out", "a.gif", "--pixels", "200").status == 0
    )
    with Image.open("a.gif") as animation:
        assert animation.n_frames > 5


def test_check_gives_a_smallest_counterexample_on_every_puzzle(run):
    pack = [{"puzzle": "sliding", "tiles": [[1, 2], [0, 3]]}, ALL["knight"], ALL["crossword"], ITEMS]
    result = run("check", pack, "--heuristic", "mine.py:one_too_many", "--json")
    examples = [line["counterexample"] for line in lines_of(result.out)]
    assert result.status == 1
    assert [(each["estimate"], each["cost"]) for each in examples] == [(1, 0)] * 4
    assert examples[0]["position"] == [1, 2, 3, 0]
    assert examples[3]["position"] == [[1, 3], [[0, 2], [0, 3], [1, 0]]]


def test_an_infinite_estimate_is_still_json(run):
    Path("huge.py").write_text("def h(position):\n    return float('inf')\n")
    [line] = lines_of(run("check", CORRIDOR, "--heuristic", "huge.py:h", "--json").out)
    assert (line["admissible"], line["counterexample"]["estimate"]) == (False, None)


@pytest.mark.parametrize(("name", "status"), [("manhattan", 1), ("octile", 0), ("zero", 0)])
def test_check_tests_the_built_in_heuristic_that_is_named(run, name, status):
    assert (
        run("check", {"puzzle": "maze", "grid": ["S.", ".G"], "diagonal": True}, "--heuristic", name).status == status
    )


def test_a_sample_that_passes_is_not_decided(run, monkeypatch):
    monkeypatch.setattr("hintwise.solvers.search.checking.MAX_POSITIONS", 200)
    monkeypatch.setattr("hintwise.solvers.search.checking.SAMPLE_SIZE", 200)
    result = run("check", SLIDING, "--heuristic", "hamming")
    assert result.status == 3
    assert "Admissible: not decided" in result.out


def test_check_judges_an_answer_beside_the_textbooks_nodes(run):
    result = run(
        "check", [CORRIDOR, {"puzzle": "maze", "grid": ["S9G", "..."]}], "--algorithm", "mine.py:bfs", "--json"
    )
    even, hilly = lines_of(result.out)
    assert (even["legal"], even["cheapest"], hilly["legal"], hilly["cheapest"]) == (True, True, True, False)
    assert result.status == 1
    assert hilly["textbook"][0] == {"algorithm": "bfs", "status": "solved", "cost": 10, "nodes": hilly["nodes"]}


def test_the_library_compares_functions_with_names():
    space = {}
    exec(BFS, space)
    rules = level(**SLIDING).rules
    own, ours = rules.compare(algorithms=[space["bfs"], "A*"], heuristics=["Hamming"], budget=Budget(nodes=1000))
    assert (own.algorithm, own.optimal, ours.algorithm, ours.heuristic) == ("bfs", False, "astar", "misplaced")
    assert own.cost == ours.cost == rules.solve(algorithm="ucs").cost == rules.solve(algorithm="ids").cost


def test_no_helper_keeps_its_state_from_one_level_to_the_next(run):
    Path("tools").mkdir()
    for name in ("helper.py", "tools/memo.py"):
        Path(name).write_text("seen = []\n")
    Path("leaky.py").write_text(
        "import helper, mine, numpy.fft, tools.memo\n"
        "def search(problem):\n"
        "    assert helper.seen == tools.memo.seen == []\n"
        "    helper.seen.append(1); tools.memo.seen.append(1)\n"
        "    return mine.bfs(problem)\n"
    )
    assert run("solve", [CORRIDOR] * 3, "--algorithm", "leaky.py:search").status == 0


def test_check_judges_every_algorithm_that_is_named(run):
    hilly = {"puzzle": "maze", "grid": ["S9G", "..."]}
    result = run("check", hilly, "--algorithm", "mine.py:bfs", "--algorithm", "astar", "--json")
    verdicts = [(line["algorithm"], line["cheapest"]) for line in lines_of(result.out)]
    assert (result.status, verdicts) == (1, [("astar", True), ("mine.py:bfs", False)])


@pytest.mark.parametrize("algorithm", ["astar", "mine.py:bfs"])
def test_check_judges_each_heuristic_beside_an_algorithm(run, algorithm):
    heuristics = "--heuristic", "mine.py:one_too_many", "--heuristic", "manhattan"
    result = run("check", CORRIDOR, "--algorithm", algorithm, *heuristics, "--json")
    verdicts = [(line["cheapest"], line["admissible"]) for line in lines_of(result.out)]
    assert (result.status, verdicts) == (1, [(True, True), (True, False)])


def test_a_tie_break_is_not_judged_as_an_estimate(run):
    board = {"puzzle": "knight", "rows": 3, "cols": 4, "start": [0, 0]}
    [line] = lines_of(run("check", board, "--algorithm", "warnsdorff", "--heuristic", "roth", "--json").out)
    assert "legal" in line
    assert "admissible" not in line


def test_the_frontier_of_the_users_search_is_not_known(run):
    own, ours = lines_of(run("compare", SLIDING, "--algorithm", "mine.py:bfs", "--algorithm", "bfs", "--json").out)
    assert own["largest_frontier"] is None
    assert ours["largest_frontier"] > 1


@pytest.mark.parametrize("name", ALL)
def test_a_solved_search_is_drawn_with_its_answer(name):
    """Code that expands nothing has the same record whether or not it answers, but for the answer."""
    chosen = level(**ALL[name])
    moves = chosen.solve().moves
    painter, boards = LevelPainter(chosen, 300, light=False), []
    for search in (lambda problem: moves, lambda problem: None):
        [frame] = painter.search(record_search(chosen.rules, (), search, None, Budget()), animated=False)
        boards.append(frame.crop((0, 0, frame.width, 260)).tobytes())  # without the caption
    assert boards[0] != boards[1]


def test_looking_ahead_is_not_called_backing_out(monkeypatch):
    chosen, texts = level(**ALL["knight"]), []
    monkeypatch.setattr(Canvas, "text", lambda canvas, text, *rest, **options: texts.append(text) or 0)

    def looks_ahead(problem):
        for _, child, _ in problem.successors(problem.start):
            problem.successors(child)

    record = record_search(chosen.rules, (), looks_ahead, None, Budget())
    list(LevelPainter(chosen, 200, light=False).search(record, animated=False))
    assert any("squares" in text for text in texts)
    assert not any("Backed out" in text for text in texts)
