"""What the Lab and `compare` say of a search, beside its rivals."""

import re

import pytest

from hintwise.game.cli.plots import solution_bars
from hintwise.game.lab.narration import narrate
from hintwise.game.lab.screens.frontier_page import caption
from hintwise.game.session.wording import shortest
from hintwise.levels import load
from hintwise.solvers.answers import Solution
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.catalog import ASTAR, BFS, DIJKSTRA
from hintwise.solvers.search.recording.record import record_search


def on_the_mire(algorithm):
    return record_search(load("maze/the-mire").rules, (), algorithm.name, None, Budget())


def costing(cost, optimal=False):
    return Solution("solved", cost=cost, optimal=optimal)


@pytest.mark.parametrize(
    ("rival", "verdict"),
    [
        (costing(10), "no"),
        (costing(10, optimal=True), "no"),
        (costing(11 - 1e-12, optimal=True), "this time"),
        (costing(11), "not proved"),
        (costing(12), "not proved"),
        (Solution("unknown"), "not proved"),
    ],
)
def test_a_rival_settles_only_what_it_shows(rival, verdict):
    assert shortest(costing(11), [costing(11), rival]) == verdict


def test_the_last_sentence_gives_the_cost_and_what_other_lanes_showed():
    record = on_the_mire(BFS)
    end, solved = record.frame(len(record)), "Solved in 7 moves at a cost of 31"
    assert narrate(BFS, end, "it") == f"{solved}; a better way may exist."
    assert narrate(BFS, end, "it", [costing(11)]) == f"{solved}, but another lane found a way that costs 11."
    assert narrate(BFS, end, "it", [costing(31, optimal=True)]).startswith(f"{solved}. No way is better")
    assert on_the_mire(ASTAR).solution.reason == "Solved in 11 moves, and no way is better."


def test_no_sentence_of_a_step_begins_with_a_figure_that_would_read_as_a_decimal():
    record = on_the_mire(ASTAR)
    for step in range(1, len(record)):
        assert not re.search(r"\. \d", narrate(ASTAR, record.frame(step), "it"))


@pytest.mark.parametrize(
    ("algorithm", "rule"), [(BFS, "waited longest"), (DIJKSTRA, "lowest g"), (ASTAR.using("manhattan"), "lowest f")]
)
def test_the_frontier_is_explained_by_the_lanes_own_rule(algorithm, rule):
    assert rule in caption(algorithm, on_the_mire(algorithm).frame(3))


@pytest.mark.parametrize(("nodes", "is_logarithmic"), [((21, 33), False), ((0, 33), False), ((87, 6745), True)])
def test_a_plot_has_a_log_scale_only_for_figures_far_apart(nodes, is_logarithmic):
    chart = solution_bars([Solution("unknown", nodes=count) for count in nodes])
    assert chart.panels[1].is_logarithmic is is_logarithmic
