"""Promises that hold for all four puzzles."""

import datetime
import subprocess
import sys

import pytest
from samples import ALL, SLIDING, astray, level

from hintwise.levels import built_in, load, new, to_json
from hintwise.levels.campaign import campaign, daily
from hintwise.levels.registry import LEVEL_TYPES
from hintwise.solvers import Budget
from hintwise.solvers.search.recording import record as recording

PUZZLES = ["sliding", "maze", "knight", "crossword"]
PATIENT = Budget(seconds=120)
SEARCHES = [
    (name, algorithm.name, heuristic)
    for name in PUZZLES
    for algorithm in level(**ALL[name]).rules.searches.algorithms()
    for heuristic in algorithm.heuristics or [None]
]


@pytest.mark.parametrize("built", built_in(), ids=lambda built: built.id)
def test_a_built_in_level_is_solved_at_its_par(built):
    solution = built.solve(budget=PATIENT)
    assert built.rules.is_finished(built.rules.after(solution.moves))
    assert solution.cost == pytest.approx(built.par, abs=0.01)
    assert load(to_json(built)) == built


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_campaign_has_fifteen_named_levels(puzzle):
    levels = campaign(puzzle)
    assert len({each.id for each in levels}) == len({each.title for each in levels}) == len(levels) >= 15
    assert all(each.id.startswith(f"{puzzle}/") and each.about for each in levels)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_daily_puzzle_depends_on_the_date_alone(puzzle):
    day = datetime.date(2030, 1, 1)
    today, tomorrow = daily(puzzle, day), daily(puzzle, day + datetime.timedelta(1))
    assert today == daily(puzzle, day)
    assert today.rules.text(today.rules.start) != tomorrow.rules.text(tomorrow.rules.start)
    assert today.solve(budget=PATIENT).status == "solved"


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_smallest_new_level_can_be_solved(puzzle):
    sizes = LEVEL_TYPES[puzzle].kind.sizes
    assert new(puzzle, min(sizes), seed=3).solve(budget=PATIENT).status == "solved"


@pytest.mark.parametrize(("name", "algorithm", "heuristic"), SEARCHES)
def test_a_record_holds_the_solvers_own_steps(name, algorithm, heuristic):
    puzzle, steps = level(**ALL[name]).rules, []
    solution = puzzle.solve(algorithm=algorithm, heuristic=heuristic, observer=steps.append)
    record = recording.record_search(puzzle, (), algorithm, heuristic, Budget())
    assert len(record) == len(steps) == solution.nodes == record.solution.nodes
    for number, step in enumerate(steps, 1):
        frame = record.frame(number)
        assert (frame.node.cost, frame.node.estimate) == pytest.approx((step.cost, step.estimate))
        assert frame.opened == len(step.opened)
    assert record.frame(len(record)).is_last


def test_the_top_of_the_open_list_is_what_the_search_takes_next():
    record = recording.record_search(level(**SLIDING).rules, (5, 8, 6), "astar", "misplaced", Budget())
    for steps in range(1, len(record)):
        frame = record.frame(steps)
        assert frame.best(3)[0] == record.frame(steps + 1).node
        assert len(frame.frontier) == frame.frontier_size


def test_a_full_record_says_that_it_was_cut(monkeypatch):
    monkeypatch.setattr(recording, "MAX_STEPS", 20)
    record = recording.record_search(level(**SLIDING).rules, (), "bfs", None, Budget())
    assert (len(record), record.is_cut, record.solution.status) == (20, True, "solved")
    assert not record.frame(20).is_last


@pytest.mark.parametrize("wait", [True, False])
@pytest.mark.parametrize("name", ALL)
def test_following_hints_ends_the_game_from_wrong_moves(name, wait):
    game = astray(name)
    for _ in range(60):
        hint = game.hint(budget=Budget(wait=wait))
        assert hint.reason
        if hint.status not in ("move", "dead_end"):
            break
        game = game.changed(moves=(*game.moves, hint.move) if hint.move else game.moves[: -hint.undo])
    assert hint.status == "finished"


@pytest.mark.parametrize("name", ALL)
def test_a_plan_that_does_not_finish_proves_nothing(name):
    game = astray(name)
    whole, fresh = level(**ALL[name]).solve().moves, game.hint()
    for plan in (whole[:1], whole[1:], whole[:-1], game.moves):
        assert game.rules.hint(game.moves, plan=plan).status == fresh.status
        kept = level(**ALL[name]).rules.hint(plan=plan).plan
        assert game.rules.is_finished(game.rules.after(kept))


@pytest.mark.parametrize("name", PUZZLES)
def test_each_row_of_a_comparison_has_the_name_that_asks_for_it(name):
    puzzle = level(**ALL[name]).rules
    assert [found.algorithm for found in puzzle.compare()] == [
        *(each.name for each in puzzle.searches.algorithms()),
        "auto",
    ]


def test_a_students_heuristic_is_compared_but_never_trusted():
    def nothing(position):
        return 0

    own, manhattan = level(**SLIDING).rules.compare(algorithms=["astar"], heuristics=[nothing, "manhattan"])
    assert (own.heuristic, own.optimal, manhattan.optimal) == ("nothing", False, True)
    assert own.cost == manhattan.cost == 6
    assert own.nodes > manhattan.nodes


@pytest.mark.parametrize(("module", "heavy"), [("cli", "pygame"), ("cli", "numba"), ("app", "numba")])
def test_starting_up_leaves_the_heavy_imports_for_later(module, heavy):
    code = f"import sys, hintwise.game.{module}, hintwise.levels as l; [x.rules for x in l.built_in()]; "
    assert subprocess.run([sys.executable, "-c", code + f"sys.exit({heavy!r} in sys.modules)"]).returncode == 0
