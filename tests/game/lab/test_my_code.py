"""The user's own code in the Lab, through posted events."""

import json
import multiprocessing
import time
from pathlib import Path

import pytest
from samples import ALL, SLIDING, astray, level

from hintwise.game.boards.screen.play_scene import PlayScene
from hintwise.game.lab import starters
from hintwise.game.requests import Action, Notice
from hintwise.game.tasks import sandbox
from hintwise.levels import load
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.diagnosis.diagnose import diagnose
from hintwise.solvers.search.diagnosis.orders import KINDS

BFS = starters.search("bfs", is_finished=True).text.replace("def bfs", "def search")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def wait(game, condition):
    """Run frames until something holds, and leave the processor to the sandbox meanwhile."""
    game.until(lambda: condition() or time.sleep(0.01))


def finish(game):
    race = game.app.scene.race
    wait(game, lambda: race.is_ready and not race.awaits_own_code)
    game.frame()
    return race.lanes[race.chosen]


def begin(game, *choices):
    game.press("F2", "C")
    for choice in choices:
        game.choose(choice)
    game.press("Enter")
    return finish(game)


def begin_search(game):
    Path("my_search.py").write_text(BFS)
    game.press("F2")
    game.drop(Path("my_search.py").absolute())
    game.choose("Run search() as a search")
    return finish(game)


def save(game, text, name="my_search.py"):
    race = game.app.scene.race
    lane = race.lanes[race.chosen]
    source = lane.source
    lane.code.path.with_name(name).write_text(text, encoding="utf-8")
    wait(game, lambda: lane.source is not source)
    return finish(game)


@pytest.mark.parametrize("name", ["sliding", "maze", "knight", "crossword"])
def test_the_starter_search_races_on_every_puzzle_and_every_page_draws_it(play, name):
    game = play(level(**ALL[name]), size=(800, 600))
    lane = begin(game, "New search", "A finished search", "Breadth-first")
    rules = game.session.level.rules
    assert len(game.app.scene.race.lanes) == 3
    assert rules.is_finished(rules.after(lane.record.solution.moves))
    game.press("W", ".", ".", "2", "3")
    assert "problem.successors(state)" in game.app.scene.why.source.current.text
    game.press("End")
    assert game.app.scene.why.source.current.text.strip() == "return moves"
    game.press("2", "1", "W")
    assert not lane.error


def test_a_save_runs_it_again_and_shows_the_outcome_and_the_order_that_it_really_used(play):
    game = play(level(**ALL["maze"]))
    begin_search(game)
    lane = save(game, BFS.replace("frontier.popleft()", "frontier.pop()"))
    race = game.app.scene.race
    assert race.frame(lane).is_last
    game.press("W", "Home", ".")
    newest = list(game.session.level.rules.problem().successors((0, 0)))[-1][1]
    assert game.app.scene.why.frontier.rows[0][1].mark == game.session.level.rules.layout.cell(newest)


def test_a_save_of_an_imported_file_runs_it_again(play, tmp_path):
    game = play(level(**SLIDING))
    begin_search(game)
    (tmp_path / "tools.py").write_text("ANSWER = 1 / 0\n")
    lane = save(game, "import tools\ndef search(problem):\n    return tools.ANSWER\n")
    assert lane.error.startswith("tools.py, line 1: ZeroDivisionError")
    answer = list(game.session.level.solve().moves)
    assert save(game, f"ANSWER = {answer}\n", "tools.py").record.solution.status == "solved"


def searching(*lines):
    return "import os, sys\ndef search(problem):\n" + "".join(f"    {line}\n" for line in lines)


FAULTS = [
    (searching("problem.successors(problem.start)", "return {}[7]"), "my_search.py, line 4: KeyError: 7"),
    (searching("return ("), "my_search.py, line 3: SyntaxError"),
    (searching("while True: pass"), "my_search.py, line 3: the code ran out of time"),
    (searching("sys.exit(3)"), "my_search.py, line 3: SystemExit"),
    (searching("os._exit(0)"), "ended its process"),
    (searching("print('noise')", "return 'nonsense'"), "The search's answer"),
    (searching("problem.is_goal = lambda state: True", "problem.start = None", "return []"), "do not finish"),
    (searching("problem.successors((-1, 2, 3, 4, 5, 6, 7, 0, 8))"), "not a state of this puzzle"),
    (searching("hoard = b'x' * 400_000_000", "while True: pass"), "MB of memory"),
    ("", "has no function search"),
]


def test_faulty_code_costs_only_its_own_lane(play, monkeypatch, capfd):
    monkeypatch.setattr(sandbox, "MAX_BYTES", 300 * 2**20)
    game = play(astray("sliding"))
    before = set(multiprocessing.active_children())
    begin_search(game)
    race = game.app.scene.race
    race.limit = Budget(nodes=1000, seconds=0.3)
    others = [lane.record for lane in race.lanes[:2]]
    game.press("W")
    for text, trouble in FAULTS:
        lane = save(game, text)
        assert trouble in lane.error
        if ", line " in trouble:
            assert f"line {game.app.scene.why.source.current.number}:" in trouble
    assert [lane.record for lane in race.lanes[:2]] == others
    assert save(game, BFS).record.solution.cost == astray("sliding").solve().cost
    out, err = capfd.readouterr()
    assert ("noise" in out, "noise" in err) == (False, True)
    game.press("Esc")
    assert isinstance(game.app.scene, PlayScene)
    assert game.moves == astray("sliding").moves
    wait(game, lambda: len(set(multiprocessing.active_children()) - before) <= 1)  # the worker may stay


def test_frames_and_other_lanes_go_on_while_code_hangs_and_a_save_ends_the_hang(play, tmp_path):
    game = play(level(**SLIDING))
    lane = begin_search(game)
    race = game.app.scene.race
    race.limit = Budget(seconds=1000)
    (tmp_path / "my_search.py").write_text(searching("while True: pass"))
    wait(game, lambda: lane.is_preview)
    game.press("Home", "Space")
    game.until(lambda: race.steps == race.length > 0, 0.25)
    assert race.runner.is_busy(lane)
    slow_to_load = f"import time\ntime.sleep(0.6)\n{BFS}"
    assert save(game, slow_to_load).record.solution.status == "solved"


def test_a_check_draws_the_smallest_counterexample_and_follows_each_save(play):
    game = play(level(puzzle="sliding", tiles=[[4, 1, 3], [0, 2, 5]]), size=(800, 600))
    begin(game, "New heuristic")
    game.press("T")
    assert (finish(game).verdict.admissible, finish(game).verdict.consistent) == (True, True)
    text = "def heuristic(tiles):\n    wrong = sum(0 < tile != at for at, tile in enumerate(tiles, 1))\n"
    drawn = []
    board = game.app.scene._cards[2].search_view.board
    board.draw = lambda canvas, area, view: drawn.append(view.position)
    verdict = save(game, text + "    return 4 if wrong == 2 else wrong\n", "my_heuristic.py").verdict
    assert verdict.reason == "It says 4, but 2 moves solve it."
    assert game.session.level.rules.evaluate(drawn[-1]).distance == 2
    game.press("Esc")
    assert game.app.scene.race.runner.checked is None


def test_a_starter_replaces_no_file(play, tmp_path):
    (tmp_path / "my_bfs.py").write_text("mine")
    game = play(level(**SLIDING))
    game.press("L", "C", "Enter", "Enter")
    assert game.app.dialog.request.text == str(tmp_path / "my_bfs2.py")
    game.press("Ctrl+A")
    game.type("my_bfs.py")
    game.press("Enter")
    assert game.app.dialog
    assert (tmp_path / "my_bfs.py").read_text() == "mine"


@pytest.mark.parametrize("kind", KINDS)
def test_each_finished_starter_is_right_and_its_skeleton_says_what_is_left_to_do(kind):
    for is_finished in (True, False):
        code = starters.search(kind, is_finished=is_finished).write(Path(f"{is_finished}.py").absolute())
        found = diagnose(code.load, kind, Budget(seconds=None))
        assert found.fault is None if is_finished else "write steps 1 to 4" in found.reason


def test_t_diagnoses_a_search_at_each_save_and_steps_to_where_it_parts_from_a_right_one(play):
    game = play(level(**SLIDING), size=(800, 600))
    lane = begin_search(game)
    game.press("T")
    game.choose("Breadth-first")
    assert finish(game).diagnosis.fault is None
    found = save(game, BFS.replace("popleft()", "pop()")).diagnosis
    assert found.fault == "wrong-order"
    assert found.taken[lane.step - 1] != found.right[lane.step - 1]
    game.app.perform(
        Notice("Open my_search.py in your editor. Each save runs it again.", Action("Copy its path", print))
    )
    game.frame()
    notice = game.app.controls.find(("notice", game.app.notice)).rect
    covered = {spot.name for spot in game.app.controls.hotspots if spot.rect.colliderect(notice)}
    assert covered == {("notice", game.app.notice), "offer"}
    game.press("Up")
    assert found.taken[: lane.step] == found.right[: lane.step]
    assert save(game, "def search(problem)").diagnosis.fault == "error"


def test_a_lane_of_the_users_csp_parts_shows_what_their_inference_prunes(play):
    game = play(level(**ALL["crossword"]))
    assert begin(game, "New CSP parts").record.revisions == {}
    pruning = "    for other in csp.neighbors(entry):\n        csp.prune(other, csp.domains[other][-1])"
    lane = save(game, starters.PARTS.text.replace("    return True", pruning), "my_csp.py")
    game.press("Home", ".", ".", "W", "2", "3")
    assert {arc.before - arc.after for arc in lane.record.revisions_in(2)} == {1}


def test_no_code_runs_until_the_user_names_a_function(play, tmp_path):
    code, proof = tmp_path / "theirs.py", tmp_path / "ran"
    code.write_text(f"open({str(proof)!r}, 'w').close()\n{BFS}")
    keys = {"algorithm": f"{code}:search", "heuristic": f"{code}:search", "title": f"{code}:search"}
    (tmp_path / "level.json").write_text(json.dumps(SLIDING | keys))
    (tmp_path / "pack.json").write_text(json.dumps({"levels": [SLIDING | keys] * 2}))
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "settings.json").write_text(json.dumps({"format": 1} | keys))
    game = play(level(**SLIDING, title=f"{code}:search"))
    game.drop(code)
    for name in ("pack.json", "level.json"):
        game.drop(tmp_path / name)
    game.app.navigator.play(level(**SLIDING, title=f"{code}:search"))
    game.press("L")
    game.drop(code)
    game.press("Enter")
    assert not finish(game).code
    assert not proof.exists()

    game.drop(code)
    game.choose("Run search() as a search")
    assert finish(game).record.solution.status == "solved"
    proof.unlink()
    game.app.navigator.play(load("maze/the-mire"))
    game.press("L")
    game.choose("Open it, for no star today")
    assert not any(lane.code for lane in game.app.scene.race.lanes)
    game.press("C")
    assert game.app.dialog.request.actions[-1].label == "theirs.py:search, as a search"
    game.app.navigator.close()
    game.app.disk.flush()
    again = play(load("maze/the-mire"))
    again.app.navigator.switch("Lab")
    again.press("C")
    assert len(again.app.dialog.request.actions) == 3
    assert not proof.exists()
